import re
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup
from lab import chromium
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from gtolab.cli import lessons
from gtolab.cli.command import main
from gtolab.cli.export import export
from gtolab.cli.prose import for_reading
from gtolab.cli.refresh import read


def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_pages_have_links_formulas_and_plain_text(write_lesson, tmp_path):
    prose = "# 00. Is 1 < 2?\nPay \\$5 or \\\\$6 for $\\frac{a}{b} < c$. [Next](01-b.ipynb#Two)"
    write_lesson(
        "00-a", new_markdown_cell(prose), new_code_cell("x", outputs=[new_output("stream", text="<b>")])
    )
    write_lesson("01-b", new_markdown_cell("# Two"))
    main(["export"])
    main(["export"])  # its own pages may be replaced
    page = soup(tmp_path / "gtolab-pages" / "00-a.html")
    assert page.title.text == "Is 1 < 2?"
    assert page.main.p.a["href"] == "01-b.html#Two"
    assert page.main.p.text.startswith("Pay $5 or $6 for ")
    assert page.select_one("math mfrac").text == "ab"
    assert page.select_one(".output").text == "<b>"


def test_a_page_of_the_readers_is_not_replaced(write_lesson, tmp_path):
    write_lesson("00-a", "1")
    write_lesson("01-b", "2")
    (tmp_path / "index.html").write_text("mine", encoding="utf-8")
    with pytest.raises(SystemExit, match="did not write it"):
        main(["export", "."])
    assert (tmp_path / "index.html").read_text(encoding="utf-8") == "mine"


def test_a_page_that_the_reader_has_edited_is_not_replaced(write_lesson, tmp_path):
    write_lesson("00-a", "1")
    main(["export"])
    page = tmp_path / "gtolab-pages" / "00-a.html"
    page.write_bytes(edited := page.read_bytes().replace(b"<main>", b"<main>My notes"))
    with pytest.raises(SystemExit, match="been edited"):
        main(["export"])
    assert page.read_bytes() == edited


def test_code_is_shown_only_when_asked_for_and_prompts_never(write_lesson, tmp_path):
    prompt = new_code_cell('ask("odds")', outputs=[new_output("stream", text="Your turn")])
    write_lesson("00-a", new_code_cell("pot_odds", outputs=[new_output("stream", text="25%")]), prompt)
    main(["export"])
    assert soup(tmp_path / "gtolab-pages" / "00-a.html").main.text.strip() == "25%"
    main(["export", "--code"])
    words = soup(tmp_path / "gtolab-pages" / "00-a.html").main.text
    assert "pot_odds" in words and "Your turn" not in words


def test_a_failed_write_leaves_the_old_page(write_lesson, tmp_path, full_disk):
    write_lesson("00-a", "1")
    main(["export"])
    before = {path: path.read_bytes() for path in tmp_path.glob("gtolab-pages/*")}
    with full_disk(), pytest.raises(SystemExit, match="No space"):
        main(["export"])
    assert {path: path.read_bytes() for path in tmp_path.glob("gtolab-pages/*")} == before


@pytest.mark.parametrize(
    ("words", "folder", "pages"),
    [
        ([], "gtolab-pages", 3),
        (["gtolab-course"], "gtolab-course", 3),
        (["out", "--from", "gtolab-course"], "out", 3),
        (["gtolab-course/my notes.ipynb"], "gtolab-pages", 1),
        (["--from", "gtolab-course/my notes.ipynb", "out"], "out", 1),
    ],
)
def test_the_readers_own_notebooks_are_exported(write_lesson, tmp_path, words, folder, pages):
    write_lesson("00-a", "1")
    lessons.copy_to(tmp_path / "gtolab-course")
    notes = new_notebook(cells=[new_markdown_cell("# Mine\nSee [the lesson](00-a.ipynb).")])
    nbformat.write(notes, tmp_path / "gtolab-course" / "my notes.ipynb")
    main(["export", *words])
    assert len(list(tmp_path.glob(f"{folder}/*.html"))) == pages
    link = soup(tmp_path / folder / "my notes.html").main.p.a
    assert (link.text, link.get("href")) == ("the lesson", "00-a.html" if pages > 1 else None)


def test_what_is_true_only_in_jupyterlab_is_left_out(write_lesson, tmp_path):
    words = new_markdown_cell('Read on. <span class="in-lab">Choose **Run All**.</span>')
    lesson = write_lesson("00-a", words, new_code_cell("edit_me", metadata={"tags": ["in-lab"]}))
    assert soup(export([lesson], tmp_path)).main.text.strip() == "Read on."


def test_on_a_phone_the_page_fits_and_every_picture_is_whole(tmp_path, needs_browser):
    export(lessons.shipped(), tmp_path)
    with chromium() as page:
        page.set_viewport_size({"width": 390, "height": 800})
        for path in sorted(tmp_path.iterdir()):
            page.goto(path.as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") == 390, path.name
            edges = "images => images.map(image => image.getBoundingClientRect().right)"
            assert max(page.locator("img").evaluate_all(edges), default=0) <= 390, path.name


def test_the_real_course_is_whole_and_needs_no_network(tmp_path):
    index = export(lessons.shipped(), tmp_path)
    pages = {path.name: soup(path) for path in tmp_path.iterdir()}
    assert {link["href"] for link in soup(index).main("a")} == pages.keys() - {index.name}
    for lesson in lessons.shipped():
        name = f"{lesson.stem}.html"
        page = pages[name]
        cells = for_reading(read(lesson).cells)
        outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
        assert len(page("img")) >= sum("image/png" in data for data in outputs), name
        assert all(tag["src"].startswith("data:") for tag in page(src=True)), name
        assert not re.findall(r"\\[a-zA-Z]+", " ".join(formula.text for formula in page("math"))), name
        for link in page.select("a[href]:not([href^=http])"):
            target, _, place = link["href"].partition("#")
            assert (target or name) in pages, f"{name} links to {target}, which readers do not have"
            places = {unquote(tag["id"]) for tag in pages[target or name](id=True)}
            assert not place or unquote(place) in places, f"{name} links to {link['href']}"
