"""A person's seat has no clock, while a bot's has."""

import time

from arena.games.registry import find_game
from arena.protocol.record import FaultKind
from arena.referee.interactive import interactive_match
from arena.referee.job import Setup
from tests.referee.harness import STRICT, acting


def test_a_slow_person_plays_on_and_a_bot_that_hangs_forfeits(tmp_path):
    bots = {1: acting(tmp_path, "stuck", "time.sleep(600)")}
    with interactive_match(Setup(find_game("perudo")(2), STRICT), b"seed", bots) as moments:
        for table in moments:
            if not table.settled and table.match.state.to_move == 0:
                time.sleep(2 * STRICT.longest_move_s)
                table.match.play(table.legal[0])
    person, bot = table.seats
    assert (person.fault, bot.fault.kind) == (None, FaultKind.TIMEOUT)
    assert table.match.result().places == (1, 2)
