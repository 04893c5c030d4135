"""`arena play` against real bots, with moves piped in."""

import io
import re
import signal
import subprocess

import psutil
import pytest

from arena.errors import InputError
from arena.games.chance import Chance
from arena.games.registry import find_game
from arena.tournament.resolve import make_seed
from tests.cli.running import arena, start_arena
from tests.plugins.offering import offer
from tests.processes import assert_all_end
from tests.referee.harness import acting

TABLE = ("--game", "perudo", "--players", 2, "--seed", 1, "--seat", 0)
PLAY = ("play", *TABLE, "--bank", 60, "--start-time", 60)


@pytest.fixture
def play(report, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(typed, *words):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return report(*PLAY, *words).out

    return run


def test_a_match_is_played_to_its_end_through_mistakes_and_nothing_is_stored(play, tmp_path):
    out = play(f"help\nc\n\x1b[2J\n{'9' * 5000}\n9 hearts\n2 spades\n", "--option", "lives=1")
    assert "Dispute the latest bid" in out
    assert "You open the round and must bid." in out
    assert "\x1b" not in out
    assert "too long to be a move" in out
    assert "2 cards were dealt, so the number runs from 1 to 2." in out
    assert "You bid 2 spades.\nlistener challenges you." in out
    assert out.endswith("You finish in place 2 of 2.\n")
    assert list(tmp_path.iterdir()) == []


def test_only_the_persons_own_cards_are_shown_and_the_end_of_input_leaves(play):
    out = play("")
    hand = find_game("perudo")(2).start(Chance(make_seed("1"))).view(0).hand
    assert set(re.findall(r"\w+[♠♥♦♣]", out)) == set(map(repr, hand))
    assert out.endswith("You leave the table.\n")


def test_a_bot_that_crashes_forfeits_and_what_it_prints_stays_hidden(play, tmp_path):
    acting(tmp_path, "mybot", "print('my hand is secret'); os._exit(3)")
    out = play("1d\n", "mybot.py")
    assert "mybot forfeits (crash)." in out
    assert out.endswith("mybot exited with status 3.\nYou win!\n")
    assert "secret" not in out


def test_a_hint_comes_from_a_strong_sample_and_leaves_the_move_to_the_person(play):
    out = play("help\nHint\n1d\n")
    assert "Ask what listener would do" in out
    assert re.search(r"> Hint\nlistener suggests: \d \w+\n> 1d\n\nYou bid 1 diamond", out)


def test_a_named_adviser_takes_no_seat_and_its_fault_costs_nothing(play, tmp_path):
    acting(tmp_path, "mybot", r"raise ValueError(self.params['say'] + '\x1b[2J')")
    out = play("hint\n1d\n", "--hints-from", "mybot.py:say=no")
    assert "No hint: mybot raised ValueError: no\\x1b[2J.\n> 1d\n\nYou bid 1 diamond" in out
    assert "1  listener" in out
    assert "forfeits" not in out


def test_a_plug_in_is_played_at_its_own_table(tmp_path):
    source = "from tests.conformance.kuhn import kuhn_poker\nOffered = kuhn_poker.KuhnPoker"
    there = {"cwd": tmp_path, "env": offer(tmp_path, {"kuhn-poker": source})}
    words = [word if word != "perudo" else "kuhn-poker" for word in PLAY]
    out = arena(*words, typed="help\nhint\nfold\nB\n", **there).out
    assert re.search(
        r"You are dealt (.♠)\.\n.*\n\n── 2 chips in the pot ─+\n.*\n0  you +\1 +1\n", out
    )
    assert re.search(r"\n1  equilibrium +\? +1\n\nCheck or bet\?\n", out)
    assert re.search(r"equilibrium suggests: (check|bet)\n", out)
    assert "Leave the pot as it is" in out
    assert "> fold\nThat is not a move here. Check or bet?\n> B\n\nYou bet.\n" in out
    assert out.endswith(("You win!\n", "place 2 of 2.\n"))


def test_ctrl_c_at_the_prompt_leaves_cleanly_and_ends_the_bots(tmp_path):
    with start_arena(*PLAY, cwd=tmp_path, stdin=subprocess.PIPE) as process:
        try:
            next(line for line in process.stdout if line.startswith("Open the round"))
            started = psutil.Process(process.pid).children(recursive=True)
            process.send_signal(signal.SIGINT)
            process.wait()
            out, err = process.stdout.read(), process.stderr.read()
        finally:
            process.kill()
    assert (process.returncode, out.strip("> \n"), err) == (130, "You leave the table.", "")
    assert started
    assert_all_end(started, 30)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (("random", "bluffer"), "room for you and 1 more, not 2"),
        (("--seat", 2), "has seats 0 to 1, not 2"),
        (("--hints-from", "listner"), "Did you mean listener"),
        (("navigator",), "plays ship-treasure, not perudo"),
    ],
)
def test_a_table_that_cannot_be_set_is_bad_input(play, words, reason):
    with pytest.raises(InputError, match=reason):
        play("", *words)
