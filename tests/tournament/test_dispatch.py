import time

import pytest

from arena.bots.source.samples import sample
from arena.games.registry import find_game
from arena.referee.job import Block, Setup
from arena.tournament.dispatch import Dispatcher, deal_seed
from arena.tournament.sizing import MOST_BLOCKS
from tests.tournament.instant_workers import InstantWorkers

SETUP = Setup(find_game("perudo")(2, {"lives": 1}))
PROGRAMS = dict.fromkeys(range(4), sample("random"))


def pod(numbers, one=0, other=1):
    return (Block(n, deal_seed(b"", n), ((one, other), (other, one))) for n in numbers)


def job_sizes(workers, blocks):
    list(Dispatcher(workers, SETUP, PROGRAMS).play([pod(range(blocks))], 2 * blocks))
    assert sorted(workers.delivered) == [(b, r) for b in range(blocks) for r in range(2)]
    return [len(job.blocks) for job in workers.jobs]


def test_jobs_start_small_grow_for_quick_bots_and_shrink_towards_the_end():
    sizes = job_sizes(InstantWorkers(3), 3000)
    assert sizes[:3] == [1, 1, 1]
    assert max(sizes) == MOST_BLOCKS
    assert max(sizes[-2:]) < MOST_BLOCKS / 2


def test_the_last_blocks_are_shared_evenly_among_the_workers():
    assert job_sizes(InstantWorkers(3), 33) == [1, 1, 1, 10, 10, 10]


def test_a_lone_team_gets_no_small_job_at_the_end():
    assert job_sizes(InstantWorkers(1), 1 + MOST_BLOCKS + 2)[-1] > MOST_BLOCKS / 4


@pytest.mark.parametrize(("field", "size"), [(2, 200), (3, 50)])
def test_jobs_grow_by_steps_only_while_a_bot_has_not_been_timed(field, size):
    workers, programs = InstantWorkers(1), dict.fromkeys(range(field), sample("random"))
    list(Dispatcher(workers, SETUP, programs).play([pod(range(201))], 402))
    assert len(workers.jobs[1].blocks) == size


def test_a_larger_field_gets_larger_jobs_so_that_each_process_has_as_many_tables():
    def largest_job(field):
        workers = InstantWorkers(1, move_time_s=0.002)
        programs = dict.fromkeys(range(field), sample("random"))
        long_matches = Setup(find_game("perudo")(2, {"lives": 19}))
        list(Dispatcher(workers, long_matches, programs).play([pod(range(200))], 400))
        return max(len(job.blocks) for job in workers.jobs)

    assert largest_job(20) > 2 * largest_job(2)


def test_workers_divide_the_rotations_so_that_each_starts_fewer_processes():
    workers = InstantWorkers(2)
    job_sizes(workers, 100)
    assert {(job.lane, block.done) for job in workers.jobs for block in job.blocks} == {
        (0, frozenset({1})),
        (1, frozenset({0})),
    }


def test_slow_bots_get_one_block_a_job():
    assert set(job_sizes(InstantWorkers(2, move_time_s=2.0), 20)) == {1}


def test_a_job_stays_within_its_pod_and_carries_only_its_own_bots():
    workers = InstantWorkers(2)
    pods = [pod(range(30)), pod(range(30, 60), 2, 3)]
    list(Dispatcher(workers, SETUP, PROGRAMS).play(pods, 120))
    assert {tuple(job.programs) for job in workers.jobs} == {(0, 1), (2, 3)}


def test_a_huge_schedule_is_read_only_as_far_as_the_queue_needs():
    workers, blocks = InstantWorkers(2), pod(range(10**9))
    arrivals = Dispatcher(workers, SETUP, PROGRAMS).play([blocks], 2 * 10**9)
    while len(workers.delivered) < 600:
        next(arrivals)
    assert next(blocks).number <= 300 + 4 * MOST_BLOCKS


def test_jobs_that_are_under_way_at_the_deadline_are_not_waited_for(monkeypatch):
    workers, now = InstantWorkers(), [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    for _ in Dispatcher(workers, SETUP, PROGRAMS).play([pod(range(500))], 1000, deadline=60):
        now[0] += 60 * (len(workers.delivered) >= 5)
    assert len(workers.delivered) == 5 < 2 * len(workers.jobs[1].blocks)


@pytest.mark.parametrize(("time_left_s", "jobs"), [(-1, 0), (1000, 2)])
def test_no_job_starts_after_the_deadline(time_left_s, jobs):
    workers, deadline = InstantWorkers(), time.monotonic() + time_left_s
    list(Dispatcher(workers, SETUP, PROGRAMS).play([pod(range(2))], 4, deadline))
    assert len(workers.jobs) == jobs
