import sqlite3
from contextlib import closing

import pytest

from arena.errors import InputError
from arena.protocol.record import Fault, FaultKind
from arena.ratings.fit import fit
from arena.ratings.results import Results
from arena.store import tables
from arena.store.bots import set_retired
from arena.store.opening import open_database
from arena.store.standings.analysis import head_to_head
from arena.store.standings.leaderboard import ladder_standings, tournament_standings
from arena.store.tournaments import set_excluded
from tests.store.records import begin, duels, enter, played, record


def names(standings):
    return [f"{row.bot}@{row.version}" for row in standings.rows]


def test_a_ladder_is_one_fit_over_its_rated_tournaments(database):
    a, b, c = enter(database, "a", "b", "c")
    duels(database, {(a, b): 30, (b, a): 10}, seed=b"1")
    last = duels(database, {(b, c): 3, (c, b): 1}, seed=b"2")
    duels(database, {(c, a): 50}, seed=b"3", rated=False)
    seatings = [(a, b)] * 30 + [(b, a)] * 10 + [(b, c)] * 3 + [(c, b)]
    results = Results.from_matches((n, x, (1, 2)) for n, x in enumerate(seatings))
    standings = ladder_standings(database, 1)
    expected = fit(results, winner_only=standings.ladder.winner_only).standings
    assert [(x.version_id, x.elo, x.low) for x in standings.rows] == [
        (x.player, pytest.approx(x.elo), pytest.approx(x.low)) for x in expected
    ]
    assert [(x.rank, x.matches, x.provisional, x.close_to_above) for x in standings.rows] == [
        (1, 40, False, False),
        (2, 44, False, False),
        (3, 4, True, True),
    ]
    assert standings.rows[0].win_rate == 0.75
    assert names(tournament_standings(database, last)) == ["b@1", "c@1"]


def test_a_file_that_cannot_have_a_write_ahead_log_is_rated_without_the_cache(sqlite_db):
    with open_database(sqlite_db) as database:
        a, b = enter(database, "a", "b")
        duels(database, {(a, b): 3, (b, a): 1})
    with closing(sqlite3.connect(sqlite_db)) as reader:
        reader.executescript("PRAGMA journal_mode = DELETE; BEGIN; SELECT * FROM bots")
        with open_database(sqlite_db) as database:
            assert names(ladder_standings(database, 1)) == ["a@1", "b@1"]
            assert names(tournament_standings(database, 1)) == ["a@1", "b@1"]
        assert reader.execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_faults_and_the_time_a_move_are_counted_for_each_version(database):
    a, b, c = enter(database, "a", "b", "c")
    fault = Fault(FaultKind.NO_SHOW, 1, "never came")
    matches = [played(0, (a, b), asked=30, time_s=3.75), played(1, (b, a))]
    matches.append(played(2, (c, a), (2, 1), fault=fault, asked=0, time_s=0))
    record(database, begin(database), matches)
    conduct = {x.bot: (x.faults, x.move_time_s) for x in ladder_standings(database, 1).rows}
    assert conduct == {"a": (0, 4.25 / 50), "b": (0, 0.025), "c": (1, None)}


def test_a_repeated_match_is_rated_once_and_the_repeat_stands_in_for_an_excluded_first(database):
    a, b = enter(database, "a", "b")
    first, second = begin(database), begin(database)
    record(database, first, [played(0, (a, b), (1, 2))])
    record(database, second, [played(0, (a, b), (2, 1))])
    standings = ladder_standings(database, 1)
    assert (names(standings), standings.matches, standings.repeats) == (["a@1", "b@1"], 1, 1)
    assert tournament_standings(database, second).matches == 1
    set_excluded(database, first, True)
    standings = ladder_standings(database, 1)
    assert (names(standings), standings.matches, standings.repeats) == (["b@1", "a@1"], 1, 0)
    set_excluded(database, first, False)
    assert names(ladder_standings(database, 1)) == ["a@1", "b@1"]


def test_matches_that_share_a_deal_are_one_block_also_across_tournaments(database):
    a, b = enter(database, "a", "b")
    duels(database, {(a, b): 5})
    duels(database, {(b, a): 5})
    assert [(x.matches, x.blocks) for x in ladder_standings(database, 1).rows] == [(10, 5)] * 2


def test_a_ladder_lists_the_latest_version_that_has_played_on_it(database):
    old, rival = enter(database, "mybot", "rival")
    [new] = enter(database, "mybot", code="new")
    tournament = duels(database, {(new, rival): 5, (rival, old): 5})
    enter(database, "mybot", code="not played here")
    standings = ladder_standings(database, 1)
    assert (names(standings), standings.hidden) == (["mybot@2", "rival@1"], 1)
    everyone = ["mybot@2", "rival@1", "mybot@1"]
    assert names(ladder_standings(database, 1, all_versions=True)) == everyone
    assert names(tournament_standings(database, tournament)) == everyone
    enter(database, "mybot")
    assert names(ladder_standings(database, 1)) == ["rival@1", "mybot@1"]


def test_a_retired_bot_is_hidden_and_nobody_elses_rating_moves(database):
    a, b, c = enter(database, "a", "b", "c")
    duels(database, {(a, b): 5, (b, c): 5})
    before = ladder_standings(database, 1)
    set_retired(database, "a", True)
    after = [(x.rank, x.bot, x.elo) for x in ladder_standings(database, 1).rows]
    assert after == [(x.rank - 1, x.bot, x.elo) for x in before.rows[1:]]
    assert ladder_standings(database, 1, all_versions=True).rows[0].retired
    set_retired(database, "a", False)
    assert ladder_standings(database, 1) == before


def test_unconnected_groups_are_ranked_apart_and_one_sided_results_have_one_bound(database):
    a, b, c, d, e = enter(database, *"abcde")
    duels(database, {(a, b): 3, (b, c): 3, (d, e): 2, (e, d): 1})
    rows = ladder_standings(database, 1).rows
    assert [(x.group, x.rank) for x in rows] == [(0, 1), (0, 2), (0, 3), (1, 1), (1, 2)]
    assert (rows[0].unbeaten, rows[0].high, rows[2].winless, rows[2].low) == (True, None) * 2


def test_an_anchor_is_at_1500_and_must_have_played(database):
    a, b, _ = enter(database, "a", "b", "idle")
    duels(database, {(a, b): 3, (b, a): 1})
    assert ladder_standings(database, 1, anchor="a").rows[0].elo == 1500
    assert ladder_standings(database, 1, anchor="b@1").rows[1].elo == 1500
    with pytest.raises(InputError, match="idle has no rated match"):
        ladder_standings(database, 1, anchor="idle")


def test_a_tournament_with_no_match_yet_has_empty_standings(database):
    standings = tournament_standings(database, begin(database))
    assert (standings.rows, standings.matches) == ((), 0)
    assert head_to_head(database, standings).between(1, 2) == (0, 0, 0)


def test_head_to_head_counts_who_finished_ahead_and_keeps_up(database):
    a, b, c = enter(database, "a", "b", "c")
    tournament = duels(database, {(a, b): 3, (b, a): 1, (b, c): 1})
    rivalries = head_to_head(database, ladder_standings(database, 1))
    assert [rivalries.between(*x) for x in [(a, b), (b, a), (a, c)]] == [
        (3, 0, 1),
        (1, 0, 3),
        (0, 0, 0),
    ]
    record(database, tournament, [played(99, (a, b), (1, 1))])
    assert head_to_head(database, ladder_standings(database, 1)).between(a, b) == (3, 1, 1)


def test_unchanged_standings_are_not_computed_again(database):
    a, b = enter(database, "a", "b")
    duels(database, {(a, b): 3})
    before = ladder_standings(database, 1)
    duels(database, {(b, a): 3}, rated=False)
    with database.write() as connection:
        connection.execute(tables.matches.update(), {"outcome": b"unreadable"})
    assert ladder_standings(database, 1) == before


def test_the_cache_can_be_ruined_or_thrown_away(database):
    a, b = enter(database, "a", "b")
    duels(database, {(a, b): 3})
    before = ladder_standings(database, 1)
    for change in (tables.cache.update().values(value=b"ruined"), tables.cache.delete()):
        with database.write() as connection:
            assert connection.execute(change).rowcount == 1
        assert ladder_standings(database, 1) == before


def test_swapping_which_tournament_is_excluded_is_seen_though_the_count_is_the_same(database):
    a, b = enter(database, "a", "b")
    first, second = duels(database, {(a, b): 3}), duels(database, {(b, a): 3})
    set_excluded(database, second, True)
    assert names(ladder_standings(database, 1)) == ["a@1", "b@1"]
    set_excluded(database, second, False)
    set_excluded(database, first, True)
    assert names(ladder_standings(database, 1, allow_lag=True)) == ["b@1", "a@1"]


def test_standings_lag_only_when_allowed_to_and_then_say_by_how_much(database):
    a, b = enter(database, "a", "b")
    duels(database, {(a, b): 3})
    ladder_standings(database, 1)
    duels(database, {(b, a): 4})
    views = [ladder_standings(database, 1, allow_lag=x) for x in (True, False, True)]
    assert [(x.matches, x.behind, x.repeats) for x in views] == [(3, 4, 0), (7, 0, 0), (7, 0, 0)]


def test_standings_do_not_wait_for_a_writer(database):
    a, b = enter(database, "a", "b")
    duels(database, {(a, b): 3})
    with database.write():
        assert names(ladder_standings(database, 1)) == ["a@1", "b@1"]
