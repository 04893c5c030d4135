"""`arena bot list` and `arena bot get`."""

import pytest

from arena.bots.source.collecting import snapshot_path
from arena.bots.source.samples import sample
from arena.bots.source.snapshot import Program, pack
from arena.errors import InputError
from arena.store.bots import register_versions

OLD = {"bot.py": b"old", "data/weights é.bin": b"\x00\xff"}


@pytest.fixture(autouse=True)
def stored(filled, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    old, new = Program("mybot", pack(OLD), {"depth": 3}), Program("mybot", pack({"bot.py": b"new"}))
    for program in (old, new, Program("[bold]x", new.snapshot), old):
        register_versions(filled, [(program, False)])


def test_the_list_marks_the_version_entered_last_as_the_latest(report):
    versions = report("bot", "list", "mybot", "--json").json["versions"]
    assert [(each["version"], each["latest"], each["params"]) for each in versions] == [
        (1, True, {"depth": 3}),
        (2, False, {}),
    ]
    lines = report("bot", "list").out.splitlines()
    assert lines[1].startswith("[bold]x")
    assert lines[2].endswith("latest, depth=3")


def test_any_versions_files_come_back_as_they_were(report, tmp_path):
    assert "mybot-1:depth=3" in report("bot", "get", "mybot@1").out
    assert {name: (tmp_path / "mybot-1" / name).read_bytes() for name in OLD} == OLD
    report("bot", "get", "mybot@2", "elsewhere")
    assert (tmp_path / "elsewhere" / "bot.py").read_bytes() == b"new"


@pytest.mark.parametrize("name", ["navigator", "detective", "search"])
@pytest.mark.parametrize("has_database", [True, False])
def test_a_sample_that_has_never_played_is_written_as_it_ships(
    report, tmp_path, monkeypatch, name, has_database
):
    if not has_database:
        monkeypatch.delenv("ARENA_DB")
    before = set(tmp_path.iterdir())
    assert f"of the sample {name} to my-{name}." in report("bot", "get", name).out
    assert set(tmp_path.iterdir()) - before == {tmp_path / f"my-{name}"}
    assert snapshot_path(tmp_path / f"my-{name}")[0] == sample(name).snapshot


def test_getting_never_overwrites(report, tmp_path):
    report("bot", "get", "mybot@2", "here")
    with pytest.raises(InputError, match="already exists"):
        report("bot", "get", "mybot@1", "here")
    assert (tmp_path / "here" / "bot.py").read_bytes() == b"new"


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (("get", "mybot@3"), "has 2 versions"),
        (("get", "navigater"), "Did you mean navigator"),
        (("get", "mybto"), "Did you mean mybot"),
        (("get", "navigator@1"), "navigator"),
        (("list", "mybto"), "Did you mean mybot"),
    ],
)
def test_an_unknown_bot_or_version_is_bad_input(report, words, reason):
    with pytest.raises(InputError, match=reason):
        report("bot", *words)
