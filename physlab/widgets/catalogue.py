"""The course's labs by the names that users call, each of which gives a View."""

import inspect
from collections.abc import Callable
from typing import Any

from .labs import (
    aiming,
    bullet,
    bumpers,
    cache,
    cannon,
    collision,
    contact,
    drag,
    fountain,
    scatter,
    spin,
    steppers,
    target,
    throw,
    track,
    video,
)
from .view.controls import Control
from .view.lab import Lab
from .view.view import View

LABS: dict[str, Callable[..., View]] = {}


def _in_a_view(kind: type[Lab]) -> Callable[..., View]:
    own = inspect.signature(kind).parameters

    def open_lab(*given: Any, **settings: Any) -> View:
        lab = kind(*given, **{name: settings.pop(name) for name in own if name in settings})
        return View(lab, **settings)

    open_lab.__name__ = open_lab.__qualname__ = kind.__name__
    controls = [name for name, each in vars(kind).items() if isinstance(each, Control)]
    some = f", such as {', '.join(controls)}" if controls else ""
    open_lab.__doc__ = (
        f"{kind.__doc__}\n\nKeywords set its controls{some}. `hide` takes things off the screen."
    )
    LABS[kind.__name__] = open_lab
    return open_lab


AlphaBetaLab = _in_a_view(aiming.AlphaBetaLab)
BulletLab = _in_a_view(bullet.BulletLab)
BumperLab = _in_a_view(bumpers.BumperLab)
BumperRing = _in_a_view(bumpers.BumperRing)
CacheLab = _in_a_view(cache.CacheLab)
CannonRange = _in_a_view(cannon.CannonRange)
CollisionLab = _in_a_view(collision.CollisionLab)
ContactLab = _in_a_view(contact.ContactLab)
DragLab = _in_a_view(drag.DragLab)
Fountain = _in_a_view(fountain.Fountain)
OctagonLab = _in_a_view(aiming.OctagonLab)
PointLab = _in_a_view(contact.PointLab)
ScatterLab = _in_a_view(scatter.ScatterLab)
SpinLab = _in_a_view(spin.SpinLab)
StepperLab = _in_a_view(steppers.StepperLab)
TargetLab = _in_a_view(target.TargetLab)
ThrowLab = _in_a_view(throw.ThrowLab)
TrackLab = _in_a_view(track.TrackLab)
VideoLab = _in_a_view(video.VideoLab)
