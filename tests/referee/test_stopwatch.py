"""Which of the referee's own waits for a core are excused, on a scripted clock."""

from types import SimpleNamespace

import pytest

from arena.referee import stopwatch
from arena.referee.stopwatch import TICK_S, Stopwatch

TICKS = 50


@pytest.mark.parametrize(
    ("waiting_ticks", "excused_ticks"),
    [(range(3), 3), (range(20, 23), 0), (range(TICKS - 3, TICKS), 3)],
    ids=["as the turn goes out", "while the bot thinks", "as the answer comes in"],
)
def test_the_referees_waits_are_excused_only_while_a_message_is_in_transit(
    monkeypatch, waiting_ticks, excused_ticks
):
    machine = SimpleNamespace(now_s=0.0, waited_s=0.0)
    monkeypatch.setattr(stopwatch, "time", SimpleNamespace(perf_counter=lambda: machine.now_s))
    monkeypatch.setattr(stopwatch, "own_wait_s", lambda: machine.waited_s)
    monkeypatch.setattr(stopwatch, "_own_waits", stopwatch._OwnWaits())
    watch = Stopwatch(None, 1.0)
    for tick in range(TICKS):
        machine.now_s += TICK_S
        machine.waited_s += TICK_S * (tick in waiting_ticks)
        assert not watch.overdue(5.0)
    assert watch.lap() == pytest.approx((TICKS - excused_ticks) * TICK_S)
