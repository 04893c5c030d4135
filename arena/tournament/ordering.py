"""Putting matches, which end in any order, back into the order of their schedule."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from arena.referee.job import Block, Played


@dataclass(slots=True)
class _Open:
    missing: int
    held: list[Played] = field(default_factory=list)

    def release(self) -> list[Played]:
        released, self.held = self.held, []
        return sorted(released, key=lambda each: each.rotation)


class Ordering:
    def __init__(self) -> None:
        self._open: OrderedDict[int, _Open] = OrderedDict()

    def expecting(self, blocks: Iterable[Block]) -> Iterator[Block]:
        """Pass the blocks on, noting their order."""
        for block in blocks:
            self._open[block.number] = _Open(len(block.seatings) - len(block.done))
            yield block

    def add(self, played: Iterable[Played]) -> None:
        for each in played:
            block = self._open[each.block]
            block.held.append(each)
            block.missing -= 1

    def whole_blocks(self) -> Iterator[list[Played]]:
        """Release the finished blocks that no unfinished one comes before, each by rotation."""
        while self._open and not next(iter(self._open.values())).missing:
            yield self._open.popitem(last=False)[1].release()

    def everything(self) -> list[Played]:
        """Release all the matches held, without waiting for those that come before them."""
        released = [each for block in self._open.values() for each in block.release()]
        self._open = OrderedDict((key, block) for key, block in self._open.items() if block.missing)
        return released
