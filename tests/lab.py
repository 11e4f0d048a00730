"""Drive the real JupyterLab in Chromium, started by the real launcher on a copy of the lessons.

Cells are numbered from 0, Markdown included. Wherever one is asked for, a piece of its source will do.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

PATIENCE = 180  # seconds; only a failure ever waits this long
NOTEBOOK = "window.jupyterapp.shell.currentWidget"
SCROLLER = ".jp-NotebookPanel:not(.lm-mod-hidden) .jp-WindowedPanel-outer"
LESSONS = Path(__file__).parents[1] / "notebooks"
GTOLAB = [sys.executable, "-m", "gtolab"]


def find_browser():
    """The program named by GTOLAB_BROWSER, or else a Chromium, Chrome or Edge on the path."""
    usual = ["chromium", "chromium-browser", "google-chrome", "chrome", "msedge"]
    names = [os.environ["GTOLAB_BROWSER"]] if "GTOLAB_BROWSER" in os.environ else usual
    return next(filter(None, map(shutil.which, names)), None)


def listening(port):
    try:
        socket.create_connection(("localhost", port)).close()
    except OSError:
        return False
    return True


@contextmanager
def serve(command, home, dark=False):
    """Start a Jupyter server that keeps its settings and its log in `home`. Yield what it says of itself."""
    themes = home / "settings" / "@jupyterlab" / "apputils-extension" / "themes.jupyterlab-settings"
    themes.parent.mkdir(parents=True, exist_ok=True)
    themes.write_text(json.dumps({"theme": f"JupyterLab {'Dark' if dark else 'Light'}"}), encoding="utf-8")
    places = {
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
    }
    environment = os.environ | {name: str(home / place) for name, place in places.items()}
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    flags = ["--no-browser", "--allow-root", "--port", str(port), "--LabApp.expose_app_in_browser=True"]
    log = home / "server.log"
    with log.open("wb") as sink:
        server = subprocess.Popen(
            [*command, *flags], cwd=home, env=environment, stdin=subprocess.DEVNULL, stdout=sink, stderr=sink
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while "token=" not in (said := log.read_text(encoding="utf-8", errors="replace")):
            assert server.poll() is None and time.monotonic() < deadline, f"Lab did not start:\n{said}"
            time.sleep(0.1)
        while not (found := [path for path in home.glob("runtime/jpserver-*.json") if path.stat().st_size]):
            assert time.monotonic() < deadline, f"Lab did not say where it is:\n{said}"
            time.sleep(0.1)
        about = json.loads(found[0].read_text(encoding="utf-8"))
        while not listening(about["port"]):  # Jupyter gives its address before it binds to it
            assert server.poll() is None and time.monotonic() < deadline, f"Lab did not listen:\n{said}"
            time.sleep(0.1)
        yield about
    finally:
        server.terminate()
        try:
            server.wait(30)
        except subprocess.TimeoutExpired:
            server.kill()


@contextmanager
def chromium(height=900, width=1280):
    """A page in a window of this size."""
    from playwright.sync_api import expect, sync_playwright  # here, since serve() is also used without it

    quiet = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=quiet)
        window = browser.new_context(viewport={"width": width, "height": height})
        window.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=PATIENCE * 1000)
        yield window.new_page()
        browser.close()


@contextmanager
def start_lab(dark=False, height=900, width=1280):
    """Yield a Lab with no lesson open yet. Everything is stopped and removed afterwards."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        folder = Path(home) / "course"
        with serve([*GTOLAB, str(folder)], Path(home), dark) as server, chromium(height, width) as page:
            yield Lab(page, server, folder)


class Lab:
    """`page` is Playwright's, for whatever is not here. `folder` holds the copied lessons."""

    def __init__(self, page, server, folder):
        self.page, self.server, self.folder, self.path = page, server, folder, None

    def open(self, lesson):
        """Open a lesson by its number, or a copy of any notebook by its path, with a fresh kernel.

        Opening the same one again also reloads the page, which takes some seconds.
        """
        before = self.path
        if Path(lesson).is_file():
            self.path = Path(shutil.copy(lesson, self.folder))
        else:
            self.path = next(self.folder.glob(f"{lesson}*.ipynb"))
        metadata = json.loads(self.path.read_bytes())["metadata"]
        assert "kernelspec" in metadata, f"{self.path.name} names no kernel yet: run gtolab refresh on it"
        self.close()
        if self.path == before or not self.page.evaluate("!!window.jupyterapp"):
            self.page.goto(
                f"{self.server['url']}lab/tree/{self.path.name}?reset&token={self.server['token']}"
            )
        else:
            self.command("docmanager:open", path=self.path.name)
        self.page.wait_for_function(
            f"name => window.jupyterapp && {NOTEBOOK}?.context?.path == name && {NOTEBOOK}.context.isReady",
            arg=self.path.name,
            polling=100,
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.settle()
        return self

    def live(self, lesson):
        """Open a lesson, by its number, as a live page in a new tab. Return the tab once it has loaded."""
        name = next(self.folder.glob(f"{lesson}*.ipynb")).name
        page = self.page.context.new_page()
        page.goto(f"{self.server['url']}voila/render/{name}?token={self.server['token']}")
        page.locator("[data-gtolab-page=ready]").wait_for()
        return page

    def close(self):
        """Shut down the kernels and close the notebooks, saving nothing."""
        self.page.evaluate(CLOSE_ALL)

    def start_afresh(self):
        """Forget what was done: the reader's work, the saved lessons, the window's size and the theme."""
        self.close()
        self.path = None
        shutil.rmtree(self.folder / ".gtolab", ignore_errors=True)
        for lesson in LESSONS.glob("*.ipynb"):
            shutil.copy(lesson, self.folder)
        self.page.set_viewport_size({"width": 1280, "height": 900})
        if self.page.locator('body[data-jp-theme-light="false"]').count():
            self.theme("Light")

    def theme(self, name):
        """Change to the "Light" or the "Dark" theme."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.locator(f'body[data-jp-theme-name="JupyterLab {name}"]').wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, **arguments):
        run = "call => window.jupyterapp.commands.execute(...call).then(() => null)"
        self.page.evaluate(run, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.settle()
        return self

    def run_through(self, cell):
        """Run the cells as far as this one, which is quicker than all of them."""
        index = self.cell(cell).get_attribute("data-windowed-list-index")
        self.page.evaluate(f"index => {{ {NOTEBOOK}.content.activeCellIndex = index + 1 }}", int(index))
        self.command("notebook:run-all-above")
        self.settle()
        return self

    def save(self):
        self.page.evaluate(f"{NOTEBOOK}.context.save()")

    def settle(self):
        """Wait until the kernel has done all that it was asked, and the page has drawn it."""
        kernel = f"{NOTEBOOK}.sessionContext.session?.kernel"
        for _ in range(2):  # the browser holds back a widget's last value until the one before is done
            self.page.wait_for_function(f"{kernel}?.connectionStatus == 'connected'", polling=100)
            self.page.evaluate(f"{kernel}.requestExecute({{code: '', silent: true}}).done.then(() => null)")
            self.page.wait_for_function(f"{kernel}.status == 'idle'", polling=50)
            self.page.wait_for_timeout(150)
            self.page.wait_for_function("!document.querySelector('.gtolab-working')", polling=50)

    def cell(self, cell):
        """Scroll to a cell and return its Playwright locator."""
        if isinstance(cell, str):
            code = "({model}) => model.type == 'code' ? model.sharedModel.source : ''"
            sources = self.page.evaluate(f"{NOTEBOOK}.content.widgets.map({code})")
            found = [index for index, source in enumerate(sources) if cell in source]
            assert found, f"no code cell of {self.path.name} holds {cell!r}"
            cell = found[0]
        self.page.evaluate(f"index => {NOTEBOOK}.content.scrollToItem(index, 'start')", cell)
        return self.page.locator(f'{SCROLLER} .jp-Cell[data-windowed-list-index="{cell}"]')

    def drag(self, cell, to, slider=0):
        """Drag one of the cell's sliders with the mouse, to a place from 0 (left end) to 1 (right end)."""
        track = self.cell(cell).locator(".noUi-target").nth(slider)
        track.locator(".noUi-handle").hover()
        box = track.bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + to * box["width"], box["y"] + box["height"] / 2, steps=4)
        self.page.mouse.up()
        self.settle()

    def paint(self, cell, first, last=None):
        """Draw one stroke on the cell's paintable grid, from one hand to another."""
        grid = self.cell(cell)
        start, end = (grid.locator(f'[data-hand="{hand}"]').first for hand in (first, last or first))
        end.scroll_into_view_if_needed()
        start.hover()
        box = end.bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=2)
        self.page.mouse.up()
        self.settle()

    def type(self, cell, text, box=0):
        """Replace the text in one of the cell's text or number boxes, as a paste does, and leave the box."""
        boxes = ".jp-OutputArea :is(textarea, input[type=text], input[type=number]):visible"
        field = self.cell(cell).locator(boxes).nth(box)
        field.fill(text)
        field.blur()
        self.settle()

    def choose(self, cell, label):
        """Pick the option, or press the button, with this label."""
        output = self.cell(cell).locator(".jp-OutputArea")
        target = output.get_by_text(label, exact=True).first
        if target.evaluate("element => element.tagName") == "OPTION":
            target.locator("xpath=..").select_option(label=label)
        else:
            target.click()
        self.settle()

    def shown(self, cell):
        """The HTML of what the cell's explorer shows, without its controls."""
        return self.cell(cell).locator(".gtolab-output").first.inner_html()

    def misfits(self, cell, explorer=0):
        """A sentence for each tab on which the cell's explorer does not fit the notebook's pane."""
        explorer = self.cell(cell).locator(".gtolab-explorer").nth(explorer)
        explorer.scroll_into_view_if_needed()
        explorer.locator(".gtolab-page svg:visible").first.wait_for()
        return explorer.evaluate(MISFITS)

    def photograph_cell(self, cell, path):
        """Save a picture of the window, scrolled to the cell's output."""
        self.cell(cell).locator(".jp-OutputArea").evaluate("output => output.scrollIntoView()")
        self.page.wait_for_timeout(300)
        self.page.screenshot(path=path)

    def photograph(self, folder, prefix=None):
        """Save the lesson from top to bottom, a window at a time, and return the pictures' paths."""
        scroller, top, paths = self.page.locator(SCROLLER), 0, []
        prefix = prefix or self.path.name[:2]
        for stale in Path(folder).glob(f"{prefix}-[0-9][0-9].png"):
            stale.unlink()
        while top is not None:
            for _ in range(2):  # a cell gets its true height only once it is in sight
                scroller.evaluate("(scroller, top) => { scroller.scrollTop = top }", top)
                self.page.wait_for_timeout(350)
            paths.append(Path(folder) / f"{prefix}-{len(paths) + 1:02}.png")
            self.page.screenshot(path=paths[-1])
            top = scroller.evaluate(NEXT_WINDOW)
        return paths


CLOSE_ALL = """async () => {
    await window.jupyterapp?.serviceManager.sessions.shutdownAll();
    const open = [...window.jupyterapp?.shell.widgets("main") ?? []];
    for (const widget of open) if (widget.context) widget.dispose();
}"""

MISFITS = """async explorer => {
    const pane = explorer.closest('.jp-WindowedPanel-outer'), faults = [];
    async function measure(tab) {
        for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
        const [high, wide] = [explorer.offsetHeight, explorer.scrollWidth];
        if (high > pane.clientHeight || wide > explorer.offsetWidth + 2) {
            const name = explorer.innerText.slice(0, 40).replace(/\\s+/g, ' ');
            faults.push(`${name} ${tab}: ${wide}x${high} px in ${explorer.offsetWidth}x${pane.clientHeight}`);
        }
    }
    const shown = selector => [...explorer.querySelectorAll(selector)].filter(part => part.offsetParent);
    await new Promise(done => setTimeout(done, 150));  // for the controls that are still being drawn
    const steps = shown('.gtolab-steps button');
    for (const step of steps.length ? steps : [null]) {
        step?.click();
        await measure(step?.textContent ?? '');
        for (let index = 0; index < shown('.gtolab-page [role=tab]').length; index++) {
            const tab = shown('.gtolab-page [role=tab]')[index];
            tab.click();
            await measure(tab.textContent);
        }
    }
    steps[0]?.click();
    return faults;
}"""

# Where the next picture starts: at the input or output that this one cuts, if that is not too far back.
NEXT_WINDOW = """scroller => {
    const frame = scroller.getBoundingClientRect();
    const parts = [...scroller.querySelectorAll('.jp-Cell-inputWrapper, .jp-Cell-outputWrapper')];
    const cut = parts.map(part => part.getBoundingClientRect()).find(box => box.bottom > frame.bottom);
    if (!cut || scroller.scrollTop + frame.height >= scroller.scrollHeight - 1) return null;
    const step = cut.top - frame.top - 8;
    return scroller.scrollTop + (step > frame.height / 4 ? step : frame.height - 60);
}"""
