# ruff: noqa: F811
import shutil

import pytest
from fastapi import APIRouter

from arena.store.tournaments import list_tournaments
from arena.web.context import Context, NavLink
from arena.web.data.source import Source
from tests.web.seasons import season, site, site_over, text_of  # noqa: F401

FIRST = "arena tournament --game ship-treasure"


def test_a_missing_database_shows_how_to_begin_and_is_picked_up_once_it_exists(season, tmp_path):
    path = tmp_path / "later.db"
    with site_over(path) as client:
        for page in ("/", "/ladders", "/tournaments", "/matches"):
            assert FIRST in client.get(page).raise_for_status().text
        assert client.get("/api/v1/ladders").json() == []
        assert client.get("/matches/1").status_code == 404
        assert not path.exists()
        shutil.copy(season, tmp_path / "arriving").rename(path)
        assert "alpha" in client.get("/").text


def test_a_deleted_database_is_not_made_anew(season, tmp_path):
    path = shutil.copy(season, tmp_path / "gone.db")
    source = Source(path)
    with source.borrow() as database:
        assert list_tournaments(database)
    path.unlink()
    with source.borrow() as database:
        assert database is None
    assert list(tmp_path.iterdir()) == []


def test_an_empty_database_shows_how_to_begin(sqlite_db):
    with site_over(sqlite_db) as client:
        assert FIRST in client.get("/").text


def test_a_file_that_is_not_a_database_gives_503_without_its_path(tmp_path):
    (tmp_path / "notes.db").write_text("not a database")
    with site_over(tmp_path / "notes.db") as client:
        answer = client.get("/")
    assert answer.status_code == 503 and "notes.db" not in answer.text


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("[::1]:8000", 200),
        ("elsewhere.example", 400),
        ("localhost.example", 400),
        ("127.0.0.1.example", 400),
        ("elsewhere.example@localhost", 400),
        ("[", 400),
    ],
)
def test_only_loopback_names_are_answered(site, host, status):
    for path in ("/", "/api/v1/ladders", "/static/theme.css"):
        assert site.get(path, headers={"Host": host}).status_code == status


def test_a_named_host_is_answered_too(season):
    with site_over(season, hosts=["arena.example"]) as client:
        assert client.get("/", headers={"Host": "Arena.example:443"}).status_code == 200
        assert client.get("/", headers={"Host": "other.example"}).status_code == 400


def test_head_is_answered_without_a_body(site):
    answer = site.head("/ladders/1")
    assert (answer.status_code, answer.content) == (200, b"")


def test_routes_links_and_templates_can_be_added(season, tmp_path):
    (tmp_path / "extra.html").write_text(
        '{% extends "base.html" %}{% block main %}Hello, {{ who }}{% endblock %}'
    )
    router = APIRouter()

    @router.get("/extra")
    def extra(context: Context):
        return context.page("extra.html", who="<you>")

    added = {"routers": [router], "links": [NavLink("Extra", "extra")]}
    with site_over(season, template_folders=[tmp_path], **added) as client:
        assert "Hello, <you>" in text_of(client.get("/extra"))
        assert '<a href="../extra">Extra</a>' in client.get("/ladders/1").text
