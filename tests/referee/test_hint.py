"""A bot's advice to the person in a seat."""

from dataclasses import replace

import psutil
import pytest

from arena.bots.source.samples import competent_samples, sample
from arena.games.registry import BUILT_IN, find_game
from arena.referee.hint import NoHint
from arena.referee.interactive import interactive_match
from arena.referee.job import Setup
from tests.processes import is_alive
from tests.referee.harness import PATIENT, STRICT, acting, program


def play(setup, bots, at_turn=lambda live, table: None):
    """Take the first choice in every seat that has no bot, and return the match's moves."""
    with interactive_match(setup, b"seed", bots) as live:
        for table in live:
            if not table.settled and table.match.state.to_move not in bots:
                at_turn(live, table)
                table.match.play(table.legal[0])
    assert not any(seat.fault for seat in table.seats)
    return table.match.actions


def test_the_adviser_is_told_what_the_seat_has_seen_and_changes_nothing(tmp_path):
    body = """
        def act(self, turn):
            assert repr((self.seat, turn.view, list(turn.new_events))) == self.params["seen"]
            return turn.legal_actions[-1]
    """
    adviser, advised = program(tmp_path, "adviser", body), []
    setup = Setup(find_game("perudo")(2, {"lives": 2}), PATIENT)

    def ask(live, table):
        state = table.match.state
        seen = repr((1, state.view(1), list(state.events(1))))
        advised.append(live.hint(replace(adviser, params={"seen": seen})) == table.legal[-1])

    bots = {0: sample("actuary")}
    assert play(setup, bots, ask) == play(setup, bots)
    assert len(advised) > 2 and all(advised)


@pytest.mark.parametrize(
    ("statements", "top", "reason"),
    [
        ("1 / 0", "", "raised ZeroDivisionError"),
        ("return None", "", "returned None"),
        ("os._exit(3)", "", "exited with status 3"),
        ("time.sleep(600)", "", "was still thinking"),
        ("pass", "import no_such_module", "exited with status 1 before it connected"),
    ],
)
def test_an_adviser_that_faults_gives_the_reason_and_leaves_no_process(
    tmp_path, statements, top, reason
):
    def running():
        return set(filter(is_alive, psutil.Process().children(recursive=True)))

    setup = Setup(find_game("perudo")(2), STRICT if "sleep" in statements else PATIENT)
    with interactive_match(setup, b"seed", {}) as live:
        table = next(iter(live))
        assert live.hint(sample("random")) in table.legal
        before = running()
        with pytest.raises(NoHint, match=f"^mybot {reason}"):
            live.hint(acting(tmp_path, "mybot", statements, top))
        assert running() <= before
        assert (table.match.actions, table.seats[0].fault) == ([], None)


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_strong_samples_can_take_a_seat_in_the_middle_of_a_match(name):
    game = find_game(name)
    advisers = [competent_samples(name)[0], replace(sample("search"), params={"rollouts": 8})]
    with interactive_match(Setup(game(), PATIENT), b"seed", {}) as live:
        for turn, table in zip(range(61), live, strict=False):
            if turn in (30, 60):
                assert all(live.hint(adviser) in table.legal for adviser in advisers)
            table.match.play(table.legal[len(table.legal) // 2])
    assert turn == 60
