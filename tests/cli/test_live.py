"""`gtolab read`, in a real browser. The tests share one server, which the last of them stops."""

import os
import signal
import time
import urllib.request
from types import SimpleNamespace

import nbformat
import pytest
from lab import GTOLAB, Lab, chromium, serve
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from gtolab import InputError
from gtolab.cli.privacy import check_private
from gtolab.cli.refresh import METADATA

WORDS = r"""# Two prices
Pay \\$5 or \\$6 for $x^2$. <span class="in-lab">Choose Run All.</span> [Next](next.ipynb)"""
CODE = [
    """\
import os, time
from gtolab.course import ask
from gtolab.views import explore, slider

@explore(stack=slider(5, 50, start=10))
def doubled(stack):
    return f"Twice {stack} is {2 * stack}" """,
    'ask("stack after a steal")',
    'while not os.path.exists("go"):\n    time.sleep(0.05)\nprint("The slow cell is done")',
]
# Jupyter's pings, which cut off a page that ran for 90 s. With these flags they would after 2 s.
QUICK_PINGS = ["--ServerApp.websocket_ping_interval=1", "--ServerApp.websocket_ping_timeout=1"]


@pytest.fixture(scope="module")
def course(tmp_path_factory, needs_browser):
    home = tmp_path_factory.mktemp("live")
    folder = home / "course"
    folder.mkdir()
    paragraphs = [new_markdown_cell(f"Paragraph {number}.") for number in range(60)]
    lessons = {
        "mine": [new_markdown_cell(WORDS), *map(new_code_cell, CODE), *paragraphs],
        "next": [new_markdown_cell("# Next lesson")],
    }
    for name, cells in lessons.items():
        nbformat.write(new_notebook(cells=cells, metadata=METADATA), folder / f"{name}.ipynb")
    with serve([*GTOLAB, "read", str(folder), *QUICK_PINGS], home) as server, chromium() as page:
        yield Lab(page, server, folder)


def test_a_slow_page_says_that_it_is_loading_and_finishes(course):
    page, outside = course.page, []
    page.route(
        lambda url: not url.startswith(course.server["url"]),
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    page.goto(f"{course.server['url']}voila/render/mine.ipynb?token={course.server['token']}")
    page.get_by_label("Your answer").wait_for()
    time.sleep(4)  # past the pings' time-out
    expect(page.locator("#gtolab-state")).to_contain_text("Loading the lesson")
    page.locator(".noUi-handle").press("ArrowRight")
    expect(page.locator(".gtolab-explorer")).to_have_attribute("data-gtolab-state", "waiting")

    (course.folder / "go").touch()
    expect(page.get_by_text("The slow cell is done")).to_be_visible()
    expect(page.get_by_text("Twice 11 is 22")).to_be_visible()
    expect(page.locator(".gtolab-explorer")).to_have_attribute("data-gtolab-state", "")
    expect(page.locator("#gtolab-state")).to_be_hidden()
    page.locator("mjx-container").wait_for()
    shown = page.locator("body").inner_text()
    assert "Pay $5 or $6 for" in shown and "Run All" not in shown and "def doubled" not in shown
    assert outside == []


def test_the_window_scrolls_and_back_finds_the_place(course):
    (course.folder / "go").touch()
    page = course.live("mine")
    assert page.pdf().count(b"/Type /Page\n") > 1
    # PageDown glides. What is left of the glide would be added to the jump that follows.
    page.evaluate("addEventListener('scrollend', () => { window.restedAt = scrollY })")
    page.keyboard.press("PageDown")
    page.wait_for_function("window.restedAt > 500")
    page.get_by_text("Paragraph 30.").evaluate("paragraph => paragraph.scrollIntoView()")
    page.get_by_role("link", name="Next").dispatch_event("click")
    page.get_by_role("heading", name="Next lesson").wait_for()
    page.go_back()
    page.locator("[data-gtolab-page=ready] .gtolab-page svg").wait_for()
    expect(page.get_by_text("Paragraph 30.")).to_be_in_viewport()
    expect(page.get_by_text("Paragraph 25.")).not_to_be_in_viewport()
    page.close()


def test_the_server_asks_for_its_token_and_starts_with_no_warning(course):
    assert course.server["hostname"] == "localhost"
    log = (course.folder.parent / "server.log").read_text("utf-8")
    assert "/voila/render/00-start-here.ipynb?token=" in log
    assert "warning" not in log.lower()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"{course.server['url']}voila/render/mine.ipynb") as refused:
        assert "/login" in refused.url


def test_both_views_share_their_work_and_say_when_the_server_is_lost(course):
    (course.folder / "go").touch()
    page = course.live("mine")
    answer, reply = page.get_by_label("Your answer"), page.get_by_text("Right:")
    answer.fill("11 bb")
    answer.press("Enter")
    expect(reply).to_be_visible()
    course.page.goto("about:blank")
    expect(course.open("mine").run_all().cell("ask(")).to_contain_text("Right:")
    answer.fill("999")
    expect(reply).to_be_hidden()

    os.kill(course.server["pid"], signal.SIGTERM)
    expect(page.locator("#gtolab-state")).to_contain_text("Not connected")
    for view in (page, course.page):
        expect(view.locator("[data-gtolab-state=lost][inert]")).to_have_count(2)


@pytest.mark.parametrize(
    ("ip", "token", "said"), [("*", True, "this computer only"), ("localhost", False, "token")]
)
def test_settings_that_would_let_others_in_are_refused(ip, token, said):
    with pytest.raises(InputError, match=said):
        check_private(SimpleNamespace(ip=ip, identity_provider=SimpleNamespace(auth_enabled=token)))
