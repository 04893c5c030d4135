import pytest

from arena.bots.source.finding import StoredRef, find_bot
from arena.bots.source.samples import competent_samples, default_samples, sample_names, samples_for
from arena.bots.source.spec import parse_spec
from arena.errors import InputError
from arena.games.registry import BUILT_IN
from tests.bots.projects import BOT, write


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def find(text, game="perudo"):
    return find_bot(parse_spec(text), game)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("mybot.py", "mybot"),
        ("team 1", "team 1"),
        ("team 1/", "team 1"),
        ("team 1/bot.py", "team 1"),
        ("team 1/bot.toml", "team 1"),
        ("other=mybot.py", "other"),
        ("v@2.py", "v-2"),
    ],
)
def test_a_bot_is_named_after_its_file_or_folder(tmp_path, text, name):
    write(tmp_path, {"mybot.py": BOT, "v@2.py": BOT, "team 1/bot.py": BOT, "team 1/bot.toml": ""})
    found = find(text)
    assert (found.program.name, found.sample, found.notes) == (name, False, ())


def test_a_dot_is_named_after_the_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "mybot", {"bot.py": BOT}))
    assert find(".").program.name == "mybot"


def test_a_sample_is_found_by_name_and_takes_parameters():
    found = find("random:x=1")
    assert (found.program.name, found.program.params, found.sample) == ("random", {"x": 1}, True)


def test_a_renamed_sample_is_the_users_bot():
    found = find("twin=random")
    assert (found.program.name, found.sample) == ("twin", False)
    assert found.program.snapshot == find("random").program.snapshot


@pytest.mark.parametrize("text", ["random.py", "random", "random=mybot.py"])
def test_a_users_bot_never_takes_a_samples_name(tmp_path, text):
    write(tmp_path, {"random.py": BOT, "random/bot.py": BOT, "mybot.py": BOT})
    found = find(text)
    assert (found.program.name, found.sample) == ("my-random", False)
    assert "entered as my-random" in found.notes[0]


def test_a_sample_of_another_game_is_refused_with_this_games_samples():
    foreign = competent_samples("partners")[0].name
    with pytest.raises(InputError, match=r"plays partners, not perudo.*random"):
        find(foreign)


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("mybot", StoredRef("mybot", None, {})),
        ("mybot@latest", StoredRef("mybot", None, {})),
        ("mybot@3:n=1", StoredRef("mybot", 3, {"n": 1})),
    ],
)
def test_any_other_name_is_left_to_the_store(text, reference):
    assert find(text) == reference


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("mybto.py", "no file or folder called mybto.py. Did you mean mybot.py"),
        ("nowhere/bot", "no file or folder"),
        ("mybot@0", "mybot@3 or mybot@latest"),
        ("new=gone", "keeps its name"),
        ("notes.txt", r"A bot is a \.py file"),
        (".", "not a bot.*such as mybot.py"),
    ],
)
def test_what_cannot_be_a_bot_is_bad_input(tmp_path, text, complaint):
    write(tmp_path, {"mybot.py": BOT, "notes.txt": ""})
    with pytest.raises(InputError, match=complaint):
        find(text)


@pytest.mark.parametrize("game", BUILT_IN)
def test_each_game_lists_only_samples_that_play_it(game):
    for programs in (default_samples(game), competent_samples(game)):
        assert programs
        assert {program.name for program in programs} <= set(samples_for(game))


def test_no_two_built_in_games_share_a_samples_name():
    names = [name for game in BUILT_IN for name in set(samples_for(game)) - {"random", "search"}]
    assert len(names) == len(set(names))


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_name_of_every_shipped_sample_is_taken_in_every_game(game):
    assert set(sample_names(game)) == {name for each in BUILT_IN for name in samples_for(each)}
