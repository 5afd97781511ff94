"""What follows the # in a link. People keep links, so this is a stored format: docs/links.md has it."""

import base64
import json
import zlib
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from ..labs.parts.owner import opened_by
from ..view.controls import Choice, Control, Switch
from ..view.plain import PlainView

VERSION = "1"
Pairs = Sequence[Sequence[str]]
Opener = Callable[..., PlainView]
_SWITCHED = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False}


def packed(value: Any) -> str:
    text = json.dumps(value, separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def opened(make: Opener, pairs: Pairs, unpacked: Mapping[str, Any]) -> PlainView:
    """The lab with these settings. Those that were packed stay hidden, whatever else the link says."""
    keywords = _keywords(make(), pairs, unpacked) if pairs or unpacked else {}
    with opened_by(repr(keywords)):
        return make(**keywords)


def _keywords(plain: PlainView, pairs: Pairs, unpacked: Mapping[str, Any]) -> dict[str, Any]:
    controls = plain.lab.all_controls
    if unknown := [
        name for name in [*(name for name, _ in pairs), *unpacked] if name not in (*controls, "hide")
    ]:
        raise ValueError(
            f"{plain.lab.title} has no control {unknown[0]!r}; it has {', '.join(controls) or 'none'}"
        )
    settings = {name: _value(name, controls[name], text) for name, text in pairs if name != "hide"}
    hide = [each for name, text in pairs if name == "hide" for each in _names(text, hideable(plain))]
    return {"hide": [*hide, *unpacked], **settings, **unpacked}


def pairs_of(view: PlainView, make: Opener, hide: Collection[str]) -> Pairs:
    """For a link to this lab as it is now, with these hidden too."""
    hidden = [name for name in hideable(view) if name in hide or name in view.runner.screen.hidden]
    controls = view.lab.all_controls
    hidden += [
        name for name in controls if name not in hidden and set(hidden) & set(controls[name].gives_away)
    ]
    settings = _settings(view, make)
    if "path" in hidden:
        settings.pop("time_percent", None)  # or the shot would open part of the way along it
    secrets = {name: settings.pop(name) for name in hidden if name in settings}
    return [
        *((name, _text(value)) for name, value in settings.items()),
        *(("hide", name) for name in hidden),
        *([("packed", packed(secrets))] if secrets else []),
    ]


def readouts_if_other(view: PlainView, make: Opener) -> str:
    """Those that a link to it opens with, unless they are the same as now."""
    fresh = make(**_settings(view, make)).runner.screen.readouts
    now, then = (
        view.runner.screen.hidden.readouts(each, view.lab.readouts) for each in (view.readouts, fresh)
    )
    return "; ".join(f"{label} {text}" for label, text, more in then if not more) * (now != then)


def hideable(view: PlainView) -> dict[str, str]:
    """By name, the label of each thing that a teacher might hide."""
    lab, screen = view.lab, view.runner.screen
    parts = {"path": any("path" in each.tells for each in lab.readouts or ()), "table": screen.tables}
    parts["graphs"] = len(screen.drawings()) > 1
    return {
        **{readout.name: readout.label or readout.name for readout in lab.readouts or ()},
        **{name: f"The {name}" for name, is_there in parts.items() if is_there or name in screen.hidden},
        **{name: control.label for name, control in lab.all_controls.items()},
    }


def _settings(view: PlainView, make: Opener) -> dict[str, Any]:
    """As few as it takes, since one control may set others."""
    settings: dict[str, Any] = {}
    fresh = make().lab.all_controls
    for name, control in view.lab.all_controls.items():
        if name not in view.lab.unlinked and fresh[name].value != control.value:
            settings[name] = control.value
            fresh = make(**settings).lab.all_controls
    return settings


def _text(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value).removesuffix(".0")


def _value(name: str, control: Control[Any], text: str) -> Any:
    if isinstance(control, Choice):
        return next((each for each in control.options if str(each).casefold() == text.casefold()), text)
    try:
        return _SWITCHED[text.lower()] if isinstance(control, Switch) else float(text)
    except (KeyError, ValueError):
        kind = "true or false" if isinstance(control, Switch) else "a number, with a point for its decimals"
        raise ValueError(f"{name} must be {kind}, got {text[:50]!r}") from None


def _names(text: str, known: Collection[str]) -> list[str]:
    """A name may itself hold a comma."""
    if text.casefold() in map(str.casefold, known):
        return [text]
    return [name for name in text.split(",") if name.strip()]
