from dataclasses import replace

import pytest

from arena.errors import InputError
from arena.ratings.comparison import Verdict
from arena.store.ladders import list_ladders
from arena.store.opening import open_database
from arena.store.tournaments import Status, get_tournament, list_tournaments
from arena.tournament.compare import CompareRun, plan_comparison
from arena.tournament.request import read_request
from arena.tournament.resolve import resolve, stored_conditions
from tests.tournament.instant_workers import QUICK_GAME, InstantWorkers

SOUND, WILD = "random:slips=0", "random:slips=1"


@pytest.fixture
def database(tmp_path):
    with open_database(tmp_path / "arena.db", create=True) as opened:
        yield opened


def plan(*bots, **flags):
    request = read_request(QUICK_GAME | {"seed": "s", "bots": bots} | flags)
    return plan_comparison(resolve(request))


def compare(database, new, old, workers=None, against=(), notices=None, **flags):
    run = plan(new, old, *against, **flags).store(database)
    if notices is not None:
        run.notify = notices.append
    run.play(workers or InstantWorkers())
    return run


def resumed(database, most=None):
    stored = list_tournaments(database)[0]
    run = CompareRun(database, stored, stored_conditions(stored).setup, most)
    run.play(InstantWorkers(2, order=3))
    return run


def known(run):
    return run.test.verdict, run.matches, run.test.difference()


@pytest.mark.parametrize(
    ("players", "against", "seats"),
    [
        (2, (), [1, 1]),
        (3, (), [1, 2]),
        (6, (), [3, 3]),
        (3, ["random"], [1, 1]),
        (6, ["random"], [2, 2]),
    ],
)
def test_new_and_old_play_each_deal_in_each_others_seats(database, players, against, seats):
    workers = InstantWorkers()
    run = compare(
        database, SOUND, "random:slips=0.01", workers, against, players=players, matches=60
    )
    blocks = {block.number: block for job in workers.jobs for block in job.blocks}.values()
    swap = {run.new.id: run.old.id, run.old.id: run.new.id}
    for block in blocks:
        first, second = block.seatings
        assert sorted(map(first.count, swap)) == seats
        assert second == tuple(swap.get(bot, bot) for bot in first)
    assert len({block.seed for block in blocks}) == len(blocks) == 30
    assert len({block.seatings[0] for block in blocks}) > 1


def test_at_a_table_of_two_each_meets_the_opponent_in_both_seats_of_a_deal(database):
    run = compare(database, SOUND, WILD, workers := InstantWorkers(), ["random"], matches=4)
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
    run = compare(database, "random:slips=0.7", WILD, workers)
    assert len(workers.delivered) < 2 * run.matches


def test_the_answer_does_not_depend_on_which_worker_finishes_first(database):
    one = compare(database, SOUND, WILD, players=3)
    many = compare(database, SOUND, WILD, InstantWorkers(4, order=2), players=3)
    assert (one.matches, one.test.difference()) == (many.matches, many.test.difference())


def test_a_bot_is_within_the_margin_of_itself(database):
    run = compare(database, WILD, WILD)
    assert (run.test.verdict, run.test.difference().elo) == (Verdict.WITHIN_MARGIN, 0)
    assert "the very same bot" in plan(WILD, WILD).notes[0]


def test_one_that_ran_out_of_matches_is_undecided_and_goes_on_with_a_higher_limit(database):
    unbroken = compare(database, SOUND, WILD)
    run = compare(database, SOUND, WILD, matches=9)
    assert (run.test.verdict, run.matches) == (Verdict.UNDECIDED, 10)
    assert known(resumed(database)) == known(run)
    run = resumed(database, most=5000)
    assert known(run) == known(unbroken)
    assert run.tournament.conclusion == unbroken.tournament.conclusion


@pytest.mark.parametrize("against", [(), ["random"]])
def test_an_interrupted_one_is_not_finished_and_resumes_to_the_same_answer(database, against):
    unbroken = compare(database, SOUND, WILD, against=against)
    with pytest.raises(KeyboardInterrupt):
        compare(database, SOUND, WILD, InstantWorkers(interrupt_after=20), against)
    stopped = get_tournament(database, 2)
    assert (stopped.status, stopped.conclusion) == (Status.INTERRUPTED, {})
    assert 0 < stopped.matches < unbroken.matches
    assert known(resumed(database)) == known(unbroken)
    assert not list_ladders(database)


class Unbeatable(InstantWorkers):
    """The bot with the least `slips` at a table wins."""

    def _play(self, job, block, rotation):
        played = super()._play(job, block, rotation)
        slips = [job.programs[bot].params["slips"] for bot in played.seating]
        places = [1 if each == min(slips) else 2 for each in slips]
        seats = [replace(s, place=p) for s, p in zip(played.record.seats, places, strict=True)]
        return played._replace(record=replace(played.record, seats=tuple(seats)))


@pytest.mark.parametrize("players", [2, 3])
def test_opponents_who_beat_both_are_dismissed_and_the_gap_is_found(database, players):
    notices = []
    run = compare(
        database, "random:slips=0.5", WILD, Unbeatable(), [SOUND], notices, players=players
    )
    assert (run.test.verdict, run.opponents) == (Verdict.BETTER, [])
    assert len(notices) == 1 and "The opponents hide the gap" in notices[0]
    assert known(resumed(database)) == known(run)


@pytest.mark.parametrize("margin", [0, -5, float("nan"), float("inf")])
def test_a_bad_margin_is_refused_before_anything_is_stored(margin):
    with pytest.raises(InputError, match="margin"):
        plan_comparison(resolve(read_request(QUICK_GAME | {"bots": [SOUND, WILD]})), margin)
