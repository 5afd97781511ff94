"""Drives a view with the requests that a browser would send."""

import json

import numpy as np


def request(view, action, clock=0.0, pointers=(), keys=(), tapped=(), pixels=None, sets=(), **details):
    """`action` may also be that of a button."""
    buttons = [button.action for button in view.lab.buttons]
    if action in buttons:
        action, details = "press", {"button": buttons.index(action)}
    assert action in ("look", "sync", "advance", "press", "csv", "upload", *view.services)
    given = {"pointers": pointers, "keys": keys, "tapped": tapped, "sets": sets, "deliberate": True}
    return {"id": "x", "action": action, "clock": clock, "pixels": pixels, **given, **details}


def ask(view, action, *given, buffers=(), **named):
    sent = []
    view.tell = lambda content, buffers=(): sent.append((content, buffers))
    view.answer(request(view, action, *given, **named), buffers)
    while "progress" in sent[-1][0]:
        view.answer({"id": "nudge", "action": "work"})
    ((content, (numbers, *_)),) = (each for each in sent if "progress" not in each[0])
    json.dumps(content, allow_nan=False)
    assert np.isfinite(np.frombuffer(numbers, "<f4")).all()
    return content


def run(view, ticks):
    view.step(ticks)
    frame = ask(view, "look")
    assert view.runner.error is None
    return frame


def drag(view, start, end):
    return ask(view, "look", pointers=[[*start, True], [*end, True], [*end, False]])


def drawn(view, kind, color=None, panel=0):
    """The rows of each group of shapes of this kind on the view's stage."""
    groups = view.runner.screen.drawings()[panel].groups
    wanted = [g for g in groups if g.style.kind == kind and g.style.color.startswith((color or "").lower())]
    return [group.rows() for group in wanted]


def press(view, place):
    return ask(view, "look", pointers=[[*place, True], [*place, False]])


def download(view):
    """The name and the text of its table."""
    return ask(view, "download").get("download")


def upload(view, name, content, size=None):
    piece = {"id": 1, "name": name, "size": size or len(content), "start": 0, "unreadable": False}
    return ask(view, "upload", piece=piece, buffers=[memoryview(content)])


def texts(view, panel=0):
    return [text for group in view.runner.screen.drawings()[panel].groups for text in group.texts]


def shown(frame):
    return {label: text for label, text, _ in frame["readouts"]}


def controls_in(frame):
    return {control["name"]: control for control in frame["layout"]["controls"]}


def table_in(frame, caption):
    """Its rows, each by its first cell, and then by heading."""
    ((headings, *rows),) = (table["rows"] for table in frame["tables"] if table["caption"] == caption)
    return {row[0]: dict(zip(headings, row, strict=True)) for row in rows}
