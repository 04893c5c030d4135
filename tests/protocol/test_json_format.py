"""The JSON form of a game's types."""

import json
from dataclasses import dataclass
from enum import Enum
from typing import Literal

import pytest

from arena.games.cards import Card, Suit, cards
from arena.protocol.json_format import from_json, json_format, json_text, to_json


class Mood(Enum):
    ALL_IN = 1


@dataclass(frozen=True)
class Raise:
    chips: int


@dataclass(frozen=True)
class Fold:
    pass


@dataclass(frozen=True)
class Table:
    hands: tuple[tuple[Card, ...], ...]
    trump: Suit | None
    moves: tuple[Raise | Fold, ...]
    pair: tuple[float, bool]
    street: Literal["flop", 2]
    mood: Mood


TABLE = Table((cards("10h joker"), ()), None, (Raise(3), Fold()), (0.5, True), "flop", Mood.ALL_IN)


def test_the_form_is_the_documented_one():
    assert to_json(TABLE) == {
        "type": "Table",
        "hands": [["10♥", "Joker"], []],
        "trump": None,
        "moves": [{"type": "Raise", "chips": 3}, {"type": "Fold"}],
        "pair": [0.5, True],
        "street": "flop",
        "mood": "all_in",
    }
    assert to_json(Suit.HEARTS) == "hearts"


def test_the_quick_text_is_what_json_dumps_gives():
    equal_but_unlike = [Raise(1), Raise(True), Raise(1.0), (1,), (True,), (Suit.DIAMONDS,)]
    values = [TABLE, TABLE, *equal_but_unlike, Raise('"Łukasz" {x}'), Raise(float("inf")), []]
    written = {}
    for value in [*values, values]:
        assert json_text(value, written) == json.dumps(to_json(value), separators=(",", ":"))
    assert [json_text(Raise(chips), written) for chips in range(9)] == [
        f'{{"type":"Raise","chips":{chips}}}' for chips in range(9)
    ]


def test_a_value_comes_back_with_its_own_types():
    encode, decode = json_format(Table)
    assert repr(decode(encode(TABLE))) == repr(TABLE)


def test_the_bytes_are_compact_utf_8():
    encode, _ = json_format(tuple[Card, ...])
    assert encode(cards("Ah 2s")) == '["A♥","2♠"]'.encode()


@pytest.mark.parametrize(
    ("annotation", "text", "complaint"),
    [
        (int, "true", "True is not of the type int"),
        (int, "1.0", "1.0 is not of the type int"),
        (bool, "1", "1 is not of the type bool"),
        (Literal[1], "true", "True is not of the type Literal"),
        (Card, "163", "163 is not of the type Card"),
        (Card, '"1x"', "is not a card"),
        (Suit, "3", "3 is not of the type Suit"),
        (tuple[int, int], "[1]", "shorter"),
        (tuple[int, ...], '"12"', "is not of the type tuple"),
        (Raise | Fold, '{"type": "Raise"}', "Raise has the fields chips"),
        (Raise | Fold, '{"type": "Raise", "chips": "3"}', "'3' is not of the type int"),
        (Raise | Fold, '{"type": "Fold", "chips": 3}', "Fold has the fields type only"),
        (Raise | Fold, '{"type": ["Fold"]}', "is not of the type"),
    ],
)
def test_data_of_another_shape_is_refused_with_what_is_wrong(annotation, text, complaint):
    with pytest.raises(ValueError, match=complaint):
        from_json(annotation, json.loads(text))


def test_a_type_with_no_json_form_is_a_fault_of_the_game():
    with pytest.raises(TypeError, match="set has no JSON form"):
        to_json({1})
    with pytest.raises(TypeError, match="has no JSON form"):
        from_json(dict[str, int], {})


def test_a_field_called_type_is_refused():
    @dataclass(frozen=True)
    class Clash:
        type: int

    with pytest.raises(TypeError, match="Clash cannot have a field called type"):
        to_json(Clash(1))
