"""Notebooks as web pages. Each is one file, with its pictures and formulas, and needs no network."""

import base64
import hashlib
import html
import io
import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from PIL import Image

from gtolab.cli.prose import Renderer, for_reading, markdown, title
from gtolab.cli.refresh import read, uncoloured
from gtolab.errors import InputError
from gtolab.files import write_whole

COURSE = "Game theory in poker"
INDEX = "index.html"
GENERATOR = '<meta name="generator" content="gtolab">'
# A page carries the digest of all the rest of it, which shows whether someone has edited it since.
SEAL = re.compile(rb'<meta name="gtolab-sha256" content="(\w+)">')
LIVE_ONLY = re.compile(r"(?m)^(ask|check|download|progress)\(")  # cells that show a prompt or a button
STILL = "This is a copy for reading. To move the controls or answer an exercise, start gtolab."
PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
{generator}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<nav>{links}</nav>
<aside>{still}</aside>
<main>
{body}
</main>
<nav>{links}</nav>
</body>
</html>
"""


def export(paths: Sequence[Path], folder: Path, code: bool = False) -> Path:
    """Write a page of each notebook's saved outputs, and an index of several. Return the page to open."""
    notebooks = {_page_name(path.stem): read(path) for path in paths}
    titles = {name: html.escape(title(notebook) or Path(name).stem) for name, notebook in notebooks.items()}
    pages = {}
    for name, notebook in notebooks.items():
        body = _relinked(
            "\n".join(_cell(cell, code) for cell in for_reading(notebook.cells)), list(notebooks)
        )
        pages[name] = _page(titles[name], body, _neighbours(name, titles) if len(paths) > 1 else "")
    if len(paths) > 1:
        pages[INDEX] = _page(COURSE, _contents(titles), "")

    for name in pages:
        _check_replaceable(folder / name)
    folder.mkdir(parents=True, exist_ok=True)
    for name, page in pages.items():
        write_whole(folder / name, page)
    return folder / list(pages)[-1]


def _page_name(stem: str) -> str:
    return f"{stem}.ipynb.html" if stem.lower() == "index" else f"{stem}.html"


def _check_replaceable(path: Path) -> None:
    if not path.exists():
        return
    page = path.read_bytes()
    if GENERATOR.encode() not in page:
        raise InputError(f"{path} is there already, and gtolab did not write it. Name another folder.")
    seal = SEAL.search(page)
    if not seal or seal[1].decode() != _digest(page.replace(seal[0], b"", 1)):
        raise InputError(
            f"{path} may have been edited after gtolab wrote it. Move it, or name another folder."
        )


def _digest(page: bytes) -> str:
    return hashlib.sha256(page.replace(b"\r\n", b"\n")).hexdigest()  # Git may change a file's line ends


def _page(heading: str, body: str, links: str) -> bytes:
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    page = PAGE.format(generator=GENERATOR, title=heading, style=style, links=links, body=body, still=STILL)
    seal = f'<meta name="gtolab-sha256" content="{_digest(page.encode())}">'
    return page.replace(GENERATOR, GENERATOR + seal, 1).encode()


def _contents(titles: dict[str, str]) -> str:
    items = []
    for name, heading in titles.items():
        number = name[:2] if re.match(r"\d\d-", name) else ""
        items.append(f'<li><a href="{quote(name)}"><b>{number}</b>{heading}</a></li>')
    return f'<h1>{COURSE}</h1><ol class="contents">{"".join(items)}</ol>'


def _neighbours(name: str, titles: dict[str, str]) -> str:
    names = ["", *titles, ""]
    before, after = names[names.index(name) - 1], names[names.index(name) + 1]
    back = f'<a href="{quote(before)}">← {titles[before]}</a>' if before else "<span></span>"
    on = f'<a href="{quote(after)}">{titles[after]} →</a>' if after else "<span></span>"
    return f'{back}<a href="{INDEX}">Contents</a>{on}'


def _relinked(body: str, names: list[str]) -> str:
    """Point links to notebooks at their pages. A link to one that has no page becomes plain words."""

    def link(found: re.Match[str]) -> str:
        name = _page_name(unquote(html.unescape(found["stem"])))
        return f'<a href="{quote(name)}{found["place"]}"' if name in names else "<a"

    return re.sub(r'<a href="(?:\./)?(?P<stem>[^":#]+)\.ipynb(?P<place>[^"]*)"', link, body)


def _cell(cell: Any, with_code: bool) -> str:
    if cell.cell_type != "code":
        return markdown(cell.source, cell.get("attachments"))
    code: str = Renderer().block_code(cell.source, "python") if with_code else ""
    if code and cell.metadata.get("jupyter", {}).get("source_hidden"):
        code = f"<details><summary>Code</summary>{code}</details>"
    outputs = [] if LIVE_ONLY.search(cell.source) else cell.outputs
    return code + "".join(f'<div class="output">{_output(output)}</div>' for output in outputs)


def _output(output: Any) -> str:
    if output.output_type == "error":
        return f"<pre>{html.escape(f'{output.ename}: {output.evalue}')}</pre>"
    data = output.get("data", {})
    text = html.escape(uncoloured(output.get("text") or data.get("text/plain", "")))
    if "text/html" in data:
        return str(data["text/html"])
    if cuts := output.get("metadata", {}).get("image/png", {}).get("cuts"):
        return _panels(data["image/png"], output.metadata["image/png"]["width"], cuts, text)
    for kind in ("image/png", "image/jpeg", "image/svg+xml"):
        if kind in data:
            encoded = (
                base64.b64encode(data[kind].encode()).decode() if kind == "image/svg+xml" else data[kind]
            )
            width = output.metadata.get(kind, {}).get("width")
            size = f' width="{width}"' if width else ""
            return f'<img alt="{text}"{size} src="data:{kind};base64,{encoded.strip()}">'
    if written := data.get("text/markdown") or data.get("text/latex"):
        return markdown(written)
    return f"<pre>{text}</pre>"


def _panels(png: str, width: int, cuts: list[str], text: str) -> str:
    """A picture cut into its panels, which stand side by side, or on a phone one under the other."""
    picture = Image.open(io.BytesIO(base64.b64decode(png)))
    scale, rows = picture.width / width, [[int(edge) for edge in row.split()] for row in cuts]
    pieces = []
    for (top, *lefts), bottom in zip(
        rows, [*(row[0] for row in rows[1:]), picture.height / scale], strict=True
    ):
        pieces.append('<div class="panels">')
        for left, right in pairwise([*lefts, width]):
            file = io.BytesIO()
            picture.crop((left * scale, top * scale, right * scale, bottom * scale)).save(file, "PNG")
            encoded = base64.b64encode(file.getvalue()).decode()
            pieces.append(f'<img alt="{text}" width="{right - left}" src="data:image/png;base64,{encoded}">')
            text = ""  # the first panel speaks for all
        pieces.append("</div>")
    return "".join(pieces)
