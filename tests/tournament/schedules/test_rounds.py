import itertools
import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.errors import InputError
from arena.tournament.schedules import SCHEDULES
from arena.tournament.schedules.rounds import Round
from tests.tournament.schedules.playing import play_out, schedule_of, spread


def check_schedule(name, entrants, players, matches):
    schedule = schedule_of(name, entrants, players, matches)
    history, blocks = play_out(schedule)
    assert [block.number for block in blocks] == list(range(schedule.total_blocks))
    assert sum(len(block.seatings) for block in blocks) == schedule.total_matches >= matches
    one_block_a_table = all(pod.blocks == 1 for round, _ in history for pod in round.pods)
    assert schedule.total_matches < matches + players or (
        schedule.needs_results and one_block_a_table
    )
    for round, _ in history:
        own = [block for block in blocks if block.number in round.block_numbers]
        assert [b.pod for b in own] == [
            n for n, p in enumerate(round.pods) for _ in range(p.blocks)
        ]
        for _, pod, seatings in own:
            lineup, members = seatings[0], round.pods[pod].entrants
            assert len(set(seatings)) == len(lineup) == players
            assert set(seatings) == {lineup[n:] + lineup[:n] for n in range(players)}
            assert set(lineup) <= set(members)
            assert len(members) > 1
            assert spread(Counter(lineup), members) <= 1


@pytest.mark.parametrize("name", SCHEDULES)
@pytest.mark.parametrize("players", range(2, 20))
@pytest.mark.slow
def test_every_schedule_works_at_every_table_size_with_one_entrant_too_many(name, players):
    check_schedule(name, players + 1, players, matches=7 * players + 1)


@given(
    st.sampled_from(list(SCHEDULES)), st.integers(2, 70), st.integers(2, 19), st.integers(1, 200)
)
def test_every_schedule_works_with_any_field(name, entrants, players, matches):
    check_schedule(name, entrants, players, matches)


@pytest.mark.parametrize("name", SCHEDULES)
def test_a_schedule_resumes_from_its_stored_rounds(name):
    history, blocks = play_out(schedule_of(name, 45, 4, 500))
    stored = [(Round.from_json(json.loads(json.dumps(r.to_json()))), s) for r, s in history]
    fresh = schedule_of(name, 45, 4, 500)
    assert [fresh.next_round(stored[:n]) for n in range(len(stored))] == [r for r, _ in history]
    assert [block for round, _ in stored for block in fresh.blocks(round)] == blocks


@pytest.mark.parametrize("name", SCHEDULES)
def test_another_seed_gives_other_seatings(name):
    assert (
        play_out(schedule_of(name, 9, 4, 99))[1] != play_out(schedule_of(name, 9, 4, 99, b"2"))[1]
    )


def test_a_trillion_matches_are_planned_without_being_listed():
    schedule = schedule_of("round-robin", 8, 4, 10**12)
    round = schedule.next_round([])
    assert len(json.dumps(round.to_json())) < 200
    assert [block.number for block in itertools.islice(schedule.blocks(round), 3)] == [0, 1, 2]


@pytest.mark.parametrize(
    ("name", "entrants", "matches", "complaint"),
    [("swis", 4, 9, "Did you mean swiss"), ("knockout", 1, 9, "2 or more"), ("swiss", 4, 0, "one")],
)
def test_an_impossible_tournament_is_refused(name, entrants, matches, complaint):
    with pytest.raises(InputError, match=complaint):
        schedule_of(name, entrants, 2, matches)
