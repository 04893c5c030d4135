"""Where unseen cards may have got to, given where they went out of sight and came back into it.

Each face-down heap, each time that it grows, is a *stop*, and a *passage* carries a known number
of cards from one stop to a later one. A card that vanished at one stop and reappeared at another
has used up a place in some chain of passages between them. Once all such trips are routed, the
cards that are still out of sight are dealt at random along the places that are left.
"""

import heapq
from collections import defaultdict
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


@dataclass(eq=False, slots=True)
class _Trip:
    start: int
    end: int
    route: Sequence[_Passage] = ()


@dataclass(frozen=True, slots=True)
class _Split:
    """What becomes of the cards that are still out of sight, at one stop."""

    stop: int
    joining: list[Card | None]
    leaving: int
    onward: list[tuple[int, int]]
    """Later stops, and how many cards go to each."""


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """A recipe for dealing the unseen cards into the heaps as they are now.

    A trip for which no route was found is forgotten: a blank sets out in its place, any card
    leaves at its end, and that card takes the place of a blank that is left over.
    """

    splits: list[_Split]
    last_stops: dict[Hashable, int]

    def deal(self, rng: Random) -> dict[Hashable, list[Card]]:
        bags: defaultdict[int, list[Card | None]] = defaultdict(list)
        displaced: list[Card] = []
        for split in self.splits:
            bag = bags[split.stop]
            bag += split.joining
            if split.leaving:
                bag.sort(key=lambda card: (card is None, rng.random()))
                displaced += filter(None, [bag.pop() for _ in range(split.leaving)])
            if split.onward and split.onward[0][1] < len(bag):
                bag.sort(key=lambda _: rng.random())
            for stop, count in split.onward:
                bags[stop] += bag[-count:]
                del bag[-count:]
        return {
            heap: [card or displaced.pop() for card in bags[stop]]
            for heap, stop in self.last_stops.items()
        }


class Heaps:
    """Records what a watcher sees of cards going into, between and out of face-down heaps."""

    def __init__(self) -> None:
        self.sizes: defaultdict[Hashable, int] = defaultdict(int)
        self._last_stops: dict[Hashable, int] = {}
        self._passages: list[list[_Passage]] = []  # By the stop that they leave.
        self._upstream: list[int] = []  # By stop: a bit for each stop that leads to it.
        self._stops_of: defaultdict[Card, list[tuple[int, bool]]] = defaultdict(list)

    def put(self, heap: Hashable, cards: Sequence[Card]) -> None:
        """Known cards go out of sight."""
        if cards:
            stop = self._grow(heap, len(cards))
            for card in cards:
                self._stops_of[card].append((stop, False))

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
            self._stops_of[card].append((self._last_stops[heap], True))

    def whereabouts(self) -> Whereabouts:
        """Close the record and work out where the unseen cards can be."""
        joining: defaultdict[int, list[Card | None]] = defaultdict(list)
        leaving: defaultdict[int, int] = defaultdict(int)
        trips: list[_Trip] = []
        for card, stops in self._stops_of.items():
            made, still_out = self._pair_up(stops)
            trips += [_Trip(start, end) for start, end in made]
            for stop in still_out:
                joining[stop].append(card)
        for trip in self._route_all(trips):
            joining[trip.start].append(None)
            leaving[trip.end] += 1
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

    def _pair_up(
        self, stops: list[tuple[int, bool]]
    ) -> tuple[tuple[tuple[int, int], ...], tuple[int, ...]]:
        """Split one card's comings and goings into trips, and the stops that it never left.

        With two decks either copy may be the one that reappears, so every reading that stays
        possible is carried along. The first prefers the copy that was seen last.
        """
        readings: dict[tuple[int, ...], tuple[tuple[int, int], ...]] = {(): ()}
        for stop, reappears in stops:
            if not reappears:
                readings = {(stop, *out): trips for out, trips in readings.items()}
                continue
            earlier, readings = readings, {}
            for out, trips in earlier.items():
                for i, start in enumerate(out):
                    if self._upstream[stop] >> start & 1:
                        readings.setdefault(out[:i] + out[i + 1 :], (*trips, (start, stop)))
        out, trips = next(iter(readings.items()))
        return trips, out

    def _route_all(self, trips: list[_Trip]) -> list[_Trip]:
        """Route the short trips first, moving others aside if need be; return those given up."""
        rng, reroutes, given_up = StableRandom(), _REROUTES, []
        waiting = sorted(trips, key=lambda trip: trip.start - trip.end)
        while waiting:
            trip = waiting.pop()
            trip.route = self._route(trip, rng)
            if not reroutes and any(len(p.trips) == p.places for p in trip.route):
                given_up.append(trip)
                continue
            for passage in trip.route:
                if len(passage.trips) == passage.places:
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
        queue: list[tuple[float, int, float, tuple[_Passage, ...]]] = [(0, trip.start, 0, ())]
        while True:
            cost, stop, _, route = heapq.heappop(queue)
            if stop == trip.end:
                return route
            if stop in reached:
                continue
            reached.add(stop)
            for passage in self._passages[stop]:
                if upstream >> passage.stop & 1:
                    luck = rng.random()
                    toll = 0.1 + luck if len(passage.trips) == passage.places else 0
                    heapq.heappush(queue, (cost + toll, passage.stop, luck, (*route, passage)))
