"""Sound bots: what they are sent, what is recorded, and that batching changes none of it."""

import asyncio
import gc
import json
from collections import defaultdict
from dataclasses import replace

import psutil
import pytest

from arena.bots.sandbox.limits import Limits
from arena.bots.sandbox.mode import choose_sandbox
from arena.protocol.logs import LOG_LIMIT
from arena.referee import roster
from arena.referee.referee import open_referee
from arena.referee.table import Table
from tests.referee.harness import acting, by_hand, job, log_of, outcomes, play_job, program, seat_of

WITNESS = """
    open_matches = 0

    def start(self):
        It.open_matches += 1
        print(json.dumps({"pid": os.getpid(), "open": It.open_matches}))

    def act(self, turn):
        return self.rng.choice(turn.legal_actions)

    def end(self, result):
        It.open_matches -= 1
"""


def witness(folder, extra=""):
    return program(folder, "witness", WITNESS + extra, top="import json")


def statement(seat):
    return json.loads(seat.log[0].text)


def most_open(played, bot):
    return max(statement(seat_of(each, bot))["open"] for each in played)


def test_a_recorded_match_replays_to_its_result(tmp_path):
    work = job([program(tmp_path, "sound")] * 3, blocks=4, rotations=3)
    played = play_job(work)
    assert [each[:2] for each in played] == [(b, r) for b in range(4) for r in range(3)]
    for each in played:
        record = each.record
        *_, last = record.steps(work.setup.game)
        assert last.match.over
        assert last.match.result().places == tuple(seat.place for seat in record.seats)
        assert not any(seat.fault for seat in record.seats)
        assert sum(t > 0 for t in record.times_s()) == sum(seat.asked for seat in record.seats)


def test_a_finished_match_is_freed_without_the_garbage_collector(tmp_path):
    work = job([program(tmp_path, "sound")] * 2, blocks=20)
    gc.collect()
    gc.disable()
    try:
        assert len(play_job(work)) == 20
        assert not [each for each in gc.get_objects() if type(each) is Table]
    finally:
        gc.enable()


def outlive(first, second):
    """For each process of the first job's bot 0, whether it is still there after the second."""

    async def play():
        played = []
        async with open_referee(first.setup) as referee:
            await referee.play(first, played.append)
            pids = {statement(seat_of(each, 0))["pid"]: None for each in played}
            await referee.play(second, played.append)
            return [psutil.pid_exists(pid) for pid in pids]

    return asyncio.run(play())


@pytest.mark.parametrize(("blocks", "kept"), [(2, [True, True]), (100, [True, False])])
def test_a_large_job_ends_the_processes_of_other_rotations(tmp_path, blocks, kept):
    bots, unboxed = [witness(tmp_path)] * 2, Limits(sandbox=False)
    first = job(bots, rotations=2, limits=unboxed)
    assert outlive(first, job(bots, blocks, first=1, limits=unboxed)) == kept


@pytest.mark.parametrize(("most", "kept"), [(4, [True]), (2, [False])])
def test_few_processes_are_kept_for_bots_that_the_job_lacks(tmp_path, monkeypatch, most, kept):
    monkeypatch.setattr(roster, "_KEPT_FOR_OTHER_JOBS", most)
    first = job([witness(tmp_path)] * 2, limits=Limits(sandbox=False))
    block = first.blocks[0]._replace(number=1, seed=b"other", seatings=((2, 3),))
    second = replace(first, programs=dict.fromkeys((2, 3), first.programs[0]), blocks=(block,))
    assert outlive(first, second) == kept


def test_batching_changes_no_result_and_no_log(tmp_path):
    chatty = acting(tmp_path, "chatty", "print(turn.view, len(turn.events), turn.new_events)")
    bots = [chatty, witness(tmp_path)]
    alone, batched = (job(bots, blocks=60, max_tables=tables) for tables in (1, 128))
    one, many = play_job(alone), play_job(batched)
    assert most_open(one, 1) == 1 < most_open(many, 1)
    assert outcomes(alone, one) == outcomes(batched, many)
    assert [seat_of(each, 0).log for each in one] == [seat_of(each, 0).log for each in many]


def test_a_bot_with_max_tables_of_one_holds_one_match_at_a_time(tmp_path):
    played = play_job(job([witness(tmp_path, "\n    max_tables = 1")] * 2, blocks=30))
    assert most_open(played, 0) == 1


def test_a_slow_bot_gets_one_table(tmp_path):
    burn = """
    def act(self, turn):
        until = time.process_time() + 0.01
        while time.process_time() < until:
            pass
        return self.rng.choice(turn.legal_actions)
    """
    played = play_job(job([witness(tmp_path, burn), program(tmp_path, "quick")], blocks=8))
    assert most_open(played, 0) == 1


def test_no_process_sees_a_deal_twice_even_when_a_job_is_played_again(tmp_path):
    first = job([witness(tmp_path)] * 2, blocks=3)
    seats_twice = ((0, 0), (0, 1))
    first = replace(first, blocks=tuple(b._replace(seatings=seats_twice) for b in first.blocks))
    second = replace(first, blocks=tuple(b._replace(seed=b.seed[::-1]) for b in first.blocks))
    played = []

    async def play():
        async with open_referee(first.setup) as referee:
            for each in (first, second, first):
                await referee.play(each, played.append)

    asyncio.run(play())
    deals = defaultdict(list)
    for each in played:
        for seat in each.record.seats:
            deals[statement(seat)["pid"]].append(each.record.seed)
    assert all(len(seen) == len(set(seen)) for seen in deals.values())
    assert sorted(map(len, deals.values())) == [3] * 4 + [6] * 4  # Kept for new deals only.


def test_rotations_already_recorded_are_not_played(tmp_path):
    whole = job([program(tmp_path, "sound")] * 2, blocks=2, rotations=2)
    rest = replace(whole, blocks=(whole.blocks[0]._replace(done=frozenset({0})), whole.blocks[1]))
    assert outcomes(rest, play_job(rest)) == outcomes(whole, play_job(whole))[1:]


def test_the_whole_lifecycle_runs_in_order(tmp_path):
    bot = program(
        tmp_path,
        "life",
        """
        @classmethod
        def load(cls):
            cls.loads = getattr(cls, "loads", 0) + 1

        def __init__(self):
            print("init", self.loads, self.seat, self.players, end=" ")
            print(self.options["lives"], dict(self.params))

        def start(self):
            print("start")
            self.seen = ()

        def act(self, turn):
            self.seen += turn.new_events
            assert self.seen == turn.events
            assert 20 >= turn.time_left > turn.time_left > 0 and turn.bank == 20
            return self.rng.choice(turn.legal_actions)

        def end(self, result):
            print("end", result.places[self.seat])
        """,
    )
    tuned = replace(bot, params={"depth": 3, "bold": True, "rate": 0.5, "mood": "é"})
    for each in play_job(job([bot, tuned], blocks=2)):
        seat = seat_of(each, 1)
        assert seat.fault is None
        assert log_of(each, 1).splitlines() == [
            "init 1 1 2 3 {'bold': True, 'depth': 3, 'mood': 'é', 'rate': 0.5}",
            "start",
            f"end {seat.place}",
        ]
        assert seat.log[-1].move == each.record.moves + 1


def test_a_client_written_by_hand_plays_one_table_without_confirming_ends(tmp_path):
    script = """
        note = lambda turn: [pb.Log(match=turn.match, turn=turn.turn, text=f"{turn.match} ")]
        converse(lambda turn: [request(answer(turn), logs=note(turn))])
    """
    played = play_job(job([by_hand(tmp_path, "plain", script), program(tmp_path, "sound")], 3))
    assert [seat_of(each, 0).fault for each in played] == [None] * 3
    assert [set(log_of(each, 0).split()) for each in played] == [{"1"}, {"2"}, {"3"}]


def test_a_bot_may_run_its_own_event_loop(tmp_path):
    bot = acting(tmp_path, "looper", "asyncio.run(asyncio.sleep(0))", top="import asyncio")
    (played,) = play_job(job([bot, bot]))
    assert [seat.fault for seat in played.record.seats] == [None, None]


@pytest.mark.parametrize(
    "flood",
    [
        "for _ in range(30): print('x' * 1_000_000)",
        "for _ in range(30): os.write(1, b'x' * 1_000_000)",
    ],
)
def test_a_flood_of_output_keeps_its_first_and_last_words(tmp_path, flood):
    body = f"""
        def start(self):
            print("first")
            {flood}

        def act(self, turn):
            return turn.legal_actions[0]

        def end(self, result):
            print("last")
    """
    (played,) = play_job(job([program(tmp_path, "flood", body), program(tmp_path, "sound")]))
    log = log_of(played, 0)
    assert seat_of(played, 0).fault is None
    assert log.startswith("first\nxxx") and log.endswith("last\n")
    assert "left out" in log and len(log) < LOG_LIMIT + 100


def test_escape_codes_and_bytes_that_are_not_utf8_become_plain_text(tmp_path):
    statements = r"""
        print("\x1b[2J\x00\ud800", end="")
        sys.stdout.buffer.write(b"\xff")
        os.write(2, b"\xfe\x07")
        raise ValueError("\x1b]0;title\x07\nmore")
    """
    (played,) = play_job(job([acting(tmp_path, "noisy", statements), program(tmp_path, "sound")]))
    assert log_of(played, 0).startswith("\\x1b[2J\\x00\\ud800��\\x07Traceback")
    assert seat_of(played, 0).fault.reason == "raised ValueError: \\x1b]0;title\\x07 more"


def test_the_sandbox_and_the_portable_path_give_the_same_matches(tmp_path, monkeypatch):
    if not choose_sandbox("auto")[0]:
        pytest.skip("bubblewrap is missing or does not work here")
    bots = [program(tmp_path, "sound")] * 2
    sandboxed, portable = job(bots, 10, limits=Limits(sandbox=True)), job(bots, 10)
    expected = outcomes(sandboxed, play_job(sandboxed))
    monkeypatch.setenv("ARENA_PORTABLE", "1")
    assert outcomes(portable, play_job(portable)) == expected
    assert not any(fault for *_, seats in expected for *_, fault in seats)
