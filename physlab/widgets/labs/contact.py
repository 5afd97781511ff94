"""Two circles, or a point and a circle, and their contact, for lesson 02."""

import math
from collections.abc import Collection

from ...collisions.contact import Circle, Contact, collide, collide_point
from ..view import palette
from ..view.controls import Readout, Slider
from ..view.lab import Lab
from ..view.screen import Screen

_NORMAL_LENGTH = 3
_READOUTS = "Distance", "Sum of radii", "Depth", "Point (m)", "Normal", "Angle", "Opposite"
_AS_A_CIRCLE = "If the point had radius 1"
_HINT = "Drag a shape, or the knob on its rim."


def _readouts(first: Collection[str]) -> list[Readout]:
    return [Readout(name, more=name not in first) for name in _READOUTS]


class Grid:
    """On which a lab's shapes are dragged. Each is named by its controls: its centre's two, and any radius."""

    def __init__(self, lab: Lab) -> None:
        self._controls, self._half_width = lab.controls, 8.0

    def draw(self, screen: Screen) -> None:
        screen.axis_labels = "x (m)", "y (m)"
        if not screen.dragged:
            self._half_width = 13.5 if max(abs(self._controls[x].value) for x in ("x", "b_x")) > 5 else 8
        half_height = max(7.5, self._half_width * screen.pixels[1] / screen.pixels[0])
        screen.fill(-self._half_width, -half_height, self._half_width, half_height)

    def circle(self, screen: Screen, names: tuple[str, ...], color: str, label: str, side: int) -> Circle:
        """Its label and its knob stand on this side of it, -1 for left."""
        across, up, *sizes = (self._controls[name] for name in names)
        x, y, radius, pixel = across.value, up.value, sum(size.value for size in sizes), screen.pixel

        def move(to_x: float, to_y: float) -> None:
            across.slide(to_x)
            up.slide(to_y)

        def resize(to_x: float, to_y: float) -> None:
            sizes[0].slide(math.hypot(to_x - x, to_y - y))

        screen.circle((x, y), radius, color + "55")
        screen.circle((x, y), radius, color, fill=False)
        screen.circle((x, y), (4 if sizes else 7) * pixel, color)
        screen.text((x, y + (radius + 12 * pixel) * side), label, color if side > 0 else "#9A6A00")
        screen.handle(names[:2], (x, y), move, radius, None if sizes else color)
        if sizes:
            screen.handle(names[2], (x + side * radius, y), resize, color=color)
        return Circle((x, y), radius)


class ContactLab(Lab):
    """Circle a against circle b, which starts at the origin."""

    summary = "Two circles. Where they touch, a dot marks the contact point and an arrow shows the normal."
    hint = _HINT
    x = Slider("x of circle a (m)", 4, -13, 13, 0.1, more=True)
    y = Slider("y of circle a (m)", 3, -7.5, 7.5, 0.1, more=True)
    radius_a = Slider("Radius of a (m)", 2, 0.3, 3.4, 0.1)
    radius_b = Slider("Radius of b (m)", 4, 0.3, 5.5, 0.1)
    b_x = Slider("x of circle b (m)", 0, -13, 13, 0.1, more=True)
    b_y = Slider("y of circle b (m)", 0, -7.5, 7.5, 0.1, more=True)
    readouts = _readouts(first=["Distance", "Depth", "Point (m)", "Normal"])

    def __init__(self) -> None:
        self.grid = Grid(self)

    def draw(self, screen: Screen) -> None:
        self.grid.draw(screen)
        b = self.grid.circle(screen, ("b_x", "b_y", "radius_b"), palette.OTHER, "b", -1)
        a = self.grid.circle(screen, ("x", "y", "radius_a"), palette.SUBJECT, "a", 1)
        _draw_contact(screen, a, b, collide(a, b))


class PointLab(Lab):
    """A point against a circle, which starts at the origin."""

    summary = "A point and a circle. When the point is inside, an arrow shows the normal."
    hint = _HINT
    x = Slider("x of the point (m)", 4.5, -13, 13, 0.1)
    y = Slider("y of the point (m)", 0, -7.5, 7.5, 0.1, more=True)
    radius = Slider("Circle radius (m)", 4, 0.3, 5.5, 0.1, more=True)
    b_x = Slider("x of the circle (m)", 0, -13, 13, 0.1, more=True)
    b_y = Slider("y of the circle (m)", 0, -7.5, 7.5, 0.1, more=True)
    readouts = [*_readouts(first=["Distance", "Depth"]), Readout(_AS_A_CIRCLE)]

    def __init__(self) -> None:
        self.grid = Grid(self)

    def draw(self, screen: Screen) -> None:
        self.grid.draw(screen)
        disc = self.grid.circle(screen, ("b_x", "b_y", "radius"), palette.OTHER, "", -1)
        point = self.grid.circle(screen, ("x", "y"), palette.SUBJECT, "", 1)
        _draw_contact(screen, point, disc, collide_point(point.center, disc))
        screen.readout(_AS_A_CIRCLE, "hit" if collide(Circle(point.center, 1), disc) else "apart")


def _draw_contact(screen: Screen, a: Circle, b: Circle, contact: Contact | None) -> None:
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
        screen.legend = [
            ("● contact point", palette.INK),
            (f"normal, drawn ×{_NORMAL_LENGTH}", palette.FORCE),
        ]
