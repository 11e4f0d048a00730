"""The text of a hand history file, or of each file in a zip."""

import io
import zlib
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from gtolab.errors import InputError
from gtolab.text import decoded, quote

MAX_CHARACTERS = 30_000_000  # in a text, and also the most bytes in all the files of a zip once unpacked
MAX_FILES = 10_000


def texts(source: str | bytes) -> list[tuple[str, str]]:
    """The name and the text of each file. Anything but a zip is one file with no name."""
    if isinstance(source, bytes | bytearray | memoryview) and source[:4] in (b"PK\3\4", b"PK\5\6"):
        files = _unpacked(source)
        return [(name, decoded(data, "the hand history", MAX_CHARACTERS)) for name, data in files]
    return [("", decoded(source, "the hand history", MAX_CHARACTERS))]


def _unpacked(data: bytes) -> list[tuple[str, bytes]]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            files = [file for file in archive.infolist() if not file.is_dir() and not _is_clutter(file)]
            _check(files)
            # The size is given so that a file which is larger than it says is never unpacked in full.
            return [(file.filename, archive.open(file).read(file.file_size + 1)) for file in files]
    except InputError:
        raise
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise InputError("This zip is damaged or cut off. Download it again.") from None


def _is_clutter(file: ZipInfo) -> bool:
    """Whether macOS or Windows put the file there."""
    name = PurePosixPath(file.filename).name
    return name.startswith(".") or name.lower() in ("thumbs.db", "desktop.ini")


def _check(files: list[ZipInfo]) -> None:
    if not files:
        raise InputError("This zip is empty.")
    if any(file.filename in ("[Content_Types].xml", "mimetype") for file in files):
        raise InputError("This is a workbook or a document. Give the hand history as the site wrote it.")
    size = sum(file.file_size for file in files)
    if size > MAX_CHARACTERS or len(files) > MAX_FILES:
        raise InputError(
            f"This zip holds {size / 1e6:,.0f} MB in {len(files):,} files. The limits are "
            f"{MAX_CHARACTERS / 1e6:.0f} MB and {MAX_FILES:,} files, so export fewer tournaments at a time."
        )
    for file in files:
        has_password = file.flag_bits & 1
        if has_password or file.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InputError(
                f"{quote(file.filename)} has a password or an unusual compression. Unpack the zip first."
            )
