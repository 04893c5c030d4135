"""`arena bot debug`, on matches that a real tournament recorded."""

import re
import sys

import pytest

from arena.errors import InputError
from tests.bots.projects import stock_shelf, write
from tests.cli.running import arena

BOT = """\
from arena_sdk import Bot

class It(Bot):
    def act(self, turn):
        print("thinking in round", turn.view.round)
        action = self.rng.choice(turn.legal_actions)
        if turn.view.round == self.params.get("until"):
            return {}["missing"]
        return action
"""


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A database in whose two matches `crashy` crashes in round 3 against `sound`."""
    folder = tmp_path_factory.mktemp("played")
    (folder / "bot.py").write_text(BOT)
    words = ("--players", 2, "--matches", 2, "--seed", 1, "--workers", 1)
    clock = ("--bank", 60, "--start-time", 60)
    bots = ("crashy=bot.py:until=3", "sound=bot.py")
    return folder, arena("tournament", "-g", "perudo", *bots, *words, *clock, cwd=folder).out


@pytest.fixture(autouse=True)
def beside_the_bot(played, tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_DB", str(played[0] / "arena.db"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)


@pytest.fixture
def debug(report):
    return lambda *words: report("bot", "debug", *words)


@pytest.fixture
def crash(report):
    """The seat and the move of the crash in match 1."""
    seats = report("matches", "--json").json_lines[0]["seats"]
    return next((seat, each["fault_move"]) for seat, each in enumerate(seats) if each["fault"])


def edit(folder, old="", new="", name="crashy.py"):
    (folder / name).write_text(BOT.replace(old, new))
    return name


def test_the_hint_of_the_tournament_and_of_the_replay_reproduces_the_crash(played, report, crash):
    [hint] = re.findall(r"arena (bot debug .*)", played[1])
    assert f"arena {hint}" in report("replay", hint.split()[3]).out
    out = report(*hint.split()).out
    assert "KeyError: 'missing'" in out
    assert re.search(r"crashy crashes at move \d+, as in the match", out)


def test_the_users_own_file_runs_with_breakpoints_only_at_the_move(played, tmp_path, crash):
    file = edit(tmp_path, "        if turn", "        breakpoint()\n        if turn")
    words = ("bot", "debug", file, 1, "--move", crash[1], "--db", played[0] / "arena.db")
    typed = "p 'round', turn.view.round\nc\n"
    out = arena(*words, cwd=tmp_path, status=1, typed=typed, env={"PYTHONBREAKPOINT": ""}).out
    assert re.search(r"view\.round +3\n", out)
    assert str(tmp_path.resolve() / file) in out
    assert "('round', 3)" in out
    assert re.findall(r"thinking in round \d", out) == ["thinking in round 3"]
    assert 'File "crashy.py", line 9, in act' in out
    assert [path.name for path in tmp_path.iterdir()] == [file]


def test_an_unchanged_bot_gets_its_seat_and_its_chance_and_repeats_every_move(debug, crash):
    found = debug("sound", 1, "--json").json
    assert (found["seat"], found["differences"], found["fault"]) == (1 - crash[0], [], None)
    assert found["asked"] >= 2


def test_an_edited_bot_is_shown_where_it_differs(debug, tmp_path):
    file = edit(tmp_path, "return action", "return turn.legal_actions[0]", "sound.py")
    first = debug(file, 1, "--json").json["differences"][0]
    out = debug(file, 1).out
    assert f"{first['played']}  in the match: {first['recorded']}" in out
    assert f"arena bot debug sound.py 1 --move {first['move']}" in out


def test_a_mended_bot_is_told_that_the_fault_is_gone(debug, tmp_path):
    assert "The fault is gone" in debug(edit(tmp_path, '{}["missing"]', "action"), 1).out


def test_typed_parameters_override_the_recorded_ones(debug, tmp_path, crash):
    assert debug(edit(tmp_path), 1, "--json").json["fault"]["move"] == crash[1]
    assert debug("crashy.py:until=1", 1, "--json").json["fault"]["move"] < crash[1]


def test_a_bot_under_another_name_takes_the_seat_that_faulted(debug, tmp_path, crash):
    assert debug(edit(tmp_path, "It", "New", "new.py"), 1, "--json").json["seat"] == crash[0]


@pytest.mark.parametrize(
    ("old", "new", "kind", "reason"),
    [
        ("return action", "return", "illegal", "is a return statement missing?"),
        ("class It", "open('weights.bin')\nclass It", "no-show", "FileNotFoundError"),
        ("return action", "raise SystemExit(3)", "crash", "SystemExit: 3"),
    ],
)
def test_a_new_fault_is_reported(debug, tmp_path, old, new, kind, reason):
    assert debug(edit(tmp_path, old, new), 1, "--json").json["fault"]["kind"] == kind
    assert reason in debug("crashy.py", 1).out


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (("crashy", 3), "no match 3"),
        (("crashy", 1, "--seat", 2), "has seats 0 to 1, not 2"),
        (("crashy", 1, "--move", 999), r"was not asked for move 999 of match 1\. Try move \d"),
        (("other.py", 1), "is a bot for partners"),
        (("node", 1, "--pdb"), "node is not Python"),
    ],
)
def test_bad_input_is_named(debug, tmp_path, words, reason):
    edit(tmp_path, "    def act", "    game = 'partners'\n    def act", "other.py")
    (tmp_path / "node").mkdir()
    (tmp_path / "node" / "bot.toml").write_text('command = "node bot.js"')
    with pytest.raises(InputError, match=reason):
        debug(*words)


def test_a_move_of_another_bots_needs_its_seat_named(debug, crash):
    with pytest.raises(InputError, match=f"Seat {1 - crash[0]} was not asked"):
        debug("sound", 1, "--move", crash[1])
    assert debug("sound", 1, "--move", crash[1], "--seat", crash[0], "--json").json["fault"]


def test_a_bot_gets_the_requirements_that_it_declares(debug, crash, tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_CACHE", str(tmp_path / "cache"))
    stock_shelf(tmp_path, monkeypatch)
    write(tmp_path, {"crashy/bot.py": f"import tiny_odds\n{BOT}"})
    write(tmp_path, {"crashy/requirements.txt": "tiny-odds"})
    out = debug("crashy", 1).out
    del sys.modules["tiny_odds"]
    assert f"crashy crashes at move {crash[1]}, as in the match" in out
