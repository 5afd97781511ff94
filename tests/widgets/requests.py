"""Drives a live view with the requests that a browser would send."""

import json

import numpy as np


def ask(view, action, clock=0.0, pointers=(), keys=(), tapped=(), pixels=None):
    sent = []
    view._surface.tell = lambda content, buffers: sent.append((content, buffers[0]))
    request = {"id": "x", "action": action, "clock": clock, "pixels": pixels}
    view._answer(request | {"pointers": pointers, "keys": keys, "tapped": tapped})
    ((content, numbers),) = sent
    json.dumps(content, allow_nan=False)
    assert np.isfinite(np.frombuffer(numbers, "<f4")).all()
    return content


def run(view, ticks):
    view.step(ticks)
    frame = ask(view, "look")
    assert view._error is None
    return frame


def drag(view, start, end):
    return ask(view, "look", pointers=[[*start, True], [*end, True], [*end, False]])


def drawn(view, kind, color=None, panel=0):
    """The rows of each group of shapes of this kind on the view's stage."""
    groups = view._screen.drawings()[panel].groups
    wanted = [g for g in groups if g.style.kind == kind and g.style.color.startswith((color or "").lower())]
    return [group.rows() for group in wanted]


def press(view, place):
    return ask(view, "look", pointers=[[*place, True], [*place, False]])


def download(view):
    """The name and the text of its table."""
    sent, (*_, controls, _) = [], view.children
    button = controls.children[-1].children[0]
    button.tell = sent.append
    button._line._handle_custom_msg({"id": 1}, [])
    return sent[0]["file"]


def texts(view):
    return [text for group in view._screen.groups for text in group.texts]
