"""The floor plan: imports go one way, and private names stay in their folder."""

import ast
import graphlib
import importlib.util
from pathlib import Path

import pytest

import physlab

PACKAGE = Path(physlab.__file__).parent
LEVELS = [["collisions", "flight"], ["rules", "tracks"], ["widgets"], ["exercises"], ["kit"]]
LEVEL = {folder: level for level, folders in enumerate(LEVELS, 1) for folder in folders}
TREES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in sorted(PACKAGE.rglob("*.py"))}
ENTRY_POINTS = [PACKAGE / name for name in ("__init__.py", "__main__.py", "cli.py")]


def folder_of(path):
    return path.relative_to(PACKAGE).parts[0] if path.parent != PACKAGE else ""


def imports(path):
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(TREES[path]):
        if isinstance(node, ast.ImportFrom) and node.level:
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from ([*module.split(".")[1:], alias.name] for alias in node.names)


def test_imports_go_one_way_and_name_nothing_private():
    for path in TREES.keys() - ENTRY_POINTS:
        ours = folder_of(path)
        for parts in imports(path):
            assert parts[0] == ours or LEVEL.get(parts[0], -1) < LEVEL.get(ours, 0), (path, parts)
            assert not any(part.startswith("_") for part in parts), (path, parts)


def test_no_modules_import_each_other_in_a_circle_even_inside_functions():
    def module_of(parts):
        """That of `from module import name`, or of `from folder import module`."""
        files = (PACKAGE.joinpath(*parts[:end]).with_suffix(".py") for end in (len(parts), -1))
        return next((file for file in files if file in TREES), None)

    needs = {path: set(map(module_of, imports(path))) - {None} for path in TREES}
    assert set(graphlib.TopologicalSorter(needs).static_order()) == set(TREES)


@pytest.mark.parametrize("folder", LEVEL)
def test_a_folder_uses_only_private_attributes_of_its_own(folder):
    nodes = [node for path, tree in TREES.items() if folder_of(path) == folder for node in ast.walk(tree)]
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    own |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    own |= {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
    used = {node.attr for node in attributes if node.attr.startswith("_") and not node.attr.endswith("_")}
    assert used - own - {"_replace", "_asdict"} == set()
