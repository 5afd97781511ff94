"""Two circles, or a point and a circle, and their contact, for lesson 02."""

import math
from typing import Any

import ipywidgets as w

from ..collisions.contact import Circle, Contact, collide, collide_point
from .base import palette
from .base.controls import slide, slider
from .base.live import LiveCanvas
from .base.screen import Screen

_NORMAL_LENGTH = 3


class _ContactView(LiveCanvas):
    """A handle is named by the controls that it moves: a centre's two, and then its radius if it is a rim."""

    _controls_are_the_model = True

    def __init__(self, controls: dict[str, w.Widget], summary: str, other: str) -> None:
        place = {
            "b_x": slider(f"x of {other} (m)", 0, -13, 13, 0.1, 1),
            "b_y": slider(f"y of {other} (m)", 0, -7.5, 7.5, 0.1, 1),
        }
        hint = "Drag a shape, or the knob on its rim."
        super().__init__(controls | place, summary, hint=hint, arrows_move_pointer=True, buttons=["reset"])

    def _drag(self, handle: tuple[str, ...], x: float, y: float) -> None:
        if len(handle) == 3:
            slide(self.controls[handle[2]], math.dist((x, y), self._values(*handle[:2])))
        else:
            slide(self.controls[handle[0]], x)
            slide(self.controls[handle[1]], y)

    def _stage(self, screen: Screen) -> None:
        screen.axis_labels = "x (m)", "y (m)"
        if not self._dragged:
            self._half_width = 13.5 if max(map(abs, self._values("x", "b_x"))) > 5 else 8
        half_height = max(7.5, self._half_width * screen.pixels[1] / screen.pixels[0])
        screen.fill(-self._half_width, -half_height, self._half_width, half_height)

    def _draw_circle(
        self, screen: Screen, names: tuple[str, ...], color: str, label: str, side: int
    ) -> Circle:
        """Its label and its knob stand on this side of it, -1 for left."""
        x, y, *radius = self._values(*names)
        circle, pixel = Circle((x, y), sum(radius)), screen.pixel
        screen.draw(circle, color + "55")
        screen.circle(circle.center, circle.radius, color, fill=False)
        screen.circle(circle.center, (4 if radius else 7) * pixel, color)
        screen.text((x, y + (circle.radius + 12 * pixel) * side), label, color if side > 0 else "#9A6A00")
        if not self._hidden & set(names[:2]):
            screen.handle(names[:2], circle.center, circle.radius, None if radius else color)
        if radius and names[2] not in self._hidden:
            screen.handle(names, (x + side * circle.radius, y), color=color)
        return circle

    def _draw_contact(self, screen: Screen, a: Circle, b: Circle, contact: Contact | None) -> None:
        screen.line([a.center, b.center], palette.IDEAL, dashed=True)
        screen.readouts = {
            "Distance": f"{math.dist(a.center, b.center):.3f} m",
            "Sum of radii": f"{a.radius + b.radius:.3f} m",
            "Depth": f"{contact.depth:.3f} m" if contact else "apart",
            "Point (m)": ", ".join(f"{value:z.2f}" for value in contact.point) if contact else "–",
            "Normal": ", ".join(map("{:z.3f}".format, contact.normal)) if contact else "–",
            "Angle": f"{contact.degrees:.2f}° = {contact.radians:z.3f} rad" if contact else "–",
            "Opposite": f"{contact.opposite_radians:z.3f} rad" if contact else "–",
        }
        if contact:
            screen.arrow(contact.point, _NORMAL_LENGTH * contact.normal, palette.FORCE, width=4)
            screen.circle(contact.point, 5 * screen.pixel, palette.INK)
            screen.key = [
                ("● contact point", palette.INK),
                (f"normal, drawn ×{_NORMAL_LENGTH}", palette.FORCE),
            ]


class ContactLab(_ContactView):
    """Circle a against circle b, which starts at the origin. Controls: x, y, radius_a, radius_b, b_x, b_y."""

    _first = ("radius_a", "radius_b", "reset", "Distance", "Depth", "Point (m)", "Normal")

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "x": slider("x of circle a (m)", 4, -13, 13, 0.1, 1),
                "y": slider("y of circle a (m)", 3, -7.5, 7.5, 0.1, 1),
                "radius_a": slider("Radius of a (m)", 2, 0.3, 3.4, 0.1, 1),
                "radius_b": slider("Radius of b (m)", 4, 0.3, 5.5, 0.1, 1),
            },
            "Two circles. Where they touch, a dot marks the contact point and an arrow shows the normal.",
            "circle b",
        )
        self._lay_out(settings)

    def _draw(self, screen: Screen) -> None:
        self._stage(screen)
        b = self._draw_circle(screen, ("b_x", "b_y", "radius_b"), palette.OTHER, "b", -1)
        a = self._draw_circle(screen, ("x", "y", "radius_a"), palette.SUBJECT, "a", 1)
        self._draw_contact(screen, a, b, collide(a, b))


class PointLab(_ContactView):
    """A point against a circle, which starts at the origin. Controls: x, y, radius, b_x, b_y."""

    _first = ("x", "reset", "Distance", "Depth", "Article's test")

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "x": slider("x of the point (m)", 4.5, -13, 13, 0.1, 1),
                "y": slider("y of the point (m)", 0, -7.5, 7.5, 0.1, 1),
                "radius": slider("Circle radius (m)", 4, 0.3, 5.5, 0.1, 1),
            },
            "A point and a circle. When the point is inside, an arrow shows the normal.",
            "the circle",
        )
        self._lay_out(settings)

    def _draw(self, screen: Screen) -> None:
        self._stage(screen)
        disc = self._draw_circle(screen, ("b_x", "b_y", "radius"), palette.OTHER, "", -1)
        point = self._draw_circle(screen, ("x", "y"), palette.SUBJECT, "", 1)
        self._draw_contact(screen, point, disc, collide_point(point.center, disc))
        screen.readout("Article's test", "hit" if collide(Circle(point.center, 1), disc) else "apart")
