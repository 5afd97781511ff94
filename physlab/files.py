"""Writing files without ever replacing one."""

import errno
import io
import os
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from .checks import Floats


def write_new(path: Path, content: bytes) -> bool:
    """Write a file unless something of that name exists. Says whether it wrote."""
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # or the next run would keep half a file as the user's own
        raise
    return True


def save_table(columns: Mapping[str, Floats], path: str | os.PathLike[str] | None) -> str:
    """Columns of numbers as CSV text, also written to `path` if that is given."""
    if not isinstance(path, str | os.PathLike | None):
        raise TypeError(f"path must be a file name, got {path!r}")
    text = io.StringIO()
    table = np.column_stack(list(columns.values())) + 0.0
    np.savetxt(text, table, "%.15g", ",", header=",".join(columns), comments="")
    if path is not None and not write_new(Path(path).expanduser(), text.getvalue().encode()):
        raise FileExistsError(errno.EEXIST, "physlab never overwrites a file; choose another name", str(path))
    return text.getvalue()
