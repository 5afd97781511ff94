"""Running a student's own code: stopping it if it never ends, and saying on which line it went wrong."""

import contextlib
import ctypes
import sysconfig
import threading
import traceback
from collections.abc import Iterator
from pathlib import Path

_LIBRARIES = (str(Path(__file__).parent), sysconfig.get_path("stdlib"), "<frozen")


class TookTooLong(BaseException):
    """Not an Exception, so that the student's own `except Exception` cannot swallow it."""


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise TookTooLong inside the block. Unlike a signal, this works on Windows and in any thread."""
    thread, lock, done = ctypes.c_ulong(threading.get_ident()), threading.Lock(), threading.Event()
    raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc

    def watch() -> None:
        wait = seconds
        while not done.wait(wait):
            with lock:
                if not done.is_set():
                    raise_in(thread, ctypes.py_object(TookTooLong))
            wait = 0.5  # again, in case a bare `except` caught it

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        with lock:
            done.set()


def their_line(error: BaseException) -> str:
    """The last line of the student's own code that led to the error, or ""."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [f for f in frames if not f.filename.startswith(_LIBRARIES) and "-packages" not in f.filename]
    return f"in {theirs[-1].name}, line {theirs[-1].lineno}: {theirs[-1].line}" if theirs else ""
