"""A lesson in Voilà, for a projector."""

import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat

from .course import read_lesson, require
from .projector import for_projector

# Voilà's page asks a CDN for icons that we do not use, and on a broken network would wait for them.
_LOCAL_STYLES_ONLY = {"headers": {"Content-Security-Policy": "style-src 'self' 'unsafe-inline' blob: data:"}}


def present(lesson: Path, voila_options: list[str]) -> int:
    require("voila", "present")
    notebook = read_lesson(lesson)
    notebook.cells = for_projector(notebook.cells)
    with tempfile.TemporaryDirectory(prefix="physlab-") as folder:
        nbformat.write(notebook, copy := Path(folder) / lesson.name)
        token = [] if any(option.startswith("--token") for option in voila_options) else ["--token"]
        settings = f"--Voila.tornado_settings={_LOCAL_STYLES_ONLY}"
        voila = subprocess.Popen([sys.executable, "-m", "voila", str(copy), settings, *token, *voila_options])
        for stop in signal.SIGINT, signal.SIGTERM:
            signal.signal(stop, lambda *_: voila.terminate())
        return voila.wait()
