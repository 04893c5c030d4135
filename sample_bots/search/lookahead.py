"""The search itself, which knows no game: try a few moves in many imagined worlds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

from arena_sdk import Bot, SampledState, Turn

A = TypeVar("A")

SHARE = 0.5
"""How much of a move's time may be used, unless the parameter `share` says otherwise."""
SPARE_S = 0.01
"""Always left on the clock, since a sample or a rollout cannot be stopped half way."""
TRIFLE = 0.03
"""A search ends early if, in the average world, the best and worst moves are this close."""


class World(Protocol):
    """One guess at the hidden cards."""

    plausibility: float
    """How well it explains what the others have done. Above 0; only ratios matter."""

    def rollout(self, move: Any) -> float:
        """Play the move and what follows on a copy, and judge the outcome from about -1 to 1."""


W = TypeVar("W", bound=World)


def check_params(params: Mapping[str, Any]) -> None:
    """Fail at once on a mistyped parameter, or a comparison would quietly measure nothing."""
    for name, value in params.items():
        is_rollouts = name == "rollouts" and type(value) is int and value >= 0
        is_share = name == "share" and type(value) is float and 0 < value <= 0.9
        if not (is_rollouts or is_share):
            raise ValueError(
                f"search cannot use {name}={value}. It takes rollouts, a whole number from 0, "
                "and share, above 0 and up to 0.9."
            )


class Lookahead(Generic[W]):
    """The search for one move. `imagine` makes a World of each sampled state."""

    def __init__(
        self,
        bot: Bot,
        turn: Turn[Any, Any, Any],
        imagine: Callable[[SampledState[Any, Any, Any]], W],
        rollouts: int,
        spare_s: float = SPARE_S,
    ) -> None:
        self.turn, self.imagine, self.rng = turn, imagine, bot.rng
        self.budget = bot.params.get("rollouts", rollouts)
        self.reserve_s: float = max(spare_s, turn.time_left * (1 - bot.params.get("share", SHARE)))

    def has_time(self) -> bool:
        return self.turn.time_left > self.reserve_s

    def worlds(self) -> Iterator[tuple[W, float]]:
        """Yield worlds and their weights for as long as there is time.

        A world that is a tenth as plausible as usual is not worth its rollouts. So it is kept only
        one time in ten, with the usual weight, which comes to the same on average.
        """
        drawn, total = 0, 0.0
        while self.budget and self.has_time():
            world = self.imagine(self.turn.sample_state(self.rng))
            drawn, total = drawn + 1, total + world.plausibility
            usual = total / drawn
            if self.rng.random() * usual < world.plausibility:
                yield world, max(usual, world.plausibility)

    def best(self, moves: Sequence[A]) -> A:
        """Return the move that does best. Put the likeliest first: it is played if time is short.

        Every move meets the same worlds, so the luck of the deal cancels out between them. The
        worst is dropped at even steps, which leaves most of the work for the closest rivals.
        """
        if len(moves) == 1:
            return moves[0]
        totals = dict.fromkeys(moves, 0.0)
        spent, stakes, weights = 0, 0.0, 0.0
        for world, weight in self.worlds():
            values = {move: world.rollout(move) for move in totals if self.has_time()}
            if not self.has_time():
                break  # This world may have been cut short for some of the moves.
            for move, value in values.items():
                totals[move] += weight * value
            stakes += weight * (max(values.values()) - min(values.values()))
            weights += weight
            spent += len(values)
            done = spent / self.budget
            if done >= 1 or (done >= 0.25 and stakes < TRIFLE * weights):
                break
            if len(totals) > 2 and done > 1 - (len(totals) - 1) / (len(moves) + 1):
                del totals[min(reversed(totals), key=totals.__getitem__)]
        return max(totals, key=totals.__getitem__)
