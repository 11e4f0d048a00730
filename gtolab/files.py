"""Where a reader's work is kept, and writing a file whole or not at all."""

import os
from pathlib import Path
from urllib.parse import unquote
from uuid import uuid4

FOLDER = ".gtolab"  # beside a reader's notebooks, for their work


def in_voila() -> bool:
    return "VOILA_REQUEST_URL" in os.environ


def open_notebook() -> Path | None:
    """The notebook that a reader has open on this kernel, as JupyterLab or Voila names it."""
    if in_voila():
        return Path(unquote(os.environ["SCRIPT_NAME"]).rpartition("/")[2] or "page").absolute()
    if "JPY_SESSION_NAME" in os.environ:
        return Path(os.environ["JPY_SESSION_NAME"]).absolute()
    return None


def kept_folder() -> Path | None:
    notebook = open_notebook()
    return notebook.parent / FOLDER if notebook else None


def write_whole(path: Path, data: bytes) -> None:
    """Write beside `path` and then rename, so that a failure leaves whatever was there before."""
    path = path.resolve()  # through a link, and not over it
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
