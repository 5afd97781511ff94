"""Writing a folder's worth of files, or none."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .course import UserError


@contextlib.contextmanager
def all_or_nothing(folder: Path) -> Iterator[Path]:
    """A hidden folder to write in. What it holds moves out of it only if all goes well."""
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix=".unfinished-", dir=folder))
    moved = []
    try:
        yield draft
        for name in sorted(os.listdir(draft), key=lambda name: name == "index.html"):
            if (folder / name).exists():
                raise UserError(f"{folder / name} has appeared meanwhile, and nothing is overwritten")
            moved.append((draft / name).rename(folder / name))
        moved = []
    finally:
        for path in moved:
            path.rename(draft / path.name)
        shutil.rmtree(draft)
        if is_new and not any(folder.iterdir()):
            folder.rmdir()
