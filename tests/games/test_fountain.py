import pytest

from physlab import BODIES, launch
from physlab.games.fountain import Jet


def test_a_jet_holds_its_rate_times_the_flight_time_and_leans_to_the_pointer():
    jet = Jet()
    jet.point_at(-10, 10)
    for _ in range(300):
        jet.tick(600, 20, 0)
    flight = launch(20, 135, body=BODIES["golf ball"])
    assert jet.fired == 3000 and len(jet.positions()) == pytest.approx(600 * flight.flight_time, rel=0.01)
    assert jet.positions()[:, 0].max() < 0
