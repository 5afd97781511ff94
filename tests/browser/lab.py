"""A real JupyterLab on loopback, and a Chromium page that drives it as a reader would."""

import contextlib
import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from urllib.parse import urlsplit

import nbformat
from ephemeral_port_reserve import reserve
from playwright.sync_api import expect, sync_playwright

from physlab import cli
from tests import kernel_ports

expect.set_options(timeout=30_000)
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",  # unlike a route, this leaves the cache on
]
VIEWPORT = {"width": 1280, "height": 900}
CURRENT = "window.jupyterapp.shell.currentWidget"


def find_chromium():
    names = [os.environ.get("PHYSLAB_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def until(holds, otherwise):
    """Also for what a page must await: `wait_for_function` takes any promise for true, and asks no more."""
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline, otherwise
        time.sleep(0.05)


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)


@contextlib.contextmanager
def serving(command, port, home, **environment):
    """Run a server with a home of its own, until the block ends."""
    private = {name: str(home / name) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")}
    (configs := home / "JUPYTER_CONFIG_DIR").mkdir(exist_ok=True)
    for name in "jupyter_config.py", "voila.py":
        shutil.copy(kernel_ports.__file__, configs / name)
    log = home / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command,
            cwd=home,
            env={**os.environ, **private, **environment},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + 90
        while True:
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
                break
            time.sleep(0.05)
        yield process
    finally:
        process.send_signal(signal.SIGTERM)
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()


class Server:
    def __init__(self, folder, port, token, process):
        self.folder, self.port, self.token, self.process = folder, port, token, process
        self.url = f"http://127.0.0.1:{port}"

    def api(self, path, method="GET"):
        request = urllib.request.Request(
            f"{self.url}/api/{path}", method=method, headers={"Authorization": f"token {self.token}"}
        )
        with urllib.request.urlopen(request, timeout=30) as response:
            return response.read()

    def end_sessions(self):
        for session in json.loads(self.api("sessions")):
            self.api(f"sessions/{session['id']}", "DELETE")

    def scratch_notebook(self, *sources):
        name = f"scratch-{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name


@contextlib.contextmanager
def jupyterlab(home):
    """The `physlab` command, serving a copy of the course."""
    physlab, folder = [sys.executable, "-m", "physlab"], home / "course"
    cli.main(["copy", str(folder)])
    port, token = reserve(), secrets.token_hex(16)
    options = [
        f"--notebook-dir={folder}",
        f"--port={port}",
        "--ip=127.0.0.1",
        "--no-browser",
        "--allow-root",
        "--expose-app-in-browser",
        "--LabApp.news_url=",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    settings = home / "settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    settings.parent.mkdir(parents=True)
    settings.write_text('{"fetchNews": "false"}')
    environment = {"JUPYTER_TOKEN": token, "JUPYTERLAB_SETTINGS_DIR": str(home / "settings")}
    with serving([*physlab, *options], port, home, **environment) as process:
        yield Server(folder, port, token, process)


def offline_page(browser, **options):
    """A page whose outside requests are refused and listed in `page.outside`."""
    page = browser.new_context(**{"viewport": VIEWPORT, **options}).new_page()
    page.outside, page.errors, page.folder = [], [], tempfile.TemporaryDirectory()

    def note(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None) and request.failure != "csp":
            page.outside.append(request.url)

    for ending in "requestfailed", "requestfinished":
        page.context.on(ending, note)
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    return page


def open_notebook(page, server, name, url=None):
    """With a new kernel. If JupyterLab is on the page already, in place of the notebook that it has open."""
    if page.evaluate("Boolean(window.jupyterapp)"):
        page.evaluate(
            f"""async (path) => {{
                const old = {CURRENT}, session = old?.sessionContext.session;
                old?.dispose();
                const ending = session && jupyterapp.serviceManager.sessions.shutdown(session.id);
                if (session?.path === path) await ending;  // or the notebook would join its dying kernel
                await jupyterapp.commands.execute("docmanager:open", {{ path }});
            }}""",
            name,
        )
    else:
        page.goto(
            f"{url or server.url}/lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={server.token}"
        )
    is_ready = (
        f"{CURRENT}?.context?.path === name && {CURRENT}.sessionContext.session?.kernel?.status === 'idle'"
    )
    page.wait_for_function(f"name => window.jupyterapp && {is_ready}", arg=name, timeout=90_000, polling=100)
    page.evaluate("window.jupyterapp.shell.collapseLeft()")


def open_cells(page, server, *sources):
    """A scratch notebook of these cells. One that is open is refilled, and its kernel forgets its names."""
    if not page.evaluate(f"window.jupyterapp && {CURRENT}?.context?.path.startsWith('scratch-')"):
        return open_notebook(page, server, server.scratch_notebook(*sources))
    refill(page, *sources)


def refill(page, *sources):
    """Put these cells in the open notebook, and have its kernel forget its names."""
    page.evaluate(
        f"""async (sources) => {{
            const panel = {CURRENT}, notebook = panel.content.model.sharedModel, old = notebook.cells.length;
            const code = "get_ipython().reset(new_session=True)";
            await panel.sessionContext.session.kernel.requestExecute({{ code, silent: true }}).done;
            const cells = sources.map((source) => ({{ cell_type: "code", source, metadata: {{ trusted: true }} }}));
            notebook.insertCells(0, cells);
            notebook.deleteCellRange(sources.length, sources.length + old);
            panel.content.activeCellIndex = 0;
        }}""",
        sources,
    )


def clear(page):
    """Take every output off the page, so that no view goes on playing."""
    page.set_viewport_size(VIEWPORT)
    page.mouse.move(0, 0)
    page.evaluate(
        f"window.jupyterapp && {CURRENT}?.content?.model?.sharedModel.cells.forEach((cell) => cell.clearOutputs?.())"
    )


def delay_messages(page, milliseconds):
    """Add to the round trip of everything that the page sends to its kernels. Its `delay` changes that."""
    page.add_init_script(
        f"""window.delay = {milliseconds};
        const send = WebSocket.prototype.send, queue = [];  // timers may overtake each other, but messages do not
        WebSocket.prototype.send = function (data) {{
            queue.push(() => send.call(this, data));
            setTimeout(() => queue.shift()(), delay);
        }};"""
    )


def command(page, name, **arguments):
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments]
    )


def run_all(page):
    """Run every cell, and return the errors and warnings that they gave."""
    command(page, "notebook:run-all-cells")
    cells = page.evaluate(f"{CURRENT}.content.model.toJSON().cells")
    code = [cell for cell in cells if cell["cell_type"] == "code" and cell["source"]]
    outputs = [output for cell in code for output in cell["outputs"]]
    problems = [
        output for output in outputs if output["output_type"] == "error" or output.get("name") == "stderr"
    ]
    return problems + [cell["source"] for cell in code if cell["execution_count"] is None]


def set_source(page, index, source):
    page.evaluate(f"source => {CURRENT}.content.widgets[{index}].model.sharedModel.setSource(source)", source)


def run_cell(page, index):
    """Run one cell without scrolling to it, and return what it printed."""
    return page.evaluate(
        f"""async (index) => {{
            const panel = {CURRENT}, cell = panel.content.widgets[index];
            await cell.constructor.execute(cell, panel.sessionContext);
            return cell.model.outputs.toJSON().map((output) => output.text ?? output.evalue ?? "").join("");
        }}""",
        index,
    )


def view(page, source):
    """Scroll to the first cell that contains `source`, and return its physlab view."""
    index = page.evaluate(
        f"""async (source) => {{
            const notebook = {CURRENT}.content;
            const index = notebook.widgets.findIndex(
                (cell) => cell.model.type === "code" && cell.model.sharedModel.source.includes(source));
            await notebook.scrollToItem(index, "start");
            return index;
        }}""",
        source,
    )
    found = page.locator(f'.jp-Cell[data-windowed-list-index="{index}"] .physlab')
    expect(found).to_be_visible()
    found.scroll_into_view_if_needed()
    return found


def readout(view, label):
    return view.locator(f'dt:text-is("{label}") + dd')


def stage_point(view, x, y):
    """Page coordinates of a point in the stage's own units."""
    live = view.element_handle()
    is_still = """async (el) => {
        const where = () => JSON.stringify([el.map?.limits, el.querySelector("canvas").getBoundingClientRect()]);
        const before = where();
        await new Promise((done) => setTimeout(done, 150));
        return Boolean(el.map) && where() === before;
    }"""
    until(lambda: live.evaluate(is_still), "the stage was never drawn, or never stood still")
    return live.evaluate(
        """(el, [x, y]) => {
            const box = el.querySelector("canvas").getBoundingClientRect();
            return [box.left + el.map.toX(x), box.top + el.map.toY(y)];
        }""",
        [x, y],
    )


def open_view(page, server, source, *more_cells):
    """A new notebook, with its first cell run and that cell's view on screen."""
    source = f"from physlab import *\nfrom physlab.widgets import *\n{source}"
    open_cells(page, server, source, *more_cells)
    run_cell(page, 0)
    return view(page, source)


def unfold(view):
    """Press "More controls", if the view has more to show."""
    expect(view.locator("dd").first).to_be_attached()
    if (more := view.get_by_role("button", name="More controls")).is_visible():
        more.click()
    return view


def press(view, name):
    view.get_by_role("button", name=name, exact=True).click()
