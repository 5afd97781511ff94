"""A student's work on a teacher's site: through updates, second tabs and slips, and on to the teacher."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from physlab.kit.mark import marks
from tests.browser import lab, web_host
from tests.browser.web_host import await_python, bar_button, status
from tests.kit.test_worksheet import ADAS_ANSWER, OWN_NUMBERS, PLANET

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("site work")]
ROOT = Path(__file__).parents[2]
FIRST_SITE = "aef0de1"
SHEET, OTHER = "Zoë & week 1.ipynb", "Untitled.ipynb"
CONTENTS = "jupyterapp.serviceManager.contents"


@pytest.fixture(scope="module")
def teachers(tmp_path_factory):
    """A folder with the guide's worksheet."""
    folder = tmp_path_factory.mktemp("teacher")
    module, *sources = PLANET
    (folder / "planet_exercises.py").write_text(module, encoding="utf-8")
    (folder / "drop (1).csv").write_text("t,y")
    outputs = [
        nbformat.v4.new_output("stream", text="one\ntwo\n"),
        nbformat.v4.new_output("display_data", {"text/markdown": "**three**\nfour"}),
    ]
    cells = [
        nbformat.v4.new_markdown_cell("# Old question"),
        nbformat.v4.new_code_cell("print(open('drop (1).csv').read())", outputs=outputs),
        *map(nbformat.v4.new_code_cell, sources[:2]),
    ]
    for name in SHEET, OTHER:
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / name)
    return folder


def build(package, teachers, host, *names):
    command = ["site", teachers / package.name, "--pyodide", host.runtime, *names]
    environment = {**os.environ, "PYTHONPATH": str(package)}
    subprocess.run([sys.executable, "-m", "physlab", *command], cwd=teachers, env=environment, check=True)
    return teachers / package.name


@pytest.fixture(scope="module")
def built(teachers, host):
    return build(ROOT, teachers, host, SHEET, OTHER)


class Site:
    """At an address of its own, where the browser has stored nothing yet."""

    def __init__(self, host, name):
        self.folder, self.url = host.folder / name, f"{host.url}/{name}"

    def publish(self, built, question="Old question"):
        shutil.rmtree(self.folder, ignore_errors=True)
        shutil.copytree(built, self.folder, copy_function=shutil.copyfile)
        self.ask(question)

    def ask(self, question):
        for path in self.folder.glob("files/*.ipynb"):
            path.write_text(re.sub(r"\w+ question", question, path.read_text("utf-8")), encoding="utf-8")

    def open(self, page, name=SHEET):
        page.goto(f"{self.url}/notebooks/index.html?path={name.replace('&', '%26')}")
        expect(bar_button(page, "Download")).to_be_enabled()
        return page


@pytest.fixture
def site(built, host, tmp_path):
    (site := Site(host, tmp_path.name)).publish(built)
    return site


@pytest.fixture
def page(browser):
    page = web_host.without_python(browser)  # its route also turns the browser's cache off
    yield page
    page.context.close()


def heading(page):
    return page.locator(".jp-Cell h1").first


def save(page):
    page.evaluate(f"{lab.CURRENT}.context.save()")


def stored_heading(page, name):
    return page.evaluate(f"name => {CONTENTS}.get(name, {{ content: true }})", name)["content"]["cells"][0][
        "source"
    ]


def test_a_worksheet_runs_outlives_the_browser_and_is_marked_under_its_students_name(browser, site, tmp_path):
    def visit():
        options = {"executable_path": lab.find_chromium(), "args": lab.CHROMIUM_FLAGS}
        page = browser.browser_type.launch_persistent_context(tmp_path / "profile", **options).pages[0]
        page.goto(f"{site.url}/")
        page.get_by_role("link", name="Old question").first.click()
        return page

    page = visit()
    await_python(page)
    lab.set_source(page, 3, "answer = 5.4\ngravity.check(answer)")
    assert lab.run_all(page) == []
    assert lab.run_cell(page, 1) == "t,y\n"
    page.wait_for_function(f"!{lab.CURRENT}.context.model.dirty")
    page.context.close()

    page = visit()
    bar_button(page, "Download").click()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("menuitem", name="File").click()
    page.get_by_role("menuitem", name="Download").click()
    page.get_by_label("Your name").fill("../<b>Zoë O'Neil")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    download.value.save_as(tmp_path / "in" / download.value.suggested_filename)
    page.context.close()
    (row,) = marks(tmp_path / "in")
    assert (row.notebook, row.verdicts) == ("Zoë & week 1 - ..__b_Zoë O'Neil.ipynb", {"Gravity": "correct"})


def test_a_students_own_numbers_are_the_same_on_the_site_and_are_marked(visit, host, tmp_path):
    module, *sources = OWN_NUMBERS
    (tmp_path / "own_throw.py").write_text(module, encoding="utf-8")
    cells = list(map(nbformat.v4.new_code_cell, sources))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / SHEET)
    (site := Site(host, tmp_path.name)).publish(build(ROOT, tmp_path, host, SHEET))
    page = site.open(visit("about:blank"))
    await_python(page)
    lab.set_source(page, 0, sources[0].replace('""', '"Ada Lovelace"'))
    lab.set_source(page, 1, sources[1].replace("...", ADAS_ANSWER))
    assert lab.run_all(page) == []
    for name in "Ada Lovelace", "Emmy Noether":
        lab.set_source(page, 0, sources[0].replace('""', f'"{name}"'))
        bar_button(page, "Download").click()
        page.get_by_label("Your name").fill(name)
        with page.expect_download() as download:
            page.keyboard.press("Enter")
        download.value.save_as(tmp_path / "in" / download.value.suggested_filename)
    assert [(row.student, row.verdicts) for row in marks(tmp_path / "in")] == [
        ("Ada Lovelace", {"Height": "correct"}),
        ("Emmy Noether", {"Height": "not run"}),
    ]


def test_an_update_reaches_a_lesson_that_was_only_opened_and_no_other(page, site):
    site.open(page, OTHER)
    expect(page.locator(".jp-OutputArea").first).to_have_text(re.compile(r"one\s+two\s*three\s+four"))
    page.evaluate(f"{lab.CURRENT}.context.model.setMetadata('language_info', {{ name: 'as a kernel does' }})")
    save(page)
    assert page.evaluate(f"async () => (await {CONTENTS}.defaultDrive.storage).keys()") == []
    lab.set_source(site.open(page), 0, "# Mine")
    for _ in range(6):  # until JupyterLite's checkpoints are all of the student's work
        save(page)
        page.evaluate(f"{lab.CURRENT}.context.createCheckpoint()")
    site.ask("New question")
    expect(heading(site.open(page))).to_contain_text("Mine")
    expect(heading(site.open(page, OTHER))).to_contain_text("New question")


def test_what_the_first_site_stored_opens_whole_or_is_updated(page, site, built, teachers, host, tmp_path):
    archive = subprocess.run(["git", "archive", "-o", tmp_path / "old.tar", FIRST_SITE, "physlab"], cwd=ROOT)
    if archive.returncode:
        pytest.skip(f"not in a clone with commit {FIRST_SITE}")
    with tarfile.open(tmp_path / "old.tar") as tar:
        tar.extraction_filter = getattr(tarfile, "data_filter", None)
        tar.extractall(tmp_path / FIRST_SITE)
    site.publish(build(tmp_path / FIRST_SITE, teachers, host, SHEET))

    def store_there(change):
        site.open(page)
        lab.until(lambda: page.evaluate(f"{lab.CURRENT}.context.listCheckpoints()"), "it never opened whole")
        change()
        save(page)
        return page.evaluate(f"{lab.CURRENT}.context.model.toJSON().cells")

    store_there(lambda: None)
    site.publish(built, "New question")
    expect(heading(site.open(page))).to_contain_text("New question")

    site.publish(teachers / FIRST_SITE)
    work = store_there(lambda: lab.set_source(page, 3, "answer = 5"))
    site.publish(built, "New question")
    expect(site.open(page).locator(".jp-OutputArea strong")).to_have_text("three")
    work[1]["outputs"][1]["data"]["text/markdown"] = "**three**\nfour"
    assert page.evaluate(f"{lab.CURRENT}.context.model.toJSON().cells") == work


def test_a_second_tab_takes_the_lesson_over_and_no_version_is_lost(page, site):
    lab.set_source(site.open(page), 0, "# First tab")
    save(page)
    second = site.open(page.context.new_page())
    expect(page.get_by_role("dialog")).to_contain_text("open in another tab")
    lab.set_source(second, 0, "# Second tab")
    save(second)
    page.get_by_role("button", name="Work here instead").click()
    expect(second.get_by_role("dialog")).to_contain_text("open in another tab")
    expect(heading(page)).to_contain_text("Second tab")

    # As a tab that slept through that would, or an upload.
    content = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# Elsewhere")])
    second.evaluate(
        f"([name, content]) => {CONTENTS}.save(name, {{ format: 'json', content }})", [SHEET, content]
    )
    expect(bar_button(page, "Download")).to_be_enabled()
    lab.set_source(page, 0, "# Here")
    expect(status(page)).to_contain_text(f"in Your files, as {(copy := 'Zoë & week 1 (copy).ipynb')}")
    save(page)
    assert [stored_heading(page, name) for name in (SHEET, copy)] == ["# Here", "# Elsewhere"]


def test_a_deleted_cell_comes_back_and_a_rename_asks_before_it_replaces(page, site):
    lab.set_source(site.open(page), 0, "# Mine")
    undo = bar_button(page, "Undo delete")
    expect(undo).to_be_hidden()
    page.wait_for_function(f"!{lab.CURRENT}.context.model.sharedModel.canUndo()")  # as the end of opening
    lab.command(page, "notebook:cut-cell")
    undo.click()
    expect(heading(page)).to_contain_text("Mine")
    expect(undo).to_be_hidden()

    save(page)
    page.goto(f"{site.url}/tree/index.html")
    page.locator(".jp-DirListing-item", has_text=OTHER).click(button="right")
    page.get_by_role("menuitem", name="Rename").click()
    page.locator(".jp-DirListing-editor").fill(SHEET)
    page.keyboard.press("Enter")
    expect(page.locator(".jp-Dialog")).to_contain_text("already exists")
    assert stored_heading(page, SHEET) == "# Mine"


def test_a_browser_that_keeps_nothing_is_warned(page, site):
    page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }")
    page.goto(f"{site.url}/notebooks/index.html?path={OTHER}")
    expect(status(page)).to_contain_text("cannot keep your work")
