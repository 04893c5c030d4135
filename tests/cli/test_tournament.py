"""`arena tournament`, `compare` and `verify`, with real workers and bot processes."""

import resource
import shlex
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from arena.store.matches import MatchFilter, stream_whole_matches
from arena.store.opening import NoDatabase, open_database
from arena.store.tournaments import list_tournaments
from tests.cli.running import arena, start_arena

QUICK = ("--game", "perudo", "--players", 2, "--option", "lives=1", "--move-time", 250)
LONG = (
    "tournament",
    *QUICK,
    "random",
    "gated.py",
    "--matches",
    1200,
    "--seed",
    "x",
    "--sandbox",
    "off",
)

BOT = """\
from arena_sdk import Bot

class Mine(Bot):
    def act(self, turn):
        {}
"""
RANDOM = BOT.format("return self.rng.choice(turn.legal_actions)")
CRASHING = BOT.format("raise ValueError('[/red] oops')")
READING = BOT.format(
    "return turn.legal_actions[self.params.get('ship', 0) > ('style' in self.params)]"
)
GATED = """\
import itertools, os, time
from arena_sdk import Bot

moves = itertools.count()

class Gated(Bot):
    def act(self, turn):
        while next(moves) > 60 and os.path.exists({gate!r}):
            time.sleep(0.1)
        return self.rng.choice(turn.legal_actions)
"""


def write_gated_bot(folder):
    """While the returned file exists, a run plays a few blocks and then cannot finish."""
    (folder / "gated.py").write_text(GATED.format(gate=str(folder / "gate")))
    return folder / "gate"


def stored_matches(folder):
    with open_database(folder / "arena.db") as database:
        return sorted(
            (
                m.summary.block,
                m.summary.rotation,
                m.summary.versions[0].name,
                m.record.actions(m.game),
            )
            for m in stream_whole_matches(database, MatchFilter())
        )


def recorded(folder):
    try:
        with open_database(folder / "arena.db") as database:
            return sum(tournament.matches for tournament in list_tournaments(database))
    except NoDatabase:
        return 0


def stopped_by(number, *words, folder):
    """Send the signal as soon as the run has recorded something."""
    before = recorded(folder)
    with start_arena(*words, "--workers", 1, cwd=folder) as process:
        try:
            while recorded(folder) == before:
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.1)
            process.send_signal(number)
            return process.wait(), process.stderr.read()
        finally:
            process.kill()


def elos(outcome):
    return [(row["bot"], row["elo"], row["low"]) for row in outcome.json["standings"]]


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    write_gated_bot(folder)
    return arena(*LONG, "--workers", 2, "--json", cwd=folder), stored_matches(folder)


def test_json_gives_the_totals_and_standings_and_nothing_else(unbroken):
    report = unbroken[0].json
    assert (report["tournament"], report["game"], report["matches"]) == (1, "perudo", 1200)
    assert (
        report["moves"] == sum(len(actions) for *_, actions in unbroken[1]) >= report["asked"] > 0
    )
    assert [(row["rank"], row["matches"]) for row in report["standings"]] == [(1, 1200), (2, 1200)]


def test_one_worker_stopped_in_every_way_ends_as_two_that_never_were(tmp_path, unbroken):
    gate = write_gated_bot(tmp_path)
    gate.touch()
    assert stopped_by(signal.SIGKILL, *LONG, folder=tmp_path)[0] == -signal.SIGKILL
    for number in (signal.SIGINT, signal.SIGTERM):
        status, said = stopped_by(number, "tournament", "--resume", folder=tmp_path)
        assert status == 130 and "arena tournament --resume 1" in said and "Traceback" not in said
    gate.unlink()
    with start_arena("tournament", "--resume", 1, "--workers", 1, cwd=tmp_path) as rival:
        resumed = arena("tournament", "--resume", 1, "--workers", 1, "--json", cwd=tmp_path)
        assert rival.wait() == 0
    assert elos(resumed) == elos(unbroken[0])
    assert stored_matches(tmp_path) == unbroken[1]


def test_a_full_disk_stops_the_run_cleanly_and_it_resumes(tmp_path, unbroken):
    write_gated_bot(tmp_path)
    assert not arena(*LONG, "--max-time", "1ms", "--json", cwd=tmp_path).json["finished"]
    limit = (tmp_path / "arena.db").stat().st_size

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    resume = ("tournament", "--resume", "--workers", 1, "--json")
    full = arena(*resume, cwd=tmp_path, status=1, preexec_fn=fill_disk)
    assert "is full" in full.err and "--resume 1" in full.err and "Traceback" not in full.err
    assert elos(arena(*resume, cwd=tmp_path)) == elos(unbroken[0])
    assert stored_matches(tmp_path) == unbroken[1]


def test_a_config_file_runs_a_knockout_whose_faults_are_explained(tmp_path):
    (tmp_path / "cup").mkdir()
    (tmp_path / "cup" / "[b]old.py").write_text(CRASHING)
    (tmp_path / "cup" / "cup.toml").write_text(
        'bots = ["[b]old.py", "random"]\nschedule = "knockout"\nmatches = 999\nworkers = 1'
    )
    words = ("--config", "cup/cup.toml", "--matches", 7, "--db", "my cup.db", "--seed", 1)
    said = arena("tournament", *QUICK, *words, cwd=tmp_path).out
    assert "knockout · 8 matches" in said and "Final" in said and "Champion: random" in said
    assert "compare --game perudo --players 2 --option lives=1 NEW '[b]old@1' --db 'my" in said
    assert "[b]old crashed in " in said and "raised ValueError: [/red] oops" in said
    (hint,) = (line for line in said.splitlines() if "with the bot's log" in line)
    assert "Traceback" in arena(*shlex.split(hint.partition("arena ")[2]), cwd=tmp_path).out


def test_a_resumed_run_plays_the_stored_bot_and_verify_finds_tampering(tmp_path):
    (tmp_path / "mybot.py").write_text(RANDOM)
    words = ("mybot.py", "--matches", 20, "--max-time", "1ms", "--unrated", "--workers", 1)
    assert "Stopped with " in arena("tournament", *QUICK, *words, cwd=tmp_path).out
    (tmp_path / "mybot.py").write_text(CRASHING)
    report = arena("tournament", "--resume", "--workers", 1, "--json", cwd=tmp_path).json
    assert (report["matches"], report["faults"], report["rated"]) == (20, [], False)
    assert "20 matches: every one ends as recorded" in arena("verify", cwd=tmp_path).out
    with closing(sqlite3.connect(tmp_path / "arena.db")) as connection:
        connection.executescript("UPDATE seats SET place = 1 WHERE match_id = 5")
    found = arena("verify", "--json", cwd=tmp_path, status=1).json
    assert [problem["match"] for problem in found["problems"]] == [5]


def test_compare_takes_files_of_one_name_and_calls_out_faults(tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "mybot.py").write_text(RANDOM)
    (tmp_path / "mybot.py").write_text(CRASHING)
    words = ("--against", "random", "--workers", 1, "--seed", 1)
    said = arena("compare", *QUICK, "mybot.py", "old/mybot.py", *words, cwd=tmp_path).out
    assert "mybot@2 is worse than mybot@1." in said and "mybot@2 crashed in " in said
    report = arena("compare", *QUICK, "mybot@1", "mybot@2", *words, "--json", cwd=tmp_path).json
    assert report["verdict"] == "better" and report["elo"] >= report["low"] >= 0
    assert f"after {report['matches']} matches" in said


def test_a_random_bot_is_better_than_one_that_always_forfeits(tmp_path):
    (tmp_path / "mybot.py").write_text(CRASHING)
    words = ("--game", "perudo", "--players", 3, "random", "mybot.py", "--seed", 1, "--json")
    assert arena("compare", *words, cwd=tmp_path).json["verdict"] == "better"


def test_a_comparison_that_is_out_of_time_says_how_to_go_on(tmp_path):
    words = ("listener", "random", "--seed", 1, "--workers", 1)
    said = arena("compare", *QUICK, *words, "--max-time", "1ms", cwd=tmp_path).out
    assert "Stopped after 0 matches: too early to tell." in said
    assert "arena compare --resume 1" in said
    assert "interrupted" in arena("tournaments", cwd=tmp_path).out
    refused = arena("compare", "--resume", "--margin", 5, cwd=tmp_path, status=2)
    assert "leave out --margin" in refused.err
    report = arena("compare", "--resume", "--workers", 1, "--json", cwd=tmp_path).json
    assert (report["verdict"], report["tournament"], report["finished"]) == ("better", 1, True)


def test_a_parameter_that_is_never_read_gets_a_warning_with_those_that_are(tmp_path):
    (tmp_path / "mybot.py").write_text(READING)
    words = ("mybot.py:shipp=0.7", "mybot.py:ship=0.1", "--max-matches", 4, "--workers", 1)
    [warning] = (
        line
        for line in arena("compare", *QUICK, *words, cwd=tmp_path).err.splitlines()
        if "read" in line
    )
    assert "has not read the parameter shipp" in warning and "It read ship and style." in warning


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--game", "perudo", "--move-time", "nan"], "--move-time cannot be 'nan'"),
        (["--game", "perudo", "broken.py"], "syntax error"),
        (["--game", "perudo", "random", "--no-samples", "--schedule", "swiss"], "2 or more bots"),
        (["--resume", "--seed", "1", "--option", "a=b"], "leave out --option and --seed"),
        (["--resume", "broken.py"], "the number of one tournament"),
        (["--resume"], "no Arena database"),
    ],
)
def test_bad_input_is_refused_before_anything_is_stored(tmp_path, words, complaint):
    (tmp_path / "broken.py").write_text("def (")
    refused = arena("tournament", *words, cwd=tmp_path, status=2)
    assert complaint in refused.err and not refused.out
    assert [file.name for file in tmp_path.iterdir()] == ["broken.py"]
