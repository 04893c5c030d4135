"""`--in-process`, with real workers."""

import textwrap
from dataclasses import replace

import psutil
import pytest

from arena.bots.source.samples import competent_samples
from arena.bots.source.snapshot import Program
from arena.errors import InputError
from arena.games.registry import BUILT_IN, find_game
from arena.protocol.record import FaultKind
from arena.workers.in_process.workers import InProcessWorkers
from tests.bots.projects import eventually, snapshot_of, stock_shelf
from tests.cli.running import arena
from tests.processes import is_gone
from tests.referee.harness import (
    PATIENT,
    acting,
    collect,
    job,
    log_of,
    outcomes,
    play_job,
    program,
    seat_of,
)

QUICK = ("--game", "perudo", "--players", 2, "--option", "lives=1", "--in-process")
HASTY = replace(PATIENT, move_time_s=1.0, bank_s=0.0)


def play(*jobs):
    with InProcessWorkers(1) as workers:
        for each in jobs:
            workers.submit(each)
        return sorted(collect(workers, len(jobs)), key=lambda each: each[:2])


def project(name, main, **files):
    source = f"""
import os, sys
from arena_sdk import Bot

class Mine(Bot):
    def act(self, turn):
{textwrap.indent(textwrap.dedent(main), " " * 8)}
        return self.rng.choice(turn.legal_actions)
"""
    return Program(name, snapshot_of({"bot.py": source, **files}))


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_samples_play_the_same_matches_as_in_processes_of_their_own(game):
    rules = find_game(game)()
    asked = job((competent_samples(game) * 2)[: rules.players], blocks=3, rotations=2)
    asked = replace(asked, setup=replace(asked.setup, game=rules))
    assert outcomes(asked, play(asked)) == outcomes(asked, play_job(asked))


def test_a_bot_that_goes_by_the_order_of_a_set_of_words_plays_alike_too(tmp_path):
    body = """
    def act(self, turn):
        word = next(iter({f"{n} {self.rng.random()}" for n in range(9)}))
        return turn.legal_actions[int(word[0]) % len(turn.legal_actions)]
    """
    asked = job([program(tmp_path, "hashing", body), program(tmp_path, "sound")], blocks=5)
    assert outcomes(asked, play(asked)) == outcomes(asked, play_job(asked))


def test_two_versions_with_modules_and_files_of_the_same_names_stay_apart():
    main = """
    sys.path.insert(0, "./vendor")
    import helper, random, vendored
    from loose import part
    print(helper.IS, random.IS, vendored.IS, part.IS, end=" ")
    print(open("data").read(), sys.path.count("./vendor"))
    sys.path.remove("./vendor")
    """
    modules = ("helper.py", "random.py", "vendor/vendored.py", "loose/part.py")
    bots = [
        project(name, main, data=name, **dict.fromkeys(modules, f"IS = {name!r}"))
        for name in ("new", "old")
    ]
    for played in play(job(bots, blocks=2, rotations=2)):
        assert set(log_of(played, 0).splitlines()) == {"new new new new new 1"}
        assert set(log_of(played, 1).splitlines()) == {"old old old old old 1"}


def test_a_bot_in_two_seats_has_globals_for_each(tmp_path):
    body = """
    max_tables = 1
    def start(self):
        global seat
        seat = self.seat
    def act(self, turn):
        assert seat == self.seat
        return turn.legal_actions[0]
    """
    asked = job([program(tmp_path, "global", body)] * 2, blocks=2)
    asked = replace(asked, blocks=tuple(b._replace(seatings=((0, 0),)) for b in asked.blocks))
    assert [seat.fault for each in play(asked) for seat in each.record.seats] == [None] * 4


@pytest.mark.parametrize(
    ("misdeed", "kind", "reason", "logged"),
    [
        ("1 / 0", "crash", "raised ZeroDivisionError", "line 7, in act"),
        ("sys.exit(3)", "crash", "called sys.exit(3)", "SystemExit"),
        ("input()", "crash", "raised EOFError", "no keyboard"),
        ("return None", "illegal", "returned None", ""),
        ("return Bid(99, Suit.CLUBS)", "illegal", "bid 99 clubs", ""),
        ("os._exit(0)", "crash", "exited with status 0", ""),
        ("os.fork() or time.sleep(120); os._exit(4)", "crash", "exited with status 4", ""),
        ("os.kill(os.getpid(), 11)", "crash", "was killed by SIGSEGV", "line 7 in act"),
        ("time.sleep(1.2)", "timeout", "took 1.", ""),
        ("time.sleep(120)", "timeout", "ran out of time", 'File "bot.py", line 7 in act'),
        ("os.write(1, b'so far'); time.sleep(120)", "timeout", "ran out of time", "so far"),
        ("print('so far'); time.sleep(120)", "timeout", "ran out of time", "so far"),
        ("print('so far'); os._exit(2)", "crash", "exited with status 2", "so far"),
        ("sum(range(10**11))", "timeout", "ran out of time", "line 7 in act"),
    ],
)
def test_a_misdeed_costs_that_match_and_no_other(tmp_path, misdeed, kind, reason, logged):
    top = "from arena_sdk import Suit\nfrom arena_sdk.perudo import Bid"
    culprit = acting(tmp_path, "bot", f"if self.params['bad']: {misdeed}", top)
    sound = program(tmp_path, "sound")
    jobs = [
        job([replace(culprit, params={"bad": number == 1}), sound], clock=HASTY, first=number)
        for number in range(3)
    ]
    before, faulted, after = play(*jobs)
    fault = seat_of(faulted, 0).fault
    assert (fault.kind, fault.move, seat_of(faulted, 0).place) == (kind, 1, 2)
    assert fault.reason.startswith(reason)
    assert logged in log_of(faulted, 0) and "in_process" not in log_of(faulted, 0)
    assert not any(seat.fault for each in (before, after) for seat in each.record.seats)


def test_each_log_has_what_its_own_bot_wrote_in_whatever_way(tmp_path):
    loud = acting(tmp_path, "loud", "print('one'); os.write(1, b'two '); os.system('echo three')")
    dying = acting(tmp_path, "dying", "os._exit(1)")
    [played] = play(job([loud, dying]))
    assert (log_of(played, 0), log_of(played, 1)) == ("one\ntwo three\n", "")


def test_a_flood_of_printing_keeps_its_ends_and_stays_off_the_disk(tmp_path):
    statements = """
    print("first")
    for _ in range(1000):
        print("x" * 1000)
    assert os.fstat(2).st_size < 100_000
    print("last")
    """
    [played] = play(job([acting(tmp_path, "flood", statements), program(tmp_path, "sound")]))
    log = log_of(played, 0)
    assert seat_of(played, 0).fault is None
    assert log.startswith("first\n") and log.endswith("last\n") and "left out" in log


def test_a_death_stands_even_if_the_match_goes_otherwise_the_second_time(tmp_path):
    statements = f"""
    if os.path.exists({str(tmp_path / "died")!r}):
        return turn.legal_actions[-1]
    if turn.view.round == 3:
        open({str(tmp_path / "died")!r}, "w").close()
        os._exit(1)
    return turn.legal_actions[0]
    """
    bots = [
        acting(tmp_path, "fickle", statements),
        acting(tmp_path, "low", "return turn.legal_actions[0]"),
    ]
    [played] = play(job(bots))
    assert seat_of(played, 0).fault.kind is FaultKind.CRASH


@pytest.mark.parametrize(
    ("top", "logged"),
    [("1 / 0", "ZeroDivisionError"), ("os._exit(1)", ""), ("time.sleep(120)", "")],
)
def test_a_bot_that_cannot_start_forfeits_every_match(tmp_path, top, logged):
    bots = [program(tmp_path, "absent", top=top), program(tmp_path, "sound")]
    played = play(job(bots, blocks=3, clock=replace(PATIENT, start_time_s=3)))
    assert [seat_of(each, 0).fault.kind for each in played] == [FaultKind.NO_SHOW] * 3
    assert logged in log_of(played[2], 0)


def test_a_death_after_the_match_is_logged_and_costs_nothing(tmp_path):
    body = "def act(self, turn): return turn.legal_actions[0]\ndef end(self, result): os._exit(7)"
    [played] = play(job([program(tmp_path, "late", body), program(tmp_path, "sound")]))
    assert seat_of(played, 0).fault is None
    assert "After the match, it exited with status 7" in log_of(played, 0)


def test_what_a_bot_has_started_ends_with_the_workers(tmp_path):
    top = "print(subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(120)']).pid)"
    with InProcessWorkers(1) as workers:
        workers.submit(job([program(tmp_path, "parent", top=top), program(tmp_path, "sound")]))
        child = psutil.Process(int(log_of(collect(workers, 1)[0], 0)))
    eventually(lambda: is_gone(child))


def test_a_bot_has_its_requirements_unless_another_needs_another_version(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_CACHE", str(tmp_path / "cache"))
    stock_shelf(tmp_path, monkeypatch, versions=("1.0", "2.0"))
    main = "import tiny_odds; print(tiny_odds.ODDS)"
    one, two = (project(f"v{n}", main, **{"requirements.txt": f"tiny-odds=={n}.0"}) for n in "12")
    assert log_of(play(job([one, program(tmp_path, "sound")]))[0], 0).startswith("42\n")
    with pytest.raises(InputError, match=r"v2 requires tiny_odds 2\.0, and v1 requires 1\.0"):
        play(job([one, two]))


def test_a_comparison_gives_the_same_answer_either_way(tmp_path):
    words = ("compare", "listener", "bluffer", "--seed", 1, "--max-matches", 60, "--json")
    inside = arena(*words, *QUICK, cwd=tmp_path).json
    assert arena(*words, *QUICK[:-1], cwd=tmp_path).json == inside | {"tournament": 2}


def test_a_tournament_must_be_unrated_and_resumes_in_process(tmp_path):
    acting(tmp_path, "nosy", "assert 'arena.workers.child' in sys.modules")
    words = ("tournament", *QUICK, "nosy.py", "--matches", 10, "--max-time", "1ms")
    assert "Add --unrated" in arena(*words, cwd=tmp_path, status=2).err
    assert not (tmp_path / "arena.db").exists()
    arena(*words, "--unrated", cwd=tmp_path)
    report = arena("tournament", "--resume", "--json", cwd=tmp_path).json
    assert (report["matches"], report["faults"], report["rated"]) == (10, [], False)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (("random", "--sandbox", "on"), "not with --sandbox on"),
        (("random", "--cluster", "127.0.0.1:1"), "not with --cluster"),
        (("random", "--memory", "1G"), "not with --memory"),
        (("shell",), "only Python bots"),
    ],
)
def test_what_cannot_be_played_in_process_is_refused(tmp_path, words, complaint):
    (tmp_path / "shell").mkdir()
    (tmp_path / "shell/bot.toml").write_text('command = "sh"')
    assert complaint in arena("compare", "actuary", *words, *QUICK, cwd=tmp_path, status=2).err


def test_it_is_refused_beside_a_competition_before_any_bot_runs(tmp_path):
    program(tmp_path, "entry", top=f"open({str(tmp_path / 'ran')!r}, 'w')")
    arena("host", "tokens", "issue", "ada", cwd=tmp_path)
    refused = arena("compare", "entry.py", "random", *QUICK, cwd=tmp_path, status=2)
    assert "hosts a competition" in refused.err and not (tmp_path / "ran").exists()
