import hashlib
import io
import os
import zipfile

import pytest

from arena.bots.source.snapshot import MAX_FILES, check_size, extract, pack, unpack
from arena.errors import InputError


def zipped(*entries, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression, compresslevel=1) as archive:
        for name, content in entries:
            archive.writestr(name, content)
    return buffer.getvalue()


def test_the_digest_covers_names_and_contents_in_a_fixed_form():
    expected = hashlib.sha256("a/é.txt\x002\x00hibot.py\x001\x00x".encode()).hexdigest()
    assert pack({"bot.py": b"x", "a/é.txt": b"hi"}).digest == expected


def test_the_order_of_the_files_changes_nothing():
    assert pack({"a": b"1", "b": b"2"}) == pack({"b": b"2", "a": b"1"})


def test_extracting_gives_the_files_back_with_scripts_runnable(tmp_path):
    extract(pack({"data/x.bin": b"\0\1", "run": b"#!/bin/sh\n"}), tmp_path / "out")
    assert (tmp_path / "out/data/x.bin").read_bytes() == b"\0\1"
    assert os.access(tmp_path / "out/run", os.X_OK)
    assert not os.access(tmp_path / "out/data/x.bin", os.X_OK)


def test_extracting_never_overwrites(tmp_path):
    (tmp_path / "bot.py").write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        extract(pack({"bot.py": b"stored"}), tmp_path)
    assert (tmp_path / "bot.py").read_text() == "mine"


@pytest.mark.parametrize(
    "path", ["../x", "/x", "a/../../x", "a//b", "C:/x", "a\\..\\x", ".. /x", "a\x1b", "x" * 300]
)
def test_an_archive_with_an_unsafe_path_is_refused(path):
    with pytest.raises(InputError, match="cannot be called"):
        unpack(zipped((path, b"")))


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize("other", ["a", "a/b"])
def test_an_archive_that_uses_a_path_twice_is_refused(other):
    with pytest.raises(InputError, match="Two of"):
        unpack(zipped(("a", b""), (other, b"")))


def test_an_archive_with_a_link_is_refused():
    link = zipfile.ZipInfo("data")
    link.external_attr = 0o120777 << 16
    with pytest.raises(InputError, match="is a link"):
        unpack(zipped((link, b"elsewhere")))


def test_an_archive_that_inflates_past_the_limit_is_refused():
    with pytest.raises(InputError, match=r"zeros \(101 MB\)"):
        unpack(zipped(("zeros", bytes(101 << 20))))


def test_an_archive_that_cannot_be_inflated_gradually_is_refused():
    with pytest.raises(InputError, match="unusual way"):
        unpack(zipped(("a", b"x"), compression=zipfile.ZIP_BZIP2))


def test_damage_anywhere_in_an_archive_is_bad_input_or_harmless():
    sound = zipped(("bot.py", b"print(1)\n" * 9))
    for position in range(len(sound)):
        damaged = sound[:position] + bytes([sound[position] ^ 0xFF]) + sound[position + 1 :]
        try:
            files = unpack(damaged)
        except InputError:
            continue
        assert files in ({"bot.py": b"print(1)\n" * 9}, {})


def test_too_many_files_are_blamed_on_their_folder():
    sizes = {"bot.py": 1} | {f"games/{number}.json": 1 for number in range(MAX_FILES)}
    with pytest.raises(InputError, match="more than 20,000 files, many of them in games"):
        check_size(sizes)
