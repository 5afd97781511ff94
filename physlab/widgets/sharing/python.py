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
    """These installed libraries as one zip. It works in a browser too."""
    return zipped(sources(libraries))


def sources(libraries: Iterable[str]) -> dict[str, bytes]:
    """The files of these installed libraries, with their licences and without what is compiled."""
    return {
        name: path.read_bytes()
        for library in libraries
        for name, path in (_our_files() if library == "physlab" else _listed_files(library))
        if path.is_file() and not _LEFT_OUT.search(name)
    }


def zipped(files: dict[str, bytes], compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    """With no date in it, so that the same files give the same zip."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as made:
        for name in sorted(files):
            made.writestr(zipfile.ZipInfo(name), files[name], compression)
    return content.getvalue()


def _our_files() -> Iterator[tuple[str, Path]]:
    """In a clone, the installer's record lists none of them."""
    for path in _PACKAGE.rglob("*"):
        if path.suffix in (".py", ".js", ".css", ".html", ".csv"):
            yield path.relative_to(_PACKAGE.parent).as_posix(), path
    # Where it lies in a browser, once installed, and in a clone.
    places = "physlab/LICENSE", "physlab-*.dist-info/licenses/LICENSE", "LICENSE"
    licences = [path for place in places for path in _PACKAGE.parent.glob(place)]
    if licences:
        yield "physlab/LICENSE", licences[0]


def _listed_files(library: str) -> Iterator[tuple[str, Path]]:
    # direct_url.json would tell the world of a folder on this computer.
    files = (file for file in metadata.files(library) or () if file.name != "direct_url.json")
    return ((file.as_posix(), Path(file.locate())) for file in files)
