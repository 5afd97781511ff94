"""The notebooks of a site, and the files that they need."""

import ast
import contextlib
import os
import re
import shutil
import warnings
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from ..course import UserError, as_text, files_named_in, named_files, read_lesson, title_of

_PICTURES = ["png", "jpg", "jpeg", "gif", "svg", "webp", "avif"]
_BESIDE = [*_PICTURES, "csv", "tsv", "txt", "dat", "json", "npy", "xlsx"]
_ELSEWHERE = re.compile(r"^[/~]|(^|/)\.|[:\\]")  # a hidden file, or one outside the notebook's folder


def gather(notebooks: list[Path], folder: Path) -> dict[str, str]:
    """Copy the notebooks as they are, with the files that they name or import. Returns their titles."""
    folder.mkdir()
    titles: dict[str, str] = {}
    sources: dict[str, Path] = {}
    for path in notebooks:
        notebook = read_lesson(path)
        titles[as_text(path.name)] = title_of(notebook) or as_text(path.stem)
        for name, source in {**_needed_by(notebook, path), as_text(path.name): path}.items():
            if re.search("[#?%]", name):
                raise UserError(f"rename {source}: JupyterLite cannot open a file with #, ? or % in its name")
            if sources.setdefault(name, source.resolve()) != source.resolve():
                raise UserError(
                    f"two files are called {name}, and a site keeps them in one folder: rename one"
                )
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / name)
    for name in sorted(sources.keys() - titles.keys()):
        why = "imports. Anyone can read it" if name.endswith(".py") else "names"
        print(f"It also holds {name}, which a notebook {why}.")
    return titles


def _needed_by(notebook: Any, path: Path) -> dict[str, Path]:
    modules = _modules([cell.source for cell in notebook.cells if cell.cell_type == "code"], path.parent)
    names = [*named_files(notebook, _BESIDE), *modules]
    names += files_named_in("\n".join(modules.values()), _BESIDE)
    found = {name: path.parent / name for name in names if os.path.isfile(path.parent / name)}
    for name in filter(_ELSEWHERE.search, found):
        print(f"Left out {name}, which {path.name} names: it is hidden, or outside the notebook's folder.")
    return {name: source for name, source in found.items() if not _ELSEWHERE.search(name)}


def _modules(cells: list[str], folder: Path) -> dict[str, str]:
    """The source of each file under `folder` that these cells import, or that such a file does, by name."""
    modules: dict[str, str] = {}
    wanted = [name for cell in cells for name in _files_imported(cell, ())]
    for name in wanted:
        if name not in modules and os.path.isfile(folder / name):
            modules[name] = (folder / name).read_text("utf-8-sig", errors="replace")
            wanted += _files_imported(modules[name], PurePosixPath(name).parent.parts)
    return modules


def _files_imported(source: str, package: tuple[str, ...]) -> Iterator[str]:
    """Every file that its imports could run."""
    for parts in _imports(source, package):
        if parts[0] == "physlab":  # the site has its own
            continue
        for end in range(1, len(parts) + 1):
            stem = "/".join(parts[:end])
            yield from (f"{stem}.py", f"{stem}/__init__.py")


def _imports(source: str, package: tuple[str, ...]) -> Iterator[list[str]]:
    for node in _nodes(source):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = package[: len(package) + 1 - node.level] if node.level else ()
            module = node.module.split(".") if node.module else []
            yield from ([*above, *module, alias.name] for alias in node.names)


def _nodes(source: str) -> Iterator[ast.AST]:
    """A cell with a magic, or with a blank to fill in, is not Python as a whole, but its imports are."""
    with warnings.catch_warnings(action="ignore"):
        try:
            trees = [ast.parse(source)]
        except (SyntaxError, ValueError):
            trees = []
            for line in re.findall(r"(?m)^\s*(from \S+ import \([^)]*\)|(?:from|import) .*)", source):
                with contextlib.suppress(SyntaxError, ValueError):
                    trees.append(ast.parse(line))
    return (node for tree in trees for node in ast.walk(tree))
