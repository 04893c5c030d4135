"""What a bot may do with a state that it has sampled."""

from collections.abc import Sequence
from typing import Protocol, Self, TypeVar

from arena.games.contract import Result

V_co = TypeVar("V_co", covariant=True)
A = TypeVar("A")
E_co = TypeVar("E_co", covariant=True)


class SampledState(Protocol[V_co, A, E_co]):
    """An invented match, hidden cards and all, that a bot may look into and play forward.

    Only what is listed here is public. Anything else on the object may change in any release.
    """

    @property
    def to_move(self) -> int:
        """The seat whose move it is, while `result` is None."""

    @property
    def result(self) -> Result | None:
        """How the match ended, or None while it goes on."""

    def view(self, seat: int) -> V_co:
        """What any seat sees now, with the cards that were invented for it."""

    def events(self, seat: int) -> Sequence[E_co]:
        """What a seat has seen happen since this state was sampled or copied."""

    def scores(self) -> Sequence[float] | None:
        """The scores so far by seat, such as lives or deals won; None if the game keeps none."""

    def legal_actions(self) -> Sequence[A]:
        """Each action open to the seat to move. A forced move is listed too, and must be played."""

    def default_action(self) -> A:
        """A cautious legal move: the one that the referee plays for a seat that has forfeited."""

    def apply(self, action: A) -> None:
        """Play a move for the seat to move, or raise IllegalAction and change nothing."""

    def copy(self) -> Self:
        """Return an independent state with the same hidden cards and the same shuffles to come."""
