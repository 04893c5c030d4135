"""A game's codec, and what it does with a bot's bad answers."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.games.capabilities import load
from arena.games.chance import Chance
from arena.games.match import Match
from arena.games.partners.game import Partners
from arena.games.partners.moves import Action, Bid
from arena.games.registry import find_game
from arena.games.rng import StableRandom
from arena.games.ship_treasure.game import ShipTreasure
from arena.games.ship_treasure.moves import Attack
from arena.protocol.codec import Malformed, codec_for
from arena.protocol.v1.partners_pb2 import PartnersAction
from tests.games.offers import WITH_MESSAGES
from tests.games.tally import Add, Tally

PROTOBUF, JSON = codec_for(Partners), codec_for(Tally)


def test_a_built_in_game_speaks_protobuf_and_a_plug_in_json():
    assert PartnersAction.FromString(PROTOBUF.encode_action(Bid(9, None))).bid.points == 9
    assert JSON.encode_action(Add(2)) == b'{"type":"Add","amount":2}'


def test_a_plain_list_of_legal_actions_arrives_as_a_tuple():
    assert JSON.decode_choices(JSON.encode_choices([Add(0), Add(1)])) == (Add(0), Add(1))


@pytest.mark.parametrize("answer", [None, 3, "pass", Add(1), [Bid(9, None)], Bid])
def test_what_is_not_an_action_of_the_game_cannot_be_sent(answer):
    with pytest.raises(Malformed, match="not an action of this game"):
        PROTOBUF.encode_action(answer)


@pytest.mark.parametrize("amount", [{1}, object()])
def test_a_field_of_the_wrong_type_cannot_be_sent(amount):
    with pytest.raises(Malformed, match="a field has the wrong type or size"):
        JSON.encode_action(Add(amount))


@pytest.mark.parametrize("target", [None, "", ()])
def test_an_empty_value_is_not_sent_as_the_number_zero(target):
    with pytest.raises(Malformed, match="a field has the wrong type"):
        codec_for(ShipTreasure).encode_action(Attack(target))


def test_a_number_too_large_for_its_field_cannot_be_sent():
    with pytest.raises(Malformed, match="a field has the wrong type or size"):
        PROTOBUF.encode_action(Bid(2**40, None))


@pytest.mark.parametrize("name", WITH_MESSAGES)
def test_the_bytes_are_those_that_protobuf_itself_writes(name):
    rules = find_game(name)
    codec, rng = codec_for(rules), StableRandom()
    match = Match(rules(max(rules.table_sizes)), Chance(b""))
    sent = []
    while (legal := match.next_question()) is not None and len(sent) < 900:
        match.play(action := rng.choice(legal))
        sent += [("Choices", codec.encode_choices(legal)), ("Action", codec.encode_action(action))]
        sent += [("View", codec.encode_view(match.state.view(0)))]
    sent += [("Event", codec.encode_event(event)) for event in match.state.events(None)]
    for role, data in sent:
        assert load(rules.capabilities.messages + role).FromString(data).SerializeToString() == data


def test_a_whole_number_that_has_been_sent_does_not_let_its_float_pass():
    codec = codec_for(ShipTreasure)
    assert codec.encode_action(Attack(3)) == codec.encode_played_action(Attack(3))
    with pytest.raises(Malformed, match="a field has the wrong type"):
        codec.encode_action(Attack(3.0))


def test_an_array_of_no_dimensions_is_sent_as_the_number_that_it_holds():
    codec = codec_for(ShipTreasure)
    assert codec.decode_action(codec.encode_action(Attack(np.array(2)))) == Attack(2)


def test_whether_an_answer_passes_does_not_depend_on_earlier_answers():
    JSON.encode_action(Add(1))
    with pytest.raises(Malformed, match=r"1\.0 is not of the type int"):
        JSON.decode_action(JSON.encode_action(Add(1.0)))
    assert JSON.decode_action(JSON.encode_action(Add(1))) == Add(1)


@pytest.mark.parametrize(
    ("codec", "data", "complaint"),
    [
        (PROTOBUF, b"", "it sets none of bid, pass, call, play"),
        (PROTOBUF, b"\xff", "Error parsing"),
        (PROTOBUF, PartnersAction(play={"card": 7}).SerializeToString(), "7 stands for no card"),
        (JSON, b"\xff", "can't decode"),
        (JSON, b"[" * 100_000, "recursion"),
    ],
    ids=["empty", "not protobuf", "no such card", "not text", "endless nesting"],
)
def test_bytes_that_are_no_action_are_malformed(codec, data, complaint):
    with pytest.raises(Malformed, match=complaint):
        codec.decode_action(data)


@given(st.sampled_from([b"", b"\x0a", b"\x1a", b"\x22"]), st.binary(max_size=6))
def test_any_bytes_are_either_an_action_or_malformed(tag, body):
    try:
        action = PROTOBUF.decode_action(tag + bytes([len(body)]) + body)
    except Malformed:
        return
    assert isinstance(action, Action)
