import itertools
import math

import choix
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.errors import InputError
from arena.ratings.counts import count
from arena.ratings.fit import HeadToHead, fit
from arena.ratings.results import Results
from arena.ratings.scale import ELO_PER_LOGIT
from benchmarks.intervals import Field, Luck, Table, coverage, simulate


def duels(*records):
    """Each record is (winner, loser, times); every match is a block of its own."""
    games = [(winner, loser) for winner, loser, times in records for _ in range(times)]
    return [(block, game, (1, 2)) for block, game in enumerate(games)]


def rate(matches, winner_only=False, **settings):
    return fit(Results.from_matches(matches), winner_only=winner_only, **settings)


def head_to_head(matches, one, other, winner_only=False):
    results = Results.from_matches(matches)
    counts = count(results, results.players.max() + 1, winner_only)
    return HeadToHead(counts.ahead[one, other], counts.level[one, other], counts.ahead[other, one])


def by_player(ratings):
    return {row.player: row for row in ratings.standings}


@st.composite
def any_matches(draw):
    seat = st.tuples(st.integers(0, 6), st.integers(1, 3))
    match = st.tuples(st.integers(0, 5), st.lists(seat, min_size=2, max_size=5))
    return [(block, *zip(*seats, strict=True)) for block, seats in draw(st.lists(match))]


def test_winning_three_in_four_is_191_elo_around_a_mean_of_1500():
    first, second = rate(duels((7, 3, 30), (3, 7, 10)), prior_elo=0).standings
    assert (first.player, second.player) == (7, 3)
    assert first.elo - second.elo == pytest.approx(400 * math.log10(3))
    assert first.elo + second.elo == pytest.approx(3000)


@pytest.mark.parametrize("prior_elo", [0, 400])
def test_the_fit_agrees_with_choix(prior_elo):
    rng = np.random.default_rng(0)
    results = simulate(rng, rng.normal(0, 150, 6), Table(2, False), 150, Luck.NONE)
    games = zip(results.players.reshape(-1, 2), results.places.reshape(-1, 2), strict=True)
    wins = [tuple(players[places.argsort()]) for players, places in games]
    alpha = (ELO_PER_LOGIT / prior_elo) ** 2 / 2 if prior_elo else 0
    theirs = choix.opt_pairwise(6, wins, alpha=alpha, tol=1e-9)
    ours = by_player(fit(results, winner_only=False, prior_elo=prior_elo))
    expected = 1500 + ELO_PER_LOGIT * (theirs - theirs.mean())
    assert [ours[player].elo for player in range(6)] == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(("bots", "blocks"), [(4, 12), (8, 24), (8, 200)])
@pytest.mark.parametrize(
    ("table", "luck"), [(Table(4, False), Luck.BOT), (Table(4, True), Luck.SEAT)], ids=str
)
@pytest.mark.slow
def test_the_intervals_hold_the_truth_93_to_97_times_in_100(table, luck, bots, blocks):
    assert 0.93 <= coverage(Field(bots, 200), table, blocks, luck, 2400 // bots)[0] <= 0.97


@pytest.mark.parametrize("luck", Luck)
def test_bots_with_under_twelve_blocks_each_get_intervals_that_err_on_the_wide_side(luck):
    assert coverage(Field(8), Table(4, True), 12, luck, runs=200)[0] >= 0.93


def test_ignoring_the_blocks_would_make_the_intervals_too_narrow():
    assert coverage(Field(8), Table(4, False), 200, Luck.BOT, runs=50, clustered=False)[0] < 0.9


@pytest.mark.parametrize("winner_only", [False, True])
def test_shuffling_matches_and_seats_changes_not_one_bit(winner_only):
    rng = np.random.default_rng(5)
    matches = [
        (rng.integers(40), rng.integers(9, size=size), rng.integers(1, 4, size=size))
        for size in rng.integers(2, 7, size=600)
    ]
    shuffled = [(b, p[::-1], q[::-1]) for b, p, q in (matches[i] for i in rng.permutation(600))]
    assert rate(shuffled, winner_only).standings == rate(matches, winner_only).standings


@given(any_matches(), st.booleans(), st.sampled_from([0, 1, 400, 10_000]), st.booleans())
def test_any_results_give_finite_ratings_inside_their_bounds(matches, winner_only, prior, anchored):
    anchor = matches[0][1][0] if matches and anchored else None
    standings = rate(matches, winner_only, prior_elo=prior, anchor=anchor).standings
    assert {row.player for row in standings} == {p for _, players, _ in matches for p in players}
    for row in standings:
        values = [value for value in (row.low, row.elo, row.high) if value is not None]
        assert all(map(math.isfinite, values))
        assert values == sorted(values)


def test_a_winner_only_game_keeps_the_scale_by_dropping_pairs_of_losers():
    places = [(1, 2, 2, 2)] * 3 + [(2, 1, 2, 2), (2, 2, 1, 2), (2, 2, 2, 1)]
    matches = [(0, range(4), each) for each in places]
    ratings = rate(matches, winner_only=True, prior_elo=0)
    assert ratings.standings[0].elo - ratings.standings[1].elo == pytest.approx(400 * math.log10(3))
    assert head_to_head(matches, 1, 2, winner_only=True) == HeadToHead(ahead=1, level=0, behind=1)


@pytest.mark.parametrize(("winner_only", "weight"), [(True, 2 / 4), (False, 3 / 5)])
def test_a_pair_at_a_large_table_counts_for_less_than_a_duel(winner_only, weight):
    matches = [(0, (0, 1, 1, 1), (1, 2, 2, 2)), (1, (0, 1), (2, 1))]
    rows = by_player(rate(matches, winner_only, prior_elo=0))
    assert rows[0].elo - rows[1].elo == pytest.approx(400 * math.log10(3 * weight))


def test_a_tie_is_half_a_point_each():
    matches = [(0, (0, 1), (1, 2)), (1, (0, 1), (1, 1))]
    ratings = rate(matches, prior_elo=0)
    first, second = ratings.standings
    assert first.elo - second.elo == pytest.approx(400 * math.log10(3))
    assert (first.win_rate, first.unbeaten, second.winless) == (0.75, False, False)
    assert head_to_head(matches, 0, 1).share == 0.75


def test_a_player_in_two_seats_plays_one_match_and_never_itself():
    matches = [(0, (5, 5, 6), (1, 3, 2))]
    ratings = rate(matches)
    assert (by_player(ratings)[5].matches, by_player(ratings)[5].win_rate) == (1, 0.5)
    assert head_to_head(matches, 5, 6) == HeadToHead(1, 0, 1)
    assert head_to_head(matches, 5, 5).share is None


@pytest.mark.parametrize("prior_elo", [0, 400])
def test_the_unbeaten_have_only_a_lower_bound_and_the_winless_only_an_upper(prior_elo):
    matches = duels((0, 1, 40), (1, 2, 9), (2, 1, 9), (2, 3, 40))
    top, middle, _, bottom = rate(matches, prior_elo=prior_elo).standings
    assert (top.player, top.unbeaten, top.high) == (0, True, None)
    assert (bottom.player, bottom.winless, bottom.low) == (3, True, None)
    assert bottom.high < middle.elo < top.low


def test_without_a_prior_a_set_that_never_lost_leaves_the_others_as_they_were():
    rest = [(0, 1, 6), (1, 0, 3), (1, 2, 5), (2, 1, 4)]
    alone = by_player(rate(duels(*rest), prior_elo=0))
    rows = by_player(rate(duels(*rest, (8, 9, 2), (9, 8, 1), (9, 0, 5)), prior_elo=0))
    for player, row in alone.items():
        assert rows[player].elo == pytest.approx(row.elo)
    assert rows[2].low == pytest.approx(alone[2].low)
    assert rows[8].elo - rows[9].elo == pytest.approx(400 * math.log10(2))
    assert rows[9].elo > rows[0].elo
    assert (rows[8].high, rows[9].high) == (None, None)


def test_a_long_and_lopsided_chain_converges_without_a_prior():
    links = [((n, n + 1, 200), (n + 1, n, 1)) for n in range(30)]
    standings = rate(duels(*itertools.chain(*links)), prior_elo=0).standings
    assert standings[0].elo - standings[-1].elo == pytest.approx(30 * 400 * math.log10(200))


def test_groups_that_never_met_are_ranked_apart():
    small = [(0, 1, 90), (1, 0, 2)]
    ratings = rate(duels(*small, (5, 6, 3), (6, 7, 3), (7, 5, 1)))
    assert [(r.group, r.player) for r in ratings.standings] == [
        (0, 5),
        (0, 6),
        (0, 7),
        (1, 0),
        (1, 1),
    ]
    alone = rate(duels(*small)).standings[0]
    assert (ratings.standings[3].elo, ratings.standings[3].low) == pytest.approx(
        (alone.elo, alone.low)
    )
    assert not ratings.distinguishable(0, 7)


def test_an_anchor_sits_at_1500_and_the_intervals_are_of_the_gap_to_it():
    matches = duels((0, 1, 30), (1, 0, 20))
    free, _ = rate(matches).standings
    first, anchor = rate(matches, anchor=1).standings
    assert (anchor.low, anchor.elo, anchor.high) == (1500, 1500, 1500)
    assert first.low - 1500 == pytest.approx(2 * (free.low - 1500))


def test_two_players_can_be_distinguishable_although_their_intervals_overlap():
    ratings = rate(duels((0, 1, 240), (1, 0, 160), (1, 2, 2), (2, 1, 2)))
    rows = by_player(ratings)
    assert rows[0].low < rows[1].elo
    assert ratings.distinguishable(0, 1)
    assert ratings.distinguishable(1, 0)
    assert not ratings.distinguishable(1, 2)


@pytest.mark.parametrize(("blocks", "provisional"), [(29, True), (30, False)])
def test_a_player_is_provisional_until_its_thirtieth_block(blocks, provisional):
    matches = [(block, seating, (1, 2)) for block in range(blocks) for seating in [(0, 1), (1, 0)]]
    row = rate(matches).standings[0]
    assert (row.blocks, row.matches, row.provisional) == (blocks, 2 * blocks, provisional)


@pytest.mark.parametrize("prior_elo", [-1, 1e-300, math.nan, math.inf])
def test_a_senseless_prior_is_refused(prior_elo):
    with pytest.raises(InputError, match="0 for none"):
        rate(duels((0, 1, 1)), prior_elo=prior_elo)


def test_an_anchor_who_has_not_played_is_refused():
    with pytest.raises(InputError, match="anchor"):
        rate(duels((0, 1, 1)), anchor=2)
