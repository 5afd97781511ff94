"""The notebooks of a site, and the files that they need."""

import re
import shutil
from pathlib import Path

from ..course import UserError, as_text, named_files, read_lesson, title_of

_BESIDE = ["png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "csv", "tsv", "txt", "xlsx"]
_ELSEWHERE = re.compile(r"^[/~.]|\.\.|[:\\]")  # a hidden file, or one outside the notebook's folder


def gather(notebooks: list[Path], folder: Path) -> dict[str, str]:
    """Copy the notebooks as they are, with the pictures and tables that they name. Returns their titles."""
    folder.mkdir()
    titles: dict[str, str] = {}
    sources: dict[str, Path] = {}
    for path in notebooks:
        notebook = read_lesson(path)
        titles[as_text(path.name)] = title_of(notebook) or as_text(path.stem)
        files = {
            name: path.parent / name for name in named_files(notebook, _BESIDE) if not _ELSEWHERE.search(name)
        }
        files[as_text(path.name)] = path
        for name, source in files.items():
            if not source.is_file():
                continue
            if re.search("[#?%]", name):
                raise UserError(f"rename {source}: JupyterLite cannot open a file with #, ? or % in its name")
            if sources.setdefault(name, source.resolve()) != source.resolve():
                raise UserError(
                    f"two files are called {name}, and a site keeps them in one folder: rename one"
                )
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / name)
    for name in sources.keys() - titles.keys():
        print(f"It also holds {name}, which a notebook names.")
    return titles
