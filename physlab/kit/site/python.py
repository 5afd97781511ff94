"""The site's folder `python`, from which every page starts Python."""

import json
import shutil
from pathlib import Path
from typing import Any

from ...widgets.sharing.python import PYODIDE, archive, distribution_address
from ...widgets.view.static import joined
from ..course import UserError
from .static import static_text

# What Pyodide's distribution lacks. The first is installed at the start, and the others when they are needed.
_ZIPS = {
    "physlab": ["physlab", "ipywidgets", "comm", "anywidget", "psygnal", "typing_extensions", "traitlets"],
    "chardet": ["chardet"],
    "openpyxl": ["openpyxl", "et_xmlfile", "defusedxml"],
}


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
    """Returns where its files are, as python.js takes that. Relative addresses are from the top of the site."""
    (folder := site / "python").mkdir()
    if local:
        shutil.copytree(local, site / "pyodide")
    for name, libraries in _ZIPS.items():
        (folder / f"{name}.zip").write_bytes(archive(libraries))
    python = {"where": where, "own": {path.name: f"python/{path.name}" for path in folder.iterdir()}}
    # JupyterLite takes this for Pyodide's own module, so physlab is there before the first cell runs.
    script = (
        f"const PYTHON = {json.dumps(python)};",
        joined(["downloads.js", "python.js"]),
        static_text("kernel.js"),
    )
    (folder / "pyodide.js").write_text("\n".join(script), encoding="utf-8")
    return python
