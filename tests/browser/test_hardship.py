"""A page that stalls, a slow processor, and a kernel that answers widgets in another thread than cells."""

import pytest
from playwright.sync_api import expect

from physlab import launch
from physlab.kit.course import find_lesson
from tests.browser import lab
from tests.browser.test_files import download, upload
from tests.browser.test_lessons import check_every_view, move_a_slider_or_play

STALL = """() => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
        URL.createObjectURL = create;
        window.stalled = true;
        for (const end = performance.now() + 2500; performance.now() < end; );
        return create(blob);
    };
}"""
NOTE_BLAME = """new MutationObserver(() => {
    const messages = [...document.querySelectorAll(".physlab-message")];
    window.blamed ||= messages.some((message) => message.textContent.includes("not answering"));
}).observe(document.body, { childList: true, subtree: true })"""


def test_views_that_load_while_the_page_stalls_still_work(page, server):
    sources = ["display(views[0])", "display(views[1])", "display(views[2])"]
    made = "views = ThrowLab(), OctagonLab(), TrackLab()"
    lab.open_cells(page, server, "from physlab.widgets import *", made, *sources)
    lab.run_cell(page, 0)
    page.evaluate(STALL)
    for index in range(1, 5):
        lab.run_cell(page, index)
    page.wait_for_function("window.stalled")
    for source in sources:
        expect((view := lab.view(page, source)).locator("dd").first).to_be_visible()
        move_a_slider_or_play(view)
    upload(view, "large.txt", b"t,x,y\n" + b" " * 3_000_000)
    expect(view.get_by_text("large.txt: the file has no rows")).to_be_visible()
    assert download(lab.view(page, sources[0])).x[-1] == pytest.approx(launch(20, 45).range)
    expect(page.get_by_text("not answering").filter(visible=True)).to_have_count(0)


def test_a_page_that_stalls_does_not_blame_the_kernel(page, server):
    view = lab.open_view(page, server, "ThrowLab()")
    expect(lab.readout(view, "Range")).to_be_visible()
    page.evaluate(NOTE_BLAME + "; window.blamed = false")
    view.locator(".physlab-fire").evaluate(
        "fire => { fire.click(); for (const end = performance.now() + 3500; performance.now() < end; ); }"
    )
    expect(lab.readout(view, "x")).to_have_text("40.775 m")
    assert not page.evaluate("window.blamed")


@pytest.mark.thorough
def test_lesson_04_on_a_processor_that_is_ten_times_slower(page, server):
    lab.open_notebook(page, server, (lesson := find_lesson("04")).name)
    expect(page.locator(".jp-RenderedImage img").first).to_be_attached()
    processor = page.context.new_cdp_session(page)
    processor.send("Emulation.setCPUThrottlingRate", {"rate": 10})
    assert lab.run_all(page) == []
    processor.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    check_every_view(page, lesson)


def test_what_a_cell_prints_and_what_a_game_prints_stay_apart(page, server):
    game = """import time
def game(screen):
    while True:
        print("game", flush=True)
        time.sleep(0.01)
        screen.readout("Time", screen.time)
        yield
play(game)"""
    counting = "for n in range(8):\n    print('cell', n, flush=n % 2)\n    time.sleep(0.01)"
    view = lab.open_view(page, server, game, counting)
    expect(view.locator("pre")).to_contain_text("game\ngame")
    before = lab.readout(view, "Time").inner_text()
    assert [lab.run_cell(page, 1) for _ in range(5)] == 5 * ["".join(f"cell {n}\n" for n in range(8))]
    expect(lab.readout(view, "Time")).not_to_have_text(before)
    assert set(view.locator("pre").inner_text().split()) == {"game"}


@pytest.mark.parametrize(
    ("loop", "words"),
    [("pass", "took 10 s"), ("trail.append([0.5] * 999)", "took 300 MB")],
    ids=["time", "memory"],
)
def test_an_endless_loop_stops_by_itself_as_the_message_says(page, server, loop, words):
    source = f"def game(screen):\n    trail = []\n    yield\n    while True: {loop}\nplay(game)"
    status = lab.open_view(page, server, source, "print(6 * 7)").get_by_role("status")
    if "10 s" in words:
        expect(status).to_contain_text("endless loop is stopped after 10 s")
    expect(status).to_contain_text(words)
    expect(status).to_contain_text(f"in game, line 6: while True: {loop}")
    assert lab.run_cell(page, 1) == "42\n"
