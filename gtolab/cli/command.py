"""The gtolab command. Each of its jobs imports what it needs, so that the others start quickly."""

import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from gtolab.cli import lessons
from gtolab.errors import InputError

USAGE = """\
Put these words after the command with which you start gtolab:

[FOLDER] [FLAGS]        Open the course in JupyterLab. Your copy of the lessons goes in FOLDER (by
                        default gtolab-course; a checkout serves its notebooks/ instead). No file there
                        is ever overwritten. FLAGS go to Jupyter: --port 9999, --no-browser, --allow-root.
read [FOLDER] [FLAGS]   Open the same lessons as live pages, with no code and no menus.
export [FOLDER]         Write your lessons, as last saved, as web pages in FOLDER (by default
                        gtolab-pages). If FOLDER holds notebooks, the pages are of those. Add --code to
                        show the Python too.
export [FOLDER] --from PLACE
                        The same for one notebook, or for the notebooks in another folder.
refresh [LESSON...]     Run lessons (numbers or paths; by default all) and save their outputs.
"""


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        match list(sys.argv[1:] if arguments is None else arguments):
            case words if {"-h", "--help"} & set(words) or words == ["help"]:
                print(USAGE, end="")
            case ["--version"]:
                print(version("gtolab"))
            case ["export", *words]:
                _export(words)
            case ["refresh", *names]:
                _refresh(names)
            case ["read", *words]:
                _serve(words, live_pages=True)
            case words:
                _serve(words, live_pages=False)
    except (InputError, OSError) as error:
        sys.exit(f"gtolab: {error}")
    except KeyboardInterrupt:
        print("\ngtolab: Stopped. No file was left half written.", file=sys.stderr)
        sys.exit(130)


def split_arguments(words: Sequence[str]) -> tuple[str | None, list[str]]:
    """Tell the reader's folder from JupyterLab's flags and their values.

    >>> split_arguments(["--port", "9999", "--no-browser", "poker"])
    ('poker', ['--port', '9999', '--no-browser'])
    """
    from jupyterlab.labapp import LabApp

    switches = {name for key in LabApp.flags for name in ([key] if isinstance(key, str) else key)}
    folders: list[str] = []
    flags: list[str] = []
    wants_value = False
    for word in words:
        is_flag = word.startswith("-")
        (flags if is_flag or wants_value else folders).append(word)
        wants_value = is_flag and "=" not in word and word.lstrip("-") not in switches
    if len(folders) > 1:
        raise InputError(f"{folders} is more than one folder. Put quotes around a name that has spaces.")
    return folders[0] if folders else None, flags


def course_folder(named: str | None) -> Path:
    """The folder to serve, with the lessons in it."""
    if named is None and lessons.in_checkout():
        return lessons.CHECKOUT
    folder = Path(named or lessons.READERS_FOLDER).expanduser().resolve()
    if folder.is_file():
        raise InputError(f"{named or folder.name!r} is a file. Name a folder for the lessons, or none.")
    outdated, damaged = lessons.copy_to(folder)
    if outdated:
        print("This gtolab has a new edition of these lessons. Your copies are as you left them:")
        print(*(f"    {name}" for name in outdated), sep="\n")
    if damaged:
        print("These files cannot be opened as lessons. They have not been touched:")
        print(*(f"    {name}" for name in damaged), sep="\n")
    if outdated or damaged:
        print("To get a new one, rename or delete your copy and start gtolab again.")
        print("To get them all in a fresh folder, add a name such as new-course to your command.\n")
    return folder


def _serve(words: list[str], live_pages: bool) -> None:
    from gtolab.cli.server import serve

    named, flags = split_arguments(words)
    serve(course_folder(named), flags, live_pages)


def _export(words: list[str]) -> None:
    from gtolab.cli.export import export

    source, folder = export_places([word for word in words if word != "--code"])
    notebooks = [source] if source.is_file() else lessons.notebooks_in(source)
    if not notebooks:
        raise InputError(f"There is no notebook at {source}. Name a notebook, or a folder that holds some.")
    first_page = export(notebooks, folder, code="--code" in words)
    print(f"Made from {source.resolve()}\nOpen {first_page.resolve()} in a browser.")


def export_places(words: list[str]) -> tuple[Path, Path]:
    """The notebook or folder to make pages of, and the folder to write them in."""
    source: str | None
    match words:
        case [*named, "--from", source] | ["--from", source, *named]:
            pass
        case [source, *named] if source.endswith(".ipynb"):
            pass
        case named:
            source = None
    if len(named) > 1 or any(word.startswith("-") or word.endswith(".ipynb") for word in named):
        raise InputError(
            f"export takes one folder, and after --from one notebook or folder, not {' '.join(words)!r}."
        )
    folder = Path(named[0] if named else "gtolab-pages").expanduser()
    if source:
        return Path(source).expanduser(), folder
    if lessons.notebooks_in(folder):
        return folder, folder
    own = Path(lessons.READERS_FOLDER)
    if lessons.notebooks_in(own) and not lessons.in_checkout():
        return own, folder
    return lessons.shipped()[0].parent, folder


def _refresh(names: list[str]) -> None:
    from gtolab.cli.refresh import refresh

    if not lessons.in_checkout() and not (names and all(Path(name).is_file() for name in names)):
        raise InputError("Name the files to refresh, such as gtolab-course/04-raise-shove-fold.ipynb.")
    failed = []
    for path in [lessons.find(name) for name in names] or lessons.shipped():
        try:
            print(f"{path.name}: {refresh(path):.0f} s", flush=True)
        except InputError as error:
            print(f"{path.name}: {error}", file=sys.stderr, flush=True)
            failed.append(path.name)
    if failed:
        raise InputError(f"Left unchanged: {', '.join(failed)}")


if __name__ == "__main__":
    main()
