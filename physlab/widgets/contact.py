"""Two circles, or a point and a circle, and their contact, for lesson 02."""

import math
from typing import Any

import ipywidgets as w
from matplotlib import patches

from ..collisions.contact import Circle, Contact, collide, collide_point
from .base import palette
from .base.controls import slider
from .base.figure import SliderFigure, arrow, fixed, show


class _ContactFigure(SliderFigure):
    def __init__(self, controls: dict[str, w.Widget], summary: str, names: tuple[str, str]) -> None:
        super().__init__(controls, summary)
        axes = self._panel((65, 50, 560, 300), "x (m)", "y (m)", xlim=(-14, 14), ylim=(-7.5, 7.5))
        self._discs = [
            patches.Circle((0, 0), 1, fc=color + "44", ec=color, lw=2.5, ls=style, animated=True, label=name)
            for color, style, name in zip((palette.SUBJECT, palette.OTHER), ("-", "-."), names, strict=True)
        ]
        self._changing += [axes.add_patch(disc) for disc in self._discs]
        self._centers = self._line(axes, palette.IDEAL, ".--", linewidth=1.5, label="line of centres")
        self._normal = self._line(axes, palette.FORCE, label="normal, drawn ×3")
        self._point = self._line(axes, "black", "o", markersize=7, label="contact point")
        self._canvas.figure.legend(loc="center right", frameon=False, fontsize=12)

    def _show(self, a: Circle, b: Circle, contact: Contact | None) -> dict[str, str]:
        for disc, shape in zip(self._discs, (a, b), strict=True):
            disc.set(center=shape.center, radius=max(shape.radius, 0.25))  # a point must still be seen
        show(self._centers, [a.center, b.center])
        show(self._normal, arrow(contact.point, 3 * contact.normal, 0.6) if contact else [])
        show(self._point, contact.point if contact else [])
        readouts = {
            "Distance": f"{math.dist(a.center, b.center):.3f} m",
            "Sum of radii": f"{a.radius + b.radius:.3f} m",
        }
        if contact is None:
            return readouts | {
                "Depth": "apart",
                "Point (m)": "–",
                "Normal": "–",
                "Angle": "–",
                "Opposite": "–",
            }
        return readouts | {
            "Depth": f"{contact.depth:.3f} m",
            "Point (m)": ", ".join(fixed(value, 2) for value in contact.point),
            "Normal": ", ".join(fixed(value) for value in contact.normal),
            "Angle": f"{contact.degrees:.2f}° = {fixed(contact.radians)} rad",
            "Opposite": f"{fixed(contact.opposite_radians)} rad",
        }


class ContactLab(_ContactFigure):
    """Circle a against circle b at the origin. Controls: x, y, radius_a, radius_b."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "x": slider("x of circle a (m)", 4, -10, 10, 0.1, 1),
                "y": slider("y of circle a (m)", 3, -4, 4, 0.1, 1),
                "radius_a": slider("Radius of a (m)", 2, 0.3, 3.4, 0.1, 1),
                "radius_b": slider("Radius of b (m)", 4, 0.3, 5.5, 0.1, 1),
            },
            "Two circles. Where they touch, a dot marks the contact point and an arrow shows the normal.",
            ("circle a", "circle b"),
        )
        self._lay_out(settings)

    def _draw(self) -> dict[str, str]:
        x, y, radius_a, radius_b = self._values(*self.controls)
        a, b = Circle((x, y), radius_a), Circle((0, 0), radius_b)
        return self._show(a, b, collide(a, b))


class PointLab(_ContactFigure):
    """A point against a circle at the origin. Controls: x, y, radius."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "x": slider("x of the point (m)", 4.5, -10, 10, 0.1, 1),
                "y": slider("y of the point (m)", 0, -4, 4, 0.1, 1),
                "radius": slider("Circle radius (m)", 4, 0.3, 5.5, 0.1, 1),
            },
            "A point and a circle. When the point is inside, an arrow shows the normal.",
            ("the point", "the circle"),
        )
        self._lay_out(settings)

    def _draw(self) -> dict[str, str]:
        x, y, radius = self._values(*self.controls)
        disc = Circle((0, 0), radius)
        readouts = self._show(Circle((x, y), 0), disc, collide_point((x, y), disc))
        article_says_hit = collide(Circle((x, y), 1), disc) is not None
        return readouts | {"Article's test": "hit" if article_says_hit else "apart"}
