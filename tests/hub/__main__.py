"""python3 start.py hub: a class of ten on a real JupyterHub, on loopback. Needs git, Chromium and npm.

The log-in here takes any name with one throwaway password. It is for this test alone.
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import psutil
from ephemeral_port_reserve import reserve
from playwright.sync_api import expect

from physlab.kit.course import copy_lessons
from physlab.kit.links import hub_link
from tests.browser import lab

LESSON = "04_kinematics.ipynb"
STUDENTS = [f"test{number}" for number in range(10)]
UPDATE = "A line that the teacher added later."
PATIENCE = 400_000


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


def find_proxy(home):
    if found := shutil.which("configurable-http-proxy"):
        return found
    if not shutil.which("npm"):
        sys.exit("JupyterHub needs configurable-http-proxy: install it, or install npm.")
    subprocess.run(["npm", "install", "--silent", "--prefix", home, "configurable-http-proxy@5"], check=True)
    return str(home / "node_modules/.bin/configurable-http-proxy")


def write_config(home, port, password):
    settings = {
        "JupyterHub": {
            "bind_url": f"http://127.0.0.1:{port}",
            "hub_bind_url": f"http://127.0.0.1:{reserve()}",
            "authenticator_class": "dummy",
            "spawner_class": "simple",
        },
        "ConfigurableHTTPProxy": {
            "command": [find_proxy(home)],
            "api_url": f"http://127.0.0.1:{reserve()}",
        },
        "Authenticator": {"allowed_users": STUDENTS},
        "DummyAuthenticator": {"password": password, "allow_all": False},
        "SimpleLocalProcessSpawner": {"home_dir_template": str(home / "homes/{username}")},
        "Spawner": {
            "cmd": [sys.executable, "-m", "jupyterhub.singleuser"],
            "args": ["--allow-root", "--LabApp.expose_app_in_browser=True", "--LabApp.news_url="],
            "http_timeout": 300,
            "start_timeout": 300,
        },
    }
    for name in STUDENTS:  # on a real hub there is one such file, in the students' Python
        (folder := home / "homes" / name / ".jupyter/jupyter_server_config.d").mkdir(parents=True)
        shutil.copy(Path(__file__).parents[2] / "binder/physlab.json", folder)
    (home / "hub.json").write_text(json.dumps(settings))
    (home / "hub.py").write_text(
        "import json\nfrom traitlets.config import Config\nc.merge(Config(json.load(open('hub.json'))))\n"
    )


def wait_for_lesson(page):
    ready = f"window.jupyterapp && {lab.CURRENT}?.sessionContext?.session?.kernel?.status === 'idle'"
    page.wait_for_url(f"**/{LESSON}*", timeout=PATIENCE)
    page.wait_for_function(ready, timeout=PATIENCE, polling=500)


def exercise_cell(notebook):
    return next(i for i, cell in enumerate(notebook.cells) if 'check("4.1"' in cell.source)


def main(home):
    course, port, password = home / "course", reserve(), secrets.token_hex(16)
    copy_lessons(course / "notebooks")
    for arguments in ["init", "-b", "main"], ["add", "."], ["commit", "-m", "The course"]:
        git(course, *arguments)
    write_config(home, port, password)
    link = hub_link(f"http://127.0.0.1:{port}", course.as_uri(), None, LESSON)
    original = nbformat.read(course / "notebooks" / LESSON, 4)
    command = [sys.executable, "-m", "jupyterhub", "-f", "hub.py"]
    with lab.serving(command, port, home) as hub, lab.chromium() as browser:
        pages = {}
        for name in STUDENTS:
            page = pages[name] = lab.offline_page(browser, viewport={"width": 900, "height": 600})
            page.set_default_timeout(PATIENCE)
            while page.goto(link).status != 200:  # the proxy answers before the hub does
                time.sleep(1)
            page.get_by_label("Username").fill(name)
            page.get_by_label("Password").fill(password)
            page.get_by_role("button", name="Sign in").click()
            wait_for_lesson(page)
            assert (home / "homes" / name / "course/notebooks" / LESSON).is_file(), "not in the home folder"
            cells = page.evaluate(f"{lab.CURRENT}.content.model.toJSON().cells")
            assert all(cell["metadata"].get("trusted") for cell in cells if cell["cell_type"] == "code"), (
                f"not trusted: does {LESSON} differ from the committed one?"
            )
            print(f"{name} signed in by link", flush=True)

        start = time.monotonic()
        for name, page in pages.items():
            page.evaluate(
                f"""([index, source]) => {{
                    {lab.CURRENT}.content.widgets[index].model.sharedModel.setSource(source);
                    window.finished = jupyterapp.commands.execute("notebook:run-all-cells");
                }}""",
                [exercise_cell(original), f'answer = 90  # by {name}\ncheck("4.1", answer)'],
            )
        for page in pages.values():
            page.evaluate("async () => { await window.finished }")
            outputs = json.dumps(
                page.evaluate(f"{lab.CURRENT}.content.model.toJSON().cells.map(c => c.outputs)")
            )
            assert (
                "4.1: correct" in outputs and "4.4: not tried yet" in outputs and "traceback" not in outputs
            )
        print(f"All ten ran {LESSON} together in {time.monotonic() - start:.0f} s", flush=True)
        servers = [
            child
            for child in psutil.Process(hub.pid).children()
            if "jupyterhub.singleuser" in child.cmdline()
        ]
        sizes = [
            sum(p.memory_info().rss for p in [server, *server.children(True)]) / 1e6 for server in servers
        ]
        assert len(sizes) == len(STUDENTS)
        print(f"Resident memory of a student's server and kernel: {min(sizes):.0f} to {max(sizes):.0f} MB")
        for page in pages.values():
            page.evaluate(f"async () => {{ await {lab.CURRENT}.context.save() }}")
            page.goto("about:blank")

        # The teacher changes the opening, and also the very line that the students changed.
        original.cells[0].source += f"\n\n{UPDATE}"
        cell = original.cells[exercise_cell(original)]
        cell.source = cell.source.replace("answer = ...", "answer = ...  # in metres")
        nbformat.write(original, course / "notebooks" / LESSON)
        git(course, "commit", "-am", "Update the lesson")
        for name, page in pages.items():
            page.goto(link)
            wait_for_lesson(page)
            expect(page.get_by_text(UPDATE).first).to_be_attached()
            merged = nbformat.read(home / "homes" / name / "course/notebooks" / LESSON, 4)
            nbformat.validate(merged)
            assert f"answer = 90  # by {name}" in merged.cells[exercise_cell(merged)].source
            page.context.close()
        print("All ten got the teacher's update and kept their own edits")


if __name__ == "__main__":
    if os.name != "posix" or not lab.find_chromium():
        sys.exit("The hub test needs Linux or macOS, and Chromium.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            main(Path(folder))
        except BaseException:
            print(*(log.read_text()[-3000:] for log in Path(folder).glob("server.log")))
            raise
