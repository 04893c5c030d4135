# ruff: noqa: F811
import posixpath
from urllib.parse import urldefrag

import pytest

from arena.store.opening import open_database
from arena.web.static_site.export import copy_site
from tests.cli.running import arena
from tests.store.records import duels, enter
from tests.web.seasons import HOSTILE, SEALED_MATCH, SEALED_SEED, Html, season  # noqa: F401


@pytest.fixture(scope="module")
def copy(season):
    return copy_site(season, title="Card club", replays=500)


def dead_links(files):
    pages = {name: Html(content.decode()) for name, content in files.items() if ".html" in name}
    targets = {
        (name, posixpath.normpath(posixpath.join(posixpath.dirname(name), urldefrag(link).url)))
        for name, page in pages.items()
        for link in page.links
        if not link.startswith(("#", "https://", "http://"))
    }
    return {(name, target) for name, target in targets if target not in files}


@pytest.mark.slow
def test_every_link_of_the_copy_leads_to_one_of_its_files(copy):
    assert dead_links(copy.files) == set()
    assert {"index.html", "ladders/1.html", "matches/1/replay-seat-1.json"} <= copy.files.keys()
    assert HOSTILE in Html(copy.files["ladders/1.html"].decode()).text


def test_the_copy_holds_no_log_no_fault_reason_and_nothing_sealed(copy):
    assert copy.match_ids == list(range(SEALED_MATCH - 1, 0, -1))
    everything = b"".join(copy.files.values()).decode()
    for secret in ("open-log", "open-reason", "sealed-log", "sealed-reason", SEALED_SEED.hex()):
        assert secret not in everything


@pytest.mark.slow
def test_bots_whose_names_differ_only_in_case_get_different_files_on_any_disk(sqlite_db):
    with open_database(sqlite_db) as database:
        duels(database, {tuple(enter(database, "Bot", "bot")): 1})
    files = copy_site(sqlite_db, title="Arena", replays=0).files
    assert len({name.casefold() for name in files if name.startswith("bots/")}) == 2
    assert dead_links(files) == set()


def test_the_command_writes_as_many_replays_as_asked(season, tmp_path):
    words = ("site", "public/arena", "--replays", 2, "--json", "--db", season)
    written = arena(*words, cwd=tmp_path).json
    pages = (tmp_path / "public/arena/matches").glob("*.html")
    assert sorted(int(each.stem) for each in pages) == sorted(written["replays"])
    assert len(written["replays"]) == 2
