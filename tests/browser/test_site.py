"""The course in JupyterLite, on a plain host with no other in reach. Python is slow to start, so tests share it."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from physlab import simulated_track
from physlab.kit.course import lessons
from physlab.widgets.sharing.python import PYODIDE, PYODIDE_VERSION
from tests.browser import lab, web_host
from tests.browser.distribution import official_lock
from tests.browser.test_films import expect_a_fit, give
from tests.browser.test_video import mark, words
from tests.browser.web_host import await_python, bar_button, open_lesson, status
from tests.exercises.test_slips import SLIPS
from tests.tracks.video.clips import Studio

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
    site.sent.clear()
    open_lesson(page, site, "00_start_here.ipynb")
    page.first_files = " ".join(path.name for path in site.sent)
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
    [path for path in lessons() if path.name[:2] != "08"],
    ids=lambda path: path.stem,
)
def test_a_lesson_runs_whole_and_its_views_are_live(started, lesson):
    cells = [cell for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]
    cells = [cell for cell in cells if "import matplotlib" not in cell.source]  # which this Pyodide lacks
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
def test_a_film_is_measured_and_is_back_when_its_cell_is_run_again(started):
    studio = Studio()
    run(started, IMPORTS + "(film := VideoLab())", "", "")
    give(view := lab.view(started, "VideoLab("), "throw.mp4", studio.clip(0.6))
    mark(view, 360, *studio.rule, *studio.truth([0]))
    expect(words(view)).to_contain_text("Kept in physlab_work/00_start_here-")
    expect_a_fit(view)
    lab.set_source(started, 1, "print(f'{film.fit.gravity:.1f}')")
    lab.set_source(started, 2, "film.video.frame(0)")
    _, fitted, refused = (lab.run_cell(started, index) for index in range(3))
    assert fitted == "9.8\n" and "a cell cannot wait" in refused
    expect(words(lab.view(started, "VideoLab("))).to_contain_text("Your work is back")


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
def test_a_slip_in_a_formula_gets_its_hint(started):
    set_up = "import math, numpy as np, sympy as sp, physlab.exercises\ng, h = sp.symbols('g h')"
    run(started, set_up, *SLIPS)
    for index, hint in enumerate(SLIPS.values(), 1):
        assert hint in str(started.evaluate(f"{lab.CURRENT}.content.model.toJSON().cells[{index}].outputs"))


@shares_a_start
def test_a_library_is_fetched_when_it_is_needed_or_else_named(started, site):
    def names():
        return " ".join(path.name for path in site.sent)

    assert "contourpy" not in names() and "chardet" not in started.first_files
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
    assert "needs SciPy, and this page does not have it" in spin and "give the file to the lab" in video
    assert run(started, "import contourpy") == [""]


@shares_a_start
def test_a_cell_gives_the_lab_a_film_and_a_table_is_chosen(started):
    content = Studio().clip(0.2)
    run(started, IMPORTS + f"open('given.mp4', 'wb').write({content!r})\nVideoLab('given.mp4')", "TrackLab()")
    expect(words(lab.view(started, "VideoLab("))).to_contain_text("given.mp4: click one end", timeout=30_000)
    give(
        lab.view(started, "TrackLab("),
        "mine.csv",
        simulated_track(seed=2).to_csv().encode(),
        "mine.csv: fitting",
    )


@shares_a_start
def test_the_bar_names_a_download_and_one_that_fails_can_be_tried_again(started, site):
    # As python.js posts them. The tests' Pyodide has no SciPy.
    post = "([site, news]) => new BroadcastChannel(`physlab ${new URL(site)}/`).postMessage(news)"
    run(started, "tries = 0", "tries += 1\nprint('try', tries)")
    started.evaluate(post, [site.site, {"fetching": "scipy"}])
    expect(status(started)).to_have_text("Fetching SciPy, about 14 MB.")
    for news in {"failed": "cut off"}, {"fetching": ""}:
        started.evaluate(post, [site.site, news])
    expect(status(started)).to_contain_text("A library could not be fetched")
    bar_button(started, "Try again").click()
    expect(started.get_by_text("try 2")).to_be_visible()
    await_python(started)


@shares_a_start
def test_python_goes_on_when_a_kept_file_is_moved_under_it(started):
    make = "import os\nos.makedirs('runs', exist_ok=True)\nprint(open('runs/a.txt', 'x').write('kept'))"
    assert run(started, make) == ["4\n"]
    started.evaluate("async () => { await jupyterapp.serviceManager.contents.rename('runs', 'moved') }")
    gone, again, replaced, refused = run(
        started,
        "open('runs/a.txt')",
        make,
        "os.replace('runs/a.txt', 'moved/a.txt')\nprint(os.listdir('runs'))",
        "open('50%.txt', 'w')",
    )
    assert "No such file" in gone and (again, replaced) == ("4\n", "[]\n") and "I/O error" in refused


@shares_a_start
def test_long_output_keeps_its_ends_and_stop_ends_a_loop_that_prints(started):
    (printed,) = run(started, "for i in range(9000): print(i)")
    assert printed.startswith("0\n1\n2\n") and printed.endswith("8998\n8999\n") and "\n5000\n" not in printed
    lab.refill(started, "while True: print('again')", "print('alive')")
    started.get_by_text("Run cell").click()
    expect(started.locator(".jp-OutputArea").first).to_contain_text("too much to show")
    (worker,) = started.workers
    with worker.expect_event("close"):
        bar_button(started, "Stop").click()
    expect(status(started)).to_contain_text("Python was stopped", timeout=web_host.START_MS)
    assert lab.run_cell(started, 1) == "alive\n"
    expect(started.locator(".jp-Cell").first).to_contain_text("while True")


def test_an_answer_is_folded_until_it_is_asked_for(browser, site):
    page = web_host.without_python(browser)
    page.goto(f"{site.site}/notebooks/index.html?path=01_aiming.ipynb")
    answer = page.locator(".physlab-answer").first
    expect(answer.locator("summary")).to_be_visible()
    expect(answer.locator("p")).to_be_hidden()
    answer.locator("summary").click()
    expect(answer.locator("mjx-container").first).to_be_visible()
    page.context.close()


@pytest.mark.parametrize("width", [400, 744, 1280])
def test_the_bar_hides_nothing_and_saved_outputs_show(browser, site, width):
    page = web_host.without_python(browser, viewport={"width": width, "height": 720})
    page.goto(f"{site.site}/notebooks/index.html?path=01_aiming.ipynb")
    page.get_by_role("menuitem", name="File").click(trial=True)
    bar, menus = (page.locator(name).bounding_box() for name in ("#physlab-bar", "#menu-panel-wrapper"))
    assert menus["y"] >= bar["height"] - 1
    expect(page.get_by_text("Run cell")).to_be_in_viewport()
    page.evaluate(f"{lab.CURRENT}.content.scrollToItem(3, 'start')")
    expect(page.locator(".jp-OutputArea pre code").first).to_contain_text("def by_trig(dx, dy, speed):")
    page.context.close()


def test_a_phone_with_a_bad_network_and_no_service_worker_is_told_the_truth(browser, site):
    phone = {"viewport": {"width": 400, "height": 800}, "has_touch": True, "is_mobile": True}
    page = lab.offline_page(browser, service_workers="block", **phone)
    page.add_init_script("Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' })")
    page.context.route("**/pyodide.asm.wasm", lambda route: route.abort(), times=1)
    page.goto(f"{site.site}/notebooks/index.html?path=00_start_here.ipynb")
    picture = page.locator(".jp-RenderedImage img").first
    expect(picture).to_be_visible()
    assert picture.bounding_box()["width"] > 340
    expect(status(page)).to_contain_text("Check that you are online")
    bar_button(page, "Try again").tap()
    await_python(page)
    for said in "Measurements are not kept here", "7 days", "tap it and then Run cell":
        expect(status(page)).to_contain_text(said)
    owner = "from physlab.widgets.labs.parts.owner import owner_here\nprint(owner_here('a', '', ''))"
    assert run(page, owner) == ["None\n"]  # so no lab says "Kept"
    page.context.close()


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
