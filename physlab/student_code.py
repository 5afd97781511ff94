"""Running a student's own code: stopping it if it never ends, and saying on which line it went wrong.

A block under `limited` only joins a list. One thread looks at that list for all of them. Where there are no
threads, as in a browser, the student's own loops and calls look at it, through `sys.monitoring`.
"""

import contextlib
import functools
import math
import os
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from types import CodeType
from typing import Any

MOST_MEGABYTES = 300  # so that a student with 1 GB keeps their kernel
_GLANCE = 0.02  # seconds between the watchman's looks
# physlab's folder, and that of Python's own library, which in a browser is a zip.
_LIBRARIES = (*(f"{Path(file).parent}{os.sep}" for file in (__file__, traceback.__file__)), "<frozen")


class Runaway(TimeoutError):
    """Its text is the limit that was passed, such as "3 s" or "300 MB"."""


@dataclass(eq=False)
class _Limit:
    seconds: float
    deadline: float
    thread: int
    least_memory: float = math.inf
    passed: str = ""

    def is_due(self, megabytes: float = 0) -> bool:
        """Should its code be stopped now? If that does not work, it is due again a little later."""
        self.least_memory = min(self.least_memory, megabytes)
        if not self.passed and megabytes - self.least_memory > MOST_MEGABYTES:
            self.passed = f"{MOST_MEGABYTES} MB"
        elif time.monotonic() < self.deadline:
            return False
        self.passed = self.passed or f"{self.seconds:g} s"
        self.deadline = time.monotonic() + 0.5
        return True


_limits: list[_Limit] = []
_limits_lock = threading.RLock()
_on_duty = threading.Event()


class Stopped(BaseException):
    """Not an Exception, so that the student's `except Exception` lets it pass."""

    def __str__(self) -> str:
        """For a student who catches it all the same, and for Python, which prints one that it cannot raise."""
        return "physlab stopped this code, which seems never to end"

    def __del__(self) -> None:
        """A bare `except` may have swallowed it. Then it is raised again at the next line, outside that `try`."""
        if any(limit.passed and limit.thread == threading.get_ident() for limit in _limits):
            swallower = sys._getframe(1)
            if _is_theirs(swallower.f_code.co_filename):
                swallower.f_trace = _stop
                sys.settrace(lambda *_: None)  # Python ends the tracing when `_stop` raises


def _stop(*_: Any) -> None:
    raise Stopped


@contextlib.contextmanager
def limited(seconds: float) -> Iterator[None]:
    """Raise Runaway if the block takes too long, or too much memory. A single call into C is left to finish."""
    limit = _Limit(seconds, time.monotonic() + seconds, threading.get_ident())
    watching = contextlib.nullcontext() if _start_watchman() else _watching_without_threads()
    try:
        try:
            _limits.append(limit)
            _on_duty.set()
            with watching:
                yield
        finally:
            with _limits_lock:
                _limits.remove(limit)
    except Stopped as stop:
        if not limit.passed:
            raise  # it is for a block round this one
        traceback.clear_frames(stop.__traceback__)  # or they would keep all that the loop has gathered
        raise Runaway(limit.passed).with_traceback(stop.__traceback__) from None


@contextlib.contextmanager
def off_the_clock() -> Iterator[None]:
    """For a wait that is not the student's doing, such as a library's download."""
    left = {
        limit: limit.deadline - time.monotonic() for limit in _limits if limit.thread == threading.get_ident()
    }
    for limit in left:
        limit.deadline = math.inf
    try:
        yield
    finally:
        for limit, seconds in left.items():
            limit.deadline = time.monotonic() + seconds


@functools.cache
def _start_watchman() -> bool:
    try:
        threading.Thread(target=_keep_watch, name="physlab's watchman", daemon=True).start()
    except RuntimeError:
        return False
    return True


def _keep_watch() -> None:
    """Unlike a signal, this works on Windows, and on the thread that runs widgets in JupyterLab 4.4."""
    import ctypes

    import psutil

    process = psutil.Process()
    while _on_duty.wait():
        time.sleep(_GLANCE)
        megabytes = process.memory_info().rss / 1e6
        _on_duty.clear()
        with _limits_lock:
            for limit in list(_limits):
                _on_duty.set()
                if limit.is_due(megabytes):
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        ctypes.c_ulong(limit.thread), ctypes.py_object(Stopped)
                    )


@contextlib.contextmanager
def _watching_without_threads() -> Iterator[None]:
    monitoring = sys.monitoring  # type: ignore[attr-defined]  # from Python 3.12, which every browser's is
    tool, events = 4, (monitoring.events.JUMP, monitoring.events.PY_START)

    def look(code: CodeType, *_: int) -> Any:
        if not _is_theirs(code.co_filename):
            return monitoring.DISABLE
        if any(limit.is_due() for limit in _limits):
            raise Stopped

    if monitoring.get_tool(tool) is None:
        monitoring.use_tool_id(tool, "physlab")
        for event in events:
            monitoring.register_callback(tool, event, look)
    before = monitoring.get_events(tool)
    monitoring.set_events(tool, sum(events))
    try:
        yield
    finally:
        monitoring.set_events(tool, before)


@functools.cache
def _is_theirs(filename: str) -> bool:
    return not filename.startswith(_LIBRARIES) and "-packages" not in filename


def their_line(error: BaseException) -> str:
    """The last line of the student's own code that led to the error, or ""."""
    theirs = [frame for frame in traceback.extract_tb(error.__traceback__) if _is_theirs(frame.filename)]
    # Code that Python writes itself, such as a dataclass's, has no lines to show.
    theirs = [frame for frame in theirs if frame.line] or theirs
    return f"in {theirs[-1].name}, line {theirs[-1].lineno}: {theirs[-1].line}" if theirs else ""
