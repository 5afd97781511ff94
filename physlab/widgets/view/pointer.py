"""Turns the pointer's reports into a screen's input, and a lab's drags and taps."""

import math
from typing import Any

from .lab import Lab
from .screen import Handle, Screen

_TREMBLE_PIXELS = 2  # a press that moves no further is a click


class Pointer:
    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self.place: tuple[float, float] | None = None
        self._pressed_at = 0.0, 0.0
        self._has_moved = False

    def take(self, screen: Screen, report: Any) -> None:
        """(x, y, pressed), or None when it has left."""
        self.place = (report[0], report[1]) if report else None
        pressed, was_pressed = bool(report and report[2]), screen.pressed
        screen.pressed, screen.clicked = pressed, screen.clicked or (pressed and not was_pressed)
        screen.pointer = self.place or (screen.pointer if screen.clicked else None)
        if self.place and pressed and not was_pressed:
            self._pressed_at, self._has_moved = self.place, False
            screen.dragged = self._lab.grab(screen, *self.place)
        elif was_pressed:
            self._move(screen.dragged, screen.pixel)
            if not pressed:
                self._let_go(screen)

    def _move(self, handle: Handle | None, pixel: float) -> None:
        if self.place:
            self._has_moved |= math.dist(self.place, self._pressed_at) > _TREMBLE_PIXELS * pixel
            if handle and self._has_moved:
                (x, y), (from_x, from_y) = self.place, self._pressed_at
                handle.drag(handle.x - from_x + x, handle.y - from_y + y)

    def _let_go(self, screen: Screen) -> None:
        was_dragged, screen.dragged = screen.dragged and self._has_moved, None
        for part in self._lab.whole:
            if was_dragged:
                part.let_go()
            elif self.place:
                part.tap(*self.place)
