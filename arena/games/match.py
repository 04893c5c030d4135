"""Driving a match without a clock: forced moves, forfeits and the final places."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from arena.games.chance import Chance
from arena.games.contract import AnyGame, AnyState, Result, places_by


class Match:
    """A game's state, with the moves made so far and the seats that have forfeited."""

    def __init__(self, game: AnyGame, chance: Chance) -> None:
        self.game = game
        self.state = game.start(chance)
        self.actions: list[Any] = []
        self.forfeited: set[int] = set()

    @property
    def over(self) -> bool:
        return self.state.result is not None or 0 < len(self.forfeited) >= self.game.players - 1

    def play(self, action: Any) -> None:
        """Play a move for the seat to move, or raise IllegalAction."""
        self.state.apply(action)
        self.actions.append(action)

    def next_question(self) -> Sequence[Any] | None:
        """Play the moves that nobody is asked for; return the next real choice, None at the end."""
        state = self.state
        while state.result is None:
            if self.forfeited:
                if self.over:
                    break
                if state.to_move in self.forfeited:
                    self.play(state.default_action())
                    continue
            legal = state.legal_actions()
            if len(legal) > 1:
                return legal
            self.play(legal[0])
        return None

    def result(self) -> Result:
        """The game's result, with the seats that forfeited sharing the last place."""
        result, players = self.state.result, self.game.players
        if result is None:
            result = Result((1,) * players, tuple(self.state.scores() or (0,) * players))
        if not self.forfeited:
            return result
        merits = [
            -players - 1 if seat in self.forfeited else -place
            for seat, place in enumerate(result.places)
        ]
        return Result(places_by(merits), result.scores)

    def rounds(self) -> int:
        return self.game.count_rounds(public_events(self.state))


def public_events(state: AnyState) -> list[Any]:
    """What was announced. A censored event is left out, since some seat was told otherwise."""
    return [event for event, seats, _ in state.log if seats is None]


def play_out(game: AnyGame, chance: Chance, choose: Callable[[Sequence[Any]], Any]) -> Match:
    """Play a whole match, with `choose` picking from the legal actions of every seat."""
    match = Match(game, chance)
    while (legal := match.next_question()) is not None:
        match.play(choose(legal))
    return match


class Step(NamedTuple):
    """A moment in a replay: just after a move, or the deal."""

    match: Match
    """The same object at every step; look at it before going on."""
    move: int
    """How many moves have been made. Moves count from 1, so 0 is the deal."""
    seat: int | None
    """Who made the move."""
    action: Any
    log_start: int
    """Where this step's events begin: `match.state.events(seat, log_start)`."""


def replay(
    game: AnyGame, chance: Chance, actions: Sequence[Any], forfeits: Mapping[int, int] | None = None
) -> Iterator[Step]:
    """Step through a match. `forfeits` maps a seat to the first move that it did not play."""
    match = Match(game, chance)
    seat, action, log_start = None, None, 0
    for move in range(len(actions) + 1):
        if move:
            seat, action, log_start = match.state.to_move, actions[move - 1], len(match.state.log)
            match.play(action)
        match.forfeited.update(s for s, first in (forfeits or {}).items() if first <= move + 1)
        yield Step(match, move, seat, action, log_start)
