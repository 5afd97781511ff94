"""Set up physlab in .venv beside this file, then run it. Needs only Python 3.11 or newer.

python3 start.py [ARGUMENT ...]       open the course; arguments go to the physlab command
python3 start.py test [ARGUMENT ...]  run the tests; arguments go to pytest
python3 start.py lint                 run ruff and mypy
python3 start.py bench [GROUP ...]    run the benchmarks
python3 start.py hub                  run a class of ten on a test JupyterHub
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
# What each task runs, and the extra that it needs.
TASKS = {
    "test": (["-m", "pytest"], "test,teach,site"),
    "lint": (["tools/lint.py"], "lint"),
    "bench": (["-m", "tests.benchmarks"], "bench,site"),
    "hub": (["-m", "tests.hub"], "hub"),
}
EXTRAS = {"present": "teach", "export": "teach", "site": "site"}  # that a physlab command needs


def succeeds(*command: str) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def find_pip() -> "list[str]":
    """A pip command that installs into the environment, which is made if need be."""
    if succeeds(PYTHON, "-m", "pip", "--version") or succeeds(sys.executable, "-m", "venv", str(VENV)):
        return [PYTHON, "-m", "pip"]
    # Debian and Ubuntu ship venv without its pip. The system's pip can still fill an environment.
    borrowed = [sys.executable, "-m", "pip", "--python", PYTHON]
    if succeeds(sys.executable, "-m", "venv", "--without-pip", str(VENV)) and succeeds(
        *borrowed, "--version"
    ):
        return borrowed
    sys.exit(
        f"Could not make a Python environment in {VENV}. Check that the folder can be written to. "
        "On Debian or Ubuntu, run: sudo apt install python3-venv"
    )


def install(extra: str) -> None:
    """Install, unless that was done for this folder and this pyproject.toml: later starts need no network."""
    stamp = VENV / f"physlab-{extra or 'course'}.stamp"
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.is_file() and stamp.read_text() == wanted and os.path.exists(PYTHON):
        return
    print(f"Setting up {VENV}. The first time takes a few minutes.", file=sys.stderr, flush=True)
    command = [*find_pip(), "install", "--quiet", "-e", f".[{extra}]" if extra else "."]
    if subprocess.call(
        command, cwd=ROOT, stdout=sys.stderr
    ):  # the standard output may be someone's marks.csv
        sys.exit("The install failed; pip's message is above. Check the network and run this again.")
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
        sys.exit(f"physlab needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    if arguments and arguments[0] in TASKS:
        command, extra = TASKS[arguments.pop(0)]
        os.chdir(ROOT)
    else:
        command, extra = ["-m", "physlab"], EXTRAS.get(arguments[0] if arguments else "", "")
    install(extra)
    if os.name == "posix":
        os.execv(PYTHON, [PYTHON, *command, *arguments])
    signal.signal(
        signal.SIGINT, lambda *_: None
    )  # Ctrl-C reaches the child too, which must be left to finish
    return subprocess.call([PYTHON, *command, *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
