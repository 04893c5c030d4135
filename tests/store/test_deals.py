from arena.store.deals import deal_is_sealed, seed_is_sealed
from arena.store.tournaments import finish_tournament
from tests.store.records import begin, enter, played, record


def test_a_deal_is_sealed_until_its_whole_block_is_recorded(database):
    pair, tournament = enter(database, "a", "b"), begin(database)
    record(database, tournament, [played(0, pair), played(1, pair)], block_size=2)
    assert deal_is_sealed(database, 1)
    record(database, tournament, [played(0, pair[::-1], rotation=1)], block_size=2)
    assert [deal_is_sealed(database, match) for match in (1, 2, 3)] == [False, True, False]
    finish_tournament(database, tournament)
    assert not deal_is_sealed(database, 2)


def test_another_tournament_with_the_same_seed_seals_it_again_until_it_has_played_it(database):
    pair, first = enter(database, "a", "b"), begin(database)
    record(database, first, [played(0, pair)])
    finish_tournament(database, first)
    begin(database, seed=b"another")
    assert not deal_is_sealed(database, 1)
    assert not seed_is_sealed(database, b"seed")
    again = begin(database)
    assert deal_is_sealed(database, 1)
    record(database, again, [played(0, pair)], block_size=2)
    assert deal_is_sealed(database, 1)
    record(database, again, [played(0, pair[::-1], rotation=1)], block_size=2)
    assert not deal_is_sealed(database, 1)
    assert seed_is_sealed(database, b"seed")
