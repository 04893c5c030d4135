"""A game that we know nothing about: play on at random, and count the seats that we beat."""

from random import Random
from typing import Any

from lookahead import SPARE_S, Lookahead

from arena_sdk import Bot, SampledState, Turn

ROLLOUTS = 100
CANDIDATES = 8
HORIZON = 300
"""After so many moves a rollout is judged by the scores, if the game keeps any."""


class Guess:
    """One guess at the hidden cards."""

    plausibility = 1.0

    def __init__(self, state: SampledState[Any, Any, Any], turn: Turn[Any, Any, Any], rng: Random):
        self.state, self.turn = state, turn
        self.me, self.seed = state.to_move, rng.random()

    def rollout(self, move: Any) -> float:
        """The seats that we beat, less those that beat us."""
        state, rng = self.state.copy(), Random(self.seed)  # Every move gets the same luck.
        state.apply(move)
        for _ in range(HORIZON):
            if state.result or self.turn.time_left <= SPARE_S:
                break
            legal = state.legal_actions()
            state.apply(legal[int(rng.random() * len(legal))])
        merits = [-place for place in state.result.places] if state.result else state.scores() or ()
        return sum((merits[self.me] > merit) - (merits[self.me] < merit) for merit in merits)


class AnyGameSearch(Bot):
    def act(self, turn: Turn[Any, Any, Any]) -> Any:
        legal = turn.legal_actions
        moves = self.rng.sample(legal, min(CANDIDATES, len(legal)))
        return Lookahead(self, turn, lambda state: Guess(state, turn, self.rng), ROLLOUTS).best(
            moves
        )
