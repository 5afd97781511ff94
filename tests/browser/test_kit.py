"""The projector view and the export, with outside requests blocked."""

import sys

import pytest
from playwright.sync_api import expect

from physlab import cli
from physlab.kit.course import lessons
from tests.browser import lab
from tests.browser.test_lessons import move_a_slider_or_play


@pytest.mark.parametrize("lesson", ["02", "03", "04", "05", "06"])
def test_the_projector_view(new_page, tmp_path, lesson):
    port, page = lab.free_port(), new_page(viewport={"width": 1280, "height": 720})
    options = [f"--port={port}", "--Voila.ip=127.0.0.1", "--no-browser", "--token=for-this-test"]
    with lab.serving([sys.executable, "-m", "physlab", "present", lesson, *options], port, tmp_path):
        page.goto(f"http://127.0.0.1:{port}/?token=for-this-test", timeout=120_000)
        expect(page.locator(".physlab dd").first).to_be_visible(timeout=90_000)
        expect(page.locator("mjx-container").first).to_be_attached()
        expect(page.get_by_text("from physlab.widgets")).to_have_count(0)
        answer = page.locator(".celltag_answer").first
        expect(answer).to_be_hidden()
        for button in page.get_by_text("Show the answer", exact=True).all():
            button.click()
        expect(answer).to_be_visible()
        assert page.locator("p").first.evaluate("p => parseFloat(getComputedStyle(p).fontSize)") >= 22
        for view in page.locator(".physlab").all():
            view.scroll_into_view_if_needed()
            move_a_slider_or_play(view)
            assert view.bounding_box()["height"] <= 720
        page.goto("about:blank")


@pytest.mark.parametrize("key", [False, True])
def test_the_export_reads_with_no_network(browser, tmp_path, capsys, key):
    assert cli.main(["export", str(tmp_path), *(["--solutions"] if key else [])]) == 0
    assert f"[{len(lessons())}/{len(lessons())}]" in capsys.readouterr().out
    page, missing = lab.offline_page(browser), []
    page.on("requestfailed", lambda request: missing.append(request.url))
    for lesson in lessons()[1:]:
        page.goto((tmp_path / "index.html").as_uri())
        page.locator(f'a[href="{lesson.stem}.html"]').click()
        page.wait_for_load_state()
        page.evaluate("new Promise((done) => MathJax.Hub.Queue(done))")
        assert page.locator(".MathJax").count() > 5 and page.locator(".MathJax_Error, .merror").count() == 0
        assert page.locator("img").evaluate_all(
            "all => all.length && all.every(i => i.naturalWidth && i.alt)"
        )
        text = page.locator("main").inner_text()
        assert text.count(": correct") == text.count("Why.") == 4 * key and "$" not in text
        assert page.locator('a[href$=".ipynb"]').count() == 0
    page.context.close()
    assert page.outside == page.errors == [] and set(missing) <= {"about:blank"}  # MathJax's empty font
