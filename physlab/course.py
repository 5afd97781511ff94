"""Where the lessons are, and copying them to a folder of the user's."""

from pathlib import Path

from ._files import write_new

FIRST_LESSON = "00_start_here.ipynb"
_PACKAGE = Path(__file__).resolve().parent


def checkout_lessons() -> Path | None:
    """The notebooks folder of the checkout that we stand in or run from, if any."""
    for root in Path.cwd(), _PACKAGE.parent:
        if (root / "notebooks" / FIRST_LESSON).is_file() and (root / "physlab" / "course.py").is_file():
            return root / "notebooks"
    return None


def lessons() -> list[Path]:
    """The course's notebooks, in order."""
    return sorted((checkout_lessons() or _PACKAGE / "notebooks").glob("[0-9][0-9]_*.ipynb"))


def copy_lessons(folder: Path) -> tuple[int, int]:
    """Copy the lessons that `folder` lacks. Returns how many were copied and how many were there."""
    folder.mkdir(parents=True, exist_ok=True)
    written = [write_new(folder / lesson.name, lesson.read_bytes()) for lesson in lessons()]
    return sum(written), len(written) - sum(written)
