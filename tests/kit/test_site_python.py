"""The site's folder `python`, made from a toy distribution."""

import gzip
import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from physlab.kit.course import UserError
from physlab.kit.site import bytecode, mediabunny
from physlab.kit.site.python import add_python
from physlab.widgets.sharing.python import archive, zipped
from tests.browser.web_host import hosting

PACKAGES = {"numpy": [], "ipython": ["pure_eval", "traitlets"], "pure-eval": [], "micropip": [], "sympy": []}


@pytest.fixture
def pyodide(tmp_path):
    (folder := tmp_path / "toy").mkdir()
    for name in "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm":
        (folder / name).write_text(name)
    (folder / "python_stdlib.zip").write_bytes(zipped({"random.py": b"", "xmlrpc/client.py": b""}))
    for name in PACKAGES:
        files = ["__init__.py", "__init__.pyi", "tests/test_it.py", "fast.so", "LICENSE"]
        (folder / f"{name}.whl").write_bytes(zipped({f"{name}/{file}": b"answer = 42" for file in files}))
    listed = {name: {"file_name": f"{name}.whl", "depends": needs} for name, needs in PACKAGES.items()}
    (folder / "pyodide-lock.json").write_text(json.dumps({"info": {"python": "3.14.2"}, "packages": listed}))
    return folder


@pytest.fixture(autouse=True)
def bunny(tmp_path, monkeypatch):
    """A toy mediabunny, published on loopback."""
    folder, digest = tmp_path / "bunny", hashlib.sha256(b"toy").hexdigest()
    for name in mediabunny.SHA256:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("toy")
    monkeypatch.setattr(mediabunny, "SHA256", dict.fromkeys(mediabunny.SHA256, digest))
    with hosting(folder) as host:
        monkeypatch.setattr(mediabunny, "_PUBLISHED", f"{host.url}/")
        yield folder


@pytest.fixture
def site(tmp_path):
    (tmp_path / "site").mkdir()
    return tmp_path / "site"


@pytest.fixture
def compiler():
    if not (found := bytecode.find_compiler()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no python3.14 on PATH")
    return found


def opened(site, python, name):
    return zipfile.ZipFile(io.BytesIO(gzip.decompress((site / python["own"][name]).read_bytes())))


def test_what_a_start_needs_is_compiled_from_a_web_address(compiler, pyodide, site, tmp_path, capsys):
    with hosting(pyodide) as host:
        python = add_python(site, None, f"{host.url}/")
    assert capsys.readouterr().out == ""
    wheels = {name for name in python["own"] if name.endswith(".whl")}
    assert wheels == {"numpy.whl", "ipython.whl", "pure-eval.whl", "micropip.whl"}

    numpy, stdlib, ours = (
        opened(site, python, name) for name in ("numpy.whl", "python_stdlib.zip", "physlab.zip")
    )
    assert numpy.namelist() == ["numpy/LICENSE", "numpy/__init__.pyc", "numpy/fast.so"]
    assert stdlib.namelist() == ["LICENSE.txt", "random.pyc", "xmlrpc/client.py"]
    assert all(name in stdlib.read("LICENSE.txt") for name in (b"PYTHON SOFTWARE FOUNDATION", b"Mozilla"))
    assert {"physlab/aiming.py", "physlab/__pycache__/aiming.cpython-314.pyc"} < set(ours.namelist())
    numpy.extractall(tmp_path / "unpacked")
    program = [compiler.program, "-S", "-c", "import numpy; print(numpy.answer)"]
    assert subprocess.check_output(program, cwd=tmp_path / "unpacked", text=True) == "42\n"

    first = [site / python["own"][name] for name in ("numpy.whl", "python_stdlib.zip", "physlab.zip")]
    assert python["bytes"] == sum(path.stat().st_size for path in [*first, *pyodide.glob("pyodide*")])


def spoil_compiler(pyodide, monkeypatch):
    monkeypatch.setattr(bytecode, "MAGIC_NUMBER", b"none")
    return "Python 3.14 was not found"


def spoil_version(pyodide, monkeypatch):
    lock = pyodide / "pyodide-lock.json"
    lock.write_text(lock.read_text().replace("3.14.2", "3.15.0"))
    return "has Python 3.15.0"


def spoil_wheel(pyodide, monkeypatch):
    (pyodide / "ipython.whl").write_text("<h1>Blocked by your school</h1>")
    return "could not be read"


def spoil_host(pyodide, monkeypatch):
    shutil.rmtree(pyodide)
    return "404"


@pytest.mark.parametrize("spoil", [spoil_compiler, spoil_version, spoil_wheel, spoil_host])
def test_a_site_that_cannot_be_compiled_is_built_and_says_so(spoil, pyodide, site, monkeypatch, capsys):
    cause = spoil(pyodide, monkeypatch)
    with hosting(pyodide) as host:
        python = add_python(site, None, f"{host.url}/")
    (said,) = capsys.readouterr().out.splitlines()
    assert "start more slowly" in said and cause in said
    assert set(python["own"]) == {"physlab.zip", "kernel.zip", "chardet.zip", "openpyxl.zip"}
    assert ("bytes" in python) == (spoil in (spoil_compiler, spoil_version))
    assert not any(name.endswith(".pyc") for name in opened(site, python, "physlab.zip").namelist())


def test_mediabunny_is_carried_with_its_licence_or_left_to_the_browser_or_refused(bunny, site, capsys):
    (site / "python").mkdir()
    carried = mediabunny.add_mediabunny(site, None)
    assert (
        (site / carried["address"]).read_text() == (site / "python/mediabunny/LICENSE").read_text() == "toy"
    )
    shutil.rmtree(site / "python/mediabunny")
    (bunny / "LICENSE").unlink()
    left = mediabunny.add_mediabunny(site, None)
    assert left["address"].startswith("http://127.0.0.1") and left["integrity"] == carried["integrity"]
    assert "a browser will fetch it" in capsys.readouterr().out
    (bunny / "LICENSE").write_text("changed")
    with pytest.raises(UserError, match="its hash differs"):
        mediabunny.add_mediabunny(site, None)


def test_a_files_archive_has_source_and_licences_and_nothing_of_this_computer():
    made = zipfile.ZipFile(io.BytesIO(archive(["physlab", "ipywidgets", "traitlets", "comm"])))
    licensed = {name.split("/")[0].split("-")[0] for name in made.namelist() if name.endswith("LICENSE")}
    assert licensed == {"physlab", "ipywidgets", "traitlets", "comm"}
    for name in made.namelist():
        assert not name.endswith(".pyc")
        assert not any(
            os.fsencode(folder) in made.read(name) for folder in (Path.cwd(), Path(sys.prefix, "lib"))
        )
