"""Bots on JSON lines, as real processes."""

import re
import textwrap
from pathlib import Path

import pytest

from arena.bots.sandbox.limits import Limits
from arena.bots.source.snapshot import Program, pack
from arena.errors import InputError
from arena.referee.job import Clock
from tests.hosting.competitions import needs_sandbox
from tests.referee.harness import STRICT, job, log_of, outcomes, play_job, seat_of

ANSWER = """print(json.dumps({"action": turn["seed"] % turn["legal_count"]}))"""
SETTINGS = 'command = "python bot.py"\nprotocol = "json"\n'


def on_lines(each_turn=ANSWER, top="", settings=""):
    body = textwrap.indent(textwrap.dedent(each_turn).replace("ANSWER", ANSWER), "    ")
    source = f"import json, os, sys, time\n{top}\nfor turn in map(json.loads, sys.stdin):\n{body}\n"
    files = {"bot.py": source.encode(), "bot.toml": (SETTINGS + settings).encode()}
    return Program("lines", pack(files))


def one_match(bot, **options):
    return play_job(job([bot, on_lines()], **options))[0]


@pytest.mark.parametrize("mode", ["sandbox", "linux", "portable"])
def test_the_manuals_shell_bot_plays(mode, monkeypatch):
    if mode == "sandbox":
        needs_sandbox()
    monkeypatch.setenv("ARENA_PORTABLE", str(int(mode == "portable")))
    page = (Path(__file__).parents[2] / "docs/other-languages.md").read_text("utf-8")
    script, settings = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)[1:3]
    bot = Program("shell", pack({"bot.sh": script.encode(), "bot.toml": settings.encode()}))
    played = play_job(job([bot, bot], 3, limits=Limits(mode == "sandbox")))
    assert script.count("\n") <= 5
    assert all(seat.asked and not seat.fault for each in played for seat in each.record.seats)


def test_several_tables_change_no_result_and_each_counts_its_own_turns():
    counting = """
        seen[turn["table"]] = 1 if turn["turn"] == 1 else seen[turn["table"]] + 1
        assert seen[turn["table"]] == turn["turn"]
        print("table", turn["table"])
        ANSWER
    """
    jobs = [job([on_lines(counting, "seen = {}", f"tables = {n}")] * 2, 40) for n in (1, 4)]
    alone, together = map(play_job, jobs)
    assert outcomes(jobs[0], alone) == outcomes(jobs[1], together)
    tables = [{*log_of(each, 0).splitlines()} for each in together]
    assert all(len(each) == 1 for each in tables)
    assert {"table 0", "table 1"} <= set.union(*tables) <= {f"table {n}" for n in range(4)}


def test_whatever_else_it_prints_is_logged_at_its_move_and_never_played():
    noisy = """
        print(0)
        print('I think {"action": 0} is bad')
        print(json.dumps(turn["view"]))
        print('{"action": 0}', file=sys.stderr)
        print('\\n{"action": %d}\\r' % (turn["seed"] % turn["legal_count"]))
    """
    played, quiet = one_match(on_lines(noisy, "print('loading')")), one_match(on_lines())
    game = job([None] * 2).setup.game
    assert played.record.actions(game) == quiet.record.actions(game)
    log = seat_of(played, 0).log
    assert log[0].text.startswith("loading\n0\nI think") and len(log) == seat_of(played, 0).asked
    assert all('{"action": 0}\n' in entry.text for entry in log)


def test_a_flood_on_both_pipes_blocks_nothing():
    flood = 'for pipe in (sys.stdout, sys.stderr): pipe.write("chatter\\n" * 50_000)\nANSWER'
    played = one_match(on_lines(flood, 'print("x\\n" * 200_000)'))
    assert not seat_of(played, 0).fault and len(log_of(played, 0)) < 20_000


def test_loading_is_on_the_start_clock_and_not_the_first_moves():
    seat = seat_of(one_match(on_lines(top="time.sleep(1)"), clock=Clock(0.5, 0, 60)), 0)
    assert not seat.fault and seat.asked


@pytest.mark.parametrize(
    ("each_turn", "top", "kind", "reason"),
    [
        ("out.write('{\"action\": 0}\\n')", "out = open(1, 'w')", "timeout", "flush standard"),
        ("print('{\"action\": 0}', end='')", "", "timeout", "without a newline"),
        ("print(3)", "", "timeout", "printed `3`, but an answer is a whole line such as"),
        ("print({'action': 3})", "", "timeout", "printed `{'action': 3}`"),
        ("time.sleep(100)", "", "timeout", "was still thinking"),
        ("while True: print('again')", "", "timeout", "was still thinking"),
        ("os.write(1, b'{\"action\": 0}\\n' * 2)", "", "illegal", "one turn twice"),
        ("print('{\"action\": 999}')", "", "illegal", "numbered from 0 to"),
        ("pass", "print('{\"action\": 0}'); time.sleep(9)", "illegal", "without being asked"),
        ("sys.exit(3)", "", "crash", "exited with status 3"),
        ("pass", "sys.exit(4)", "no-show", "exited with status 4 before it read its input"),
    ],
)
def test_a_mistake_is_named(each_turn, top, kind, reason):
    fault = seat_of(one_match(on_lines(each_turn, top), clock=STRICT), 0).fault
    assert fault.kind == kind and reason in fault.reason


def test_an_endless_line_is_refused():
    played = one_match(on_lines("for _ in range(999): print('x' * 9999, end='')"))
    assert seat_of(played, 0).fault.reason == "wrote a line over the limit of 1 MiB"
    assert "xxx" in log_of(played, 0)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ('command = "a"\nprotocol = "jsonl"', 'Choose "json" or "grpc"'),
        ('protocol = "json"', "protocol goes with a command"),
        ('build = "make"', "build goes with a command"),
        ('command = "a"\nbuild = []', "the build must name a program"),
        ('command = "a"\ntables = 4', 'tables goes with protocol = "json"'),
        (SETTINGS + "tables = 0", "from 1 to 256"),
        (SETTINGS + "[prompt]", "both command and prompt"),
    ],
)
def test_settings_that_cannot_be_meant_are_refused(settings, reason):
    with pytest.raises(InputError, match=reason):
        _ = pack({"bot.py": b"", "bot.toml": settings.encode()}).manifest
