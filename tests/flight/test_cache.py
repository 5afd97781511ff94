import numpy as np
import pytest

from physlab import BODIES, Environment, TrajectoryCache, launch

BASEBALL = BODIES["baseball"]


def worst_error(cache, speeds, angles, *air):
    random = np.random.default_rng(5)
    speed, angle = (np.r_[span, random.uniform(*span, 300)][:, None] for span in (speeds, angles))
    flights = launch(speed, angle, *air)
    t = flights.flight_time * np.linspace(0, 1.1, 100)
    truth = flights.position(t)
    length = np.linalg.norm(np.diff(truth, axis=1), axis=-1).sum(axis=1)
    return (
        np.linalg.norm(cache.position(speed, angle, t) - truth, axis=-1).max(axis=1) / (length + 1e-6)
    ).max()


@pytest.mark.parametrize(
    "table",
    [
        ((10, 50), (10, 80), 0, BASEBALL),
        ((0, 100), (-20, 200), 0, None),
        ((20, 60), (-30, 60), 2, BASEBALL, Environment(wind=(-8, 0))),
        ((10, 40), (20, 70), 1, BODIES["table-tennis ball"]),
        ((30, 30), (45, 45), 0, BASEBALL),
    ],
)
def test_the_default_is_within_a_thousandth_of_the_path_and_says_how_close(table):
    cache = TrajectoryCache(*table)
    found = worst_error(cache, *table)
    assert found < 1e-3 and cache.error == pytest.approx(found, rel=0.5)


def test_twice_the_entries_give_a_quarter_of_the_error_for_eight_times_the_memory():
    small, large = (TrajectoryCache((10, 50), (10, 80), body=BASEBALL, size=size) for size in (12, 24))
    assert 3 < small.error / large.error < 5 and 7 < large.nbytes / small.nbytes < 8


@pytest.mark.parametrize(("speed", "angle", "name"), [(9.99, 45, "speed"), (20, [45, 80.01], "angle_deg")])
def test_a_shot_outside_the_table_is_refused(speed, angle, name):
    with pytest.raises(ValueError, match=f"{name} must.*table"):
        TrajectoryCache((10, 50), (10, 80), size=2).position(speed, angle, 1)


def test_a_table_that_cannot_reach_its_accuracy_says_so(monkeypatch):
    monkeypatch.setattr("physlab.flight.cache.LARGEST_SIZE", 10)
    with pytest.warns(UserWarning, match="size limit"):
        TrajectoryCache((10, 50), (10, 80), body=BASEBALL)
