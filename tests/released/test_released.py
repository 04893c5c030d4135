"""What each release offered and stored, as `make release` recorded it in the folders here."""

import json
import re
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from arena import __version__
from arena.store.engine.location import locate
from arena.store.opening import open_database
from arena.store.tables import metadata
from scripts import surface
from scripts.answers import asking, differences, restore
from tests.hosting.competitions import Venue, good

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.txt"))
CORRECTIONS = json.loads(Path(__file__).with_name("corrections.json").read_text("utf-8"))

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


@pytest.fixture(params=["sqlite", "postgres"])
def url(request, release):
    """None for SQLite, or else that of the release's dump, restored."""
    if request.param == "sqlite":
        yield None
        return
    import psycopg

    server = request.getfixturevalue("postgres_server")
    with server.database() as name:
        with psycopg.connect(server.url(name)) as connection:
            connection.execute(
                (release.parent / "postgres" / f"{release.name}.sql").read_text("utf-8")
            )
        yield server.url(name)


def changed_answers(recording, scratch, url):
    """A value in corrections.json stands in for the recorded one, which was wrong."""
    pairs = [json.loads(line) for line in recording.read_text("utf-8").splitlines()]
    corrections = CORRECTIONS.get(f"{recording.parent.name}/{recording.name}", {})
    for pair in pairs:
        for path, value in corrections.get(pair["question"], {}).items():
            *steps, last = (int(s) if s.isdigit() else s for s in re.findall(r"\w+", path))
            reduce(getitem, steps, pair["answer"])[last] = value
    with asking(recording.parent, scratch, url) as ask:
        return [
            f"{pair['question']}: {difference}"
            for pair in pairs
            for difference in differences(pair["answer"], ask(pair["question"]))
        ]


def test_this_version_is_recorded_unless_it_is_in_development():
    assert RELEASES
    assert ".dev" in __version__ or __version__ in [each.name for each in RELEASES]


@each_release
def test_every_released_command_flag_route_field_and_sdk_name_is_still_there(release):
    released = surface.from_text((release / "surface.txt").read_text("utf-8"))
    assert surface.breaches(released, surface.current()) == []


@each_release
def test_a_released_database_is_migrated_to_exactly_todays_tables(release, tmp_path, url):
    with (
        open_database(url or restore(release, tmp_path)) as database,
        database.read() as connection,
    ):
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@each_release
def test_a_released_database_opens_verifies_and_reads_as_it_did(release, tmp_path, url):
    assert changed_answers(release / "readings.jsonl", tmp_path, url) == []


@each_release
def test_its_unfinished_tournament_resumes_and_its_stored_bots_play_as_they_did(
    release, tmp_path, url
):
    assert changed_answers(release / "playings.jsonl", tmp_path, url) == []


@each_release
def test_its_competition_goes_on_and_its_grades_stand(release, tmp_path, url):
    db = url or str(restore(release, tmp_path))
    engine = create_engine(locate(db).target if url else f"sqlite:///{db}")
    with engine.begin() as connection:  # As if its server had stopped before the last trial.
        connection.exec_driver_sql("UPDATE submissions SET status = 'pending' WHERE id = 2")
    engine.dispose()
    venue, token = Venue(tmp_path, db), (release / "token.txt").read_text("utf-8").strip()
    config = (release / "competition.toml").read_text("utf-8")
    venue.config.write_text(re.sub(r"closes = .*", "closes = 2999-01-01 00:00:00", config))
    with venue.serving() as server:
        assert server.verdict(token, 2)["status"] == "rejected"
        before = venue.organise("tournaments", "--json").json["tournaments"]
        [grade] = venue.organise("host", "grades", "--json").json["grades"]
        assert (grade["version"], grade["matches"], grade["status"]) == (1, 2, "graded")
        assert len(venue.organise("tournaments", "--json").json["tournaments"]) == len(before)
        assert server.verdict(token, server.submit(token, good()))["status"] == "accepted"
        assert server.matches_of("team-1@3")


@pytest.mark.parametrize(
    ("now", "breaches"),
    [
        ({"run": ["--game=!", "--json", "--new"], "walk": ["1!"]}, []),
        ({"run": ["--game=", "--json"]}, []),
        ({"run": ["--game=!"]}, ["run lost --json"]),
        ({"run": ["--game=!", "--json", "--new=!"]}, ["run now needs --new=!"]),
        ({}, ["run is gone"]),
    ],
)
def test_a_surface_may_gain_anything_but_a_requirement(now, breaches):
    released = surface.from_text(surface.to_text({"run": ["--game=!", "--json"]}))
    assert surface.breaches(released, now) == breaches


@pytest.mark.parametrize(
    ("now", "found"),
    [
        ({"rows": [{"elo": 1500.1, "new": 1}], "text": "Reworded."}, []),
        ({"rows": [{"elo": 1501.0}], "text": ""}, [".rows[0].elo was 1500.0, and is 1501.0"]),
        ({"rows": []}, [".rows had 1 items, and has 0", ".text is gone"]),
    ],
)
def test_an_answer_may_only_gain_keys_and_change_its_wording(now, found):
    assert list(differences({"rows": [{"elo": 1500.0}], "text": "…"}, now)) == found
