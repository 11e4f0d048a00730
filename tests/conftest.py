import os

import pytest

import gtolab  # noqa: F401  (or pytest, given one source file for its doctests, would load it a second time)


@pytest.fixture(scope="session")
def needs_browser():
    import lab as driver

    if not driver.find_browser():
        stop = pytest.fail if os.environ.get("CI", "").lower() in ("true", "1") else pytest.skip
        stop("No browser: install Chromium or Chrome, or give its path in GTOLAB_BROWSER.")


@pytest.fixture(scope="session")
def running_lab(needs_browser):
    import lab as driver

    with driver.start_lab() as running:
        yield running


@pytest.fixture(scope="module")
def lab(running_lab):
    """The real JupyterLab in Chromium, on a copy of the lessons. lab.py has what it can do."""
    yield running_lab
    running_lab.start_afresh()


def pytest_collection_modifyitems(items):
    """The files that share the Lab come last, as no other event loop can start while Playwright's runs."""
    sharing = {item.path for item in items if "lab" in getattr(item, "fixturenames", ())}
    items.sort(key=lambda item: item.path in sharing)


@pytest.fixture(autouse=True)
def no_hands_from_other_tests(monkeypatch):
    monkeypatch.setattr("gtolab.study.store.Store._open", {})


@pytest.fixture
def reader(tmp_path, monkeypatch):
    """Act as the kernel of a reader's open lesson. Gives the folder in which their work is kept."""
    from gtolab.views.widgets.kept import Kept

    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "04-lesson.ipynb"))
    monkeypatch.setattr(Kept, "_first_to_fail", None)
    return tmp_path / ".gtolab"
