"""Deriving a protobuf codec from dataclasses, here with the envelope's own messages."""

from dataclasses import dataclass, make_dataclass
from enum import IntEnum

import pytest

from arena.games.cards import JOKER, Card
from arena.games.partners.moves import Action, Bid, Pass
from arena.protocol.protobuf_format import protobuf_format
from arena.protocol.v1 import partners_pb2, referee_pb2


class Kind(IntEnum):
    CRASH = 1


@dataclass(frozen=True)
class Error:
    kind: Kind
    reason: str


def test_a_dataclass_is_the_message_with_the_same_fields():
    encode, decode = protobuf_format(Error, referee_pb2.Error)
    data = referee_pb2.Error(kind=referee_pb2.ERROR_KIND_CRASH, reason="é").SerializeToString()
    assert encode(Error(Kind.CRASH, "é")) == data
    assert decode(data).kind is Kind.CRASH


@pytest.mark.parametrize("size", [0, 1, 127, 128, 20_000])
def test_a_part_of_any_length_has_the_right_header(size):
    move = make_dataclass(
        "Move",
        {
            "match": int,
            "turn": int,
            "action": tuple[Card, ...] | None,
            "error": Error | None,
        }.items(),
    )
    encode, _ = protobuf_format(move, referee_pb2.Move)
    with_error = referee_pb2.Move(error={"kind": 1, "reason": "x" * size})
    assert encode(move(0, 0, None, Error(Kind.CRASH, "x" * size))) == with_error.SerializeToString()
    with_cards = referee_pb2.Move(action=bytes([JOKER] * size))
    assert encode(move(0, 0, (JOKER,) * size, None)) == with_cards.SerializeToString()


def test_a_union_sets_the_field_named_after_its_class_even_when_that_is_empty():
    encode, decode = protobuf_format(Action, partners_pb2.PartnersAction)
    assert partners_pb2.PartnersAction.FromString(encode(Pass())).HasField("pass")
    assert decode(encode(Pass())) == Pass()


def test_none_is_a_field_left_out():
    encode, decode = protobuf_format(Action, partners_pb2.PartnersAction)
    assert not partners_pb2.PartnersAction.FromString(encode(Bid(7, None))).bid.HasField("trump")
    assert decode(encode(Bid(7, None))) == Bid(7, None)


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"kind": Kind, "why": str}, r"differ in \['reason', 'why'\]"),
        ({"kind": Kind, "reason": str | None}, "reason may be None, so it must be optional"),
        ({"kind": Kind, "reason": list[str]}, "has no protobuf form"),
    ],
)
def test_a_type_that_does_not_match_its_message_is_refused_at_once(fields, complaint):
    with pytest.raises(TypeError, match=complaint):
        protobuf_format(make_dataclass("Error", fields.items()), referee_pb2.Error)
