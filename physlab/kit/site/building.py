"""`physlab site`."""

import sys
import tempfile
from pathlib import Path

from ..course import UserError, require, shell_words
from ..drafts import all_or_nothing
from .contents import gather
from .jupyterlite import build_jupyterlite
from .pages import add_pages
from .python import add_python, find_distribution


def site(folder: Path, notebooks: list[Path], pyodide: str | None) -> None:
    for module in "jupyterlite_core", "jupyterlite_pyodide_kernel":
        require(module, "site", "site")
    local, where = find_distribution(pyodide)
    if folder.is_dir() and any(folder.iterdir()):
        raise UserError(f"{folder} is not empty, and nothing is overwritten: choose a new folder")
    with all_or_nothing(folder) as draft, tempfile.TemporaryDirectory() as scratch:
        print(f"Building {folder}", flush=True)
        titles = gather(notebooks, Path(scratch) / "files")
        build_jupyterlite(Path(scratch), draft)
        add_pages(draft, titles, notebooks, add_python(draft, local, where))
    look = shell_words(
        [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "--directory", str(folder)]
    )
    print(f"Put {folder} on any web host. To look at it first, run\n  {look}\nand open http://127.0.0.1:8000")
