"""Playing one match at random, and the checks that need nothing more than that."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any, TypeVar

from arena.conformance.findings import Check, Failure, difference, shown
from arena.conformance.styles import Style
from arena.games.cards import Card, spelled
from arena.games.chance import StackedChance
from arena.games.contract import AnyGame, AnyState, IllegalAction, Script, places_by
from arena.games.match import public_events
from arena.protocol.record import MatchRecord, pack_replay

T = TypeVar("T")

MOST_MOVES = 100_000
"""A match that is longer than this is taken to be endless."""


class _WatchedChance(StackedChance):
    def shuffled(self, items: Iterable[T], purpose: str, index: int = 0) -> list[T]:
        if (purpose, index) in self.shuffles:
            raise Failure(
                Check.CHANCE,
                f"The shuffle {purpose!r} with the index {index} was made twice, so both came out "
                "alike. Give each one an index of its own, such as the number of the deal.",
            )
        if purpose.startswith("arena:"):
            raise Failure(
                Check.CHANCE,
                f"A shuffle has the purpose {purpose!r}, but those that start with 'arena:' are "
                "kept for the bots' seeds, from which a bot could work out this shuffle.",
            )
        return super().shuffled(items, purpose, index)


class Playout:
    """A whole match, played at random."""

    def __init__(self, game: AnyGame, seed: bytes, style: Style, rng: Random) -> None:
        self.game = game
        self.seed = seed
        self.style = style
        self._chance = _WatchedChance(seed)
        self.end = game.start(self._chance)
        self.cards = sorted(self.end.all_cards())
        self.actions: list[Any] = []
        self._shuffles_made = [len(self._chance.shuffles)]
        for action in play_on(game, self.end, style, rng):
            self.actions.append(action)
            self._shuffles_made.append(len(self._chance.shuffles))
            if lost := card_difference(self.cards, self.end):
                raise Failure(Check.CARDS, f"After move {len(self.actions)}, {action!r}, {lost}.")

    def script(self, moves: int) -> Script[Any]:
        """The match as it stood after so many moves."""
        shuffles = itertools.islice(self._chance.shuffles.items(), self._shuffles_made[moves])
        return Script(dict(shuffles), tuple(self.actions[:moves]))

    def events(self) -> list[Any]:
        """Every event that anyone was told."""
        told = (event for notice in self.end.log for event in (notice.event, notice.others))
        return [event for event in told if event is not None]


def play_on(game: AnyGame, state: AnyState, style: Style, rng: Random) -> Iterator[Any]:
    """Play a state to its end, yielding each action once it is made."""
    for _ in range(MOST_MOVES):
        if state.result is not None:
            return
        if state.to_move not in range(game.players):
            raise Failure(Check.PLAY, f"to_move is {state.to_move!r}, which is not a seat.")
        legal = state.legal_actions()
        if not legal:
            raise Failure(
                Check.PLAY, f"Seat {state.to_move} has no legal action, but there is no result."
            )
        action = style(state, legal, rng)
        try:
            state.apply(action)
        except IllegalAction as error:
            raise Failure(
                Check.ACTIONS, f"The game offered {action!r} and then refused it: {error}"
            ) from error
        yield action
    raise Failure(
        Check.PLAY, f"There is no result after {MOST_MOVES:,} moves. Limit the number of rounds."
    )


def card_difference(expected: Sequence[Card], state: AnyState) -> str | None:
    """Say how a state's cards differ from the sorted ones that it should have."""
    found = sorted(state.all_cards())
    if found == expected:
        return None
    lost, gained = Counter(expected) - Counter(found), Counter(found) - Counter(expected)
    return (
        f"all_cards() has lost {spelled(lost.elements())} and gained {spelled(gained.elements())}"
    )


def check_result(playout: Playout) -> None:
    game, result = playout.game, playout.end.result
    assert result is not None
    problem = None
    if not len(result.places) == len(result.scores) == game.players:
        problem = f"It needs one place and one score for each of the {game.players} seats."
    elif tuple(result.places) != places_by([-place for place in result.places]):
        problem = "Places count from 1 and skip after a tie, as in 1, 2, 2, 4."
    elif not all(isinstance(place, int) for place in result.places):
        problem = "Places are whole numbers."
    elif not all(math.isfinite(score) for score in result.scores):
        problem = "Scores are finite numbers."
    elif game.winner_only and len(set(result.places)) > 2:
        problem = "The game is winner_only, so all who do not win must share one place."
    if problem:
        raise Failure(Check.RESULT, f"A match ended with {result}. {problem}")


def check_rounds(playout: Playout) -> None:
    rounds = playout.game.count_rounds(public_events(playout.end))
    if type(rounds) is not int or rounds < 0:
        raise Failure(Check.RESULT, f"count_rounds gives {shown(rounds)}, which is not a count.")


def check_descriptions(playout: Playout) -> None:
    names = [f"seat {seat}" for seat in range(playout.game.players)]
    for event in playout.events():
        text = playout.game.describe(event, names)
        if not (isinstance(text, str) and text.strip()):
            raise Failure(Check.DESCRIBE, f"describe gives {text!r} for {shown(event)}.")


def check_replay(playout: Playout) -> None:
    game, actions = playout.game, playout.actions
    packed = pack_replay(game, actions, [0.0] * len(actions))
    advice = "Take all chance from the Chance given to start, and keep nothing between matches."
    try:
        replayed = MatchRecord(playout.seed, len(actions), packed, ()).ending(game)
    except IllegalAction as error:
        raise Failure(Check.REPLAY, f"In the replay a seat {error}. {advice}") from error
    if differs := ending_difference(playout.end, replayed.state):
        raise Failure(Check.REPLAY, f"The match and its replay differ: {differs}. {advice}")


def ending_difference(one: AnyState, other: AnyState) -> str | None:
    if one.log != other.log:
        return difference("log", one.log, other.log)
    if one.result != other.result:
        return difference("result", one.result, other.result)
    return None
