"""The course in JupyterLite, on a plain host with no other in reach. Python is slow to start, so tests share it."""

import json
import shutil
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from physlab.kit.course import lessons
from physlab.kit.mark import marks
from physlab.widgets.sharing.python import PYODIDE, PYODIDE_VERSION
from tests.browser import lab, web_host
from tests.browser.distribution import official_lock
from tests.browser.web_host import await_python, open_lesson, status

pytestmark = pytest.mark.thorough
shares_a_start = pytest.mark.xdist_group("site")
IMPORTS = "from physlab import *\nfrom physlab.widgets import *\n"


@pytest.fixture(scope="session")
def site(host):
    web_host.build_site(host)
    return host


@pytest.fixture(scope="module")
def started(browser, site):
    page = lab.offline_page(browser)
    open_lesson(page, site, "00_start_here.ipynb")
    yield page
    assert page.outside == []
    page.context.close()


@pytest.fixture
def visitor(browser):
    page = lab.offline_page(browser)
    yield page
    assert page.outside == []
    page.context.close()


def run(page, *sources):
    lab.refill(page, *sources)
    return [lab.run_cell(page, index) for index in range(len(sources))]


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value


@shares_a_start
@pytest.mark.parametrize(
    "lesson",
    [path for path in lessons() if path.name[:2] not in ("07", "08", "10")],
    ids=lambda path: path.stem,
)
def test_a_lesson_runs_whole_and_its_views_are_live(started, lesson):
    cells = [cell for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]
    lab.refill(started, *(cell.source for cell in cells))
    assert lab.run_all(started) == []
    with_views = [cell for cell in cells if "physlab-saved" in str(cell.outputs)]
    assert with_views
    for cell in with_views:
        view = lab.view(started, cell.source)
        started.wait_for_function("el => el.frames > 0", arg=view.element_handle())
        expect(view).not_to_contain_text("Paused by")


@shares_a_start
def test_a_lab_answers_downloads_its_table_and_saves_its_picture(started):
    run(started, IMPORTS + "ThrowLab(speed=20, angle_deg=45, height=0)")
    view = lab.unfold(lab.view(started, "ThrowLab("))
    saved = f"{lab.CURRENT}.content.model.toJSON().cells[0].outputs"
    first = started.wait_for_function(f"{saved}[1].data['image/png']").json_value()
    view.get_by_label("Speed (m/s): type a value").fill("10")
    started.keyboard.press("Enter")
    expect(lab.readout(view, "Range")).to_contain_text("10.19")
    table = downloaded(started, view.get_by_role("button", name="Download CSV")).path().read_text()
    assert float(table.split()[-1].split(",")[1]) == pytest.approx(100 / 9.81)
    started.wait_for_function(f"old => ![old, undefined].includes({saved}[1].data['image/png'])", arg=first)
    assert "10.19" in str(started.evaluate(saved)[2])


@shares_a_start
def test_a_measuring_labs_files_are_kept_here_too(started):
    source = """from physlab.widgets.labs.parts.owner import owner_here
from physlab.widgets.labs.parts.shelf import Shelf
shelf = Shelf("a", owner_here("a", "", ""))
print(shelf.last_open())
shelf.note_open(shelf.write("", {}, None))"""
    assert run(started, source) == ["\n"] and lab.run_cell(started, 0).startswith("00_start_here-")


@shares_a_start
def test_endless_loops_stop_and_show_their_lines(started):
    game = "def game(screen):\n    while True: pass\n    yield\nplay(game)"
    checked = "from physlab.exercises import check\ndef f(*_):\n    while 1: pass\nprint(check('9.4', f))"
    *_, verdict = run(started, IMPORTS + game, checked)
    assert "line 3: while 1: pass" in verdict
    view = lab.view(started, "def game")
    expect(view).to_contain_text("line 4: while True: pass")
    assert "Interrupt" not in verdict + view.inner_text()


@shares_a_start
def test_a_library_is_fetched_when_it_is_needed_or_else_named(started, site):
    def names():
        return " ".join(path.name for path in site.sent)

    assert "contourpy" not in names() and "chardet" not in names()
    lines, table, workbook, spin, video = run(
        started,
        "from physlab.libraries import load\n"
        "print(load('contourpy', 'this').contour_generator(z=[[0, 0], [1, 1]]).lines(0.25)[0][0, 1])",
        IMPORTS + "table = 't;x;höhe\\n0;0;1\\n1;1;2,5\\n2;2;3'.encode('cp1252')\n"
        "print(read_track(table, columns=(1, 2, 3), frame_rate=1).y[1])",
        "print(load('openpyxl', 'this').Workbook().sheetnames)",
        "launch(40, 30, body=BODIES['golf ball'], spin_rpm=3000)",
        "read_video(b'\\0\\0\\0\\x18ftypmp42')",
    )
    assert (lines, table, workbook) == ("0.25\n", "2.5\n", "['Sheet']\n")
    assert "needs SciPy, and this page does not have it" in spin and "Binder" in video
    assert run(started, "import contourpy") == [""]


@shares_a_start
def test_a_student_shares_a_game_from_the_site(started, site, visitor, tmp_path):
    game = "def my_game(screen):\n    while True:\n        screen.readout('Late', screen.time > 0.2)\n        yield\n"
    run(started, IMPORTS, game + "play(my_game)", f"share(pyodide={site.runtime!r})")
    download = downloaded(started, started.get_by_role("button", name="Download my_game.html"))
    download.save_as(tmp_path / download.suggested_filename)
    visitor.goto((tmp_path / "my_game.html").as_uri())
    expect(lab.readout(visitor, "Late")).to_have_text("True", timeout=90_000)


def test_the_gallerys_games_are_pages_of_the_site(visitor, site):
    visitor.goto(f"{site.site}/")
    links = visitor.get_by_role("link", name="Play: ")
    expect(links).to_have_text(["Play: Pinball", "Play: Pool", "Play: Fruit merge", "Play: Lander"])
    links.last.click()
    expect(visitor.get_by_text("Click to play")).to_be_visible(timeout=90_000)
    visitor.keyboard.down("ArrowUp")
    visitor.keyboard.down("ArrowUp")
    expect(lab.readout(visitor, "Fuel (s)")).not_to_have_text("20")
    visitor.wait_for_function("physlabSpeaker.voices.length > 0")


def test_work_outlives_the_browser_and_an_update_and_can_be_marked(browser, host, tmp_path):
    def publish(question):
        shutil.rmtree(host.folder / "own", ignore_errors=True)
        sources = [
            'from physlab.exercises import check\nanswer = ...\ncheck("9.1", answer)',
            "print(open('a b.csv').read())",
        ]
        cells = [*map(nbformat.v4.new_code_cell, sources), nbformat.v4.new_markdown_cell(question)]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "Zoë & week 1.ipynb")
        (tmp_path / "a b.csv").write_text("t,y")
        command = ["site", host.folder / "own", "--pyodide", host.runtime, tmp_path / "Zoë & week 1.ipynb"]
        subprocess.run([sys.executable, "-m", "physlab", *command], check=True)

    def visit():
        options = {"executable_path": lab.find_chromium(), "args": lab.CHROMIUM_FLAGS}
        page = browser.browser_type.launch_persistent_context(tmp_path / "profile", **options).pages[0]
        page.goto(f"{host.url}/own/")
        page.locator("li a").click()
        return page

    publish("# <b>Old</b> question")
    page = visit()
    await_python(page)
    lab.set_source(page, 0, 'from physlab.exercises import check\nanswer = 2\ncheck("9.1", answer)')
    lab.run_cell(page, 0)
    assert lab.run_cell(page, 1) == "t,y\n"
    page.wait_for_function(f"!{lab.CURRENT}.context.model.dirty")
    page.context.close()

    publish("# New question")
    page = visit()
    expect(page.locator(".jp-Cell").first).to_contain_text("answer = 2")
    downloaded(page, page.locator("#physlab-bar button")).save_as(tmp_path / "in" / "Zoë.ipynb")
    page.context.close()
    assert "correct" in marks(tmp_path / "in").splitlines()[1]


def test_on_a_phone_with_no_python_the_pictures_show_and_the_bar_says_why(browser, site):
    page = lab.offline_page(browser, viewport={"width": 400, "height": 800}, service_workers="block")
    held = []
    page.context.route("**/pyodide.asm.wasm", lambda route: held.append(route))
    page.goto(f"{site.site}/notebooks/index.html?path=00_start_here.ipynb")
    picture = page.locator(".jp-RenderedImage img").first
    expect(picture).to_be_visible()
    assert picture.bounding_box()["width"] > 340
    expect(status(page)).to_contain_text("Python is loading")
    while not held:
        page.wait_for_timeout(100)
    held[0].abort()
    expect(status(page)).to_contain_text("Check that you are online")
    page.context.close()


def test_a_browser_that_keeps_nothing_is_warned(visitor, site):
    visitor.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }")
    visitor.goto(f"{site.site}/notebooks/index.html?path=00_start_here.ipynb")
    expect(status(visitor)).to_contain_text("cannot keep your work")


def test_pyodides_own_distribution_has_what_we_ask_of_it():
    import tomllib

    from jupyterlite_pyodide_kernel import constants
    from packaging.requirements import Requirement

    assert (constants.PYODIDE_VERSION, constants.PYODIDE_CDN_URL + "/") == (PYODIDE_VERSION, PYODIDE)
    packages = official_lock()["packages"]
    with open("pyproject.toml", "rb") as file:
        floors = {
            wanted.name: wanted.specifier
            for wanted in map(Requirement, tomllib.load(file)["project"]["dependencies"])
        }
    needed = ["numpy", "scipy", "sympy", "matplotlib", "pillow"]
    for name, module in zip(needed, [*needed[:4], "PIL"], strict=True):
        assert packages[name]["version"] in floors[name] and module in packages[name]["imports"]
    for name in needed:  # python.js can install only what goes with Python's own packages
        assert packages[name]["install_dir"] == "site", json.dumps(packages[name])
        needed += packages[name]["depends"]
