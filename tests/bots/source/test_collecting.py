import os

import pytest

from arena.bots.source.collecting import snapshot_path
from arena.bots.source.snapshot import extract, unpack
from arena.errors import InputError
from tests.bots.projects import BOT, write


def names(path):
    return set(unpack(snapshot_path(path).snapshot.archive))


def test_a_file_brings_what_it_imports_and_what_that_imports(tmp_path):
    files = {
        "mybot.py": "import odds, json\ndef later():\n    from tables.big import x",
        "odds.py": "import mybot, importlib\nimportlib.import_module('deep')",
        "deep.py": "import odds",
        "tables/__init__.py": "",
        "tables/big.py": "from loose import part",
        "tables/big.bin": "",
        "loose/part.py": "",
    }
    write(tmp_path, {**files, "rival.py": BOT, "notes.txt": "", "json/games.json": ""})
    assert names(tmp_path / "mybot.py") == {*files, "bot.toml"}


def test_a_helper_named_like_the_standard_library_comes_along_but_a_bot_does_not(tmp_path):
    write(tmp_path, {"mybot.py": "import random, types", "random.py": BOT, "types.py": ""})
    assert names(tmp_path / "mybot.py") == {"mybot.py", "types.py", "bot.toml"}


def test_imports_are_found_in_source_saved_on_windows(tmp_path):
    write(tmp_path, {"bot.py": b"\xef\xbb\xbfimport odds\r\nx = 1\r\n", "odds.py": ""})
    assert names(tmp_path / "bot.py") == {"bot.py", "odds.py"}


def test_a_lone_file_that_names_a_data_file_is_told_to_become_a_folder(tmp_path):
    odds = f"open('./data/w.npy'), open('/etc/passwd'), 'data', 'absent.txt', '\\0', {'x' * 999!r}"
    files = {"mybot.py": "import odds\nopen('book.txt')", "odds.py": odds}
    write(tmp_path, files | dict.fromkeys(["book.txt", "data/w.npy", "requirements.txt"], ""))
    [note] = snapshot_path(tmp_path / "mybot.py").notes
    assert "plays without book.txt and data/w.npy. Put them in a folder" in note


def test_a_folders_bot_given_as_a_file_is_told_that_it_loses_its_requirements(tmp_path):
    write(tmp_path, {"bot.py": BOT, "requirements.txt": "scipy"})
    [note] = snapshot_path(tmp_path / "bot.py").notes
    assert note.endswith("plays without requirements.txt. Name its folder instead.")


def test_a_lone_file_got_back_as_a_folder_is_the_same_version(tmp_path):
    write(tmp_path, {"my bôt.py": "import odds", "odds.py": ""})
    snapshot = snapshot_path(tmp_path / "my bôt.py").snapshot
    extract(snapshot, tmp_path / "back")
    assert snapshot_path(tmp_path / "back").snapshot == snapshot


def test_times_modes_and_the_spelling_of_accents_do_not_change_the_digest(tmp_path):
    one = write(tmp_path / "one", {"bot.py": BOT, "caf\u00e9.txt": ""})
    two = write(tmp_path / "two", {"cafe\u0301.txt": "", "bot.py": BOT})
    os.utime(two / "bot.py", (0, 0))
    (two / "bot.py").chmod(0o700)
    assert snapshot_path(one).snapshot == snapshot_path(two).snapshot


def test_a_folder_leaves_out_clutter_and_keeps_node_modules(tmp_path):
    kept = ["bot.py", "data/weights.bin", "node_modules/x/index.js", "env/settings.py"]
    clutter = [".git/HEAD", "__pycache__/bot.pyc", ".mypy_cache/x", "arena.db", "arena.db-wal"]
    environments = ["anything/pyvenv.cfg", "anything/lib/x.py", "c/conda-meta/history"]
    write(tmp_path, dict.fromkeys([*kept, *clutter, *environments], ""))
    assert names(tmp_path) == set(kept)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_arenaignore_reads_like_gitignore_however_it_is_saved(tmp_path, encoding):
    rules = "runs/\r\n*.log\r\n!keep.log\r\n# note\r\nété.txt\r\n!arena.db\r\n".encode(encoding)
    files = ["bot.py", "runs/1", "a.log", "keep.log", "été.txt", "arena.db"]
    write(tmp_path, {".arenaignore": rules, **dict.fromkeys(files, "")})
    assert names(tmp_path) == {".arenaignore", "bot.py", "keep.log"}


@pytest.mark.parametrize(
    "rule",
    [
        *["./keys", "./keys/", "keys\\", "keys\\api.txt", ".\\keys\\*.txt", "  keys/", "\tkeys"],
        *["keys/  # secret", '"keys" ', "'keys/*'", "*.txt\n!./notes.txt"],
    ],
)
def test_a_pattern_is_read_as_it_was_meant(tmp_path, rule):
    write(tmp_path, {".arenaignore": rule.encode(), "bot.py": "", "keys/api.txt": ""})
    write(tmp_path, {"notes.txt": ""})
    assert names(tmp_path) == {".arenaignore", "bot.py", "notes.txt"}


def test_a_pattern_keeps_the_escapes_of_gitignore(tmp_path):
    left_out = {"#1": r"\#1", "!a": r"\!a", "[b]": r"\[b\]", "c d": r"c\ d", "run #2": "run #2"}
    write(tmp_path, dict.fromkeys(["bot.py", "run", *left_out], ""))
    write(tmp_path, {".arenaignore": "\n".join(left_out.values())})
    assert names(tmp_path) == {".arenaignore", "bot.py", "run"}


def test_what_editors_and_desktops_leave_behind_makes_no_new_version(tmp_path):
    litter = ["._bot.py", "Icon\r", "desktop.ini", "~$odds.xlsx", ".bot.py.swo", "#bot.py#"]
    write(tmp_path, dict.fromkeys(["bot.py", "Icon", "Icons/a", *litter], ""))
    (tmp_path / ".#bot.py").symlink_to("me@host.123")
    assert names(tmp_path) == {"bot.py", "Icon", "Icons/a"}
    assert snapshot_path(tmp_path).notes == ()


@pytest.mark.parametrize(
    ("saved", "meant"),
    [
        (".arenaignore.txt", ".arenaignore"),
        ("bot.toml.txt", "bot.toml"),
        ("requirements.txt.txt", "requirements.txt"),
        ("Requirements.txt", "requirements.txt"),
    ],
)
def test_settings_saved_under_nearly_the_right_name_get_a_note(tmp_path, saved, meant):
    write(tmp_path, {"bot.py": "", saved: ""})
    assert snapshot_path(tmp_path).notes == (f"{saved} has no effect. Rename it to {meant}.",)


def test_links_are_followed_only_within_the_folder(tmp_path):
    write(tmp_path, {"secret/key": "", "bot/bot.py": "", "bot/data/a": "", "bot/arena.db": ""})
    links = {"out": "../secret", "key": "../secret/key", "db": "arena.db", "data/up": ".."}
    links |= {"self": "self", "broken": "gone", "alias": "data/a"}
    for name, target in links.items():
        (tmp_path / "bot" / name).symlink_to(target)
    snapshot, notes = snapshot_path(tmp_path / "bot")
    assert set(unpack(snapshot.archive)) == {"bot.py", "data/a", "alias"}
    assert {note.split()[0] for note in notes} == links.keys() - {"alias"}


def test_an_imported_link_to_the_outside_is_left_out_too(tmp_path):
    write(tmp_path, {"secret.py": "", "bot/bot.py": "import odds"})
    (tmp_path / "bot/odds.py").symlink_to("../secret.py")
    assert names(tmp_path / "bot/bot.py") == {"bot.py"}


def test_a_named_pipe_is_passed_over(tmp_path):
    os.mkfifo(write(tmp_path, {"bot.py": ""}) / "pipe")
    assert names(tmp_path) == {"bot.py"}


def test_a_huge_folder_is_refused_unread_by_naming_its_largest_files(tmp_path):
    write(tmp_path, {"bot.py": BOT, "runs/model.bin": ""})
    os.truncate(tmp_path / "runs/model.bin", 500 << 30)
    with pytest.raises(InputError, match=r"limit of 100 MB.*runs/model.bin \(500 GB\).*ignore"):
        snapshot_path(tmp_path)
