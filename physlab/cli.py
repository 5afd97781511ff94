"""The `physlab` command."""

import argparse
import io
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from .files import write_new
from .kit.course import (
    FIRST_LESSON,
    HOME_FOLDER,
    UserError,
    checkout_lessons,
    copy_lessons,
    course_here,
    find_lesson,
    own_lessons,
)
from .kit.links import link_list
from .kit.trust import trust_lessons


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a code page may lack a letter of ours, or of a file's name
    try:
        if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
            return _open(arguments)
        known, further = _parser().parse_known_args(arguments)
        options = vars(known)
        if arguments[0] == "present":
            options["voila_options"] = further
        elif arguments[0] in ("export", "site") and not any(word.startswith("-") for word in further):
            options["lessons"] += further  # argparse stops gathering them at an option
        elif further:
            _parser().error(f"unrecognized arguments: {' '.join(further)}")
        return options.pop("run")(**options) or 0
    except UserError as error:
        print(f"physlab: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        reason = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
        print(f"physlab: cannot use {error.filename or 'the disk'}: {reason}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="physlab",
        usage="physlab [JUPYTERLAB_OPTION ...]\n       physlab COMMAND ...",
        description="With no command, opens the course in JupyterLab and passes on any options, such as "
        "--no-browser or --port=9000. It opens the lessons in the folder that you stand in, or else a checkout's, "
        f"or else a copy that it makes in ~/{HOME_FOLDER}. No file is ever overwritten.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True, prog="physlab")

    def command(
        name: str, about: str, example: str, run: Callable[..., int | None]
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(
            name, help=about, description=about, epilog=f"example: physlab {name} {example}"
        )
        added.set_defaults(run=run)
        return added

    copy = command("copy", "copy the lessons to a folder, keeping any that are there", "my-course", _copy)
    copy.add_argument("folder", metavar="DIR", type=_folder, help="where to put them; made if missing")
    about = "show a lesson on a projector: code hidden, type large, widgets live. Further options go to Voila"
    present = command("present", about, "drag --port=9000", _present)
    present.add_argument("lesson", metavar="LESSON", help="a number, a name, or a notebook file of your own")
    export = command(
        "export", "write the course as web pages that need no network", "key --solutions", _export
    )
    export.add_argument("folder", metavar="DIR", type=_folder, help="where to put them; made if missing")
    export.add_argument(
        "lessons",
        metavar="LESSON",
        nargs="*",
        help="numbers, names, or notebook files of your own; all the lessons if none",
    )
    export.add_argument("--solutions", action="store_true", help="fill in the exercises, as an answer key")
    site = command(
        "site", "write the course as static files that run in the browser, for any web host", "public", _site
    )
    site.add_argument("folder", metavar="DIR", type=_folder, help="a new or empty folder")
    site.add_argument(
        "lessons",
        metavar="NOTEBOOK",
        nargs="*",
        help="numbers, names, or notebook files of your own; the whole course if none",
    )
    site.add_argument(
        "--pyodide", metavar="WHERE", help="a Pyodide distribution's address, or a folder to copy in"
    )
    about = "write a game as one web page that plays its last view, with no Jupyter. It runs the game's code"
    share = command("share", about, "breakout.py breakout.html", _share)
    share.add_argument("game", metavar="GAME", type=_folder, help="a .py file or a notebook")
    share.add_argument("page", metavar="PAGE.html", type=_folder, help="a new file")
    share.add_argument("--pyodide", metavar="WHERE", help="a Pyodide distribution's address, if not its own")
    link = command(
        "link",
        "print each lesson's links, for GitHub Pages and Binder",
        "https://github.com/OWNER/NAME",
        _link,
    )
    link.add_argument("repository", metavar="REPO_URL", help="the public address of your copy of the course")
    link.add_argument("--hub", metavar="URL", help="also print nbgitpuller links for this JupyterHub")
    link.add_argument(
        "--ref", metavar="BRANCH", help="a branch, if not the default one; without --hub, a tag will do"
    )
    about = (
        "print a CSV of each student's score and saved verdicts, from a folder or a zip of notebooks, and how many "
        "got each exercise right. It runs no notebook, so a student could forge a verdict: for exams, use nbgrader"
    )
    mark = command("mark", about, "handed-in.zip -o marks.csv", _mark)
    mark.add_argument(
        "folder", metavar="FOLDER", type=_folder, help="a folder, searched with its subfolders, or a zip"
    )
    mark.add_argument(
        "-o", "--output", metavar="FILE", type=_folder, help="write a new file, ready for Excel"
    )
    return parser


def _present(lesson: str, voila_options: list[str]) -> int:
    from .kit.present import present

    return present(find_lesson(lesson), voila_options)


def _export(folder: Path, lessons: list[str], solutions: bool) -> None:
    from .kit.export import export  # loads nbconvert and SymPy, which the other commands do not need

    export(folder, list(map(find_lesson, lessons)) or own_lessons(), solutions)


def _site(folder: Path, lessons: list[str], pyodide: str | None) -> None:
    from .kit.site.building import site

    site(folder, list(map(find_lesson, lessons)) or own_lessons(), pyodide)


def _share(game: Path, page: Path, pyodide: str | None) -> None:
    from .kit.share import share

    share(game, page, pyodide)


def _link(repository: str, hub: str | None, ref: str | None) -> None:
    print(link_list(repository, hub, ref))


def _mark(folder: Path, output: Path | None) -> None:
    from .kit.mark import as_csv, marks, tally  # loads SymPy

    rows = marks(folder)
    _write_table(as_csv(rows), output)
    for line in tally(rows):
        print(line, file=sys.stdout if output else sys.stderr)  # never into the table


def _write_table(table: str, output: Path | None) -> None:
    encoding = "utf-8" if table.isascii() else "utf-8-sig"  # Excel needs the mark, to show accents
    if output:
        if not write_new(output, table.encode(encoding, "replace")):
            raise UserError(f"{output} exists already, and nothing is overwritten: choose another name")
        print(f"The marks are in {output}")
        return
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding=encoding, errors="replace")
    print(table, end="", flush=True)


def _folder(text: str) -> Path:
    return Path(os.path.expanduser(text))


def _copy(folder: Path) -> None:
    copied, kept = copy_lessons(folder)
    print(f"Lessons in {folder}: {copied} copied, {kept} already there and left as they are.", flush=True)


def _open(jupyter_options: list[str]) -> int:
    folder = course_here() or checkout_lessons()
    if folder is None:
        _copy(folder := Path.home() / HOME_FOLDER)
    print(f"Opening the lessons in {folder}", flush=True)
    trust_lessons()
    # Given as defaults and not as a file to open, so that the address printed in the terminal leads to
    # the lesson too, and so that the user's own options can replace them.
    defaults = {
        ("--ServerApp.root_dir", "--notebook-dir"): folder,
        ("--LabApp.default_url",): f"/lab/tree/{FIRST_LESSON}"
        if (folder / FIRST_LESSON).exists()
        else "/lab",
    }
    given = {option.partition("=")[0] for option in jupyter_options}
    ours = [f"{names[0]}={value}" for names, value in defaults.items() if given.isdisjoint(names)]
    return _become([sys.executable, "-m", "jupyterlab", *ours, *jupyter_options])


def _become(command: list[str]) -> int:
    """Hand this process over to a server, so that Ctrl-C and kill reach it."""
    if os.name == "posix":
        os.execv(command[0], command)
    return wait_for(command)


def wait_for(command: list[str]) -> int:
    """Ctrl-C reaches the server too. Left to raise here, it would have the server killed before it could shut down."""
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)
