"""A reader's work, kept in `.gtolab/` beside the notebook: what they typed, painted, pasted or scored.

Each widget has its own file, `.gtolab/NOTEBOOK/WIDGET.json`, which holds `{"version": 1, "work": {...}}`.
Work is kept only in a kernel that a server started for a reader's page. So tests, `gtolab refresh` and nbval
see the defaults.
"""

import itertools
import json
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import quote

from filelock import FileLock

from gtolab.errors import warn
from gtolab.files import FOLDER, open_notebook, write_whole

VERSION = 1


class Kept:
    """One widget's work, as JSON values by name. Trouble with the file is an InputWarning, never an error.

    It belongs to the open notebook, unless a `group` is named that all notebooks in the folder share.
    Any window, process or thread may change it at any time.
    """

    _first_to_fail: ClassVar[Path | None] = None  # only this widget says that the folder cannot be written

    def __init__(self, name: str, group: str | None = None) -> None:
        self.path = None
        if notebook := open_notebook():
            self.path = notebook.parent / FOLDER / (group or notebook.stem) / f"{quote(name, ' ')}.json"

    def read(self) -> dict[str, Any]:
        try:
            return _read(self.path) if self.path else {}
        except OSError as problem:
            self._warn(problem)
            return {}

    def change(self, edit: Callable[[dict[str, Any]], object]) -> bool:
        """Let `edit` change the work in place, as it is on disk now, while all other writers wait.

        Whatever builds on earlier work, such as a score, must be changed here. Work that ends up empty has no
        file. Returns whether the change was kept: with no reader, or no folder to write in, it is not.
        """
        if not self.path:
            return False
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.parents[1] / "lock", is_singleton=True):
                work = _read(self.path)
                edit(work)
                if work:
                    write_whole(self.path, json.dumps({"version": VERSION, "work": work}).encode())
                else:
                    self.path.unlink(missing_ok=True)
        except OSError as problem:
            self._warn(problem)
            return False
        return True

    def update(self, changed: Mapping[str, Any], dropped: Collection[str] = ()) -> None:
        """Set and drop these entries, and leave the others as they are."""

        def edit(work: dict[str, Any]) -> None:
            for name in dropped:
                work.pop(name, None)
            work.update(changed)

        if changed or dropped:
            self.change(edit)

    def _warn(self, problem: OSError) -> None:
        Kept._first_to_fail = Kept._first_to_fail or self.path
        if Kept._first_to_fail == self.path:
            warn(
                f"What you enter in this lesson will not be kept: the {FOLDER} folder beside it cannot be "
                f"written ({problem.strerror}). Everything else works."
            )


def _read(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except FileNotFoundError:
        return {}
    except ValueError:
        content = None
    match content:
        case {"version": int(version), "work": dict(work)} if version == VERSION:
            return work
        case {"version": int(version)} if version > VERSION:
            fault = "was saved by a newer gtolab"
        case _:
            fault = "is damaged"
    names = (path.with_name(f"{path.name}.set-aside-{number}") for number in itertools.count(1))
    aside = path.rename(next(name for name in names if not name.exists()))
    warn(
        f"The file with your earlier work here {fault}, so you start afresh. "
        f"It is set aside as {FOLDER}/{aside.parent.name}/{aside.name}."
    )
    return {}
