"""A trained policy as a tournament bot."""

from functools import lru_cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from arena.games.contract import AnyGame
from arena_sdk._bot import Bot
from arena_sdk._turn import Turn
from arena_sdk.learn._encoder import Encoder, Observer, check_allowed
from arena_sdk.learn._encoding import Floats, Mask


class PolicyBot(Bot):
    """A bot that sees what an agent in the environment sees. Override `policy`."""

    encoding: ClassVar[str | None] = None
    """The `name` of the Encoder that it was trained with. At any other table it says so."""
    temperature: ClassVar[float] = 0.0
    """At 0 the best legal score is played. Above, scores are logits, sampled with `self.rng`."""

    __observer: Observer | None = None
    __events_read = 0

    def policy(self, observation: Floats, mask: Mask) -> ArrayLike:
        """Return an index that the mask allows, or a score for every index."""
        name = type(self).__name__
        raise NotImplementedError(f"{name} needs a method policy(self, observation, mask)")

    def act(self, turn: Turn[Any, Any, Any]) -> Any:
        encoder, view, events = _encoder(turn._story.game), turn.view, turn.events
        if self.encoding not in (None, encoder.name):
            raise ValueError(
                f"{type(self).__name__} was trained for {self.encoding}, "
                f"but this table is {encoder.name}"
            )
        # Not `new_events`: a subclass may have answered some turns by itself.
        self.__observer = self.__observer or Observer(encoder)
        observation = self.__observer.observe(view, events[self.__events_read :])
        self.__events_read = len(events)
        mask = encoder.mask(view, turn.legal_actions)
        answer = np.asarray(self.policy(observation, mask.copy())).squeeze()
        index = self.__pick(answer, mask) if answer.ndim else check_allowed(mask, answer.item())
        return encoder.action(view, index)

    def __pick(self, scores: Floats, mask: Mask) -> int:
        if scores.shape != mask.shape:
            raise ValueError(f"the policy must give {len(mask)} scores, not {scores.shape}")
        allowed = np.flatnonzero(mask)
        legal = scores[allowed].astype(float)
        if np.isnan(legal).any():
            raise ValueError("the policy gave a legal action the score NaN")
        best = legal.max()
        if self.temperature > 0 and np.isfinite(best):
            weights = np.exp((legal - best) / self.temperature)
            return int(self.rng.choices(allowed.tolist(), weights.tolist())[0])
        return int(allowed[legal.argmax()])


@lru_cache(maxsize=64)
def _encoder(game: AnyGame) -> Encoder:
    return Encoder(game.name, game.players, game.options, rules_version=game.version)
