"""A button that makes a file and hands it to the browser, so that a lesson writes nothing to the disk."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import traitlets

from gtolab.errors import InputError
from gtolab.text import quote
from gtolab.views.frontend import STYLESHEET, PatientWidget, static
from gtolab.views.panels.page import Bundle
from gtolab.views.panels.showing import show


class Download(PatientWidget):
    """A click is answered with the file's bytes, or with a sentence on why there are none."""

    _esm = static("download.js")
    _css = STYLESHEET
    name = traitlets.Unicode().tag(sync=True)
    label = traitlets.Unicode().tag(sync=True)

    def __init__(self, name: str, write: Callable[[Path], Any], label: str) -> None:
        super().__init__(name=name, label=label)
        self.write = write
        self.on_msg(lambda *_: self.clicked())

    def clicked(self) -> None:
        try:
            with TemporaryDirectory() as folder:
                path = Path(folder, self.name)
                self.write(path)
                self.send({}, [path.read_bytes()])
        except InputError as problem:
            self.send({"error": str(problem)})
        except Exception as problem:  # JupyterLab would hide it, and the button would wait for ever
            self.send({"error": f"The code stopped with {type(problem).__name__}: {problem}"})

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        return show(f"{self.label}: a live lesson has a button here that downloads {self.name}.").bundle(self)


def download(name: str, write: Callable[[Path], Any], *, label: str = "Download") -> Download:
    """A button that downloads the file which `write(path)` makes. Nothing is made until it is pressed."""
    if not name or Path(name).name != name:
        raise InputError(f"{quote(name)} is not a file's name. Give one with no folder, such as charts.pdf.")
    return Download(name, write, label)
