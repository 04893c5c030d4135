"""What the Game and State base classes do for every game."""

import copy
import pickle

import pytest

from arena.errors import InputError
from arena.games.chance import Chance
from arena.games.contract import IllegalAction, Notice, Result, places_by
from tests.games.tally import Add, Added, Tally


def started(players=2, **options):
    return Tally(players, options).start(Chance(b""))


def test_ties_share_a_place_and_the_next_is_skipped():
    assert places_by([5, 9, 5, 1]) == (2, 1, 2, 4)
    assert Result.from_scores([0, 0]) == Result((1, 1), (0, 0))


def test_a_notice_shows_each_seat_its_own_version_and_an_onlooker_the_secret():
    def seen(notice):
        return [notice.seen_by(seat) for seat in (0, 1, None)]

    assert seen(Notice("news")) == ["news", "news", "news"]
    assert seen(Notice("secret", [0], "hint")) == ["secret", "hint", "secret"]
    assert seen(Notice("secret", [])) == [None, None, "secret"]


def test_a_seats_events_leave_out_what_it_was_not_told():
    state = started()
    state.announce("first")
    state.tell([0], "second")
    state.announce(0)
    assert state.events(1) == ["first", 0]
    assert state.events(0, since=1) == ["second", 0]


def test_an_illegal_action_is_refused_with_the_legal_ones_and_changes_nothing():
    state = started()
    with pytest.raises(IllegalAction) as refusal:
        state.apply(Add(7))
    assert str(refusal.value) == (
        "played Add(amount=7), but it may only play Add(amount=0), Add(amount=1) or Add(amount=2)"
    )
    assert (state.to_move, state.tallies, state.log) == (0, [0, 0], [])


def test_a_long_list_of_legal_actions_is_cut_short_in_a_refusal():
    state = started()
    state.legal_actions = lambda: range(100)
    assert state.objection(-1) == "played -1, but it may only play 0, 1, 2, 3, 4 or others"


def test_no_move_is_accepted_after_the_end():
    state = started(rounds=1)
    state.apply(Add(1))
    state.apply(Add(2))
    with pytest.raises(IllegalAction, match="the match is over"):
        state.apply(Add(1))


def test_a_copy_starts_with_an_empty_log_and_shares_nothing():
    state = started()
    state.apply(Add(2))
    other = state.copy()
    other.apply(Add(1))
    assert (state.tallies, state.events(None)) == ([2, 0], [Added(0, 2)])
    assert (other.tallies, other.events(None)) == ([2, 1], [Added(1, 1)])


def test_a_game_fills_in_its_defaults_and_cannot_be_changed():
    game = Tally(options={"rounds": "4"})
    assert (game.players, dict(game.options)) == (3, {"rounds": 4, "teams": False})
    with pytest.raises(TypeError):
        game.options["rounds"] = 5


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (0, {}, "tally is for 2 to 4 players, not 0."),
        (5, {}, "tally is for 2 to 4 players, not 5."),
        (
            2,
            {"round": 1},
            "tally has no option 'round'. Did you mean rounds? "
            "It takes rounds (1 to 9) and teams (false or true).",
        ),
    ],
)
def test_a_bad_table_or_option_is_refused_with_the_valid_ones(players, options, message):
    with pytest.raises(InputError) as refusal:
        Tally(players, options)
    assert str(refusal.value) == message


@pytest.mark.parametrize(
    ("sizes", "words"), [(range(2, 3), "2"), (range(2, 4), "2 or 3"), (range(2, 7, 2), "2, 4 or 6")]
)
def test_table_sizes_that_are_not_a_span_are_listed(sizes, words):
    assert type("Sized", (Tally,), {"table_sizes": sizes}).sizes_in_words() == words


def test_the_variants_are_every_valid_mix_of_table_and_options():
    found = [(game.players, *game.options.values()) for game in Tally.variants()]
    assert sorted(found) == [
        (players, rounds, teams)
        for players in (2, 3, 4)
        for rounds in (1, 2)
        for teams in ([False] if players == 3 else [False, True])
    ]


def test_a_game_survives_a_pickle_and_is_shared_by_a_deep_copy():
    game = Tally(4, {"teams": True})
    assert repr(pickle.loads(pickle.dumps(game))) == "Tally(4, {'rounds': 2, 'teams': True})"
    assert copy.deepcopy(game) is game
