import json
import sys
import urllib.error
import urllib.request

import pytest
from lab import GTOLAB, serve
from nbformat.v4 import new_code_cell, new_notebook, new_output

from gtolab import InputError
from gtolab.cli import saving
from gtolab.cli.command import course_folder, main, split_arguments

WIDGET = saving.WIDGET


@pytest.mark.parametrize(
    ("words", "folder"),
    [
        ("--port 9999", None),
        ("--port=9999 poker", "poker"),
        ("poker --port 9999", "poker"),
        ("--no-browser poker", "poker"),
        ("-y poker --ServerApp.ip 127.0.0.1", "poker"),
    ],
)
def test_the_folder_is_told_from_a_flags_value(words, folder):
    assert split_arguments(words.split()) == (folder, [word for word in words.split() if word != folder])


@pytest.mark.parametrize(
    ("words", "message"),
    [("my course", "more than one folder"), ("export a b", "one folder"), ("refresh", "Name the files")],
)
def test_a_mistake_gets_a_sentence(write_lesson, words, message):
    with pytest.raises(SystemExit, match=message):
        main(words.split())


def test_a_checkout_serves_its_own_notebooks(pytestconfig):
    assert course_folder(None) == pytestconfig.rootpath / "notebooks"


def test_a_file_is_not_a_folder(write_lesson):
    with pytest.raises(InputError, match="is a file"):
        course_folder(str(write_lesson("00-a", "1")))


def test_edits_survive_an_upgrade_and_the_reader_is_told_only_then(write_lesson, tmp_path, capsys):
    write_lesson("00-a", "1")
    write_lesson("01-b", "2")
    folder = course_folder(None)
    assert folder == tmp_path / "gtolab-course"
    edited = {
        path: path.read_bytes().replace(b'"source": [', b'"source": ["0+",') for path in folder.glob("0*")
    }
    for path, content in edited.items():
        path.write_bytes(content)
    write_lesson("01-b", new_code_cell("2", execution_count=1))  # new outputs alone are no new edition
    course_folder(None)
    assert capsys.readouterr().out == ""

    new, added = write_lesson("00-a", "1 + 1"), write_lesson("02-c", "3")
    course_folder(None)
    told = capsys.readouterr().out
    assert [name in told for name in ("00-a", "01-b", "02-c", "rename")] == [True, False, False, True]
    assert {path: path.read_bytes() for path in edited} == edited
    assert (folder / added.name).read_bytes() == added.read_bytes()

    (folder / new.name).rename(folder / "mine.ipynb")
    course_folder(None)
    assert capsys.readouterr().out == ""
    assert (folder / new.name).read_bytes() == new.read_bytes()


def test_a_strange_file_with_a_lessons_name_is_left_alone(write_lesson, tmp_path, capsys):
    write_lesson("00-a", "1")
    (tmp_path / "00-a.ipynb").write_bytes(b"\xff not a notebook")
    course_folder(str(tmp_path))
    told = capsys.readouterr().out
    assert "cannot be opened" in told and "00-a.ipynb" in told and "as you left them" not in told
    assert (tmp_path / "00-a.ipynb").read_bytes() == b"\xff not a notebook"


def test_a_first_copy_that_fails_leaves_no_part_and_is_made_next_time(
    write_lesson, tmp_path, full_disk, capsys
):
    lesson = write_lesson("00-a", "1")
    with full_disk(), pytest.raises(OSError, match="No space"):
        course_folder(None)
    assert [path.name for path in (tmp_path / "gtolab-course").rglob("*")] == [".editions"]
    assert (course_folder(None) / lesson.name).read_bytes() == lesson.read_bytes()
    assert capsys.readouterr().out == ""


def with_widgets(source, **metadata):
    view = {WIDGET: {"model_id": "1"}}
    outputs = [new_output("display_data", data) for data in (view | {"image/png": "AAAA"}, view)]
    return new_notebook(cells=[new_code_cell(source, outputs=outputs)], metadata={"widgets": {}, **metadata})


@pytest.mark.parametrize(
    ("notebook", "kept"),
    [
        (with_widgets("1", gtolab={"lesson": True}), [False, False]),
        (with_widgets("from gtolab.views import explore"), [False, True]),
        (with_widgets("import ipywidgets"), [True, True]),
    ],
)
def test_saving_takes_out_only_our_widgets(notebook, kept):
    saving.strip_widgets(notebook)
    outputs = notebook.cells[0].outputs
    assert [WIDGET in output.data for output in outputs] == kept
    assert "image/png" in outputs[0].data
    assert ("widgets" in notebook.metadata) == any(kept)


@pytest.mark.parametrize("plain", [False, True], ids=["gtolab", "jupyter lab"])
def test_the_server_is_private_and_saves_pictures(tmp_path, plain):
    command = [sys.executable, "-m", "jupyterlab"] if plain else [*GTOLAB, str(tmp_path)]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with serve(command, tmp_path) as server:
        assert server["hostname"] == "localhost"
        address = f"{server['url']}api/contents/saved.ipynb"
        with pytest.raises(urllib.error.HTTPError, match="403"):
            direct.open(address)
        (tmp_path / "pic.png").write_text("private", encoding="utf-8")
        picture = f"{server['url']}voila/files/pic.png"
        with direct.open(picture) as refused:
            assert "/login" in refused.url
        with direct.open(f"{picture}?token={server['token']}") as given:
            assert given.read() == b"private"
        model = {"type": "notebook", "content": with_widgets("1", gtolab={"lesson": True})}
        token = {"Authorization": f"token {server['token']}"}
        direct.open(urllib.request.Request(address, json.dumps(model).encode(), token, method="PUT")).close()
    saved = (tmp_path / "saved.ipynb").read_text(encoding="utf-8")
    assert "image/png" in saved
    assert WIDGET not in saved, "if only plain Lab fails, install gtolab again: that registers the extension"
    assert plain or "/lab/tree/00-start-here.ipynb?token=" in (tmp_path / "server.log").read_text("utf-8")
