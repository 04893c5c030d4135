import pytest

from arena.bots.source.spec import parse_params, spell_params, with_params
from arena.errors import InputError
from arena.tuning.ranges import MOST_VALUES, read_ranges


def values(text):
    return read_ranges([f"x={text}"], {})[0].values


def test_a_real_range_has_round_values_from_end_to_end():
    assert values("0.0..0.5") == [n / 100 for n in range(51)]
    assert values(" -1 .. 2.5 ")[:3] == [-1.0, -0.9, -0.8]
    assert values("0.123..0.777")[:2] + values("0.123..0.777")[-2:] == [0.123, 0.14, 0.76, 0.777]
    assert {type(each) for each in values("0..5.0")} == {float}


@pytest.mark.parametrize(
    "text", ["1..4", "1..1000", "-7..9223372036854775807", "1..3:log", "1..100000:log"]
)
def test_a_range_of_whole_numbers_stays_whole(text):
    found, (low, high) = values(text), map(int, text.removesuffix(":log").split(".."))
    assert {type(each) for each in found} == {int}
    assert (found[0], found[-1]) == (low, high) and found == sorted(set(found))
    assert min(high - low + 1, 20) <= len(found) <= MOST_VALUES + 2


def test_a_logarithmic_range_gives_each_decade_as_many_values():
    found = values("1e-4..1:log")
    assert (found[0], found[25], found[-1]) == (0.0001, 0.01, 1.0)


def test_a_list_is_typed_as_a_bots_parameters_are():
    assert values("bold, 2,0.5,True,'7',") == ["bold", 2, 0.5, True, "7"]


def test_flags_replace_what_is_declared_and_a_bare_name_picks_from_it():
    declared = {"a": "1..3", "b": ["x,y", "z"]}
    assert [(r.name, r.ordered) for r in read_ranges([], declared)] == [("a", True), ("b", False)]
    assert [r.values for r in read_ranges(["b", "a=5..6"], declared)] == [["x,y", "z"], [5, 6]]


def test_two_numbers_get_a_note_since_a_real_range_was_probably_meant():
    notes = [r.note for r in read_ranges([], {"a": "0..1", "b": [0.5, 0.1], "c": "0..2"})]
    assert "write 0.0..1.0" in notes[0] and "write 0.1..0.5" in notes[1] and notes[2] is None


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ([], "Say what to tune"),
        (["x"], "has no range"),
        (["x="], "two values or more"),
        (["x=0.1-0.5"], "two values or more"),
        (["x=0.5..0.1"], "must be below"),
        (["x=1..1"], "must be below"),
        (["x=0,1..0,5"], "with a point for decimals"),
        (["x=0...5"], "a number at each end"),
        (["x=1..2..3"], "a number at each end"),
        (["x=0..inf"], "a number at each end"),
        (["x=true..5"], "a number at each end"),
        (["x=0..1e999"], "too large"),
        (["x=0..1:log"], "above 0"),
        (["x=1..9:2"], "Only :log"),
        (["x=a,a"], "one value twice"),
        (["x=a,\x1b"], "cannot be a parameter's value"),
        (["x=1..2,y=1..2"], "its own --param"),
        (["x=1..2", "x=3..4"], "given twice"),
        (["2 x=1..2"], "name is a word"),
        (["x=" + ",".join(map(str, range(99)))], "51 values at most"),
        ([f"x{n}=1..2" for n in range(21)], "20 parameters at most"),
    ],
)
def test_a_bad_range_is_refused_with_its_cause(flags, complaint):
    with pytest.raises(InputError, match=complaint):
        read_ranges(flags, {})


@pytest.mark.parametrize("given", [3, {"low": 1}, [[1], [2]], [1.0, float("nan")], ["a", "b,c=d"]])
def test_a_bad_declaration_names_its_file(given):
    with pytest.raises(InputError, match=r"in bot\.toml cannot be tuned"):
        read_ranges([], {"x": given})


def test_spelt_parameters_read_back_with_their_types():
    params = {"a": "7", "b": "true", "c": True, "d": 1e-7, "e": 2.0, "f": "x, y", "g": "", "h": "é"}
    assert repr(parse_params(spell_params(params))) == repr(params)
    assert with_params("me=a.py:x=1,y=2", {"y": "bold"}) == "me=a.py:x=1,y=bold"
