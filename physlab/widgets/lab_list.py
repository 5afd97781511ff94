"""The course's labs, known without importing any of them."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Listed(NamedTuple):
    module: str  # in labs/
    title: str
    about: str
    on_its_card: Mapping[str, Any] = {}  # settings


LISTED = {
    "VideoLab": Listed("video", "Measure a film", "Film a throw. Three taps give g.", {"strobe": True}),
    "ThrowLab": Listed("throw", "Throw a ball", "Which angle goes furthest?"),
    "DragLab": Listed("drag", "Air resistance", "A ball in air races its twin in a vacuum."),
    "TargetLab": Listed("target", "Hit the target", "Find both of the angles that hit."),
    "CollisionLab": Listed("collision", "Collisions", "What is the same before and after?"),
    "SpinLab": Listed("spin", "Spin", "Backspin lifts a ball, and topspin dips it."),
    "CannonRange": Listed("cannon", "The cannon game", "Knock down the towers, against the wind."),
    "BumperRing": Listed("bumpers", "Bumpers", "Steer a disc through a ring of others."),
    "BumperLab": Listed("bumpers", "Bumpers and energy", "Which rule for a bounce keeps energy?"),
    "ContactLab": Listed("contact", "Two circles", "Do they touch, where, and how deeply?"),
    "PointLab": Listed("contact", "A point and a circle", "Is the point inside?"),
    "BulletLab": Listed("bullet", "A bullet that misses", "It can pass through a target between two frames."),
    "OctagonLab": Listed("aiming", "Aiming by an octagon", "How wrong is the quick way to aim?"),
    "AlphaBetaLab": Listed("aiming", "Length with no square root", "Find the two numbers that err least."),
    "StepperLab": Listed("steppers", "Stepping through time", "Four ways to move a ball, frame by frame."),
    "ScatterLab": Listed("scatter", "A thousand shots", "Where do they land if the aim shakes?"),
    "Fountain": Listed("fountain", "A fountain", "Thousands of golf balls at once."),
    "CacheLab": Listed("cache", "Looking a flight up", "How large must the table be?"),
    "TrackLab": Listed("track", "Fit a table", "Find g from measured points."),
}
