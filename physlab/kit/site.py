"""Notebooks as static files that run in the browser, by way of JupyterLite."""

import html
import json
import re
import shutil
import string
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from urllib.parse import quote

from ..widgets.sharing.cells import code_of_last_view
from ..widgets.sharing.page import Page, file_name, page_of
from ..widgets.sharing.python import PYODIDE, archive, distribution_address
from ..widgets.view.static import joined
from .course import UserError, as_text, named_files, read_lesson, require, shell_words, title_of
from .drafts import all_or_nothing

_STATIC = resources.files("physlab.kit") / "static"
_EXTENSIONS = ["@jupyterlite/pyodide-kernel-extension", "@jupyter-widgets/jupyterlab-manager", "anywidget"]
# What Pyodide's distribution lacks. The first is installed at the start, and the others when they are needed.
_ZIPS = {
    "physlab": ["physlab", "ipywidgets", "comm", "anywidget", "psygnal", "typing_extensions"],
    "chardet": ["chardet"],
    "openpyxl": ["openpyxl", "et_xmlfile", "defusedxml"],
}
_BESIDE = ["png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "csv", "tsv", "txt", "xlsx"]
_ELSEWHERE = re.compile(r"^[/~.]|\.\.|[:\\]")  # a hidden file, or one outside the notebook's folder


def site(folder: Path, notebooks: list[Path], pyodide: str | None) -> None:
    for module in "jupyterlite_core", "jupyterlite_pyodide_kernel":
        require(module, "site", "site")
    local, where = _distribution(pyodide)
    if folder.is_dir() and any(folder.iterdir()):
        raise UserError(f"{folder} is not empty, and nothing is overwritten: choose a new folder")
    with all_or_nothing(folder) as draft, tempfile.TemporaryDirectory() as scratch:
        print(f"Building {folder}", flush=True)
        titles = _gather(notebooks, Path(scratch) / "files")
        games = [game for path in notebooks for game in _games(path, where)]
        _build_jupyterlite(Path(scratch), draft)
        _add_python(draft / "python", where)
        if local:
            shutil.copytree(local, draft / "pyodide")
        _add_pages(draft, titles, games)
    look = shell_words(
        [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "--directory", str(folder)]
    )
    print(f"Put {folder} on any web host. To look at it first, run\n  {look}\nand open http://127.0.0.1:8000")


def _distribution(pyodide: str | None) -> tuple[Path | None, str]:
    """The folder to copy, if any, and its address as seen from a folder of the site."""
    if pyodide and "://" not in pyodide:
        if not (Path(pyodide).expanduser() / "pyodide.mjs").is_file():
            raise UserError(
                f"--pyodide must be a web address, or a folder that holds pyodide.mjs; got {pyodide}"
            )
        return Path(pyodide).expanduser(), "../pyodide/"
    try:
        return None, distribution_address(pyodide or PYODIDE)
    except ValueError as error:
        raise UserError(f"--{error}") from None


def _gather(notebooks: list[Path], folder: Path) -> dict[str, str]:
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


def _games(path: Path, where: str) -> Iterator[Page]:
    """A shared page for each cell that is tagged `page`."""
    cells = [cell for cell in read_lesson(path).cells if cell.cell_type == "code"]
    for count, cell in enumerate(cells, 1):
        if "page" in cell.metadata.get("tags", []):
            try:
                yield page_of(
                    code_of_last_view(cell.source for cell in cells[:count]), as_text(path.name), where
                )
            except ValueError as error:
                raise UserError(str(error)) from None


def _build_jupyterlite(scratch: Path, output: Path) -> None:
    from jupyter_core.paths import jupyter_path

    places = [Path(folder) for folder in jupyter_path("labextensions")]
    build = {
        "apps": ["notebooks", "tree", "edit"],
        "federated_extensions": [
            str(next(place / name for place in places if (place / name).is_dir())) for name in _EXTENSIONS
        ],
        "ignore_sys_prefix": ["federated_extensions"],  # whatever else the teacher has installed
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": str(output.absolute()),
    }
    (scratch / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": build}))
    (scratch / "jupyter-lite.json").write_bytes((_STATIC / "jupyter-lite.json").read_bytes())
    command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"]
    run = subprocess.run(command, cwd=scratch, capture_output=True, encoding="utf-8", errors="replace")
    if run.returncode:
        raise UserError(f"JupyterLite could not build the site:\n{run.stdout[-1000:]}{run.stderr[-2000:]}")


def _add_python(folder: Path, where: str) -> None:
    """JupyterLite takes this folder for Pyodide's, so physlab is there before the first cell runs."""
    folder.mkdir()
    for name, libraries in _ZIPS.items():
        (folder / f"{name}.zip").write_bytes(archive(libraries))
    script = f"const WHERE = {json.dumps(where)};\n{joined(['python.js'])}\n{_text('kernel.js')}"
    (folder / "pyodide.js").write_text(script, encoding="utf-8")


def _add_pages(draft: Path, titles: dict[str, str], games: list[Page]) -> None:
    links = {f"notebooks/index.html?path={quote(name)}": title for name, title in titles.items()}
    for number, game in enumerate(games, 1):
        name = file_name(game.title)
        name = f"{number}_{name}" if (draft / "games" / name).exists() else name
        (draft / "games").mkdir(exist_ok=True)
        (draft / "games" / name).write_text(game.text, encoding="utf-8")
        links[f"games/{quote(name)}"] = f"Play: {game.title}"
    items = (f'<li><a href="{link}">{html.escape(title)}</a></li>' for link, title in links.items())
    index = string.Template(_text("index.html")).substitute(lessons="\n".join(items))
    (draft / "index.html").write_text(index, encoding="utf-8")
    page = draft / "notebooks" / "index.html"
    ours = f'<style>{_text("site.css")}</style><script type="module">{_text("site.js")}</script></head>'
    page.write_text(page.read_text(encoding="utf-8").replace("</head>", ours), encoding="utf-8")


def _text(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")
