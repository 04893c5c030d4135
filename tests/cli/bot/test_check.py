"""What `arena bot check` prints of a bot that fails."""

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
