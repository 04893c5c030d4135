from dataclasses import replace

import pytest

from arena.errors import ArenaError
from arena.games.registry import BUILT_IN, find_game
from arena.protocol.logs import LogEntry
from arena.protocol.record import Fault, FaultKind
from tests.store.records import begin, enter, really_played, record


def store(database, match, name="perudo"):
    record(database, begin(database, players=len(match.seating), game=name), [match])


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_seats_story_is_what_that_seat_was_told_and_less_than_the_whole(filled, report, name):
    game = find_game(name)()
    names = list("abcdefghij"[: game.players])
    match = really_played(game, 0, enter(filled, *names))
    store(filled, match, name)
    *_, end = match.record.steps(game)
    stories = []
    for seat, words in ((None, []), (1, ["--seat", 1])):
        told = [game.describe(event, names) for event in end.match.state.events(seat)]
        assert [x["text"] for x in report("replay", 1, "--json", *words).json["story"]] == told
        stories.append(told)
    assert stories[0] != stories[1]


def test_logs_and_faults_stand_at_their_move_and_other_seats_never_see_them(filled, report):
    a, b = enter(filled, "a", "b")
    match = really_played(find_game("perudo")(3), 0, (a, b, a))
    fault = Fault(FaultKind.ILLEGAL, 3, "holds a secret card")
    first = replace(match.record.seats[0], fault=fault, log=(LogEntry(3, "[b]secret plan\n"),))
    seats = (first, *match.record.seats[1:])
    store(filled, match._replace(record=replace(match.record, seats=seats)))
    for words in ([], ["--seat", 0]):
        lines = [line.strip() for line in report("replay", 1, *words).out.splitlines()]
        at = lines.index("3    a#0 | [b]secret plan")
        assert [line[0] for line in lines[4:at] if line[:1].isdigit()] == ["1", "2"]
        assert lines[at + 1] == "a#0 forfeits (illegal): it holds a secret card."
    for words in ([], ["--json"]):
        out = report("replay", 1, "--seat", 2, *words).out
        assert "a#0 forfeits (illegal)." in out
        assert "secret" not in out


def test_a_match_that_no_longer_replays_is_a_plain_error(filled, report):
    match = really_played(find_game("ship-treasure")(2), 0, enter(filled, "a", "b"))
    store(filled, match._replace(record=replace(match.record, seed=b"other")), "ship-treasure")
    with pytest.raises(ArenaError, match="Match 1 no longer replays"):
        report("replay", 1)
