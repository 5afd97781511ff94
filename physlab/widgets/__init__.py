"""The lessons' interactive views. Each takes its controls' starting values as keywords."""

from .aiming import AlphaBetaLab, OctagonLab
from .bumpers import BumperRing
from .contact import ContactLab, PointLab
from .drag import DragLab
from .kinematics import ThrowLab
from .steppers import StepperLab
from .text import show_source, show_table
from .timing import time_aiming

__all__ = [
    "AlphaBetaLab",
    "BumperRing",
    "ContactLab",
    "DragLab",
    "OctagonLab",
    "PointLab",
    "StepperLab",
    "ThrowLab",
    "show_source",
    "show_table",
    "time_aiming",
]
