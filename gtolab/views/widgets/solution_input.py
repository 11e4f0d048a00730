"""The control that opens a saved solution."""

from datetime import UTC, datetime
from functools import lru_cache

import ipywidgets

from gtolab.errors import InputError
from gtolab.games import Solution
from gtolab.games.saving import from_bytes
from gtolab.views.widgets.controls import Control


@lru_cache(maxsize=2)  # every click in the explorer asks for the solution again
def _opened(data: bytes, name: str) -> Solution:
    return Solution(from_bytes(data, name))


class _SolutionInput(Control):
    @property
    def private(self) -> bool:
        return bool(self.widget.value)

    def get(self) -> Solution:
        for file in self.widget.value:
            return _opened(bytes(file["content"]), file["name"])
        if not isinstance(self.start, Solution):
            raise InputError(f"Press '{self.label}', and choose a file whose name ends in .gtolab.")
        return self.start

    def set(self, value: bytes | Solution | None) -> None:
        """Take a file's bytes as an upload. The start, or None, clears it."""
        about = {"name": "solution.gtolab", "type": "", "size": 0, "last_modified": datetime.now(UTC)}
        self.widget.value = (about | {"content": memoryview(value)},) if isinstance(value, bytes) else ()

    def state(self) -> None:
        """Nothing is kept, as the reader has the file."""

    def ends(self) -> tuple[bytes, None]:
        return b"not a solution", None

    def saved(self) -> str:
        return f"File: {self.widget.value[0]['name'] if self.widget.value else 'none'}"


def solution_input(start: Solution | None = None, *, label: str = "Open a solution") -> Control:
    """A button that opens a file from `Solution.save`. The function receives that, or else `start`."""
    widget = ipywidgets.FileUpload(accept=".gtolab", layout={"width": "200px", "height": "28px"})
    return _SolutionInput(widget, start, label)
