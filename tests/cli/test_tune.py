"""`arena tune`, with real workers and bot processes."""

import shlex
import signal

import pytest

from tests.cli.running import arena, start_arena
from tests.cli.test_tournament import QUICK

BOT = """\
import os
from arena_sdk.perudo import PerudoBot

class Mine(PerudoBot):
    def act(self, turn):
        style = self.params.get("style", "wild")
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
    assert "A candidate had a fault in " in ran.out
    assert "The winner is better than mine as it was." in ran.out
    [line] = (each for each in ran.out.splitlines() if each.startswith("Play the winner"))
    words = shlex.split(line.partition(" arena ")[2])
    assert words[-1] == "mine:style=calm"
    standings = arena(*words, "--matches", 2, "--json", cwd=folder).json["standings"]
    assert [row["version"] for row in standings if row["bot"] == "mine"] == [2]


def test_in_process_its_json_has_the_best_and_the_keys_of_compare(folder):
    flags = ("--max-matches", 120, "--seed", 1, "--in-process", "--json")
    ranges = ("--param", "style=wild,calm", "--param", "stile=1..3")
    ran = arena("tune", *QUICK, "mine", *ranges, *flags, cwd=folder)
    assert ran.json["best"]["style"] == "calm" and ran.json["verdict"] == "better"
    assert ran.err.count("has not read the parameter stile") == 1
    compared = arena("compare", *QUICK, "mine@2", "mine@1", *flags, cwd=folder).json
    assert ran.json.keys() - compared.keys() == {"best", "search_matches", "parameters"}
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
    assert "not yet checked, is style=calm" in said and "tune --resume 1 --max-time 3" in said
    assert "arena tune --resume 1" in arena("compare", "--resume", 1, cwd=folder, status=2).err
    found = arena("tune", "--resume", "--max-matches", 100, "--json", cwd=folder).json
    assert (found["best"], found["verdict"]) == ({"style": "calm"}, "better")


def test_a_bad_range_is_refused_before_anything_is_stored(folder):
    said = arena("tune", *QUICK, "mine", "--param", "x=3..1", cwd=folder, status=2).err
    assert "`x=3..1` in --param cannot be tuned" in said
    assert not (folder / "arena.db").exists()
