"""The `physlab` command."""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from .course import FIRST_LESSON, checkout_lessons, copy_lessons

_HOME_FOLDER = "physlab-course"


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
            return _open(arguments)
        options = _parser().parse_args(arguments)
        options.run(options)
    except OSError as error:
        reason = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
        print(f"physlab: cannot use {error.filename or 'the disk'}: {reason}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="physlab",
        usage="physlab [JUPYTERLAB_OPTION ...]\n       physlab COMMAND ...",
        description="With no command, opens the course in JupyterLab and passes on any options, such as "
        f"--no-browser or --port=9000. Outside a checkout the lessons are first copied to ~/{_HOME_FOLDER}. "
        "No file is ever overwritten.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True, prog="physlab")
    about = "copy the lessons to a folder, keeping any that are already there"
    copy = commands.add_parser("copy", help=about, description=about)
    copy.add_argument("folder", metavar="DIR", type=_folder, help="where to put them; made if missing")
    copy.set_defaults(run=lambda options: _copy(options.folder))
    return parser


def _folder(text: str) -> Path:
    return Path(os.path.expanduser(text))


def _copy(folder: Path) -> None:
    copied, kept = copy_lessons(folder)
    print(f"Lessons in {folder}: {copied} copied, {kept} already there and left as they are.", flush=True)


def _open(jupyter_options: list[str]) -> int:
    folder = checkout_lessons()
    if folder is None:
        _copy(folder := Path.home() / _HOME_FOLDER)
    # Given as defaults and not as a file to open, so that the address printed in the terminal leads to
    # the lesson too, and so that the user's own options can replace them.
    defaults = {
        ("--ServerApp.root_dir", "--notebook-dir"): folder,
        ("--LabApp.default_url",): f"/lab/tree/{FIRST_LESSON}",
    }
    given = {option.partition("=")[0] for option in jupyter_options}
    ours = [f"{names[0]}={value}" for names, value in defaults.items() if given.isdisjoint(names)]
    return _become([sys.executable, "-m", "jupyterlab", *ours, *jupyter_options])


def _become(command: list[str]) -> int:
    """Hand this process over to a server, so that Ctrl-C and kill reach it."""
    if os.name == "posix":
        os.execv(command[0], command)
    return subprocess.call(command)
