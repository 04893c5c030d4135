"""The guide to learning: its code runs, and the encodings describe themselves truly."""

import re
from importlib import import_module

import pytest

from arena.games.registry import find_game
from arena_sdk.learn import Encoder
from arena_sdk.testing import play_match
from tests.docs.test_bot_guides import blocks, bots, run
from tests.store.records import begin, enter, really_played, record

PAGE = "docs/learning.md"
ENVIRONMENT, POLICY, EXPORT, ENCODER = blocks(PAGE)


def test_the_environment_plays_a_match(capsys):
    run(ENVIRONMENT)
    assert capsys.readouterr().out.count("earned") == 5


def test_the_policy_plays_a_match():
    [bot] = bots(run(POLICY))
    assert sorted(play_match("perudo", [bot, bot]).result.places) == [1, 2]


def test_an_export_is_read(filled, report, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    pair = enter(filled, "listener", "bluffer")
    record(filled, begin(filled), [really_played(find_game("perudo")(2), 0, pair)])
    report("export", "data")
    run(EXPORT)
    assert re.fullmatch(r"[1-9]\d* decisions by winners\n", capsys.readouterr().out)


def test_the_encoders_assertions_hold():
    assert "\nassert " in ENCODER
    run(ENCODER)


@pytest.mark.parametrize("name", ["ship-treasure", "perudo", "partners"])
def test_the_encodings_docstring_gives_every_part_in_order_with_its_shape(name):
    section = import_module(find_game(name).capabilities.encoding.partition(":")[0]).__doc__
    documented = [
        (part, tuple(6 if size == "P" else int(size) for size in shape.split(" × ")))
        for parts, shape in re.findall(r"^- (`.*?) \((.*?)\):", section, re.MULTILINE)
        for part in re.findall(r"`(\w+)`", parts)
    ]
    assert documented == list(Encoder(name, 6).layout.items())
