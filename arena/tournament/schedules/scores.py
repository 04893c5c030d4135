"""A round's results, summed up for drawing the next one."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction


class Scores:
    """Whole-number counts, so the order in which matches are added changes nothing."""

    def __init__(self) -> None:
        self._half_points: Counter[int] = Counter()
        self._rivals: Counter[int] = Counter()
        self._wins: Counter[int] = Counter()
        self._seats: Counter[int] = Counter()

    def add(self, seating: Sequence[int], places: Sequence[int]) -> None:
        """Count one match, given the entrant and the place of each seat."""
        seats = list(zip(seating, places, strict=True))
        for entrant, place in seats:
            rivals = [theirs for other, theirs in seats if other != entrant]
            self._half_points[entrant] += sum((place < p) + (place <= p) for p in rivals)
            self._rivals[entrant] += len(rivals)
            self._wins[entrant] += all(place < theirs for theirs in rivals)
            self._seats[entrant] += 1

    def has_played(self, entrant: int) -> bool:
        return entrant in self._seats

    def share(self, entrant: int) -> Fraction:
        """The share of other entrants' seats that it finished ahead of, a tie counting half.

        Equal bots expect one half, however many seats each of them takes.
        """
        return Fraction(self._half_points[entrant], 2 * self._rivals[entrant] or 1)

    def win_rate(self, entrant: int) -> Fraction:
        """The share of its seats that finished ahead of every other entrant."""
        return Fraction(self._wins[entrant], self._seats[entrant] or 1)
