"""What `arena bot check` prints of a bot that fails."""

import re

import pytest

from arena.errors import InputError
from tests.cli.running import arena
from tests.referee.harness import acting

CHECK = ("bot", "check", "--game", "perudo", "--players", 2, "--start-time", 60, "--bank", 60)


def test_a_crash_exits_with_1_and_shows_the_traceback_and_the_turn_as_text(tmp_path):
    acting(tmp_path, "mybot", r"print('[bold]\x1b[2J'); {}['missing']")
    out = arena(*CHECK, "mybot.py", cwd=tmp_path, status=1).out
    assert "mybot raised KeyError: 'missing' (match 1, seat 0, move 1)." in out
    assert 'File "mybot.py", line 6, in act' in out
    assert r"[bold]\x1b[2J" in out
    assert "view.lives       (5, 5)" in out
    assert not (tmp_path / "arena.db").exists()


def test_a_bot_that_cannot_start_is_a_no_show_with_its_log(report, tmp_path):
    acting(tmp_path, "mybot", "pass", top="import no_such_module")
    found = report(*CHECK, tmp_path / "mybot.py", "--json").json
    [fault] = found["faults"]
    assert (found["passed"], fault["kind"], found["deterministic"]) == (False, "no-show", None)
    assert "No module named 'no_such_module'" in fault["log"]
    assert found["unreached"] == ["turn", "interject"]


def test_a_syntax_error_is_bad_input(report, tmp_path):
    (tmp_path / "mybot.py").write_text("def (")
    with pytest.raises(InputError, match="syntax error"):
        report(*CHECK, tmp_path / "mybot.py")


def test_a_method_that_overrides_nothing_is_pointed_out_unless_the_bot_calls_it(tmp_path):
    (tmp_path / "mybot.py").write_text(
        "from arena_sdk import PerudoBot\n"
        "class Mine(PerudoBot):\n"
        "    def choose_bid(self, turn): pass\n"
        "    def choose_suit(self): pass\n"
        "    def choose_turn(self, turn): self.choose_suit()\n"
    )
    [note] = re.findall(r"Nothing calls.*", arena(*CHECK, "mybot.py", cwd=tmp_path, status=1).err)
    assert "choose_bid. Those that make moves are choose_turn and" in note


def test_a_failed_bot_in_any_language_is_sent_to_the_debugger(report, tmp_path):
    acting(tmp_path, "mybot", "return None")
    (tmp_path / "bot.toml").write_text("command = 'python -c pass'")
    assert "arena bot debug" in report(*CHECK, tmp_path / "mybot.py").out
    out = report(*CHECK, tmp_path).out
    assert "failed the check" in out
    assert "arena bot debug" in out


def test_state_in_a_global_gets_its_cure_from_check_and_debug_and_neither_passes_it_on(tmp_path):
    acting(tmp_path, "mybot", "assert owner.setdefault('match', self) is self", top="owner = {}")
    checked = arena(*CHECK, "mybot.py", cwd=tmp_path, status=1).out
    words = ("mybot.py", "random", "--matches", 8, "--workers", 1)
    played = arena("tournament", *CHECK[2:], *words, cwd=tmp_path).out
    debugged = arena(*re.search(r"arena (bot debug .*)", played)[1].split(), cwd=tmp_path).out
    for out in (checked, debugged):
        assert re.search(r"globals.*max_tables = 1", " ".join(out.split()))
        assert "arena bot" not in out
