"""A line holds what the view, the events and the legal actions hold, as its schema says."""

import json
import random

import pytest
from jsonschema import Draft202012Validator

from arena.games.chance import Chance, derive
from arena.games.match import Match
from arena.games.registry import find_game
from arena.protocol.codec import codec_for
from arena.protocol.feed import Feed
from arena.protocol.json_format import to_json
from arena.protocol.json_lines import LineFormat
from arena.protocol.json_schema import json_schema
from arena.protocol.v1 import referee_pb2 as pb
from tests.conformance.kuhn import kuhn_poker

GAMES = [
    find_game("perudo")(3),
    find_game("partners")(5, {"jokers": True, "deals": 1}),
    find_game("ship-treasure")(7, {"max_rounds": 5}),  # Two decks, so hands hold identical cards.
    kuhn_poker.KuhnPoker(),
]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def turns(game, lines):
    seed, rng = derive(b"test", "lines"), random.Random(1)
    feed, told = Feed(Match(game, Chance(seed)), seed), [0] * game.players
    while (legal := feed.match.next_question()) is not None:
        state = feed.match.state
        seat = state.to_move
        events, told[seat] = state.events(seat, told[seat]), len(state.log)
        asked = lines.ask(lines.opening(feed.start(seat, {"a": 1}), 0), feed.turn(legal, 1, 5))
        yield asked, state.view(seat), events, legal
        feed.match.play(rng.choice(legal))


@each_game
def test_a_line_is_the_seats_view_events_and_legal_actions(game):
    lines, seeds = LineFormat(type(game)), []
    for asked, view, events, legal in turns(game, lines):
        line = json.loads(asked.line.decode("ascii"))
        assert [line[key] for key in ("view", "events", "legal")] == to_json(
            [view, events, [*legal]]
        )
        assert (line["legal_count"], line["params"]) == (len(legal), {"a": 1})
        seeds.append(line["seed"])
        last = len(legal) - 1
        for chosen in (last, line["legal"][last]):
            move = lines.move(asked, json.dumps({"action": chosen}).encode())
            assert codec_for(type(game)).decode_action(move.action) == legal[last]
    assert len(set(seeds)) == len(seeds) > 1


@each_game
def test_lines_and_answers_fit_the_schema(game):
    schema = json_schema(type(game))
    Draft202012Validator.check_schema(schema)
    of_turn = Draft202012Validator(schema)
    of_answer = Draft202012Validator({"$ref": "#/$defs/Answer", "$defs": schema["$defs"]})
    for asked, _, _, legal in [*turns(game, LineFormat(type(game), max_legal=4))][::5]:
        line = json.loads(asked.line)
        of_turn.validate(line)
        of_answer.validate({"action": to_json(legal[0])})
        assert list(line) == schema["required"]
        assert not of_turn.is_valid(line | {"view": line["view"] | {"seat": "me"}})


def test_a_long_list_is_left_out_and_a_number_still_answers():
    lines = LineFormat(type(GAMES[0]), max_legal=10)
    asked, _, _, legal = next(turns(GAMES[0], lines))
    line = json.loads(asked.line)
    assert (line["legal"], line["legal_count"], line["choices"]["max_number"]) == ([], 104, 13)
    move = lines.move(asked, b'{"action": 103}')
    assert codec_for(type(GAMES[0])).decode_action(move.action) == legal[103]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (b'{"action": 104}', "numbered from 0 to 103"),
        (b'{"action": -1}', "numbered from 0 to 103"),
        (b'{"action": true}', "True is not"),
        (b'{"action": 1', "not JSON"),
        (b'{"action": "\xff"}', "not JSON"),
        (b'{"action": {"type": "Bid"}}', "Bid has the fields number, suit, exact"),
        (b'{"action": ' + b"[" * 100_000, "recursion"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_a_bad_answer_is_illegal_and_says_why(answer, reason):
    lines = LineFormat(type(GAMES[0]))
    error = lines.move(next(turns(GAMES[0], lines))[0], answer).error
    assert error.kind == pb.ERROR_KIND_ILLEGAL and reason in error.reason
