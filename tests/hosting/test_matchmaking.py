import itertools
import random
from collections import Counter

from arena.hosting.ladder.matchmaking import Matchmaker

SAMPLES = [-1, -2]


def play(matchmaker, tables, matches=20):
    played = []
    for _ in range(tables):
        played.append(matchmaker.table())
        matchmaker.charge(played[-1], matches)
    return played


def field(size, seats=4):
    matchmaker = Matchmaker(seats, SAMPLES, random.Random(0))
    matchmaker.admit(dict.fromkeys(range(size), 0))
    return matchmaker


def test_matches_are_shared_evenly_and_everyone_meets_everyone():
    tables = play(field(13), 400)
    shares = Counter(bot for table in tables for bot in table if bot >= 0)
    assert len(shares) == 13 and max(shares.values()) - min(shares.values()) <= 3
    met = {pair for table in tables for pair in itertools.combinations(sorted(table), 2)}
    assert met >= set(itertools.combinations(range(13), 2))


def test_a_new_version_plays_first_and_then_takes_no_more_than_its_share():
    matchmaker = field(12)
    play(matchmaker, 300)
    matchmaker.admit({99: 100})
    assert all(99 in table for table in play(matchmaker, 5))
    assert not matchmaker.has_newcomer
    shares = Counter(bot for table in play(matchmaker, 130) for bot in table if bot >= 0)
    assert max(shares.values()) - min(shares.values()) <= 5


def test_samples_fill_a_table_and_no_entry_sits_beside_itself():
    for table in play(field(2, seats=6), 20):
        assert sorted(table) == [-2, -2, -1, -1, 0, 1]


def test_a_replaced_version_is_forgotten():
    matchmaker = field(6)
    matchmaker.keep({0, 1})
    assert {bot for table in play(matchmaker, 10) for bot in table} == {0, 1, *SAMPLES}


def test_time_is_shared_so_a_slow_entry_plays_less_and_keeps_no_quick_newcomer_waiting():
    match_s = {0: 0.1, 1: 0.1}
    matchmaker = Matchmaker(4, SAMPLES, random.Random(0), lambda bot: match_s.get(bot, 0.001))
    matchmaker.admit(dict.fromkeys(range(10), 0))
    shares = Counter(bot for table in play(matchmaker, 400) for bot in table)
    assert 4 < shares[5] / shares[0] < 7
    matchmaker.admit({99: 100})
    assert not {0, 1} & {bot for table in play(matchmaker, 5) for bot in table}


def test_a_guest_is_seated_but_never_leads_a_table():
    matchmaker = field(1)
    matchmaker.guests = [7, 8, 9, 10]
    assert all(table[0] == 0 and table[1] > 0 for table in play(matchmaker, 20))
