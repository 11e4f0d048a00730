"""Pasted text or a file's bytes, made into plain text. Every reader starts here."""

import codecs
import re
import unicodedata

from gtolab.errors import InputError

_MARKS = {  # UTF-32 comes first, since its mark starts with that of UTF-16
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip file",
    b"\xd0\xcf\x11\xe0": "a workbook",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
# What word processors and web pages put in place of the keys that were pressed.
_PLAIN = (
    dict.fromkeys(map(ord, "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"), " ")
    | dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
    | dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0f\x1a"), "")
    | dict.fromkeys(map(ord, "\r\x0b\x0c\x85\u2028\u2029"), "\n")
    | {ord("\u2019"): "'"}
    | {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
)


def plain_text(source: str | bytes, what: str, limit: int) -> str:
    r"""Decode `source`, and make its line ends, spaces and dashes the usual ones.

    `what` names the input in messages, and `limit` is the most characters allowed.

    >>> plain_text("99–66\r\nAK".encode("utf-16"), "the range", 100)
    '99-66\nAK'
    """
    if isinstance(source, bytes | bytearray | memoryview):  # an upload widget gives a memoryview
        source = _decode(bytes(source[: 4 * limit + 8]), what)  # a character takes at most four bytes
    if not isinstance(source, str):
        raise InputError(f"Give {what} as text or as a file's bytes, not as {quote(source)}.")
    if len(source) > limit:
        raise InputError(f"The text of {what} is over {limit:,} characters long. Paste only the part needed.")
    text = unicodedata.normalize("NFC", re.sub(r"\r\r?\n", "\n", source).translate(_PLAIN))
    if re.search(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]", text):
        raise InputError(f"This is not plain text. Paste {what}, or save the file as text or CSV.")
    if not text.strip():
        raise InputError(f"There is nothing to read: the text of {what} is empty.")
    return text


def _decode(data: bytes, what: str) -> str:
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise InputError(f"This file is {kind}. Open it and paste {what}, or save it as text or CSV.")
    encodings = [name for marks, name in _MARKS.items() if data.startswith(marks)][:1]
    if (
        not encodings and data.count(0) > len(data) / 8
    ):  # UTF-16 with no mark: digits and Latin letters have a zero byte
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return data.decode("latin-1")


def quote(piece: object) -> str:
    """A piece of input as a message shows it: on one line, and not too long.

    >>> print(quote("1st   $100"))
    '1st $100'
    """
    text = " ".join(str(piece)[:400].split())
    return f"'{text}'" if len(text) <= 70 else f"'{text[:67]}...'"
