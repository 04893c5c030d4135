import pytest
from sqlalchemy import select

from arena.errors import InputError
from arena.store.bots import (
    UnknownBot,
    find_version,
    load_programs,
    register_versions,
    set_retired,
    split_reference,
)
from arena.store.tables import snapshots
from tests.store.records import begin, enter, program


def register(database, *programs):
    return [str(each) for each in register_versions(database, [(x, False) for x in programs])]


def test_an_edit_makes_a_new_version_and_old_files_bring_theirs_back_as_the_latest(database):
    assert register(database, program("mybot", "old")) == ["mybot@1"]
    assert register(database, program("mybot", "new")) == ["mybot@2"]
    assert find_version(database, "mybot").number == 2
    assert register(database, program("mybot", "old")) == ["mybot@1"]
    assert find_version(database, "mybot").number == 1


def test_of_two_versions_entered_together_the_higher_is_the_latest(database):
    register(database, program("mybot", "old"))
    assert register(database, program("mybot", "new"), program("mybot", "old")) == [
        "mybot@2",
        "mybot@1",
    ]
    assert find_version(database, "mybot").number == 2


def test_parameters_make_versions_that_share_one_archive_and_load_as_they_were(database):
    programs = [program("mybot", a=1, b="é"), program("mybot", a=1.0), program("mybot", a=True)]
    versions = register_versions(database, [(each, False) for each in programs])
    assert register(database, program("mybot", b="é", a=1)) == ["mybot@1"]
    loaded = load_programs(database, [each.id for each in versions])
    assert repr([loaded[each.id] for each in versions]) == repr(programs)
    with database.read() as connection:
        assert connection.scalars(select(snapshots.c.archive)).all() == [b"mybot: "]


def test_a_users_bot_never_merges_with_a_sample_of_its_name(database):
    [own] = enter(database, "random")
    [sample] = enter(database, "random", sample=True)
    assert own != sample
    assert find_version(database, "random").id == own


def test_a_name_used_for_two_games_means_the_latest_version_for_the_game_in_hand(database):
    begin(database, enter(database, "mybot", code="bids"), game="perudo")
    begin(database, enter(database, "mybot", code="sails"), game="ship-treasure")
    assert find_version(database, "mybot", game="perudo").number == 1
    assert find_version(database, "mybot", game="partners").number == 2
    assert find_version(database, "mybot", 2, game="perudo").number == 2


def test_an_unknown_name_or_number_is_explained(database):
    enter(database, "mybot")
    with pytest.raises(UnknownBot, match="Did you mean mybot"):
        find_version(database, "mybto")
    with pytest.raises(InputError, match="mybot has 1 version"):
        find_version(database, "mybot", 2)
    for name in ("\0", "\ud800", "%", "x' OR '1'='1"):
        with pytest.raises(UnknownBot):
            find_version(database, name)


def test_retiring_says_whether_it_changed_anything(database):
    enter(database, "mybot")
    changes = [set_retired(database, "mybot", x) for x in (False, True, True, False)]
    assert changes == [False, True, False, True]


@pytest.mark.parametrize(
    ("reference", "expected"),
    [("a", ("a", None)), ("a@12", ("a", 12)), ("a@latest", ("a", None)), ("a@b", ("a@b", None))],
)
def test_a_reference_is_a_name_and_perhaps_a_number(reference, expected):
    assert split_reference(reference) == expected
