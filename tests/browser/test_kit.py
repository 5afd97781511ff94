"""The projector view and the export, with outside requests blocked."""

import contextlib
import sys
from urllib.parse import urljoin

import nbformat
import psutil
import pytest
from ephemeral_port_reserve import reserve
from PIL import Image
from playwright.sync_api import expect

from physlab import cli
from physlab.kit.course import lessons
from tests.browser import lab
from tests.browser.test_lessons import move_a_slider_or_play


@contextlib.contextmanager
def presenting(page, lesson, home):
    """The command as a teacher types it, with a browser that only passes its address on to our page."""
    port, address = reserve(), home / "address"
    (browser := home / "browser").write_text(
        f'#!/bin/sh\necho "$1" > "{address}.new"; mv "{address}.new" "{address}"\n'
    )
    browser.chmod(0o700)
    command = [sys.executable, "-m", "physlab", "present", lesson, f"--port={port}"]
    with lab.serving(command, port, home, BROWSER=str(browser), HOME=str(home)) as process:
        lab.until(address.exists, "it opened no browser")
        assert "login" in page.request.get(f"http://127.0.0.1:{port}/", max_redirects=0).headers["location"]
        page.goto(address.read_text().strip().replace("localhost", "127.0.0.1"), timeout=120_000)
        yield process
        page.close()


def test_an_edited_lesson_is_presented_with_what_lies_beside_it_and_leaves_no_kernel(new_page, tmp_path):
    (folder := tmp_path / "physlab-course").mkdir()
    cells = [
        nbformat.v4.new_markdown_cell("![Our ball](<our ball.JPEG>)"),
        nbformat.v4.new_code_cell("print(open('a.csv').read())"),
        nbformat.v4.new_code_cell("from ipywidgets import Button\nButton(description='Connected')"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "05_drag.ipynb")
    (folder / "a.csv").write_text("measured here")
    for name in "our ball.JPEG", "private.png":
        Image.new("RGB", (7, 5)).save(folder / name)
    with presenting(page := new_page(), "drag", tmp_path) as process:
        expect(page.get_by_text("measured here")).to_be_visible(timeout=90_000)
        expect(page.get_by_alt_text("Our ball")).to_have_js_property("naturalWidth", 7)
        assert not page.request.get(urljoin(page.url, "/voila/files/private.png")).ok
        kernels = psutil.Process(process.pid).children
        (first,) = kernels()
        # Only once it has connected does a page know to shut its kernel down.
        expect(page.get_by_role("button", name="Connected")).to_be_visible(timeout=90_000)
        page.reload()
        expect(page.get_by_role("button", name="Connected")).to_be_visible(timeout=90_000)
        lab.until(lambda: len(kernels()) == 1 and first not in kernels(), "a reload left its kernel running")
        page.close(run_before_unload=True)
        lab.until(lambda: page.context.cookies() and not kernels(), "a closed page left its kernel running")


@pytest.mark.parametrize(
    "lesson", ["02", *(pytest.param(n, marks=pytest.mark.thorough) for n in ("03", "04", "05", "06"))]
)
def test_the_projector_view(new_page, tmp_path, lesson):
    with presenting(page := new_page(viewport={"width": 1280, "height": 720}), lesson, tmp_path):
        expect(page.locator(".physlab dd").first).to_be_visible(timeout=90_000)
        expect(page.locator("mjx-container").first).to_be_attached()
        expect(page.get_by_text("from physlab.widgets")).to_have_count(0)
        answers = page.locator(".physlab-answer > :not(summary)")
        expect(answers.filter(visible=True)).to_have_count(0)
        for button in page.locator(".physlab-answer summary").all():
            button.click()
        expect(answers.first).to_be_visible()
        expect(answers.filter(visible=False)).to_have_count(0)
        assert "$" not in "".join(answers.all_inner_texts())
        assert page.locator("p").first.evaluate("p => parseFloat(getComputedStyle(p).fontSize)") >= 22
        for view in page.locator(".physlab").all():
            view.scroll_into_view_if_needed()
            move_a_slider_or_play(view)
            assert view.bounding_box()["height"] <= 720
        expect(page.locator(".physlab-saved").filter(visible=True)).to_have_count(0)


def test_the_export_reads_with_no_network(browser, tmp_path, capsys):
    """The key has all of the handout's text and pictures, so only it is typeset."""
    assert cli.main(["export", str(tmp_path), "--solutions"]) == 0
    assert f"[{len(lessons())}/{len(lessons())}]" in capsys.readouterr().out
    page, missing = lab.offline_page(browser), []
    page.on("requestfailed", lambda request: missing.append(request.url))
    for lesson in lessons()[1:-1]:
        page.goto((tmp_path / "index.html").as_uri())
        page.locator(f'a[href="{lesson.stem}.html"]').click()
        page.wait_for_load_state()
        page.evaluate("new Promise((done) => MathJax.Hub.Queue(done))")
        assert page.locator(".MathJax").count() > 5 and page.locator(".MathJax_Error, .merror").count() == 0
        assert page.locator("img").evaluate_all(
            "all => all.length && all.every(i => i.naturalWidth && i.alt)"
        )
        text = page.locator("main").inner_text()
        assert (
            text.count(": correct") == text.count("Why.") == 4
            and "$" not in text
            and "Run its cell" not in text
        )
        assert page.locator('a[href$=".ipynb"]').count() == 0
    page.context.close()
    assert page.outside == page.errors == [] and set(missing) <= {"about:blank"}  # MathJax's empty font
