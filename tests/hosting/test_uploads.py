import io
import re
import shutil
import stat
import struct
import tarfile
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from arena.bots.source.collecting import snapshot_path
from arena.bots.source.snapshot import MAX_BYTES, MAX_FILES, pack, unpack
from arena.bots.source.uploads import read_upload
from arena.errors import InputError
from arena.tournament.field import resolve_bot
from tests.bots.projects import write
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


PROJECT = {
    "main.py": b"import helper",
    "helper.py": b"",
    ".arenaignore": b"\xef\xbb\xbf.env\r\nruns\\\r\n!runs/last\r\n",
    ".env": b"KEY=placeholder",
    "runs/last": b"",
    "env/pyvenv.cfg": b"",
    "env/Lib/lib.py": b"",
    "venv/weights": b"no environment",
}


@pytest.mark.parametrize("form", ["zip", "gztar", "tar"])
@pytest.mark.parametrize("wrapped", [False, True])
def test_an_archive_is_the_same_bot_as_its_folder_by_either_door(tmp_path, form, wrapped):
    folder = write(tmp_path / "mine", PROJECT)
    where = (tmp_path, "mine") if wrapped else (folder,)
    archive = Path(shutil.make_archive(tmp_path / "mine", form, *where))
    snapshot = snapshot_path(folder).snapshot
    kept = {"main.py", "helper.py", ".arenaignore", "venv/weights", "bot.toml"}
    assert unpack(snapshot.archive).keys() == kept
    entry = resolve_bot(str(archive), "perudo")
    assert read(archive.read_bytes()) == entry.program.snapshot == snapshot
    assert (entry.program.name, entry.path) == ("mine", None)
    assert read(snapshot.archive) == snapshot


def test_a_hard_link_in_a_tar_is_a_file_like_any_other(tmp_path):
    (tmp_path / "bot").mkdir()
    (tmp_path / "bot/bot.py").write_text("x = 1")
    (tmp_path / "bot/twin.py").hardlink_to(tmp_path / "bot/bot.py")
    archive = Path(shutil.make_archive(tmp_path / "packed", "gztar", tmp_path, "bot"))
    assert read(archive.read_bytes()) == snapshot_path(tmp_path / "bot").snapshot


def tarred(name, content=b"", **fields):
    entry, buffer = tarfile.TarInfo(name), io.BytesIO()
    for key, value in {"size": len(content), **fields}.items():
        setattr(entry, key, value)
    with tarfile.open(fileobj=buffer, mode="w:gz", compresslevel=1) as archive:
        archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: tarred("../bot.py"), "stay inside"),
        (lambda: tarred("bot.py", type=tarfile.SYMTYPE, linkname="other"), "is a link"),
        (lambda: tarred("bot.py", bytes(MAX_BYTES + 1)), "104,857,601 bytes, over the limit"),
        (lambda: tarred("bot.py", pax_headers={"a": "1" * 99_999}), "headers are too large"),
        (lambda: tarred("bot.py", b"x" * 999)[:60], "not a sound tar"),
        (lambda: zipped({"bot.py": b"", ".arenaignore": b"*a*a*a*a*b"}), "3 wildcards"),
    ],
)
def test_a_tar_and_an_ignore_file_have_limits_too(make, complaint):
    with pytest.raises(InputError, match=complaint):
        read(make())
