import itertools
import shutil
import time

import pytest

from arena.errors import InputError
from arena.store.bots import find_version
from arena.store.matches import MatchFilter, stream_matches, stream_whole_matches
from arena.store.opening import open_database
from arena.store.standings.leaderboard import tournament_standings
from arena.store.tournaments import Status, find_resumable, get_tournament, list_entrants
from arena.tournament.field import enter
from arena.tournament.plan import plan_tournament, store_plan
from arena.tournament.request import read_request
from arena.tournament.resolve import resolve, stored_conditions
from arena.tournament.scheduled import ScheduledRun
from arena.tournament.schedules import SCHEDULES
from tests.tournament.instant_workers import QUICK_GAME, InstantWorkers

every_schedule = pytest.mark.parametrize("schedule", SCHEDULES)


@pytest.fixture(scope="module")
def empty_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "arena.db"
    open_database(path, create=True).close()
    return path


@pytest.fixture
def new_database(tmp_path, empty_file):
    opened = []

    def make():
        opened.append(open_database(shutil.copy(empty_file, tmp_path / f"{len(opened)}.db")))
        return opened[-1]

    yield make
    for database in opened:
        database.close()


def plan(bots=5, **flags):
    field = [f"bot{n}=random:slips={1 - n / bots}" for n in range(bots)]
    return plan_tournament(
        resolve(read_request(QUICK_GAME | {"bots": field, "matches": 120, "seed": "s"} | flags))
    )


def play(database, tournament, workers=None, **options):
    setup = stored_conditions(tournament).setup
    return ScheduledRun(database, tournament, setup).play(workers or InstantWorkers(), **options)


def results(database, tournament):
    """All that must repeat, with no ids in it."""
    matches = stream_whole_matches(database, MatchFilter(tournament.id))
    rows = tournament_standings(database, tournament.id).rows
    names = {version.id: version.name for version in list_entrants(database, tournament.id)}
    return (
        sorted(
            (m.summary.block, m.summary.rotation, [v.name for v in m.summary.versions], m.record)
            for m in matches
        ),
        [(row.bot, round(row.elo, 4)) for row in rows],
        names.get(tournament.conclusion.get("champion")),
    )


def unbroken(database, **flags):
    return results(database, play(database, store_plan(database, plan(**flags))))


@pytest.mark.parametrize(("schedule", "bots"), [*((s, 5) for s in SCHEDULES), ("round-robin", 45)])
def test_results_depend_on_neither_workers_nor_database_ids(new_database, schedule, bots):
    database, planned = new_database(), plan(bots, schedule=schedule)
    enter(database, planned.field[::-1], as_latest=True)
    ended = play(database, store_plan(database, planned), InstantWorkers(3, order=1))
    assert (ended.status, ended.matches) == (Status.FINISHED, 120)
    assert results(database, ended) == unbroken(new_database(), bots=bots, schedule=schedule)


def test_matches_get_their_ids_in_schedule_order_however_they_end(new_database):
    database, workers = new_database(), InstantWorkers(3)
    play(database, store_plan(database, plan()), workers)
    matches = sorted(stream_matches(database, MatchFilter()), key=lambda match: match.id)
    assert (
        [(m.block, m.rotation) for m in matches] == sorted(workers.delivered) != workers.delivered
    )


@every_schedule
def test_a_run_interrupted_again_and_again_plays_each_match_once(new_database, schedule):
    database, delivered = new_database(), []
    tournament = store_plan(database, plan(schedule=schedule))
    for attempt in range(3):
        workers = InstantWorkers(2, order=attempt, interrupt_after=25)
        with pytest.raises(KeyboardInterrupt):
            play(database, tournament, workers)
        delivered += workers.delivered
        tournament = find_resumable(database, "tournament")
        assert (tournament.status, tournament.matches) == (Status.INTERRUPTED, len(delivered))
    workers = InstantWorkers()
    ended = play(database, tournament, workers)
    listed = [(match.block, match.rotation) for match in stream_matches(database, MatchFilter())]
    assert sorted(delivered + workers.delivered) == listed
    assert listed == list(itertools.product(range(60), range(2)))
    assert results(database, ended) == unbroken(new_database(), schedule=schedule)


@every_schedule
def test_a_second_run_that_overtakes_the_first_leaves_nothing_doubled(new_database, schedule):
    database = new_database()
    tournament = store_plan(database, plan(schedule=schedule))

    def overtake(done, total):
        if done > 10 and not get_tournament(database, tournament.id).finished_at:
            play(database, find_resumable(database, "tournament"), InstantWorkers(order=5))

    ended = play(database, tournament, InstantWorkers(2), on_progress=overtake)
    assert ended.matches == 120
    assert results(database, ended) == unbroken(new_database(), schedule=schedule)


@every_schedule
def test_a_run_stops_at_its_deadline_ready_to_resume(new_database, schedule):
    database = new_database()
    tournament = store_plan(database, plan(schedule=schedule))
    pauses = iter([0.3])
    stopped = play(
        database,
        tournament,
        deadline=time.monotonic() + 0.3,
        on_progress=lambda *_: time.sleep(next(pauses, 0)),
    )
    assert stopped.status is Status.INTERRUPTED
    assert stopped.matches < 120
    ended = play(database, find_resumable(database, "tournament"))
    assert results(database, ended) == unbroken(new_database(), schedule=schedule)


def test_without_a_seed_no_two_blocks_or_tournaments_share_a_deal(new_database):
    database = new_database()
    for _ in range(2):
        play(database, store_plan(database, plan(seed=None)))
    assert len({m.record.seed for m in stream_whole_matches(database, MatchFilter())}) == 120


def test_a_knockout_is_seeded_from_the_ladder_with_unrated_bots_last(new_database):
    database = new_database()
    rated = play(database, store_plan(database, plan(3, matches=300)))
    by_elo = [row.bot for row in tournament_standings(database, rated.id).rows]
    assert by_elo != ["bot0", "bot1", "bot2"]
    cup = store_plan(database, plan(5, schedule="knockout"))
    assert [v.name for v in list_entrants(database, cup.id)] == [*by_elo, "bot3", "bot4"]
    assert find_version(database, "bot1").number == 2


def test_a_resumed_tournament_keeps_its_clock_and_limits(new_database):
    database = new_database()
    planned = plan(**{"move-time": "70ms", "bank": 0, "start-time": 3, "memory": "200MB"})
    assert (
        stored_conditions(store_plan(database, planned)).settings
        == planned.asked.conditions.settings
    )
    assert (
        stored_conditions(find_resumable(database, "tournament")).setup.clock
        == planned.asked.conditions.setup.clock
    )


def test_there_may_be_nothing_to_resume(new_database):
    with pytest.raises(InputError, match=r"No run of arena tournament .* is unfinished"):
        find_resumable(new_database(), "tournament")
