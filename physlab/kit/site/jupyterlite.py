"""JupyterLite, with our bar above each notebook."""

import json
import subprocess
import sys
from pathlib import Path

from ...widgets.view.static import joined
from ..course import UserError
from .static import static_text

_EXTENSIONS = ["@jupyterlite/pyodide-kernel-extension", "@jupyter-widgets/jupyterlab-manager", "anywidget"]
_LESSON_PARTS = ["bar", "opening", "saving", "tabs", "undo", "download", "output", "running", "files"]


def build_jupyterlite(scratch: Path, output: Path) -> None:
    from jupyter_core.paths import jupyter_path

    places = [Path(folder) for folder in jupyter_path("labextensions")]
    build = {
        "apps": ["notebooks", "tree", "edit"],
        "federated_extensions": [
            str(next(place / name for place in places if (place / name).is_dir())) for name in _EXTENSIONS
        ],
        "ignore_contents": ["^$"],  # by default it leaves out Untitled.ipynb, lib/ and more
        "ignore_sys_prefix": ["federated_extensions"],  # whatever else the teacher has installed
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": str(output.absolute()),
    }
    (scratch / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": build}))
    (scratch / "jupyter-lite.json").write_text(static_text("jupyter-lite.json"), encoding="utf-8")
    command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"]
    run = subprocess.run(command, cwd=scratch, capture_output=True, encoding="utf-8", errors="replace")
    if run.returncode:
        raise UserError(f"JupyterLite could not build the site:\n{run.stdout[-1000:]}{run.stderr[-2000:]}")
    _add_our_scripts(output)


def _add_our_scripts(site: Path) -> None:
    lesson = ["renaming.js", *(f"lesson/{part}.js" for part in _LESSON_PARTS), "site.js"]
    _add_to_head(site / "notebooks", f"<style>{static_text('site.css')}</style>{_script(lesson)}")
    for app in "tree", "edit":
        _add_to_head(site / app, _script(["renaming.js"]))
    (site / "drive.js").write_text(static_text("drive.js"), encoding="utf-8")


def _script(names: list[str]) -> str:
    """In the page itself, so that it has run before Jupyter starts."""
    return (
        '<script type="module">' + "\n".join([joined(["common.js"]), *map(static_text, names)]) + "</script>"
    )


def _add_to_head(app: Path, html: str) -> None:
    page = app / "index.html"
    page.write_text(page.read_text(encoding="utf-8").replace("</head>", f"{html}</head>"), encoding="utf-8")
