import pytest

from arena.bots.source.samples import competent_samples, default_samples
from arena.errors import InputError
from arena.games.registry import find_game
from arena.store.bots import find_version
from arena.store.opening import open_database
from arena.tournament.field import enter, fill_field, resolve_bot

Perudo = find_game("perudo")
COMPETENT = [program.name for program in competent_samples("perudo")]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ARENA_DB", str(tmp_path / "arena.db"))
    (tmp_path / "old").mkdir()
    (tmp_path / "mybot.py").write_text("# new")
    (tmp_path / "old" / "mybot.py").write_text("# old")


def field(*typed, players=3, samples=True):
    named = [resolve_bot(each, "perudo") for each in typed]
    return fill_field(named, Perudo(players), samples=samples)


def names(entries):
    return [entry.program.name for entry in entries]


def store(*typed, as_latest=True):
    entries = field(*typed, samples=False)
    with open_database(create=True) as database:
        return [str(version) for version in enter(database, entries, as_latest=as_latest)]


def latest():
    with open_database() as database:
        return str(find_version(database, "mybot"))


def test_with_no_bot_named_the_default_samples_play():
    assert names(field()) == [program.name for program in default_samples("perudo")]


def test_competent_samples_fill_just_the_empty_seats_and_none_enters_twice():
    assert names(field("mybot.py")) == ["mybot", *COMPETENT[:2]]
    assert names(field("mybot.py", COMPETENT[0])) == ["mybot", *COMPETENT[:2]]


def test_without_samples_the_field_stays_short():
    assert names(field("mybot.py", samples=False)) == ["mybot"]
    with pytest.raises(InputError, match="name at least one bot"):
        field(samples=False)


def test_two_different_files_cannot_share_a_name_until_one_is_given_another():
    with pytest.raises(InputError, match=r"mybot\.py and old/mybot\.py .* NAME=PATH"):
        field("mybot.py", "old/mybot.py")
    assert names(field("mybot.py", "was=old/mybot.py", players=2)) == ["mybot", "was"]


def test_a_bot_named_twice_enters_once_and_is_told_so():
    (entry,) = field("mybot.py", "./mybot.py", samples=False)
    assert "enters once" in entry.notes[0]


def test_two_versions_of_one_bot_can_meet():
    store("old/mybot.py")
    assert store("mybot.py", "mybot@1") == ["mybot@2", "mybot@1"]
    assert store("mybot.py:depth=1", "mybot@2:depth=2") == ["mybot@3", "mybot@4"]


def test_naming_an_old_version_does_not_make_it_the_latest():
    store("old/mybot.py")
    store("mybot.py")
    assert (store("mybot@1"), latest()) == (["mybot@1"], "mybot@2")


def test_a_version_that_is_only_tried_out_does_not_become_the_latest():
    store("old/mybot.py")
    assert (store("mybot.py", as_latest=False), latest()) == (["mybot@2"], "mybot@1")
    assert (store("mybot.py"), latest()) == (["mybot@2"], "mybot@2")


@pytest.mark.parametrize(("typed", "meant"), [("actuery", "actuary"), ("mybot", "mybot.py")])
def test_an_unknown_name_gets_the_nearest_and_creates_no_database(tmp_path, typed, meant):
    with pytest.raises(InputError, match=f"Did you mean {meant}"):
        field(typed)
    assert not (tmp_path / "arena.db").exists()


def test_a_path_can_start_from_another_folder(tmp_path):
    found = resolve_bot("mybot.py:depth=2", "perudo", folder=tmp_path / "old")
    assert found.program.snapshot == resolve_bot("old/mybot.py", "perudo").program.snapshot
