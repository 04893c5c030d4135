"""The replay document: it holds all that a viewpoint knew, and nothing else."""

import json
from dataclasses import dataclass
from random import Random

import pytest

from arena.games.chance import StackedChance
from arena.games.contract import Script
from arena.games.match import replay
from arena.games.registry import find_game
from arena.protocol.json_format import to_json
from arena.protocol.logs import LogEntry
from arena.protocol.record import Fault, FaultKind, MatchRecord, pack_replay
from arena.web.render.replay import replay_document
from tests.games.tally import Tally, TallyState
from tests.web.replays import SEED, record_of

GAMES = [
    find_game("ship-treasure")(3, {"max_rounds": 6}),
    find_game("ship-treasure")(7, {"max_rounds": 2}),
    find_game("perudo")(4),
    find_game("partners")(5, {"deals": 2, "jokers": True}),
]
CRASH = Fault(FaultKind.CRASH, 2, "raised KeyError: 'my plan'")
LOGS = {0: [LogEntry(1, "thinking\n"), LogEntry(7, "goodbye\n")], 1: [LogEntry(2, "my plan\n")]}


def document(game, record, seat=None, **more):
    """As a browser gets it."""
    names = [f"team-{seat}" for seat in range(game.players)]
    return json.loads(json.dumps(replay_document(game, record, names, seat, **more)))


def patched(value, patch):
    if not isinstance(patch, dict) or "type" in patch:
        return patch
    parts = dict(value) if isinstance(value, dict) else {str(i): v for i, v in enumerate(value)}
    parts |= {key: patched(parts.get(key), part) for key, part in patch.items()}
    return parts if isinstance(value, dict) else list(parts.values())


def notes(told, kind):
    return {move: step[kind] for move, step in enumerate(told["steps"]) if kind in step}


@pytest.mark.parametrize("seat", [None, 1])
@pytest.mark.parametrize("game", [*GAMES, Tally()], ids=repr)
def test_the_steps_give_back_every_view_and_event(game, seat):
    record = record_of(game)
    told = document(game, record, seat)
    seats = range(game.players) if seat is None else [seat]
    views = told["views"]
    for entry, step in zip(told["steps"][:-1], record.steps(game), strict=True):
        state, each = step.match.state, entry.get("each", {})
        views = [
            patched(view, entry.get("all", {}) | each.get(str(i), {}))
            for i, view in enumerate(views)
        ]
        assert views == [to_json(state.view(viewer)) for viewer in seats]
        assert [told["events"][i] for i in entry.get("events", [])] == [
            {"event": to_json(event), "text": game.describe(event, told["names"])}
            for event in state.events(seat, step.log_start)
        ]


@dataclass(frozen=True)
class Stacked(MatchRecord):
    """A record whose shuffles are given outright, since no seed is known that makes them."""

    script: Script

    def steps(self, game):
        return replay(game, StackedChance(self.seed, self.script.shuffles), self.script.actions)


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_seats_document_is_the_same_whatever_the_secrets_were(game):
    # Stopped midway, as the end of a deal lays most secrets bare.
    whole, chance = record_of(game), StackedChance(SEED)
    actions = tuple(whole.actions(game)[: whole.moves // 3])
    list(replay(game, chance, actions))
    script = Script(chance.shuffles, actions)

    def recorded(seed, script):
        packed = pack_replay(game, script.actions, whole.times_s())
        return Stacked(seed, len(actions), packed, whole.seats, script)

    real = recorded(SEED, script)
    twins = [recorded(b"other", game.twin(script, s, Random(s))) for s in range(game.players)]
    for seat, twin in enumerate(twins):
        assert document(game, twin, seat) == document(game, real, seat)
    assert any(document(game, twin) != document(game, real) for twin in twins)


def test_a_seat_gets_the_times_of_its_own_moves_only():
    record = record_of(Tally())
    assert notes(document(Tally(), record), "ms") == {1: 1, 2: 2, 3: 3, 4: 0, 5: 0, 6: 0}
    assert notes(document(Tally(), record, 1), "ms") == {2: 2, 5: 0}
    assert notes(document(Tally(), record, 1), "seat") == {2: 1, 5: 1}


def test_faults_and_logs_stand_at_their_moves_and_last_words_at_the_end():
    told = document(Tally(), record_of(Tally(), faults={1: CRASH}, logs=LOGS), logs_of={0, 1})
    assert notes(told, "faults") == {2: [{"seat": 1, "kind": "crash", "reason": CRASH.reason}]}
    assert notes(told, "logs") == {
        1: [{"seat": 0, "text": "thinking\n"}],
        2: [{"seat": 1, "text": "my plan\n"}],
        7: [{"seat": 0, "text": "goodbye\n"}],
    }
    assert len(told["steps"]) == 8


@pytest.mark.parametrize(("seat", "logs_of"), [(None, {0}), (1, {0}), (0, {0, 1}), (None, ())])
def test_a_log_and_a_faults_reason_need_both_permission_and_the_viewpoint(seat, logs_of):
    record = record_of(Tally(), faults={1: CRASH}, logs=LOGS)
    told = document(Tally(), record, seat, logs_of=logs_of)
    assert "my plan" not in json.dumps(told)
    assert notes(told, "faults") == {2: [{"seat": 1, "kind": "crash", "reason": None}]}


def test_a_fault_that_ends_the_match_stands_at_the_end():
    game = Tally(2)
    told = document(game, record_of(game, faults={1: CRASH}))
    assert list(notes(told, "faults")) == [len(told["steps"]) - 1]
    assert [seat["place"] for seat in told["result"]] == [1, 2]


class SilentState(TallyState):
    def tell(self, seats, event, others=None):
        pass


class Silent(Tally):
    def start(self, chance):
        return SilentState(self.players, rounds=1)


def test_a_move_without_events_is_spelled_out_to_its_own_seat_only():
    game = Silent()
    record = record_of(game)
    assert notes(document(game, record, 1), "action") == {
        2: f"add {record.actions(game)[1].amount}"
    }


def test_a_bot_in_several_seats_is_told_apart_by_their_numbers():
    told = replay_document(Tally(), record_of(Tally()), ["mybot", "random", "mybot"])
    assert told["names"] == ["mybot#0", "random", "mybot#2"]


def test_a_step_holds_only_what_changed_and_says_it_once_for_all_views():
    game = find_game("ship-treasure")(4, {"max_rounds": 1})
    record = record_of(game)
    shown = to_json(record.actions(game)[0].cards)
    first = document(game, record)["steps"][1]
    assert first["all"] == {"move": "hide"}
    assert first["each"] == {"0": {"players": {"0": {"face_up": shown, "face_down": 3}}}}
