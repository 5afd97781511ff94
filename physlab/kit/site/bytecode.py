"""Bytecode for Pyodide's Python, which would otherwise compile every module at every start."""

import contextlib
import pickle
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass

VERSION = "3.14"
MAGIC_NUMBER = b"+\x0e\r\n"  # Pyodide's. Python's own trial releases of that version have others.
STDLIB, SITE_PACKAGES = "/lib/python314.zip", f"/lib/python{VERSION}/site-packages"

# Bytecode is nearly twice the download, so the larger things that no start imports stay as they are.
_SELDOM_IMPORTED = re.compile(
    r"""encodings/(?!__init__|aliases|utf_8\.|cp437) | multiprocessing/ | xml/(sax|etree)/ | xmlrpc/ | wsgiref/
    | http/(cookie|server) | tomllib/ | concurrent/interpreters/ | ctypes/macholib/
    | (_pydatetime|_pyio|_pylong|configparser|doctest|ftplib|imaplib|mailbox|optparse|pickletools)\.py
    | (plistlib|smtplib|statistics|tarfile|trace)\.py
    | numpy/(f2py|ma|testing)/ | pygments/lexers/(?!__init__|_mapping|python) | IPython/sphinxext/
    | physlab/kit/""",
    re.VERBOSE,
)
_SAY_MAGIC_NUMBER = "import importlib.util, sys; sys.stdout.buffer.write(importlib.util.MAGIC_NUMBER)"
_SAY_LICENCE = """
import site, sys
site.setcopyright()
license.MAXLINES = sys.maxsize  # or it only says how to see the text
sys.stdout.buffer.write(repr(license).encode())
"""
# Its flags say that the source need not be looked at, and so no date or hash of it follows (PEP 552).
_COMPILE = """
import importlib.util, marshal, pickle, sys
folder, sources = pickle.load(sys.stdin.buffer)
header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
compiled = {name: compile(source, f"{folder}/{name}", "exec") for name, source in sources.items()}
sys.stdout.buffer.write(pickle.dumps({name: header + marshal.dumps(code) for name, code in compiled.items()}))
"""


@dataclass(frozen=True)
class Compiler:
    """A Python on this computer whose bytecode Pyodide can run. Files are bytes by their names in a zip."""

    program: str

    def in_place_of_source(self, files: dict[str, bytes], folder: str = SITE_PACKAGES) -> dict[str, bytes]:
        """The files, with bytecode where their source was."""
        compiled = self._compiled(files, folder)
        rest = {name: content for name, content in files.items() if name not in compiled}
        return rest | {f"{name}c": code for name, code in compiled.items()}

    def caches(self, files: dict[str, bytes]) -> dict[str, bytes]:
        """Only the bytecode, named to lie beside source that is kept."""
        cached = rf"__pycache__/\1.cpython-{VERSION.replace('.', '')}.pyc"
        compiled = self._compiled(files, SITE_PACKAGES)
        return {re.sub(r"([^/]+)\.py$", cached, name): code for name, code in compiled.items()}

    def licence(self) -> bytes:
        """Python's, of which Pyodide's copy of its library has none."""
        return _run(self.program, _SAY_LICENCE)

    def _compiled(self, files: dict[str, bytes], folder: str) -> dict[str, bytes]:
        wanted = (name for name in files if name.endswith(".py") and not _SELDOM_IMPORTED.match(name))
        sources = {name: files[name] for name in wanted}
        return pickle.loads(_run(self.program, _COMPILE, pickle.dumps((folder, sources))))


def find_compiler() -> Compiler | None:
    for program in filter(None, [sys.executable, shutil.which(f"python{VERSION}")]):
        # pyenv puts a stand-in on PATH, which fails if that Python is switched off.
        with contextlib.suppress(OSError, subprocess.CalledProcessError):
            if _run(program, _SAY_MAGIC_NUMBER) == MAGIC_NUMBER:
                return Compiler(program)
    return None


def _run(program: str, script: str, given: bytes = b"") -> bytes:
    return subprocess.run(
        [program, "-I", "-S", "-c", script], input=given, capture_output=True, check=True
    ).stdout
