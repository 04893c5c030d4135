"""Noticing a parameter that a bot was given and never read, which is most often a typing slip."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping

from arena.errors import did_you_mean
from arena.referee.job import Played
from arena.text import listed

_SEATS_TO_JUDGE = 100
"""A parameter may be read only in a rare position, so a long run waits this long to say."""


class UnreadParameters:
    def __init__(
        self, given: Mapping[int, tuple[str, Collection[str]]], notify: Callable[[str], None]
    ) -> None:
        """`given` has the name of each bot and of its parameters, by its key in the seatings."""
        self._watched = {key: each for key, each in given.items() if each[1]}
        self._notify = notify
        self._read: defaultdict[int, set[str]] = defaultdict(set)
        self._seats: Counter[int] = Counter()
        self._said: set[str] = set()

    def hear(self, played: Iterable[Played]) -> None:
        for each in played if self._watched else ():
            for key, seat in zip(each.seating, each.record.seats, strict=True):
                if key not in self._watched or seat.fault or not seat.asked:
                    continue
                if seat.params_read is None:  # There is no telling what it reads.
                    del self._watched[key]
                    continue
                self._read[key] |= seat.params_read
                self._seats[key] += 1
                if self._seats[key] == _SEATS_TO_JUDGE:
                    self._judge(key)

    def close(self) -> None:
        for key in [key for key in self._watched if self._seats[key]]:
            self._judge(key)

    def _judge(self, key: int) -> None:
        (name, given), read = self._watched.pop(key), sorted(self._read[key])
        if unread := sorted(set(given).difference(read)):
            text = (
                f"{name} has not read the parameter{'s' * (len(unread) > 1)} {listed(unread)}."
                f"{did_you_mean(unread[0], set(read).difference(given))} "
                f"It read {listed(read) if read else 'nothing from self.params'}."
            )
            if text not in self._said:
                self._said.add(text)
                self._notify(text)
