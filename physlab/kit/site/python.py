"""The site's folder `python`, from which every page starts Python."""

import gzip
import json
import shutil
import zipfile
from pathlib import Path
from typing import Any

from ...widgets.sharing.python import PYODIDE, PYODIDE_VERSION, archive, distribution_address, sources, zipped
from ...widgets.view.static import WORKER, joined
from ..course import UserError
from . import bytecode
from .distribution import STDLIB_ZIP, UNREADABLE, Distribution, read_distribution, unzipped
from .mediabunny import add_mediabunny
from .static import static_text

# What Pyodide's distribution lacks: for every page, for a notebook's kernel, and for when it is needed.
_WIDGETS = ["ipywidgets", "traitlets", "comm"]
_FOR_KERNEL = ["anywidget", "psygnal", "typing_extensions"]
_ON_DEMAND = {"chardet": ["chardet"], "openpyxl": ["openpyxl", "et_xmlfile", "defusedxml"]}

_KERNEL_PACKAGES = ["ipython", "micropip"]  # of the distribution's
_KERNEL_WHEELS = ["piplite", "pyodide_kernel", "ipykernel"]  # of JupyterLite's
_WHEELS_FOLDER = "extensions/@jupyterlite/pyodide-kernel-extension/static/pypi"

Zips = dict[str, dict[str, bytes]]  # the files in each


def find_distribution(pyodide: str | None) -> tuple[Path | None, str]:
    """The folder to copy, if any, and its address as seen from the top of the site."""
    if pyodide and "://" not in pyodide:
        if not (Path(pyodide).expanduser() / "pyodide.mjs").is_file():
            raise UserError(
                f"--pyodide must be a web address, or a folder that holds pyodide.mjs; got {pyodide}"
            )
        return Path(pyodide).expanduser(), "pyodide/"
    try:
        return None, distribution_address(pyodide or PYODIDE)
    except ValueError as error:
        raise UserError(f"--{error}") from None


def add_python(site: Path, local: Path | None, where: str) -> dict[str, Any]:
    """Returns where its files are, as python.js takes that, and the `bytes` that a page fetches first, if known.

    Relative addresses are from the top of the site.
    """
    (folder := site / "python").mkdir()
    if local:
        shutil.copytree(local, site / "pyodide", ignore=shutil.ignore_patterns("mediabunny"))
    zips = {"physlab.zip": sources(["physlab", *_WIDGETS]), "kernel.zip": _kernel_files(site)}
    sizes = {}
    try:
        distribution = read_distribution(local or where, _KERNEL_PACKAGES, supplied=_WIDGETS)
    except UNREADABLE as error:
        _warn(
            f"Pyodide could not be read from {local or where} ({error})",
            "build it again when that can be read",
        )
    else:
        zips, sizes = _compiled_if_possible(zips, distribution), distribution.sizes

    own = {name: folder / f"{name}.gz" for name in zips}
    for name, path in own.items():
        # Packed as a whole it is smaller, and the browser unpacks it, which is far quicker than Python.
        path.write_bytes(gzip.compress(zipped(zips[name], zipfile.ZIP_STORED), compresslevel=6, mtime=0))
    for name, libraries in _ON_DEMAND.items():
        own[f"{name}.zip"] = folder / f"{name}.zip"
        own[f"{name}.zip"].write_bytes(archive(libraries))
    python: dict[str, Any] = {"where": where, "own": {name: f"python/{own[name].name}" for name in own}}
    python["mediabunny"] = add_mediabunny(site, local)
    if sizes:
        first = [*sizes, "physlab.zip"]
        python["bytes"] = sum(own[name].stat().st_size if name in own else sizes[name] for name in first)
    (folder / "pyodide.js").write_text(_kernel_script(python), encoding="utf-8")
    return python


def _kernel_files(site: Path) -> dict[str, bytes]:
    files = sources(_FOR_KERNEL)
    for name in _KERNEL_WHEELS:
        for wheel in (site / _WHEELS_FOLDER).glob(f"{name}-*.whl"):
            files |= unzipped(wheel.read_bytes())
    return files


def _compiled_if_possible(ours: Zips, distribution: Distribution) -> Zips:
    if not distribution.python_version.startswith(f"{bytecode.VERSION}."):
        _warn(f"this Pyodide has Python {distribution.python_version}", f"use Pyodide {PYODIDE_VERSION}")
        return ours
    if not (compiler := bytecode.find_compiler()):
        _warn(
            f"Python {bytecode.VERSION} was not found",
            f"build it with that Python, or with python{bytecode.VERSION} on PATH",
        )
        return ours
    zips = {
        name: compiler.in_place_of_source(
            files, bytecode.STDLIB if name == STDLIB_ZIP else bytecode.SITE_PACKAGES
        )
        for name, files in distribution.zips.items()
    }
    notice = static_text("stdlib-notice.txt").format(version=distribution.python_version)
    zips[STDLIB_ZIP]["LICENSE.txt"] = notice.encode() + compiler.licence()
    # These keep their source, which lessons show and a one-file page carries.
    zips["physlab.zip"] = ours["physlab.zip"] | compiler.caches(sources(["physlab"]))
    zips["kernel.zip"] = compiler.in_place_of_source(ours["kernel.zip"]) | compiler.caches(sources(_WIDGETS))
    return zips


def _warn(cause: str, remedy: str) -> None:
    print(f"The site will start more slowly, because {cause}: {remedy}.")


def _kernel_script(python: dict[str, Any]) -> str:
    """JupyterLite takes this for Pyodide's own module, so physlab is there before the first cell runs."""
    constants = (
        f"const PYTHON = {json.dumps(python)};\nconst KERNEL_PACKAGES = {json.dumps(_KERNEL_PACKAGES)};"
    )
    return "\n".join([constants, joined(WORKER), static_text("kernel.js")])
