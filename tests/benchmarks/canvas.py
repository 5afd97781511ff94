"""New frames drawn, against the page's own animation frames."""

from tests.benchmarks.session import lab_and_browser
from tests.browser import lab

COUNT = """async (canvas) => {
    const drawn = Number(canvas.dataset.frames), start = performance.now();
    let offered = 0;
    while (performance.now() - start < 8000) offered += Boolean(await new Promise(requestAnimationFrame));
    return [(canvas.dataset.frames - drawn) / 8, offered / 8];
}"""


def rows():
    with lab_and_browser() as (server, browser):
        for delay in 0, 100:
            page = lab.offline_page(browser)
            if delay:
                lab.delay_messages(page, delay)
            lab.open_notebook(page, server, "02_collisions.ipynb")
            assert lab.run_all(page) == []
            view = lab.view(page, "BumperRing()")
            page.wait_for_timeout(3000)
            drawn, offered = view.locator(".physlab-live").evaluate(COUNT)
            name = f"Bumper ring, {delay} ms added round trip"
            yield name, f"{drawn:.1f} /s", f"page {offered:.1f} /s", f"{drawn / offered:.0%}"
            page.context.close()
