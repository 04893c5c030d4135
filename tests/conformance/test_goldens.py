"""The golden playthroughs, which `make goldens` regenerates."""

import pytest

from scripts.goldens import GAMES, GOLDENS, playthrough, read_stored_match


@pytest.mark.parametrize("name", GAMES)
def test_a_match_stored_long_ago_still_replays_to_its_result(name):
    game, record, stored = read_stored_match(name)
    *_, last = record.steps(game)
    result = last.match.state.result
    assert last.move == stored["moves"]
    assert (list(result.places), list(result.scores)) == (stored["places"], stored["scores"])


@pytest.mark.parametrize("name", GAMES)
def test_the_story_and_the_bytes_sent_are_the_golden_ones(name):
    game, record, _ = read_stored_match(name)
    golden = (GOLDENS / f"{name}.txt").read_text(encoding="utf-8")
    assert playthrough(game, record) == golden, "If this change is meant, run `make goldens`."


def test_no_rules_version_that_has_a_golden_was_dropped():
    assert {path.stem for path in GOLDENS.iterdir()} == set(GAMES)
