"""Python for a browser: where Pyodide is, and zips of what it lacks."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

PYODIDE_VERSION = "314.0.8"
PYODIDE = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
_PACKAGE = Path(__file__).parents[2]
_LEFT_OUT = re.compile(
    r"^\.\./|(^|/)(tests|labextension|nbextension|notebooks|__pycache__)/|\.(so|pyd|pyi|c)$"
)


def distribution_address(where: str) -> str:
    """The address of a Pyodide distribution's folder."""
    if not re.fullmatch(r"https?://[\w.-]+(:\d+)?(/[\w.~%+@/-]*)?", where):
        raise ValueError(
            f"pyodide must be the web address of a distribution, such as {PYODIDE}; got {where!r}"
        )
    return re.sub(r"/pyodide\.m?js$", "", where).rstrip("/") + "/"


def archive(libraries: Iterable[str]) -> bytes:
    """These installed libraries as one zip, with their licences and without what is compiled."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as made:
        for library in libraries:
            for name, path in sorted(_files(library)):
                if path.is_file() and not _LEFT_OUT.search(name):
                    # With no date in it, the same code gives the same zip.
                    made.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _files(library: str) -> Iterator[tuple[str, Path]]:
    if library == "physlab":  # in a clone, the installer's record lists none of it
        paths = (
            path for path in _PACKAGE.rglob("*") if path.suffix in (".py", ".js", ".css", ".html", ".csv")
        )
        return ((path.relative_to(_PACKAGE.parent).as_posix(), path) for path in paths)
    # direct_url.json would tell the world of a folder on this computer.
    files = (file for file in metadata.files(library) or () if file.name != "direct_url.json")
    return ((file.as_posix(), Path(file.locate())) for file in files)
