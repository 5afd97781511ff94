"""A lesson in Voilà, for a projector."""

import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat

from .course import read_lesson, require

_STYLE = """<style>
body, .jp-Notebook { --jp-content-font-size1: 24px; --jp-code-font-size: 18px; --jp-ui-font-size1: 20px; }
.jp-Notebook .jp-Cell { max-width: 1180px; margin: auto; }
.jp-RenderedLatex, .jp-RenderedHTMLCommon table, .jp-RenderedHTMLCommon pre { font-size: 22px !important; }
.jp-RenderedHTMLCommon pre code { font-size: 18px !important; }
.jp-Notebook .physlab { max-width: 1020px; margin: auto; }
.jp-Notebook .physlab { --jp-widgets-font-size: 19px; --jp-widgets-inline-height: 32px; }
</style>"""


# Voilà's page asks a CDN for icons that we do not use, and on a broken network would wait for them.
_LOCAL_STYLES_ONLY = {"headers": {"Content-Security-Policy": "style-src 'self' 'unsafe-inline' blob: data:"}}
_IS_HOMEWORK = {"exercise", "exercise-play"}


def present(lesson: Path, voila_options: list[str]) -> int:
    require("voila", "present")
    notebook = read_lesson(lesson)
    # An exercise's question stays, for the class to discuss. Its empty cell goes.
    notebook.cells = [
        cell for cell in notebook.cells if not _IS_HOMEWORK & set(cell.metadata.get("tags", []))
    ]
    for cell in notebook.cells:
        cell.source = re.sub(r"Replace each `\.\.\.`.*", "", cell.source)
        if cell.cell_type == "markdown":
            cell.source = re.sub(
                r"\[([^\]]*)\]\(\w+\.ipynb\)", r"\1", cell.source
            )  # only this lesson is served
    notebook.cells.insert(0, nbformat.v4.new_markdown_cell(_STYLE))
    with tempfile.TemporaryDirectory(prefix="physlab-") as folder:
        nbformat.write(notebook, copy := Path(folder) / lesson.name)
        token = [] if any(option.startswith("--token") for option in voila_options) else ["--token"]
        settings = f"--Voila.tornado_settings={_LOCAL_STYLES_ONLY}"
        voila = subprocess.Popen([sys.executable, "-m", "voila", str(copy), settings, *token, *voila_options])
        for stop in signal.SIGINT, signal.SIGTERM:
            signal.signal(stop, lambda *_: voila.terminate())
        return voila.wait()
