from collections import defaultdict

import pytest

from arena.hosting.closing.grading import COLUMNS, grade_sheet
from arena.store.deals import deal_is_sealed
from arena.store.matches import MatchFilter, stream_whole_matches
from arena.store.tournaments import list_tournaments
from tests.hosting.competitions import GAME, enter
from tests.tournament.instant_workers import InstantWorkers


@pytest.fixture
def grade(venue, stored):
    table = "players = 3\noptions = { lives = 1 }\nbaselines = ['random', 'bluffer']"
    competition = venue.configure(game=table)

    def sheet(workers=None, matches=30):
        game_config, workers = competition.game_config(GAME), workers or InstantWorkers(2)
        rows = grade_sheet(stored, competition, game_config, workers, matches, lambda *_: None)
        return {row[1]: dict(zip(COLUMNS, row, strict=True)) for row in rows}

    return sheet


def test_every_entry_meets_the_same_baselines_in_the_same_seats_on_the_same_deals(stored, grade):
    for team, slips in (("a", 0.5), ("b", 0.5), ("c", 0.0)):
        enter(stored, team, slips=slips)
    sheet = grade()
    faced, beaten = defaultdict(set), defaultdict(float)
    for match in stream_whole_matches(stored, MatchFilter()):
        versions = match.summary.versions
        [seat] = [seat for seat, version in enumerate(versions) if not version.sample]
        others = tuple(version.name if version.sample else "" for version in versions)
        assert set(others) == {"", "random", "bluffer"}
        faced[versions[seat].name].add((match.record.seed, others))
        places = [each.place for each in match.record.seats]
        own = places.pop(seat)
        beaten[versions[seat].name] += sum(own < place for place in places) + places.count(own) / 2
    assert faced["a"] == faced["b"] == faced["c"] and len(faced["a"]) == 30
    assert sheet["a"]["score"] == sheet["b"]["score"]
    for team, row in sheet.items():
        assert row["low"] < row["score"] == round(beaten[team] / 60, 4) < row["high"]
        assert (row["members"], row["matches"], row["faults"]) == (f"of {team}", 30, 0)


def test_a_deal_is_sealed_until_the_last_entry_has_played_it_and_a_rerun_resumes(stored, grade):
    enter(stored, "a")
    enter(stored, "b")
    with pytest.raises(KeyboardInterrupt):
        grade(InstantWorkers(interrupt_after=30))
    assert deal_is_sealed(stored, 1)
    rest, none = InstantWorkers(), InstantWorkers()
    assert grade(rest) == grade(none, matches=None)
    assert (len(rest.delivered), len(none.delivered)) == (30, 0)
    assert not deal_is_sealed(stored, 1)


def test_a_changed_entry_means_new_deals_for_everyone(stored, grade):
    enter(stored, "a")
    enter(stored, "b")
    with pytest.raises(KeyboardInterrupt):
        grade(InstantWorkers(interrupt_after=3))
    enter(stored, "b", "better")
    assert grade()["b"]["version"] == 2
    new, old = list_tournaments(stored)
    assert new.seed != old.seed and new.matches == 60
    assert not deal_is_sealed(stored, 1)
