"""The lessons' interactive views. Each takes its controls' starting values as keywords."""

from .aiming import AlphaBetaLab, OctagonLab
from .bullet import BulletLab
from .bumpers import BumperLab, BumperRing
from .cache import CacheLab
from .cannon import CannonRange
from .collision_lab import CollisionLab
from .contact import ContactLab, PointLab
from .drag import DragLab
from .fountain import Fountain
from .pictures import show_picture
from .playing import play
from .scatter import ScatterLab
from .sharing.button import share
from .spin import SpinLab
from .steppers import StepperLab
from .target import TargetLab
from .text import show_source, show_table
from .throw import ThrowLab
from .timing import time_aiming, time_broad_phase, time_gpu, time_projectiles
from .track import TrackLab
from .video import VideoLab

__all__ = [
    "AlphaBetaLab",
    "BulletLab",
    "BumperLab",
    "BumperRing",
    "CacheLab",
    "CannonRange",
    "CollisionLab",
    "ContactLab",
    "DragLab",
    "Fountain",
    "OctagonLab",
    "PointLab",
    "ScatterLab",
    "SpinLab",
    "StepperLab",
    "TargetLab",
    "ThrowLab",
    "TrackLab",
    "VideoLab",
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
