"""`arena tune`, with real workers and bot processes."""

import shlex
import signal

import pytest

from tests.cli.running import arena, start_arena
from tests.cli.test_tournament import QUICK

BOT = """\
import itertools, os, time
from arena_sdk.perudo import PerudoBot

moves = itertools.count()

class Mine(PerudoBot):
    def act(self, turn):
        style = self.params.get("style", "wild")
        if style == "tiring" and next(moves) > 100:
            time.sleep(100)
        if style == "exit":
            os._exit(1)
        if style == "raise":
            raise ValueError("[/red] oops")
        return super().act(turn) if style == "calm" else turn.legal_actions[-2]
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/bot.py").write_text(BOT)
    (tmp_path / "mine/bot.toml").write_text('[tune]\nstyle = ["wild", "calm", "raise", "exit"]\n')
    return tmp_path


def test_crashing_candidates_lose_and_the_printed_line_plays_the_winner(folder):
    ran = arena("tune", *QUICK, "mine", "--max-matches", 120, "--seed", 1, cwd=folder)
    assert ran.err.count("A fault counts as a loss") == 1
    assert "It always had one where style was raise or exit." in ran.out
    assert "The winner is better than mine as it was." in ran.out
    [line] = (each for each in ran.out.splitlines() if each.startswith("Play the winner"))
    words = shlex.split(line.partition(" arena ")[2])
    assert words[-3:] == ["--move-time", "250s", "mine:style=calm"]
    standings = arena(*words, "--matches", 2, "--json", cwd=folder).json["standings"]
    assert [row["version"] for row in standings if row["bot"] == "mine"] == [2]


def test_in_process_its_json_has_the_best_and_the_keys_of_compare(folder):
    flags = ("--max-matches", 120, "--seed", 1, "--in-process", "--json")
    ranges = ("--param", "style=wild,calm", "--param", "stile=1..3")
    ran = arena("tune", *QUICK, "mine", *ranges, *flags, cwd=folder)
    assert ran.json["best"]["style"] == "calm" and ran.json["verdict"] == "better"
    assert ran.err.count("has not read the parameter stile") == 1
    compared = arena("compare", *QUICK, "mine@2", "mine@1", *flags, cwd=folder).json
    assert ran.json.keys() - compared.keys() == {
        "best",
        "search_matches",
        "search_faults",
        "parameters",
    }
    assert compared.keys() < ran.json.keys()


def test_ctrl_c_gives_the_best_so_far_and_the_way_to_go_on(folder):
    words = ("tune", *QUICK, "mine", "--param", "style=wild,calm", "--max-time", "1h")
    with start_arena(*words, "--workers", 1, cwd=folder) as process:
        try:
            assert any("best so far" in line for line in process.stderr)
            process.send_signal(signal.SIGINT)
            said = process.stderr.read()
            assert process.wait() == 130
        finally:
            process.kill()
    assert "not yet checked, is style=calm" in said and "arena tune --resume 1" in said
    assert "arena tune --resume 1" in arena("compare", "--resume", 1, cwd=folder, status=2).err
    found = arena("tune", "--resume", "--max-matches", 100, "--json", cwd=folder).json
    assert (found["best"], found["verdict"]) == ({"style": "calm"}, "better")


def test_a_gain_over_a_bot_that_crashes_comes_with_a_warning(folder):
    words = ("mine:style=raise", "--param", "style=wild,calm", "--max-matches", 80, "--in-process")
    assert "mend the faults before you trust this" in arena("tune", *QUICK, *words, cwd=folder).out


def test_candidates_that_still_hang_when_the_search_ends_do_not_hold_up_the_comparison(folder):
    words = ("mine:style=calm", "--param", "style=tiring,calm", "--max-time", "48s", "--json")
    found = arena("tune", *QUICK, *words, "--workers", 1, cwd=folder).json
    assert found["best"] and found["matches"] > 0


def test_a_bad_range_is_refused_before_anything_is_stored(folder):
    said = arena("tune", *QUICK, "mine", "--param", "x=3..1", cwd=folder, status=2).err
    assert "`x=3..1` in --param cannot be tuned" in said
    assert not (folder / "arena.db").exists()
