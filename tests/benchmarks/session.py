import contextlib
import tempfile
from pathlib import Path

from tests.browser import lab


@contextlib.contextmanager
def lab_and_browser():
    with (
        tempfile.TemporaryDirectory() as home,
        lab.jupyterlab(Path(home)) as server,
        lab.chromium() as browser,
    ):
        yield server, browser
