"""Each exercise's answer by a route that shares nothing with its solution."""

import math

import numpy as np
import sympy as sp
from scipy.optimize import minimize_scalar

import physlab as p

t, s, v_0, k, g, h, v, theta, m, rho, C_d, A, d = sp.symbols(
    "t s v_0 k g h v theta m rho C_d A d", positive=True
)
alpha, beta, r_a, r_b, e, u_a, mu, m_a, m_b, v_a, v_b = sp.symbols(
    "alpha beta r_a r_b e u_a mu m_a m_b v_a v_b"
)


def world_bounce(u_a, u_b, m_a, m_b, e):
    world = p.World([(2, 0), (0, 0)], [(u_a, 0), (u_b, 0)], 1, [m_a, m_b], e)
    world.step(0.1)
    return world.velocities[:, 0]


def wall_bounce(vx, vy, nx, ny, e):
    world = p.World(
        [(nx, ny)], (vx, vy), 1, restitution=e, walls=[p.Wall((-9 * ny, 9 * nx), (9 * ny, -9 * nx))]
    )
    world.step(1e-3)
    return world.velocities[0]


def push_apart(dx, dy, r_a, r_b):
    contact = p.collide(p.Circle((dx, dy), r_a), p.Circle((0, 0), r_b))
    return contact.depth * contact.normal if contact else [0, 0]


def euler_drag(vx, vy, c, mass, dt, wind=0):
    air = p.Environment(0, 1, (wind, 0))
    return p.step_euler((0, 0), (vx, vy), dt, p.Body(mass, 1, 8 * c / math.pi), air)[1]


def first_root(ahead, aside, reach, speed):
    roots = np.roots([1, -2 * ahead, ahead**2 + aside**2 - reach**2]) / speed
    return (
        roots.real.min()
        if abs(roots.imag).max() <= 1e-6 * reach / speed and roots.real.min() > 0
        else math.inf
    )


def nearest_by_search(x, y, dx, dy):
    def further(share):  # the squared distance, less a constant that would drown it
        return share * (share * (dx**2 + dy**2) - 2 * (x * dx + y * dy))

    inside = minimize_scalar(further, bounds=(0, 1), options={"xatol": 1e-13}).x
    return min(0, 1, inside, key=further) * np.array([dx, dy])


def slots_in_use():
    pool, most = p.ProjectilePool(2000), 0
    for _ in range(400):
        pool.fire(np.zeros((5, 2)), (0, 9.81 * 2.995 / 2))
        most = max(most, len(pool))
        pool.step(0.01)
    return most


def terminal_speed(mass):
    return -p.launch(0, 0, 1e4, p.Body(mass, 0.1, 0.5)).impact_velocity[1]


def mistimed_gravity():
    times = np.arange(30) / 60
    return p.fit_flight(p.Track(2 * times, *p.launch(5, 50).position(times).T)).parabola.gravity


def bounce_height():
    world = p.World([(1, 8.1)], radii=0.1, gravity=9.81, restitution=0.5, size=(2, 9))
    world.step(1.3)
    return world.positions[0, 1] - 0.1 + world.velocities[0, 1] ** 2 / (2 * 9.81)


two_rules = sp.solve([m_a * v_a + m_b * v_b - m_a * u_a, v_a - v_b + e * u_a], [v_a, v_b])
ROUTES = {
    "1.1": lambda: math.hypot(*p.aim_octagon((0, 0), (1, 1), 10, k=0)),
    "1.2": lambda: sp.acos(alpha / sp.sqrt(alpha**2 + beta**2)),
    "1.3": lambda: lambda angle, speed: p.launch(speed, angle, 1).velocity(0),
    "1.4": lambda: lambda dx, dy, speed: p.aim_trig((0, 0), (dx, dy), speed),
    "2.1": lambda: p.collide(p.Circle((0, -3), 2), p.Circle((0, 0), 4)).degrees,
    "2.2": lambda: sp.solve((t - r_a + r_b) / 2 - t, t),
    "2.3": lambda: lambda ax, ay, bx, by: p.collide(p.Circle((ax, ay), 9e3), p.Circle((bx, by), 9)).radians,
    "2.4": lambda: push_apart,
    "3.1": lambda: world_bounce(0, 2, 3, 1, 0)[0],
    "3.2": lambda: sp.limit(two_rules[v_a], m_b, sp.oo),
    "3.3": lambda: world_bounce,
    "3.4": lambda: first_root,
    "4.1": lambda: 10 * p.launch(21, 33).range / p.launch(7, 33).range,
    "4.2": lambda: sp.Eq(
        t, sp.Matrix([v * sp.cos(theta), sp.sqrt(2 * g * h + (v * sp.sin(theta)) ** 2)]).norm()
    ),
    "4.3": lambda: lambda speed, angle, t: p.launch(speed, angle).position(t),
    "4.4": lambda: (
        lambda vy, h, g: p.launch(abs(vy), math.copysign(90, vy), h, None, p.Environment(g)).flight_time
    ),
    "5.1": lambda: 20 * terminal_speed(0.4) / terminal_speed(0.1),
    "5.2": lambda: sp.solve(rho * C_d * A * v**2 / 2 - m * g, v),
    "5.3": lambda: (
        lambda vx, vy, k, wind: euler_drag(vx, vy, k, 1, 1e6, wind) / 1e6 - np.array([vx, vy]) / 1e6
    ),
    "5.4": lambda: euler_drag,
    "6.1": slots_in_use,
    "6.2": lambda: sp.Integral(v_0 / (1 + k * v_0 * s), (s, 0, t)),
    "6.3": lambda: lambda speed, k, dt: 1 / (1 / speed + k * dt),
    "6.4": lambda: lambda speed, *table: np.interp(speed, table[:2], table[2:]),
    "7.1": mistimed_gravity,
    "7.2": lambda: sp.solve(rho * C_d * sp.integrate(2 * sp.pi * s, (s, 0, d / 2)) / (2 * m) - k, C_d),
    "7.3": lambda: lambda y1, y2, y3, dt: -2 * np.polyfit([0, dt, 2 * dt], [y1, y2, y3], 2)[0],
    "7.4": lambda: (
        lambda column, row, rows, rule: (
            np.interp(column, (0, 1e4), (0, 1e4 / rule)),
            np.interp(row, (0, rows), (rows / rule, 0)),
        )
    ),
    "8.1": lambda: (
        np.hypot(*np.diff(0.02 * np.array([[math.cos(a), math.sin(a)] for a in (0, 1e-6)]), axis=0)[0])
        * 1e8
        * math.pi
        / 25
    ),
    "8.2": lambda: sp.solve(m * v**2 / s - rho * sp.Symbol("C_L") * A * v**2 / 2, s),
    "8.3": lambda: lambda vx, vy, factor: np.cross((0, 0, factor * math.hypot(vx, vy)), (vx, vy, 0))[:2],
    "8.4": lambda: (
        lambda t, thrust, burn_time: (0, thrust * np.heaviside(burn_time - t, 0) - p.EARTH.gravity)
    ),
    "9.1": bounce_height,
    "9.2": lambda: sp.asin(sp.solve(s**2 - mu**2 * (1 - s**2), s)[1]),
    "9.3": lambda: wall_bounce,
    "9.4": lambda: nearest_by_search,
    "10.1": lambda: world_bounce(0, 0.4, 5, 7, 0.8)[0],
    "10.2": lambda: sp.solve(2 * e * (g * sp.Symbol("T_1") / 2) / g - sp.Symbol("T_2"), e),
    "10.3": lambda: lambda u_a, u_b, v_a, v_b: np.linalg.solve([[u_b - u_a]], [v_a - v_b])[0],
    "10.4": lambda: (
        lambda mass, dx, dy, dt: mass / 2 * np.sum(p.Track([0, dt], [0, dx], [0, dy]).velocities[0] ** 2)
    ),
}
