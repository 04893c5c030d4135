"""Rewriting a match so that only what one seat was never allowed to see is different.

The script is followed card by card, from the rules alone, noting where the seat sees a card and
where cards are *mixed*: shuffled, or picked up by another player. Two cards that are mixed
together can trade roles until they are mixed together again, or to the end, if the seat sees
neither in between. That varies unseen cards, and also the fate of cards that were once seen.
"""

import itertools
from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from operator import attrgetter
from random import Random

from arena.games.cards import Card
from arena.games.contract import Script
from arena.games.ship_treasure.hands import (
    RAID_SIZE,
    SHIP_SIZE,
    TREASURE_SIZE,
    WINS_TO_RETIRE,
    strength,
    winning_rank,
)
from arena.games.ship_treasure.moves import Action, Attack, Hide


class _Kind(Enum):
    SEEN = auto()
    MIXED = auto()
    NAMED = auto()  # In an action or in the outcome of a shuffle.
    NOT_A_WIN = auto()  # A treasure, which must stay short of four of a kind.


@dataclass(eq=False, slots=True)
class _Piece:
    """One physical card, distinct from its copy in the other deck."""

    card: Card
    path: list["_Step"] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class _Step:
    time: int
    kind: _Kind
    pieces: list[_Piece]

    def cards(self) -> tuple[Card, ...]:
        return tuple(piece.card for piece in self.pieces)


@dataclass(slots=True)
class _Holder:
    up: list[_Piece] = field(default_factory=list)
    down: list[_Piece] = field(default_factory=list)
    ship: list[_Piece] = field(default_factory=list)
    wins: int = 0
    wrecked: bool = False


class _ScriptEnded(Exception):
    pass


def twin(
    script: Script[Action], players: int, max_rounds: int, seat: int, rng: Random
) -> Script[Action]:
    trail = _Trail(script, players, seat)
    with suppress(_ScriptEnded):
        trail.follow(max_rounds)
    for step in trail.steps:
        if step.kind is _Kind.MIXED:
            _trade_roles(step, trail.steps[-1].time + 1, rng)
    actions = list(script.actions)
    for index, step in trail.named_by_action.items():
        action = actions[index]
        assert not isinstance(action, Attack)
        cards = step.cards()
        actions[index] = Hide(*cards) if isinstance(action, Hide) else type(action)(cards)
    return Script({key: step.cards() for key, step in trail.shuffles.items()}, tuple(actions))


def _trade_roles(mix: _Step, end: int, rng: Random) -> None:
    """Pair off the pieces of a mix at random, and swap each pair for as long as is safe."""
    chances = {piece: _unseen_mixes(piece, mix.time, end) for piece in mix.pieces}
    waiting = [piece for piece in mix.pieces if chances[piece]]
    rng.shuffle(waiting)
    while waiting:
        one = waiting.pop()
        reunions = {
            piece: min(shared) for piece in waiting if (shared := chances[piece] & chances[one])
        }
        if not reunions:
            continue
        other = max(reunions, key=reunions.__getitem__)  # The longer apart, the more differs.
        waiting.remove(other)
        span = mix.time + 1, reunions[other]
        changed = _swap(one, other, *span)
        if any(step.kind is _Kind.NOT_A_WIN and winning_rank(step.cards()) for step in changed):
            _swap(one, other, *span)


def _unseen_mixes(piece: _Piece, after: int, end: int) -> set[int]:
    """When the piece is mixed before the seat next sees it. The end mixes everything."""
    times: set[int] = set()
    for step in piece.path[_place(piece, after + 1) :]:
        if step.kind is _Kind.SEEN:
            return times
        if step.kind is _Kind.MIXED:
            times.add(step.time)
    return times | {end}


def _swap(one: _Piece, other: _Piece, start: int, stop: int) -> set[_Step]:
    """Exchange two pieces in every step from `start` up to `stop`, and return those steps."""
    mine, theirs = (slice(_place(piece, start), _place(piece, stop)) for piece in (one, other))
    one.path[mine], other.path[theirs] = changed = other.path[theirs], one.path[mine]
    steps, exchange = {*changed[0], *changed[1]}, {one: other, other: one}
    for step in steps:
        step.pieces = [exchange.get(piece, piece) for piece in step.pieces]
    return steps


def _place(piece: _Piece, time: int) -> int:
    return bisect_left(piece.path, time, key=attrgetter("time"))


def _take(pieces: list[_Piece], cards: Iterable[Card]) -> list[_Piece]:
    """Remove and return a piece for each card: of identical ones, the first."""
    return [pieces.pop([piece.card for piece in pieces].index(card)) for card in cards]


class _Trail:
    """Plays a script by the rules, noting each step. It shares no code with views or events."""

    def __init__(self, script: Script[Action], players: int, viewer: int) -> None:
        self.steps: list[_Step] = []
        self.shuffles: dict[tuple[str, int], _Step] = {}
        self.named_by_action: dict[int, _Step] = {}
        self._script = script
        self._played = 0
        self._viewer = viewer
        self._holders = [_Holder() for _ in range(players)]
        self._discards: list[_Piece] = []
        self._pile = self._shuffle([_Piece(card) for card in script.shuffles["deal", 0]], "deal")

    def follow(self, max_rounds: int) -> None:
        seats = range(len(self._holders))
        for seat, holder in enumerate(self._holders):
            holder.down = self._draw(seat, TREASURE_SIZE)
            holder.ship = self._draw(seat, SHIP_SIZE)
        self._end_if_won(seats)
        # Nothing is seen of the set-up until all of it is done.
        self._see([piece for seat in seats for piece in self._show(seat) + self._hide(seat)])
        for _, seat in itertools.product(range(max_rounds), seats):
            self._turn(seat)

    def _turn(self, seat: int) -> None:
        holder = self._holders[seat]
        if holder.wrecked:
            holder.wrecked = False
            return
        if not holder.ship:
            if not holder.up + holder.down:
                holder.down = self._draw(seat, TREASURE_SIZE)
                self._end_if_won([seat])
                self._see(self._show(seat))
            holder.ship = self._draw(seat, SHIP_SIZE)
            self._see(self._hide(seat))
        if sum(bool(each.up or each.down or each.ship) for each in self._holders) > 1:
            attack = self._next_action()
            assert isinstance(attack, Attack)
            self._attack(seat, attack.target)

    def _attack(self, seat: int, target: int) -> None:
        attacker, defender = self._holders[seat], self._holders[target]
        if not defender.ship:
            defender.ship = self._choose(defender.up + defender.down)
            defender.up = [piece for piece in defender.up if piece not in defender.ship]
            defender.down = [piece for piece in defender.down if piece not in defender.ship]
        if not defender.ship:
            self._raid(seat, target)
            return
        self._see(attacker.ship + defender.ship)
        attack, defence = (strength(p.card for p in side.ship) for side in (attacker, defender))
        if attack > defence:
            self._win_battle(seat, defender)
        else:
            self._win_battle(target, attacker)

    def _win_battle(self, seat: int, loser: _Holder) -> None:
        winner, prize = self._holders[seat], loser.ship
        loser.ship, loser.wins, loser.wrecked = [], 0, not loser.up + loser.down
        winner.wins += 1
        if winner.wins < WINS_TO_RETIRE:
            self._keep(seat, prize)
            return
        self._discard(winner.ship)
        pool = self._pick_up(seat, winner.up + winner.down + prize)
        winner.ship = self._choose(pool)
        winner.up, winner.down, winner.wins = [], pool, 0
        self._end_if_won([seat])
        self._see(self._show(seat))
        self._see(self._hide(seat))

    def _raid(self, seat: int, target: int) -> None:
        victim = self._holders[target]
        prize = self._choose(victim.up)
        if count := min(RAID_SIZE - len(prize), len(victim.down)):
            down = self._shuffle(victim.down, "raid")
            if self._viewer in (seat, target):
                self._see(down if self._viewer == target else down[:count])
            prize, victim.down = prize + down[:count], down[count:]
        victim.wrecked = not victim.up + victim.down
        self._keep(seat, prize)

    def _keep(self, seat: int, prize: list[_Piece]) -> None:
        holder = self._holders[seat]
        pool = self._pick_up(seat, holder.up + holder.down + prize)
        holder.up, holder.down = [], self._choose(pool)
        if pool:
            self._discard(pool)
        self._end_if_won([seat])
        self._see(self._show(seat))

    def _show(self, seat: int) -> list[_Piece]:
        holder = self._holders[seat]
        holder.up = self._choose(self._pick_up(seat, holder.down))
        return holder.up

    def _hide(self, seat: int) -> list[_Piece]:
        face_up = self._pick_up(seat, self._holders[seat].ship.copy())
        self._choose(face_up)
        return face_up

    def _draw(self, seat: int, count: int) -> list[_Piece]:
        drawn = []
        for _ in range(count):
            if not self._pile:
                self._pile, self._discards = self._shuffle(self._discards, "renewal"), []
            drawn.append(self._pile.pop())
        if seat == self._viewer:
            self._see(drawn)
        return drawn

    def _discard(self, pieces: list[_Piece]) -> None:
        self._discards += self._shuffle(pieces, "discard")
        self._see(self._discards[-1:])

    def _end_if_won(self, seats: Iterable[int]) -> None:
        won = False
        for seat in seats:
            treasure = self._holders[seat].down
            if rank := winning_rank(piece.card for piece in treasure):
                self._see([piece for piece in treasure if piece.card.rank is rank])
                won = True
            else:
                self._note(_Kind.NOT_A_WIN, treasure)
        if won:
            raise _ScriptEnded

    def _pick_up(self, seat: int, pieces: list[_Piece]) -> list[_Piece]:
        self._note(_Kind.SEEN if seat == self._viewer else _Kind.MIXED, pieces)
        return pieces

    def _shuffle(self, pieces: list[_Piece], purpose: str) -> list[_Piece]:
        key = purpose, len(self.shuffles)
        self._note(_Kind.MIXED, pieces)
        outcome = _take(pieces.copy(), self._script.shuffles[key])
        self.shuffles[key] = self._note(_Kind.NAMED, outcome)
        return outcome

    def _choose(self, pieces: list[_Piece]) -> list[_Piece]:
        """Remove and return the pieces that the next action names."""
        action = self._next_action()
        assert not isinstance(action, Attack)
        chosen = _take(pieces, [action.card] if isinstance(action, Hide) else action.cards)
        self.named_by_action[self._played - 1] = self._note(_Kind.NAMED, chosen)
        return chosen

    def _next_action(self) -> Action:
        if self._played == len(self._script.actions):
            raise _ScriptEnded
        self._played += 1
        return self._script.actions[self._played - 1]

    def _see(self, pieces: list[_Piece]) -> None:
        self._note(_Kind.SEEN, pieces)

    def _note(self, kind: _Kind, pieces: list[_Piece]) -> _Step:
        step = _Step(len(self.steps), kind, pieces.copy())
        self.steps.append(step)
        for piece in pieces:
            piece.path.append(step)
        return step
