"""Reading a game's options."""

import pytest

from arena.errors import InputError
from arena.games.options import Option, spell_value

ROUNDS = Option("rounds", 5, range(1, 101), "")
HANDICAP = Option("handicap", 0, range(-4, 5, 2), "")
EXACT = Option("exact", True, (True, False), "")
SCORING = Option("scoring", "low", ("low", "High", "on"), "")


@pytest.mark.parametrize(
    ("option", "given", "value"),
    [
        (ROUNDS, 7, 7),
        (ROUNDS, " 100 ", 100),
        (HANDICAP, -2, -2),
        (HANDICAP, "-4", -4),
        *[(EXACT, word, True) for word in (True, "TRUE", "yes", "on", "1")],
        *[(EXACT, word, False) for word in (False, "False", "no", "off", "0")],
        (SCORING, "high", "High"),
        (SCORING, "on", "on"),
    ],
)
def test_a_value_is_read_from_text_or_from_itself(option, given, value):
    read = option.read(given)
    assert (read, type(read)) == (value, type(value))


@pytest.mark.parametrize(
    ("option", "given", "valid"),
    [
        *[(ROUNDS, bad, "1 to 100") for bad in (0, "101", "-1", "2.5", "", True, "²", "9" * 5000)],
        *[(HANDICAP, bad, "-4 to 4 in steps of 2") for bad in (1, "-", "--2")],
        (EXACT, "maybe", "true or false"),
        (SCORING, "yes", "low, High or on"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_value_is_refused_with_the_valid_ones(option, given, valid):
    with pytest.raises(InputError, match=f"option {option.name} cannot be .* It takes {valid}.$"):
        option.read(given)


def test_a_default_may_depend_on_the_table():
    assert Option("deals", lambda players: 2 * players, range(1, 99), "").default_for(4) == 8
    assert ROUNDS.default_for(4) == 5


def test_a_value_is_spelt_as_it_is_typed():
    assert [spell_value(value) for value in (False, 3, "High")] == ["false", "3", "High"]
