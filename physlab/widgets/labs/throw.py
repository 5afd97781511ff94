"""A throw in a vacuum, for lesson 04."""

from ...flight.bodies import WORLDS, Environment
from ...flight.trajectory import launch
from ..view import palette
from ..view.controls import CUSTOM, RESET, Choice, Readout, Slider
from ..view.lab import Lab
from ..view.screen import Screen
from .parts import scenery
from .parts.camera import Camera
from .parts.cannon import Cannon
from .parts.energy_bars import EnergyBars
from .parts.flight_drawing import Curve, FlightDrawing
from .parts.kept_shots import KeptShots
from .parts.playback import FIRE, KEEP, MORE_BUTTONS, Playback
from .parts.shot import Results, Shot, pair

_RESULTS = Results(("Flight time",), ("Range",), ("Highest point",))
_WORLDS = {name: {"gravity": world.gravity} for name, world in WORLDS.items()}


class ThrowLab(Lab):
    """A parabola to fire or scrub."""

    summary = (
        "A cannon and the arc of its ball in a vacuum, with graphs of position and velocity against time."
    )
    hint = "Drag the knob or the cannon."
    speed = Slider("Speed (m/s)", 20, 1, 50, 0.5)
    angle_deg = Slider("Angle (°)", 45, -90, 90, 0.5)
    height = Slider("Launch height (m)", 0, 0, 50, 0.5, more=True)
    world = Choice("World", "Earth", [*WORLDS, CUSTOM], presets=_WORLDS, more=True)
    gravity = Slider("Gravity (m/s²)", 9.81, 1, 25, 0.01, more=True)
    readouts = (
        Readout("t", more=True, tells=_RESULTS.time),
        Readout("x", more=True, tells=_RESULTS.range),
        Readout("y", more=True, tells=_RESULTS.height),
        Readout("vx", more=True),
        Readout("vy", more=True),
        *(Readout(name, tells=["path"]) for (name,) in _RESULTS),
    )
    buttons = FIRE, RESET, KEEP._replace(more=False), *MORE_BUTTONS
    poses = True

    def __init__(self) -> None:
        self.playback = playback = Playback(self, self._fly, "simulated-throw", _RESULTS, time_percent=25)
        self.camera, self.kept, self.bars = Camera(playback), KeptShots(self, playback), EnergyBars(playback)
        self.cannon, self.drawing = Cannon(self, playback, self.camera), FlightDrawing(playback, self.camera)
        self.parts = playback, self.camera, self.kept, self.bars

    def _fly(self) -> list[Shot]:
        vacuum = Environment(gravity=self.gravity)
        return [Shot.of(launch(self.speed, self.angle_deg, self.height, environment=vacuum))]

    def draw(self, screen: Screen) -> None:
        shot = self.playback.shot
        look = scenery.LOOKS.get(self.world, scenery.NOWHERE) if screen.shows("world") else scenery.NOWHERE
        if not self.controls["height"].start:  # an arc from the ground is four times as wide as it is high
            screen.aspect, screen.side = 3, 0
        self.camera.frame(screen, self.kept.paths, guess=55)
        scenery.ground(screen, look)
        self.cannon.draw_footing(screen, 0, look)
        self.kept.draw(screen)
        self.cannon.draw(screen, look)
        position, velocity = self.drawing.shot(screen, look.ball)
        motion = self.drawing.motion(velocity)
        for share in motion.values():
            for part in share.real, 1j * share.imag:
                screen.arrow(pair(position), pair(part * self.camera.arrow), palette.VELOCITY, width=1.5)
            screen.legend.append((f"a dot every {self.drawing.dot_seconds:g} s", palette.SUBJECT))
        self.drawing.arrows(screen, position, {"weight": -0.7j, **motion})
        self.drawing.read_off(screen, self.kept.shots)
        self._draw_graphs(screen)
        screen.readouts = {
            "t": f"{self.playback.time:z.3f} s",
            "x": f"{position.real:z.3f} m",
            "y": f"{position.imag:z.3f} m",
            "vx": f"{velocity.real:z.3f} m/s",
            "vy": f"{velocity.imag:z.3f} m/s",
            "Flight time": f"{shot.duration:.3f} s",
            "Range": f"{shot.range:z.3f} m",
            "Highest point": f"{shot.highest:.3f} m",
        }

    def _draw_graphs(self, screen: Screen) -> None:
        times, places, velocities = self.playback.shot.path
        for caption, (across, up), values, color in [
            ("Position (m)", ("x", "y"), places, palette.SUBJECT),
            ("Velocity (m/s)", ("vx", "vy"), velocities, palette.VELOCITY),
        ]:
            curves = (
                Curve(across, times, values.real, color, dashed=True),
                Curve(up, times, values.imag, color),
            )
            self.drawing.graph(screen, caption, curves)
        self.bars.draw(screen, self.gravity)
