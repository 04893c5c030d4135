import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.errors import InputError
from arena.ratings.comparison import (
    Comparison,
    Difference,
    Evidence,
    Verdict,
    check_margin,
    match_evidence,
)
from benchmarks.ratings import Table, compare, rare_disasters, shared_table

DUEL = Table(2, False)


@pytest.mark.parametrize("table", [DUEL, Table(4, True)], ids=str)
@pytest.mark.slow
def test_equal_bots_are_called_better_at_most_5_times_in_100(table):
    rng = np.random.default_rng(0)
    runs = [compare(shared_table(rng, table, 0), 300, margin_elo=1) for _ in range(150)]
    assert sum(run.verdict is Verdict.BETTER for run in runs) <= 0.05 * len(runs)


@pytest.mark.slow
def test_small_steady_gains_do_not_hide_rare_disasters():
    rng = np.random.default_rng(0)
    runs = [compare(rare_disasters(rng), 400, margin_elo=1) for _ in range(100)]
    assert sum(run.verdict is Verdict.BETTER for run in runs) <= 5


@pytest.mark.parametrize("table", [DUEL, Table(4, False), Table(6, True)], ids=str)
@pytest.mark.parametrize(("gap_elo", "verdict"), [(120, "better"), (-120, "worse")])
def test_a_real_gap_is_found_early_and_the_interval_holds_it(table, gap_elo, verdict):
    run = compare(shared_table(np.random.default_rng(1), table, gap_elo), 5000)
    assert run.verdict == verdict
    assert 2 * run.blocks < 200
    assert run.difference().low < gap_elo < run.difference().high


@pytest.mark.slow
@pytest.mark.parametrize("table", [DUEL, Table(4, False), Table(6, True)], ids=str)
@pytest.mark.parametrize(("gap_elo", "first_release"), [(30, 1888), (100, 408)])
def test_it_takes_under_half_the_matches_of_the_first_release(table, gap_elo, first_release):
    rng = np.random.default_rng(2)
    runs = [compare(shared_table(rng, table, gap_elo), 10_000) for _ in range(60)]
    assert 2 * np.median([run.blocks for run in runs]) < first_release / 2


def test_bots_that_play_alike_end_within_the_margin():
    run = compare(itertools.repeat(Evidence(0, 1)), 5000)
    elo, low, high = run.difference()
    assert run.verdict is Verdict.WITHIN_MARGIN
    assert -30 < low < elo == 0 < high < 30


def test_matches_that_rank_neither_bot_never_make_them_equal():
    nothing = match_evidence([2], [2], winner_only=True)
    run = compare(itertools.repeat(nothing), 5000)
    assert (run.verdict, run.difference()) == (Verdict.UNDECIDED, Difference(0, None, None))


@pytest.mark.parametrize("table", [DUEL, Table(4, False), Table(6, True)], ids=str)
def test_a_bot_that_is_100_elo_stronger_reads_as_100_elo(table):
    run = Comparison()
    for block in itertools.islice(shared_table(np.random.default_rng(3), table, 100), 4000):
        run.add_block(block)
    assert run.difference().elo == pytest.approx(100, abs=8)


def test_a_clean_sweep_has_a_finite_estimate_and_no_upper_bound():
    run = compare(itertools.repeat(Evidence(1, 1)), 100)
    elo, low, high = run.difference()
    assert (run.verdict, run.blocks, high) == (Verdict.BETTER, 7, None)
    assert 0 < low < elo < math.inf


def test_an_estimate_is_never_shown_without_a_bound():
    assert Comparison().difference() == Difference(0, None, None)
    assert compare(iter([Evidence(1, 1)]), 1).difference().in_words() == "too early to tell"


def test_the_forecast_is_near_the_blocks_that_a_steady_lead_takes():
    steady = [Evidence(0.6, 1), Evidence(-0.4, 1)] * 500
    needed = compare(iter(steady), 1000).blocks
    assert compare(iter(steady), 60).blocks_needed() == pytest.approx(needed, rel=0.15)


@given(
    st.lists(st.tuples(st.floats(-1, 1), st.integers(1, 40)), min_size=1, max_size=6),
    st.floats(0.01, 1),
    st.sampled_from([5, 30, 200, 1000]),
)
def test_the_interval_never_contradicts_the_verdict(streaks, weight, margin):
    blocks = [Evidence(lead * weight, weight) for lead, length in streaks for _ in range(length)]
    run = compare(iter(blocks), len(blocks), margin)
    elo, low, high = run.difference()
    low, high = -math.inf if low is None else low, math.inf if high is None else high
    assert low <= elo <= high
    assert (low > 0) == (run.verdict is Verdict.BETTER)
    assert (high < 0) == (run.verdict is Verdict.WORSE)
    if low <= 0 <= high:
        assert (-margin < low and high < margin) == (run.verdict is Verdict.WITHIN_MARGIN)


@pytest.mark.parametrize("margin", [0, -5, math.nan, 1e9])
def test_a_senseless_margin_is_refused(margin):
    with pytest.raises(InputError, match="margin"):
        check_margin(margin)
