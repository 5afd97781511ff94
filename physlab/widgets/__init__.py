"""The lessons' interactive views. Each takes its controls' starting values as keywords."""

from .aiming import AlphaBetaLab, OctagonLab
from .bullet import BulletLab
from .bumpers import BumperLab, BumperRing
from .collision_lab import CollisionLab
from .contact import ContactLab, PointLab
from .drag import DragLab
from .kinematics import ThrowLab
from .steppers import StepperLab
from .text import show_source, show_table
from .timing import time_aiming, time_broad_phase

__all__ = [
    "AlphaBetaLab",
    "BulletLab",
    "BumperLab",
    "BumperRing",
    "CollisionLab",
    "ContactLab",
    "DragLab",
    "OctagonLab",
    "PointLab",
    "StepperLab",
    "ThrowLab",
    "show_source",
    "show_table",
    "time_aiming",
    "time_broad_phase",
]
