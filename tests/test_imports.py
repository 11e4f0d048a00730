"""Imports run one way, packages keep to each other's open names, and the numbers never need the drawing."""

import ast
import importlib
import re
import subprocess
import sys
import tomllib
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
# A package imports only from the rows above its own, so there can be no circle. docs/package.md has the map.
ROWS = [
    ["errors", "files"],
    ["text"],
    ["saddle", "cards", "money"],
    ["trees"],
    ["solver"],
    ["games", "readers"],
    ["study/histories"],
    ["study/judging"],
    ["views"],
    ["notebook"],
    ["__init__"],
    ["course"],
    ["study"],
    ["cli"],
    ["__main__"],
]
LAYERS = {package: layer for layer, row in enumerate(ROWS) for package in row}
DRAWING = {"matplotlib", "ipywidgets", "anywidget", "IPython"}


def package_of(parts):
    """The row's name for a module's path within gtolab."""
    return "/".join(parts[:2]) if "/".join(parts[:2]) in LAYERS else parts[0].removesuffix(".py")


def modules():
    """Each source file's name within gtolab, its package, and all its syntax nodes."""
    for path in sorted((ROOT / "gtolab").rglob("*.py")):
        name = path.relative_to(ROOT / "gtolab")
        yield name.as_posix(), package_of(name.parts), list(ast.walk(ast.parse(path.read_bytes())))


def imported(nodes):
    """The full name of all that is imported, inside functions too."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "write imports in full, from gtolab"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def defined(nodes):
    for node in nodes:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.id if isinstance(node, ast.Name) else node.attr


def test_imports_run_one_way():
    faults = []
    for module, own, nodes in modules():
        assert own in LAYERS, f"give {own} a place in ROWS"
        for name in imported(nodes):
            top, *rest = [*name.split("."), ""]
            other = package_of(rest)
            if top == "gtolab":
                allowed = other == own or LAYERS.get(other, LAYERS["__init__"]) < LAYERS[own]
            else:
                allowed = top not in DRAWING or LAYERS[own] >= LAYERS["views"]
            if not allowed:
                faults.append(f"{module} imports {name}")
    assert not faults


def test_no_files_import_each_other_in_a_circle():
    sources = {f"gtolab.{name.removesuffix('.py').replace('/', '.')}": nodes for name, _, nodes in modules()}
    needs = {
        module: {
            other for name in imported(nodes) for other in (name, name.rpartition(".")[0]) if other in sources
        }
        for module, nodes in sources.items()
    }
    assert len(list(TopologicalSorter(needs).static_order())) == len(sources)


def test_no_package_takes_anothers_private_names():
    owners = defaultdict(set)
    for _, own, nodes in modules():
        for name in defined(nodes):
            owners[name].add(own)
    faults = []
    for module, own, nodes in modules():
        used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        used |= {name.rpartition(".")[2] for name in imported(nodes)}
        for name in used:
            private = name.startswith("_") and not name.endswith("_")
            if private and owners[name] and own not in owners[name]:
                faults.append(f"{module} takes {name} from {', '.join(owners[name])}")
    assert not faults


def test_importing_gtolab_or_its_command_loads_nothing_heavy():
    code = "import sys, gtolab.cli.command; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {*DRAWING, "scipy", "tqdm", "numba"} & set(loaded.split())


def test_every_public_name_is_there():
    for module in map(importlib.import_module, ("gtolab", "gtolab.views", "gtolab.course")):
        assert [name for name in module.__all__ if not hasattr(module, name)] == []


def test_conda_and_pip_install_the_same_things():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    everywhere = [name for name in wanted if ";" not in name]  # the rest are about PyPI's wheels
    listed = re.findall(r"- (\S+>=\S+)", (ROOT / "environment.yml").read_text(encoding="utf-8"))
    assert {re.sub("-(base|core)>", ">", name) for name in listed} == {*everywhere, "python>=3.11"}
