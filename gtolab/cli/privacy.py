"""Keep the course folder behind the token.

This module is also a Jupyter server extension (server.json enables it), since installing gtolab brings Voila
to plain `jupyter lab` too.
"""

import re
from typing import Any

from tornado.routing import PathMatches, Rule
from tornado.web import RedirectHandler

from gtolab.errors import InputError

THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


def install(server: Any) -> None:
    """Voila hands the folder's pictures to anyone. Jupyter's own address for files asks for the token."""
    voilas = PathMatches(f"{re.escape(server.base_url)}voila/files/(.*)")
    jupyters = {"url": server.base_url + "files/{0}", "permanent": False}
    server.web_app.default_router.rules.insert(0, Rule(voilas, RedirectHandler, jupyters))


def check_private(server: Any) -> None:
    """Live pages look harmless, but whoever reaches them can run code on this computer."""
    if server.ip not in THIS_COMPUTER:
        raise InputError(f"read serves this computer only, not {server.ip!r}. Add --ip localhost.")
    if not server.identity_provider.auth_enabled:
        raise InputError("read needs a token, and your flags or Jupyter settings switch it off. Remove that.")


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


_load_jupyter_server_extension = install
