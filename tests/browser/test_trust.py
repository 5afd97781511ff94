"""A lesson that has been run only in part keeps its labs through a reload."""

import json

from playwright.sync_api import expect

from physlab.kit.course import FIRST_LESSON
from physlab.kit.trust import shipped_lessons
from tests.browser import lab


def test_a_lab_is_live_after_saving_and_reloading_a_lesson_with_cells_not_yet_run(new_page, server):
    # A copy of its own, since other tests save the course's, and a contributor may be editing the clone's.
    name, lesson = f"unchanged-{FIRST_LESSON}", shipped_lessons()[0]
    (server.folder / name).write_bytes(lesson)
    first, *others = [i for i, cell in enumerate(json.loads(lesson)["cells"]) if cell["cell_type"] == "code"]
    assert any(json.loads(lesson)["cells"][i]["outputs"] for i in others)
    page = new_page()
    lab.open_notebook(page, server, name)
    lab.run_cell(page, first)
    expect(lab.view(page, "").locator("dd").first).to_be_visible()
    page.evaluate(f"async () => {{ await {lab.CURRENT}.context.save() }}")
    assert "jupyter.widget" in (server.folder / name).read_text(encoding="utf-8")
    page.reload()
    page.wait_for_function(
        f"window.jupyterapp && {lab.CURRENT}?.sessionContext?.session?.kernel?.status === 'idle'"
    )
    expect(lab.view(page, "").locator("dd").first).to_be_visible()
