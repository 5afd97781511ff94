"""The lessons' interactive views. Each takes its controls' starting values as keywords."""

from .catalogue import (
    AlphaBetaLab,
    BulletLab,
    BumperLab,
    BumperRing,
    CacheLab,
    CannonRange,
    CollisionLab,
    ContactLab,
    DragLab,
    Fountain,
    OctagonLab,
    PointLab,
    ScatterLab,
    SpinLab,
    StepperLab,
    TargetLab,
    ThrowLab,
    TrackLab,
    VideoLab,
)
from .pictures import show_picture
from .playing import play
from .sharing.button import share
from .text import show_source, show_table
from .timing import time_aiming, time_broad_phase, time_gpu, time_projectiles
from .view.controls import Button, Choice, Readout, Slider, Switch
from .view.lab import Lab
from .view.view import View

__all__ = [
    "AlphaBetaLab",
    "BulletLab",
    "BumperLab",
    "BumperRing",
    "Button",
    "CacheLab",
    "CannonRange",
    "Choice",
    "CollisionLab",
    "ContactLab",
    "DragLab",
    "Fountain",
    "Lab",
    "OctagonLab",
    "PointLab",
    "Readout",
    "ScatterLab",
    "Slider",
    "SpinLab",
    "StepperLab",
    "Switch",
    "TargetLab",
    "ThrowLab",
    "TrackLab",
    "VideoLab",
    "View",
    "play",
    "share",
    "show_picture",
    "show_source",
    "show_table",
    "time_aiming",
    "time_broad_phase",
    "time_gpu",
    "time_projectiles",
]
