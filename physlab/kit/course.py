"""Where the lessons are, and copying them to a folder of the user's."""

import importlib.util
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ..files import write_new

FIRST_LESSON = "00_start_here.ipynb"
HOME_FOLDER = "physlab-course"
_EXTRAS = {"teach": ["voila", "jupyter-server-mathjax"], "site": ["jupyterlite-pyodide-kernel==0.8.8"]}
_PACKAGE = Path(__file__).resolve().parent.parent


class UserError(Exception):
    """A mistake that the command reports in one line."""


def checkout_lessons() -> Path | None:
    """The notebooks folder of the checkout that we stand in or run from, if any."""
    for root in Path.cwd(), _PACKAGE.parent:
        if (root / "notebooks" / FIRST_LESSON).is_file() and (root / "physlab" / "cli.py").is_file():
            return root / "notebooks"
    return None


def lessons() -> list[Path]:
    """The course's notebooks, in order."""
    return _lessons_in(checkout_lessons() or _PACKAGE / "notebooks")


def _lessons_in(folder: Path) -> list[Path]:
    return [*sorted(folder.glob("[0-9][0-9]_*.ipynb")), *folder.glob("gallery.ipynb")]


def course_here() -> Path | None:
    """The lessons of the checkout or the copy that we stand in, if any."""
    return _with_lessons(Path.cwd() / "notebooks", Path.cwd())


def _own_folder() -> Path | None:
    """Where the user edits the lessons: here, or where `physlab` copied them."""
    return course_here() or _with_lessons(Path.home() / HOME_FOLDER)


def _with_lessons(*folders: Path) -> Path | None:
    names = [lesson.name for lesson in lessons()]
    return next((each for each in folders if any(os.path.isfile(each / name) for name in names)), None)


def own_lessons() -> list[Path]:
    """The course, with the user's copy of each lesson that they have."""
    folder = _own_folder()
    found = {path.name: path for path in [*lessons(), *(_lessons_in(folder) if folder else [])]}
    return [found[name] for name in sorted(found)]


def find_lesson(name: str) -> Path:
    """A notebook file, or a lesson by number or name."""
    folder = _own_folder() or checkout_lessons() or Path()
    for path in Path(name), Path(f"{name}.ipynb"), folder / name, folder / f"{name}.ipynb":
        if os.path.isfile(path := Path(os.path.expanduser(path))) and path.suffix == ".ipynb":
            return path
    for lesson in own_lessons():
        if name.casefold().zfill(2) in (lesson.name, lesson.stem, *lesson.stem.split("_", 1)):
            return lesson
    raise UserError(f"no lesson {name!r}; choose from {', '.join(lesson.stem for lesson in own_lessons())}")


def read_lesson(path: Path) -> Any:
    import nbformat  # slow to load, and opening the course has no need of it

    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise UserError(f"{path} is not a notebook that Jupyter can read") from None


def title_of(notebook: Any) -> str:
    """Its first heading, if it has one."""
    headings = (re.match(r"#+ (.+)", cell.source) for cell in notebook.cells if cell.cell_type == "markdown")
    return next((found[1] for found in headings if found), "")


def named_files(notebook: Any, endings: list[str]) -> list[str]:
    """The names with these endings that stand in its links or in quotes."""
    return files_named_in("\n".join(cell.source for cell in notebook.cells), endings)


def files_named_in(text: str, endings: list[str]) -> list[str]:
    def name(character: str) -> str:
        return rf"((?:{character}){{1,200}}?\.(?:{'|'.join(endings)}))"

    quoted = [quote + name(rf"\\{quote}|[^{quote}\n]") + f"(?={quote})" for quote in "\"'"]
    linked = [
        r"\]\([ \t]*" + name(r"\([^()\n]*\)|\\[()]|[^()<\n]") + r"(?=[\s)?#])",  # ![a](a.png)
        r"^ {0,3}\[[^\]\n]+\]:[ \t]*" + name(r"[^<\n]") + r"(?=[\s?#]|$)",  # [a]: a.png
        "<" + name(r"[^<>\n]") + ">",  # either of those, with <a b.png>
        r"\b(?:src|href)=" + name(r"""[^\s"'>]""") + r"(?=[\s>])",
    ]
    found = (
        name for form in quoted + linked for name in re.findall(form, text, re.IGNORECASE | re.MULTILINE)
    )
    return [unquote(re.sub(r"""\\(["'()])""", r"\1", name)).removeprefix("./") for name in found]


def as_text(name: str) -> str:
    """A file's name need not be UTF-8, but a page and its links must be."""
    return name.encode(errors="replace").decode().replace("?", "_")


def shell_words(command: list[str]) -> str:
    return subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command)


def require(module: str, command: str, extra: str = "teach") -> str:
    """The file of a module from one of the extras."""
    found = importlib.util.find_spec(module)
    if found is None or found.origin is None:
        install = shell_words([sys.executable, "-m", "pip", "install", *_EXTRAS[extra]])
        raise UserError(f"{command} needs {module}, from physlab's [{extra}] extra. Run: {install}")
    return found.origin


def copy_lessons(folder: Path) -> tuple[int, int]:
    """Copy the lessons that `folder` lacks. Returns how many were copied and how many were there."""
    folder.mkdir(parents=True, exist_ok=True)
    written = [write_new(folder / lesson.name, lesson.read_bytes()) for lesson in lessons()]
    return sum(written), len(written) - sum(written)
