"""Slow solves, kept in `.gtolab/solves/` beside a reader's lessons, so that a lesson reopens quickly.

They are lean files, like those that ship with the course. Anything here can be solved again, so a file that
cannot be read or written is simply passed over.
"""

from contextlib import suppress
from pathlib import Path

from gtolab.errors import InputError
from gtolab.files import kept_folder
from gtolab.games import saving
from gtolab.games.results import Results
from gtolab.games.rules import Rules
from gtolab.solver.locks import Given

SLOW = 3  # seconds; a quicker solve is not worth a file
MOST_BYTES = 200_000_000  # beyond this, the files that were used longest ago are deleted


def _path(rules: Rules, tolerance: float, given: Given) -> Path | None:
    folder, locked = kept_folder(), [(line, hands.by_combo.tolist()) for line, hands in given]
    return folder and folder / "solves" / f"{saving.digest(rules, tolerance, locked)}.gtolab"


def find(rules: Rules, tolerance: float, given: Given) -> Results | None:
    with suppress(InputError, OSError):
        if (path := _path(rules, tolerance, given)) and path.exists():
            results = saving.load(path)
            path.touch()
            return results
    return None


def keep(results: Results, tolerance: float, seconds: float) -> None:
    """Keep the results of a solve that took so long."""
    with suppress(InputError, OSError):
        if seconds < SLOW or not (path := _path(results.rules, tolerance, results.given)):
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        saving.save(results, path, lean=True)
        total = 0
        for file in sorted(path.parent.glob("*.gtolab"), key=lambda file: -file.stat().st_mtime):
            total += file.stat().st_size
            if total > MOST_BYTES:
                file.unlink()
