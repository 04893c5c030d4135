"""Where unseen cards may have got to, given where they went out of sight and came back into it.

Each face-down heap, each time that it grows, is a *stop*, and a *passage* carries a known number
of cards from one stop to a later one. A card that vanished at one stop and reappeared at another
has used up a place in some chain of passages between them. Once all such trips are routed, the
cards that are still out of sight are dealt at random along the places that are left.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from random import Random

from arena.games.cards import Card
from arena.games.rng import StableRandom

_REROUTES = 300
"""How many trips may be moved aside for others, before the rest are given up."""


@dataclass(eq=False, slots=True)
class _Passage:
    stop: int
    places: int
    trips: list["_Trip"] = field(default_factory=list)
    evictions: int = 0
    """How often it has been fought over, which makes trips look for another way."""

    @property
    def full(self) -> bool:
        return len(self.trips) == self.places


@dataclass(eq=False, slots=True)
class _Trip:
    card: Card
    starts: tuple[_Passage, ...]
    """Where the card went out of sight. With two decks, either copy may be the one that is back."""
    end: int
    route: Sequence[_Passage] = ()


@dataclass(frozen=True, slots=True)
class _Split:
    """What becomes of the cards that are still out of sight, at one stop."""

    stop: int
    joining: list[Card]
    leaving: list[Card]
    """Cards that came back into sight here, but for whose trips no route was found."""
    onward: list[tuple[int, int]]
    """Later stops, and how many cards go to each."""


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """A recipe for dealing the unseen cards into the heaps as they are now."""

    splits: list[_Split]
    last_stops: dict[Hashable, int]

    def deal(self, rng: Random) -> dict[Hashable, list[Card]]:
        bags: list[list[Card]] = [[] for _ in range(max(self.last_stops.values()) + 1)]
        stand_ins: list[tuple[Card, Card]] = []
        draw = rng.random
        for split in self.splits:
            bag = bags[split.stop]
            bag += split.joining
            for card in split.leaving:
                stand_ins.append((card, bag.pop(bag.index(card) if card in bag else -1)))
            for stop, count in split.onward:
                if count < len(bag):
                    bags[stop] += [bag.pop(int(draw() * len(bag))) for _ in range(count)]
                else:
                    bags[stop] += bag
                    bag.clear()
        if stand_ins:
            _put_back(stand_ins, bags)
        return {heap: bags[stop] for heap, stop in self.last_stops.items()}


def _put_back(stand_ins: list[tuple[Card, Card]], bags: list[list[Card]]) -> None:
    """Where a card should have left and another went instead, misremember the two as swapped."""
    due, gone = (Counter(cards) for cards in zip(*stand_ins, strict=True))
    for extra, missing in zip((due - gone).elements(), (gone - due).elements(), strict=True):
        bag = next(bag for bag in bags if extra in bag)
        bag[bag.index(extra)] = missing


class Heaps:
    """Records what a watcher sees of cards going into, between and out of face-down heaps."""

    def __init__(self) -> None:
        self.sizes: defaultdict[Hashable, int] = defaultdict(int)
        self._last_stops: dict[Hashable, int] = {}
        self._passages: list[list[_Passage]] = []  # By the stop that they leave.
        self._upstream: list[int] = []  # By stop: a bit for each stop that leads to it.
        self._entrances: list[tuple[Card, _Passage]] = []
        self._starts: defaultdict[Card, list[_Passage]] = defaultdict(list)
        self._copies_out: defaultdict[Card, int] = defaultdict(int)
        self._trips: list[_Trip] = []

    def put(self, heap: Hashable, cards: Sequence[Card]) -> None:
        """Known cards go out of sight."""
        if cards:
            stop = self._grow(heap, len(cards))
            for card in cards:
                entrance = _Passage(stop, 1)
                self._entrances.append((card, entrance))
                self._starts[card].append(entrance)
                self._copies_out[card] += 1

    def move(self, source: Hashable, heap: Hashable, count: int | None = None) -> None:
        """Unseen cards go from one heap to another: `count` of them, or all."""
        count = self.sizes[source] if count is None else count
        if count:
            self.sizes[source] -= count
            self._connect(self._last_stops[source], self._grow(heap, count), count)

    def take(self, heap: Hashable, cards: Iterable[Card]) -> None:
        """Cards come into sight."""
        for card in cards:
            self.sizes[heap] -= 1
            self._trips.append(_Trip(card, tuple(self._starts[card]), self._last_stops[heap]))
            self._copies_out[card] -= 1
            if not self._copies_out[card]:
                self._starts[card].clear()

    def whereabouts(self) -> Whereabouts:
        """Close the record and work out where the unseen cards can be."""
        joining: defaultdict[int, list[Card]] = defaultdict(list)
        leaving: defaultdict[int, list[Card]] = defaultdict(list)
        given_up = self._route_all()
        for card, entrance in self._entrances:
            if not entrance.trips:
                joining[entrance.stop].append(card)
        for trip in given_up:
            leaving[trip.end].append(trip.card)
        splits = []
        for stop, passages in enumerate(self._passages):
            onward = [(p.stop, free) for p in passages if (free := p.places - len(p.trips))]
            if onward or joining[stop] or leaving[stop]:
                splits.append(_Split(stop, joining[stop], leaving[stop], onward))
        return Whereabouts(splits, self._last_stops)

    def _grow(self, heap: Hashable, count: int) -> int:
        stop = len(self._passages)
        self._passages.append([])
        self._upstream.append(1 << stop)
        if self.sizes[heap]:
            self._connect(self._last_stops[heap], stop, self.sizes[heap])
        self._last_stops[heap] = stop
        self.sizes[heap] += count
        return stop

    def _connect(self, start: int, stop: int, places: int) -> None:
        self._passages[start].append(_Passage(stop, places))
        self._upstream[stop] |= self._upstream[start]

    def _route_all(self) -> list[_Trip]:
        """Route the trips in order, moving others aside if need be; return those given up."""
        rng, reroutes, given_up = StableRandom(), _REROUTES, []
        waiting = self._trips[::-1]
        while waiting:
            trip = waiting.pop()
            trip.route = self._route(trip, rng)
            if not reroutes and any(passage.full for passage in trip.route):
                given_up.append(trip)
                continue
            for passage in trip.route:
                if passage.full:
                    passage.evictions += 1
                    evicted = rng.choice(passage.trips)
                    for used in evicted.route:
                        used.trips.remove(evicted)
                    waiting.append(evicted)
                    reroutes = max(0, reroutes - 1)
                passage.trips.append(trip)
        return given_up

    def _route(self, trip: _Trip, rng: Random) -> tuple[_Passage, ...]:
        """Find a chain of passages for the trip, through as few full ones as may be."""
        upstream, reached = self._upstream[trip.end], set()
        queue: list[tuple[float, int, float, tuple[_Passage, ...]]] = []
        cost, onward = 0.0, trip.starts
        route: tuple[_Passage, ...] = ()
        while True:
            for passage in onward:
                if upstream >> passage.stop & 1:
                    luck = rng.random()
                    toll = (1 + passage.evictions) * (0.1 + luck) if passage.full else 0
                    heapq.heappush(queue, (cost + toll, -passage.stop, luck, (*route, passage)))
            cost, _, _, route = heapq.heappop(queue)
            stop = route[-1].stop
            if stop == trip.end:
                return route
            onward = () if stop in reached else tuple(self._passages[stop])
            reached.add(stop)
