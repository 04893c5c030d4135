import pytest

from arena.errors import InputError
from arena.ratings.comparison import Verdict
from arena.store.ladders import list_ladders
from arena.store.opening import open_database
from arena.store.tournaments import get_tournament
from arena.tournament.compare import CompareRun, plan_comparison
from arena.tournament.request import read_request
from arena.tournament.resolve import resolve
from arena.tournament.scheduled import find_resumable
from tests.tournament.instant_workers import QUICK_GAME, InstantWorkers

SOUND, WILD = "random:slips=0", "random:slips=1"


@pytest.fixture
def database(tmp_path):
    with open_database(tmp_path / "arena.db", create=True) as opened:
        yield opened


def compare(database, new, old, workers=None, **flags):
    request = read_request(QUICK_GAME | {"seed": "s", "bots": [new, old]} | flags)
    run = CompareRun(database, plan_comparison(resolve(request)))
    run.play(workers or InstantWorkers(), lambda done, total: None)
    return run


def test_new_and_old_share_a_deal_a_seat_and_neighbours_and_the_seats_vary(database):
    workers = InstantWorkers()
    run = compare(database, SOUND, "random:slips=0.01", workers, players=3, matches=120)
    blocks = [block for job in workers.jobs for block in job.blocks]
    for block in blocks:
        with_new, with_old = block.seatings
        assert with_new.count(run.new.id) == 1
        assert with_old == tuple(run.old.id if bot == run.new.id else bot for bot in with_new)
    assert len({block.seed for block in blocks}) == len(blocks) == 60
    assert {block.seatings[0].index(run.new.id) for block in blocks} == {0, 1, 2}


def test_at_a_table_of_two_they_take_both_seats_of_each_deal(database):
    run = compare(database, SOUND, WILD, workers := InstantWorkers(), matches=4)
    names = {run.new.id: "N", run.old.id: "O"}
    seatings = workers.jobs[0].blocks[0].seatings
    assert ["".join(names.get(bot, "a") for bot in each) for each in seatings] == [
        *("Na", "Oa", "aN", "aO")
    ]


def test_it_stops_as_soon_as_it_is_sure_and_swapping_the_bots_swaps_the_verdict(database):
    forwards, backwards = compare(database, SOUND, WILD), compare(database, WILD, SOUND)
    assert (forwards.test.verdict, backwards.test.verdict) == (Verdict.BETTER, Verdict.WORSE)
    assert forwards.matches == backwards.matches < 1000
    assert get_tournament(database, forwards.tournament.id).matches == forwards.matches


def test_little_is_played_beyond_an_early_verdict(database):
    workers = InstantWorkers(2)
    run = compare(database, SOUND, WILD, workers)
    assert len(workers.delivered) < 2 * run.matches


def test_the_answer_does_not_depend_on_which_worker_finishes_first(database):
    one = compare(database, SOUND, WILD, players=3)
    many = compare(database, SOUND, WILD, InstantWorkers(4, order=2), players=3)
    assert (one.matches, one.test.difference()) == (many.matches, many.test.difference())


def test_a_bot_is_within_the_margin_of_itself(database):
    run = compare(database, WILD, WILD)
    assert (run.test.verdict, run.test.difference().elo) == (Verdict.WITHIN_MARGIN, 0)
    assert "the very same bot" in run.plan.notes[0]


def test_it_is_undecided_when_the_matches_run_out_at_a_whole_block(database):
    run = compare(database, SOUND, WILD, matches=9)
    assert (run.test.verdict, run.matches) == (Verdict.UNDECIDED, 12)


def test_it_leaves_no_ladder_and_nothing_to_resume_even_when_interrupted(database):
    with pytest.raises(KeyboardInterrupt):
        compare(database, SOUND, WILD, InstantWorkers(interrupt_after=8))
    assert get_tournament(database, 1).finished_at and not list_ladders(database)
    with pytest.raises(InputError, match="cannot be resumed"):
        find_resumable(database, 1)


@pytest.mark.parametrize("margin", [0, -5, float("nan"), float("inf")])
def test_a_bad_margin_is_refused_before_anything_is_stored(margin):
    with pytest.raises(InputError, match="margin"):
        plan_comparison(resolve(read_request(QUICK_GAME | {"bots": [SOUND, WILD]})), margin)
