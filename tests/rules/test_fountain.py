import pytest

from physlab import BODIES, launch
from physlab.rules.fountain import CAPACITY, Jet


def test_a_jet_holds_its_rate_times_the_flight_time_and_leans_to_the_pointer():
    jet = Jet()
    jet.point_at(-10, 10)
    for _ in range(300):
        jet.tick(600, 20, 0)
    flight = launch(20, 135, body=BODIES["golf ball"])
    assert jet.fired == 3000 and len(jet.positions()) == pytest.approx(600 * flight.flight_time, rel=0.01)
    assert jet.positions()[:, 0].max() < 0


@pytest.mark.parametrize("rate", [0.5, 1, 29, 89, 100, 1234.5])
def test_a_jet_fires_the_rate_asked(rate):
    jet = Jet()
    for _ in range(120):
        jet.tick(rate, 20, 5)
    assert jet.fired == 2 * rate


def test_a_full_jet_does_not_save_up_its_shots():
    jet = Jet()
    for _ in range(3):
        jet.tick(60 * CAPACITY, 1, 0)
    assert jet.fired == CAPACITY
    for _ in range(60):
        jet.tick(0, 1, 0)
    assert (jet.fired, len(jet.pool)) == (CAPACITY, 0)
