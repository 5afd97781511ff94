"""A golf drive against `solve_ivp` by hand, which also keeps the path and finds the apex."""

import math

from scipy.integrate import solve_ivp

from physlab import BODIES, launch, launch_angles
from tests.benchmarks.projectiles import apex, ground
from tests.benchmarks.timing import medians, ms

GOLF, SPIN = BODIES["golf ball"], 2686
AIR, RIM = 1.225 * GOLF.area / (2 * GOLF.mass), math.pi * GOLF.diameter * SPIN / 60
SHOTS = [(speed, angle) for speed in (40, 55, 74.7) for angle in (5, 10.9, 20, 40)]


def law(t, state):
    _, _, vx, vy = state.tolist()
    speed = math.hypot(vx, vy)
    ratio = RIM / speed
    drag, lift = AIR * speed * (0.25 + 0.173 * ratio), AIR * speed * ratio / (0.244 + 2.721 * ratio)
    return vx, vy, -drag * vx - lift * vy, -drag * vy + lift * vx - 9.81


def by_hand(speed, angle_deg, rtol):
    start = 0, 1, speed * math.cos(math.radians(angle_deg)), speed * math.sin(math.radians(angle_deg))
    return solve_ivp(
        law, (0, 100), start, "DOP853", events=[ground, apex], dense_output=True, rtol=rtol, atol=rtol
    ).y[0, -1]


def ours(speed, angle_deg):
    return launch(speed, angle_deg, 1, GOLF, spin_rpm=SPIN).range


def rows():
    def error(fly, *options):
        return max(abs(fly(*shot, *options) / by_hand(*shot, 1e-13) - 1) for shot in SHOTS)

    rtol = next(
        10 ** (-power / 2) for power in range(10, 26) if error(by_hand, 10 ** (-power / 2)) < 2 * error(ours)
    )
    yield (
        "Worst error in range, 12 drives",
        f"{error(ours):.0e}",
        f"rtol {rtol:.0e}: {error(by_hand, rtol):.0e}",
        "",
    )
    one, peer, aiming = medians(
        lambda: ours(74.7, 10.9),
        lambda: by_hand(74.7, 10.9, rtol),
        lambda: launch_angles(74.7, (200, 10), 1, GOLF, spin_rpm=SPIN),
        rounds=30,
    )
    yield "One flight with spin", ms(one), f"`solve_ivp` {ms(peer)}", f"{one / peer:.2f}× its time"
    yield "`launch_angles` with spin", ms(aiming), f"`solve_ivp` {ms(peer)}", f"{aiming / peer:.0f} flights"
