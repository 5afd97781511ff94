"""Having Jupyter trust the lessons as they are shipped, and nothing else.

JupyterLab signs a notebook that it saves only if all its outputs are trusted, and draws no widget in an unsigned
one. So a lesson must be trusted from the start, or a reload before Run All turns its labs into pictures.
A signature is of the content: it covers every unchanged copy, and no changed one.

This module is also a Jupyter Server extension, for Binder and hubs, which do not start with the `physlab` command.
"""

import io
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent.parent
_LESSON = re.compile(r"notebooks/(\d\d_[^/]*|gallery)\.ipynb")


def shipped_lessons() -> list[bytes]:
    """Never read from the working folder, nor from a clone's files, since students edit those."""
    if (_PACKAGE / "notebooks").is_dir():
        return [path.read_bytes() for path in sorted(_PACKAGE.glob("notebooks/*.ipynb"))]
    if not (_PACKAGE.parent / ".git").exists():  # or git would answer for a repository around it
        return []
    # What came from upstream, so without the student's own commits.
    commit = _git("merge-base", "HEAD", "@{upstream}").decode().strip() or "HEAD"
    if not (packed := _git("archive", "--format=zip", "-0", commit, "--", "notebooks/*.ipynb")):
        return []
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        return [archive.read(name) for name in archive.namelist() if _LESSON.fullmatch(name)]


def _git(*arguments: str) -> bytes:
    """What git prints in our own clone: nothing if it fails, or is not installed."""
    try:
        return subprocess.check_output(["git", *arguments], cwd=_PACKAGE.parent, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return b""


def trust_lessons(server: Any = None) -> None:
    """Sign them in this Jupyter server's store, or else in the user's default one."""
    import nbformat  # slow to load, and most commands have no need of it
    from jupyter_core.paths import jupyter_data_dir
    from nbformat.sign import NotebookNotary

    try:
        if server is None:
            Path(jupyter_data_dir()).mkdir(mode=0o700, parents=True, exist_ok=True)
            notary = NotebookNotary(data_dir=jupyter_data_dir())
        else:
            notary = server.contents_manager.notary
        try:
            for lesson in shipped_lessons():
                notary.sign(nbformat.reads(lesson.decode(), as_version=4))
        finally:
            if server is None:
                notary.store.close()
    except Exception as error:  # the disk's, SQLite's or nbformat's: the course works without signatures
        print(
            f"physlab: could not have Jupyter trust the lessons ({error}). "
            "If a lab is only a picture after a reload, run its cell again.",
            file=sys.stderr,
            flush=True,
        )


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    trust_lessons(server)
