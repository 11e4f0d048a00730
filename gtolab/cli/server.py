"""One Jupyter server shows the course both ways: in JupyterLab, and as live pages."""

import warnings
from pathlib import Path
from typing import Any

import zmq
from jupyterlab.labapp import LabApp
from traitlets.config import Config

from gtolab.cli import lessons, live, privacy, saving
from gtolab.cli.refresh import PATIENT_CLIENT

LARGEST_UPLOAD = 100 * 2**20  # bytes; beyond Tornado's own 10 MiB, an upload would drop the page's connection
# The pop-up that asks about Jupyter's news, and Voila's button in the toolbar.
UNWANTED = ["@jupyterlab/apputils-extension:announcements", "@voila-dashboards/jupyterlab-preview"]


def serve(folder: Path, flags: list[str], live_pages: bool) -> None:
    """Open the first lesson in a browser, and serve until Ctrl+C."""
    view = "voila/render" if live_pages else "lab/tree"
    # Settings and not flags, so that the reader's own flags win. The quiet log leaves our messages in sight.
    settings: dict[str, Any] = {
        "ServerApp": {
            "root_dir": str(folder),
            "log_level": "WARN",
            "answer_yes": True,  # one Ctrl+C stops it
            # Voila reads no answer to a ping while it runs a lesson, so pings would cut off a slow page.
            "tornado_settings": {"websocket_max_message_size": LARGEST_UPLOAD, "ws_ping_interval": 0},
        },
        "MappingKernelManager": {"transport_encryption": "auto" if zmq.has("curve") else "disabled"},
        "LabApp": {
            "default_url": f"/{view}/{lessons.shipped()[0].name}",
            "log_level": "WARN",
            "custom_css": True,
        },
        "VoilaConfiguration": live.configure(),
        "VoilaExecutor": PATIENT_CLIENT,
    }
    if live_pages:  # each visit starts a kernel, and a page that is left while it loads does not stop its own
        settings["MappingKernelManager"] |= {"cull_idle_timeout": 120, "cull_interval": 120}
    with warnings.catch_warnings(record=True):  # Jupyter's parts warn of each other, which no reader can fix
        server = LabApp.initialize_server(flags, config=Config(settings))
    if live_pages:
        privacy.check_private(server)
    privacy.install(server)
    saving.install(server)
    # Our custom.css fits saved pictures to the dark theme. A reader's own is first in the list, and wins.
    server.static_custom_path.insert(1, str(Path(__file__).parents[1] / "views/widgets/static"))
    server.web_app.settings.setdefault("page_config_hook", _without_unwanted)
    print(f"The lessons are in {folder}\nKeep this window open while you work; Ctrl+C stops.", flush=True)
    server.start()


def _without_unwanted(_: Any, page: dict[str, Any]) -> dict[str, Any]:
    return page | {"disabledExtensions": [*page.get("disabledExtensions", []), *UNWANTED]}
