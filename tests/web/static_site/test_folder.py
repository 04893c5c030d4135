import hashlib
import json

import pytest

from arena.errors import InputError
from arena.web.static_site.folder import MANIFEST, check_folder, write_site


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_second_run_replaces_and_removes_only_what_the_first_wrote(tmp_path):
    (tmp_path / "CNAME").write_bytes(b"mine")
    write_site(tmp_path, {"index.html": b"1", "old/a.html": b"1", "kept/b.html": b"1"})
    (tmp_path / "kept/notes.txt").write_bytes(b"mine")
    write_site(tmp_path, {"index.html": b"2"})
    assert contents(tmp_path) == {"CNAME": b"mine", "kept/notes.txt": b"mine", "index.html": b"2"}
    assert not (tmp_path / "old").exists()


@pytest.mark.parametrize("theirs", ["index.html", "matches", "rules.html/notes.txt"])
def test_a_file_in_the_way_stops_the_run_before_anything_is_written(tmp_path, theirs):
    (tmp_path / theirs).parent.mkdir(exist_ok=True)
    (tmp_path / theirs).write_bytes(b"mine")
    files = dict.fromkeys(["a.html", "index.html", "matches/1.html", "rules.html"], b"ours")
    with pytest.raises(InputError, match="is in the way"):
        write_site(tmp_path, files)
    assert contents(tmp_path) == {theirs: b"mine"}


def test_a_file_that_the_user_has_edited_is_theirs(tmp_path):
    write_site(tmp_path, {"index.html": b"1", "a.html": b"1"})
    (tmp_path / "a.html").write_bytes(b"edited")
    with pytest.raises(InputError, match=r"a\.html is in the way"):
        write_site(tmp_path, {"a.html": b"2"})
    write_site(tmp_path, {"index.html": b"2"})
    assert contents(tmp_path) == {"index.html": b"2", "a.html": b"edited"}


def test_a_link_is_never_followed_out_of_the_folder(tmp_path):
    for name in ("site", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "site/static").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="static is in the way"):
        write_site(tmp_path / "site", {"static/theme.css": b"ours"})
    assert contents(tmp_path / "elsewhere") == {}


def test_a_list_that_names_a_file_outside_is_refused(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "precious").write_bytes(b"mine")
    listed = {"../precious": [hashlib.sha256(b"mine").hexdigest()]}
    (tmp_path / "site" / MANIFEST).write_text(json.dumps(listed))
    with pytest.raises(InputError, match="not a list that arena site wrote"):
        write_site(tmp_path / "site", {})
    assert (tmp_path / "precious").exists()


def test_a_run_that_failed_midway_can_be_repeated(tmp_path):
    write_site(tmp_path, {"a.html": b"1", "b.html": b"1"})
    with pytest.raises(OSError, match="too long"):
        write_site(tmp_path, {"a.html": b"2", f"new/{'x' * 300}": b"2", "b.html": b"2"})
    write_site(tmp_path, {"a.html": b"3", "b.html": b"3"})
    assert contents(tmp_path) == {"a.html": b"3", "b.html": b"3"}


def test_a_file_is_no_place_for_a_site(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="is not a folder"):
        check_folder(tmp_path / "file" / "site")
