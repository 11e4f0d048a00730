"""The lessons as live pages. Voila runs a lesson, and shows its words and results without its code."""

import logging
import os
from pathlib import Path
from typing import Any

from tornado.log import app_log
from tornado.websocket import WebSocketClosedError

from gtolab.cli.prose import for_reading, title

SHARE = Path(__file__).with_name("share")  # laid out as Jupyter's data folders are, with the page's template
CONNECTION = Path(__file__).parents[1] / "views/widgets/static/connection.js"  # widgets use it too
THEME_COOKIE = "gtolab-theme"  # the template's button sets it


def configure() -> dict[str, Any]:
    """Put our template where Voila looks for it, and return Voila's settings."""
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [str(SHARE), os.environ.get("JUPYTER_PATH")]))
    app_log.addFilter(_worth_telling)
    return {
        "template": "gtolab",
        "prelaunch_hook": _prepare,
        "page_config_hook": _with_bundled_mathjax,
        "progressive_rendering": True,  # the words at once, and each result when it is ready
        "show_tracebacks": True,
    }


def _worth_telling(record: logging.LogRecord) -> bool:
    """Leaving a page before all its results are in is no fault, but Voila logs a traceback for it."""
    error = record.exc_info[1] if record.exc_info else None
    left_before_the_first = isinstance(error, AttributeError) and error.name == "_executor"
    return not (left_before_the_first or isinstance(error, WebSocketClosedError))


def _with_bundled_mathjax(page: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Unless both of these are "null", Voila fetches MathJax from the internet."""
    return page | {"fullMathjaxUrl": "null", "mathjaxConfig": "null"}


def _prepare(request: Any, notebook: Any, cwd: str) -> Any:
    """Fit a lesson to the page. Its file is not changed."""
    _ = request.xsrf_token  # sets the cookie without which a page that closes cannot stop its kernel
    notebook.metadata.title = title(notebook) or "gtolab"
    notebook.metadata.voila = {"theme": "dark" if request.get_cookie(THEME_COOKIE) == "dark" else "light"}
    notebook.metadata.connection_script = CONNECTION.read_text(encoding="utf-8")  # for the template
    notebook.cells = for_reading(notebook.cells)
    return notebook
