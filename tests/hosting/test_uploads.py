import re
import stat
import struct
import tracemalloc
import zipfile

import pytest

from arena.bots.source.collecting import snapshot_path
from arena.bots.source.snapshot import MAX_BYTES, MAX_FILES, pack, unpack
from arena.bots.source.uploads import read_upload
from arena.errors import InputError
from tests.hosting.competitions import zipped

CLEAN = {"bot.py": b"code", "données/a.txt": b"data"}


def read(content, name="bot.zip", requirements_allowed=True):
    return read_upload(content, name, requirements_allowed=requirements_allowed)


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize(
    "files",
    [
        CLEAN,
        {"./bot.py": b"code", "./": b"", "./données/a.txt": b"data"},
        {"my bot\\bot.py": b"code", "my bot\\données\\": b"", "my bot\\données\\a.txt": b"data"},
        {"a/b/bot.py": b"code", "a/b/données/a.txt": b"data", "a/desktop.ini": b""},
        {
            "my bot/": b"",
            "my bot/bot.py": b"code",
            "my bot/donne\u0301es/a.txt".encode().decode("cp437"): b"data",
            "my bot/.DS_Store": b"",
            "my bot/__pycache__/bot.pyc": b"",
            link("my bot/.venv/bin/python"): b"python3",
            "__MACOSX/my bot/._bot.py": b"",
        },
    ],
    ids=["clean", "dotted", "windows", "wrapped twice", "macos"],
)
def test_a_zip_as_people_make_it_is_the_same_bot(files):
    assert read(zipped(files)) == pack(CLEAN)


@pytest.mark.parametrize("name", ["bot.py", "my bot.py"])
def test_a_lone_file_is_the_same_bot_uploaded_zipped_or_named_as_a_path(tmp_path, name):
    (tmp_path / name).write_bytes(b"x = 1")
    expected = snapshot_path(tmp_path / name).snapshot
    assert read(b"x = 1", f"C:\\Users\\{name}") == read(zipped({name: b"x = 1"})) == expected


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"bot.py": b"", "../out.py": b""}, "stay inside"),
        ({"../bot.py": b""}, "stay inside"),
        ({"bot.py": b"", "a\\..\\..\\out.py": b""}, "stay inside"),
        ({"/bot.py": b""}, "stay inside"),
        ({"bot.py": b"", "C:\\out.py": b""}, "stay inside"),
        ({"bot.py": b"", link("data"): b"elsewhere"}, "is a link"),
        ({"bot.py": b"", "a/b": b"", "a\\b": b""}, "Two of the bot's files"),
        ({"one.py": b"", "two.py": b""}, "has one.py and two.py"),
        ({}, "has no Python file"),
        ({"bot.py": b"", "requirements.txt": b"--index-url x"}, "is not allowed"),
    ],
)
def test_an_unsound_archive_is_refused(files, complaint):
    with pytest.raises(InputError, match=re.escape(complaint)):
        read(zipped(files))


@pytest.mark.slow
def test_an_archive_that_unpacks_past_the_limits_is_refused():
    with pytest.raises(InputError, match="over the limit of 100 MB"):
        read(zipped({"bot.py": b"", "zeros": bytes(MAX_BYTES + 1)}))
    with pytest.raises(InputError, match="more than 20,000 files"):
        read(zipped(dict.fromkeys(map(str, range(MAX_FILES + 1)), b"")))


def test_what_is_neither_zip_nor_python_is_refused():
    with pytest.raises(InputError, match=r"bot\.rar is neither"):
        read(b"Rar!", "bot.rar")
    with pytest.raises(InputError, match="not a sound zip archive"):
        read(zipped(CLEAN)[:40])


def test_a_competition_may_forbid_requirements():
    archive = zipped({"bot.py": b"", "requirements.txt": b"numpy"})
    assert "requirements.txt" in unpack(read(archive).archive)
    with pytest.raises(InputError, match="installs no packages"):
        read(archive, requirements_allowed=False)


def test_an_archive_that_points_far_beyond_its_end_is_refused():
    entry = zipfile.ZipInfo("bot.py")
    entry.extra = struct.pack("<HHQ", 1, 8, 2**64 - 1)
    archive = bytearray(zipped({entry: b""}))
    offset = archive.index(b"PK\1\2") + 42
    archive[offset : offset + 4] = b"\xff" * 4  # This defers to the 64-bit offset in `extra`.
    with pytest.raises(InputError, match="not a sound zip"):
        read(bytes(archive))


def test_a_file_and_a_folder_clash_even_with_a_name_between_them():
    with pytest.raises(InputError, match="folders are called 'a'"):
        read(zipped({"bot.py": b"", "a": b"", "a.txt": b"", "a/b/c": b""}))


def test_deep_paths_and_keys_take_little_memory():
    deep = {f"{n}/{'a/' * 250}file": b"" for n in range(100)}
    archive = zipped({**deep, "bot.toml": b"a." * 3000 + b"a = 1"})
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="more than 1,000 dots"):
            read(archive)
        assert tracemalloc.get_traced_memory()[1] < 2 << 20
    finally:
        tracemalloc.stop()
