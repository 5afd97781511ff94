"""A Pyodide distribution for use with no network: npm's runtime, PyPI's wheels, and a lock file that lists them.

`python -m tests.browser.distribution` makes it if need be, and prints its folder.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from physlab.kit.site import mediabunny
from physlab.widgets.sharing.python import PYODIDE_VERSION

RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
PURE = ["ipython", "jedi", "micropip", "sympy", "typing-extensions"]
# PyPI has no WebAssembly wheel of the versions that Pyodide lists, nor any of SciPy, matplotlib or Pillow.
# contourpy stands in for those three: it is small, compiled, and listed as they are.
COMPILED = ["numpy", "contourpy"]
FOLDER = Path(sys.prefix) / "share" / f"physlab-pyodide-{PYODIDE_VERSION}"


def distribution():
    if not FOLDER.exists():
        with tempfile.TemporaryDirectory(dir=FOLDER.parent) as scratch:
            made = _make(Path(scratch))
            if not FOLDER.exists():  # another worker may have been quicker
                made.rename(FOLDER)
    if not (FOLDER / "mediabunny").exists():
        with tempfile.TemporaryDirectory(dir=FOLDER.parent) as scratch:
            files = {name: name for name in mediabunny.SHA256}
            _from_npm(f"mediabunny@{mediabunny.VERSION}", files, made := Path(scratch) / "mediabunny")
            if not (FOLDER / "mediabunny").exists():
                made.rename(FOLDER / "mediabunny")
    return FOLDER


def official_lock():
    return json.loads((distribution() / "official-lock.json").read_text())


def _from_npm(package, files, folder):
    command = [shutil.which("npm"), "pack", "--silent", package]
    subprocess.run(command, cwd=folder.parent, check=True, stdout=sys.stderr)
    with tarfile.open(next(folder.parent.glob("*.tgz"))) as archive:
        for name, source in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(archive.extractfile(f"package/{source}").read())


def _make(scratch):
    files = {name: name for name in RUNTIME} | {"official-lock.json": "pyodide-lock.json"}
    _from_npm(f"pyodide@{PYODIDE_VERSION}", files, folder := scratch / "pyodide")
    lock = json.loads((folder / "official-lock.json").read_text())
    packages, wanted = {}, PURE + COMPILED
    for name in wanted:
        packages[name] = lock["packages"][name]
        wanted += {needed.replace("_", "-") for needed in packages[name]["depends"]} - set(wanted)

    python, platform = lock["info"]["python"], f"pyemscripten_{lock['info']['abi_version']}_wasm32"
    pins = [name if name in COMPILED else f"{name}=={entry['version']}" for name, entry in packages.items()]
    options = f"--quiet --pre --no-deps --only-binary=:all: --python-version={python} --platform={platform}"
    subprocess.run([sys.executable, "-m", "pip", "download", *options.split(), *pins], cwd=folder, check=True)
    for wheel in folder.glob("*.whl"):
        name, version, *_ = wheel.name.split("-")
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        packages[name.lower().replace("_", "-")] |= {
            "file_name": wheel.name,
            "version": version,
            "sha256": digest,
        }
    (folder / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": packages}))
    return folder


if __name__ == "__main__":
    print(distribution())
