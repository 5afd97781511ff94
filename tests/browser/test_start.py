"""How Python starts on the site, and how it fetches a library later from a host that fails."""

import contextlib
import functools
import hashlib
import io
import os
import shutil
import threading
import zipfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from physlab import cli
from physlab.kit.site import bytecode
from physlab.kit.site.python import add_python
from physlab.widgets.sharing.python import archive
from tests.browser import lab
from tests.browser.distribution import distribution

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("start")]
KERNEL = f"{lab.CURRENT}?.sessionContext?.session?.kernel"
# In the kernel's worker, so that a stall is given up in a tenth of the time.
HURRY = '''import js
js.eval("""{
    const [later, send] = [setTimeout, XMLHttpRequest.prototype.send];
    self.setTimeout = (work, ms) => later(work, ms >= 30000 ? ms / 10 : ms);
    XMLHttpRequest.prototype.send = function (body) { this.timeout /= 10; send.call(this, body) };
}""");'''


class Faulty(SimpleHTTPRequestHandler):
    """The server's `faults` say, by the start of a file's name, what goes wrong half way, once."""

    def copyfile(self, source, output):
        fault = self.server.faults.pop(Path(self.path).name.split("-")[0], None)
        content = source.read()
        with contextlib.suppress(ConnectionError):
            output.write(content[: len(content) // 2] if fault else content)
        if fault == "stalls":
            self.server.ended.wait()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    if not bytecode.find_compiler():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no python3.14 on PATH")
    folder = tmp_path_factory.mktemp("start")
    assert cli.main(["site", str(folder / "compiled"), "--pyodide", str(distribution())]) == 0
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Faulty, directory=folder)) as host:
        host.folder, host.faults, host.ended = folder, {}, threading.Event()
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.ended.set()
        host.shutdown()


@contextlib.contextmanager
def lesson(browser, host, site):
    page = lab.offline_page(browser)
    with contextlib.closing(page.context):
        page.goto(f"http://127.0.0.1:{host.server_port}/{site}/notebooks/index.html?path=00_start_here.ipynb")
        page.wait_for_function(
            f"window.jupyterapp && {KERNEL}?.status === 'idle'", timeout=180_000, polling=100
        )
        yield page
    assert page.outside == []


@pytest.fixture(scope="module")
def started(browser, faulty):
    with lesson(browser, faulty, "compiled") as page:
        yield page


def run(page, source):
    lab.refill(page, source)
    return lab.run_cell(page, 0)


def completions(page, code):
    ask = f"async (code) => (await {KERNEL}.requestComplete({{ code, cursor_pos: code.length }})).content.matches"
    return [match.split(".")[-1] for match in page.evaluate(ask, code)]


def test_a_start_compiles_no_module(started):
    source = """import importlib.util, os, sys
from physlab.widgets import CannonRange
CannonRange()
specs = [spec for module in list(sys.modules.values()) if (spec := getattr(module, "__spec__", None))]
print([spec.name for spec in specs if str(spec.origin).endswith(".py") and not os.path.exists(spec.cached)])
print(importlib.util.MAGIC_NUMBER)"""
    assert run(started, source) == f"[]\n{bytecode.MAGIC_NUMBER}\n"


def test_tab_completes_and_help_is_there(started):
    run(started, "import numpy as np\nfrom physlab import launch\nflight = launch(20, 45)")
    assert "max_height" in completions(started, "flight.max_h")
    assert "linspace" in completions(started, "np.lins")
    assert "ThrowLab" in completions(started, "from physlab.widgets import Thr")
    assert "angle_deg=" in completions(started, "launch(20, ang")
    ask = f"async (request) => (await {KERNEL}.requestInspect(request)).content.data['text/plain']"
    assert "evenly spaced" in started.evaluate(
        ask, {"code": "np.linspace", "cursor_pos": 9, "detail_level": 0}
    )


def test_physlabs_source_and_a_students_lines_show(started):
    shown = run(
        started, "import physlab.widgets.text as text, physlab\nprint(text.plain_source(physlab.aim_trig))"
    )
    assert shown.startswith("def aim_trig(")
    for source, line in [
        ("import random\nrandom.choice([])", "choice"),
        ("import numpy\nnumpy.linspace(0, 1, -1)", "linspace"),
        ("import physlab\nphyslab.launch(-1, 45)", "raise"),
    ]:
        run(started, source)
        (error,) = started.evaluate(f"{lab.CURRENT}.content.model.toJSON().cells[0].outputs")
        assert line in "".join(error["traceback"]) and "Unexpected exception" not in str(error)


def test_an_error_in_pythons_library_is_traced_to_the_students_line(started):
    source = """import random, time
from physlab.student_code import limited, their_line
def picks(): random.choice([])
def rolls():
    while True: random.randint(1, 6)
def dawdles(): time.sleep(0.2)
for work in picks, rolls, dawdles:
    try:
        with limited(0.1): work()
    except BaseException as error:
        print(type(error).__name__, their_line(error).split(",")[0])"""
    assert run(started, source) == "IndexError in picks\nRunaway in rolls\n"


def test_an_archive_made_in_the_browser_has_the_same_files(started):
    libraries = ["physlab", "ipywidgets", "traitlets", "comm"]
    source = f"""import hashlib, io, zipfile
from physlab.widgets.sharing.python import archive
made = zipfile.ZipFile(io.BytesIO(archive({libraries})))
for name in made.namelist(): print(name, hashlib.sha256(made.read(name)).hexdigest())"""
    made = zipfile.ZipFile(io.BytesIO(archive(libraries)))
    here = [f"{name} {hashlib.sha256(made.read(name)).hexdigest()}" for name in made.namelist()]
    assert run(started, source).splitlines() == here


def test_pip_still_installs(started):
    assert run(started, "%pip install parso\nprint(__import__('parso').__name__)").endswith("parso\n")


@pytest.mark.parametrize(
    ("fault", "loaded", "imported"),
    [("is cut off", "contourpy", "mpmath"), ("stalls", "chardet.zip", "jedi")],
)
def test_a_download_that_fails_says_so_and_works_at_the_next_try(started, faulty, fault, loaded, imported):
    if fault == "stalls":
        run(started, HURRY)
    faulty.faults |= {loaded: fault, imported: fault}
    load = f"from physlab.libraries import load\nload({loaded.removesuffix('.zip')!r}, 'This');"
    assert "it could not be fetched. Check the network, and try again" in run(started, load)
    assert run(started, load) == ""
    assert imported in run(started, f"import {imported}")
    assert run(started, f"import {imported}") == ""


def test_a_site_that_was_not_compiled_works(browser, faulty, monkeypatch):
    site = faulty.folder / "plain"
    shutil.copytree(faulty.folder / "compiled", site, ignore=shutil.ignore_patterns("python", "pyodide"))
    monkeypatch.setattr(bytecode, "find_compiler", lambda: None)
    add_python(site, distribution(), "pyodide/")
    with lesson(browser, faulty, "plain") as page:
        assert run(page, "import numpy\nprint(numpy.__file__[-3:], numpy.linalg.norm([3, 4]))") == ".py 5.0\n"
        run(page, "from physlab.widgets import CannonRange\nCannonRange()")
        page.wait_for_function("document.querySelector('.physlab')?.frames > 0")
