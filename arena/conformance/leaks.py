"""The leak check: a match and its twin must look the same to a seat, down to the byte."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from google.protobuf.message import Message

from arena.conformance.findings import Check, Failure, difference
from arena.conformance.illegal_actions import suspect_actions
from arena.conformance.playout import Playout
from arena.conformance.positions import refusal
from arena.games.chance import SEED_BYTES, StackedChance
from arena.games.contract import AnyState, IllegalAction, Script
from arena.games.match import Match
from arena.protocol.feed import Feed
from arena.protocol.json_lines import LineFormat
from arena.text import counted

_TURNS_WITH_ILLEGAL_ACTIONS = 4
_FAIR_TRIAL = 12
"""So many twins that vary nothing are no longer bad luck."""


class Variety:
    """Counts how often twins differ from their matches where there is a secret to vary."""

    def __init__(self) -> None:
        self._chances: Counter[tuple[str, int]] = Counter()
        self._taken: Counter[tuple[str, int]] = Counter()

    def note(self, secret: str, seat: int, varied: bool) -> None:
        self._chances[secret, seat] += 1
        self._taken[secret, seat] += varied

    def check(self) -> None:
        for (secret, seat), chances in self._chances.items():
            if chances >= _FAIR_TRIAL and not self._taken[secret, seat]:
                raise Failure(
                    Check.TWIN,
                    f"None of {chances} twins for seat {seat} changed {secret}, so the leak check "
                    "proves nothing. twin must vary all that the seat may not know.",
                )


class TwinTrial:
    """The first moves of a match beside their twin for one seat, played in step."""

    def __init__(self, playout: Playout, moves: int, seat: int, rng: Random) -> None:
        game = playout.game
        self._playout, self._seat, self._rng = playout, seat, rng
        self._script = playout.script(moves)
        self._twin: Script[Any] = game.twin(playout.script(moves), seat, rng)
        if len(self._twin.actions) != moves:
            raise Failure(
                Check.TWIN, f"The twin of {counted(moves, 'move')} has {len(self._twin.actions)}."
            )
        self._real = Match(game, StackedChance(playout.seed))
        # The twin's shuffles are all given, so its seed can differ and shows up if it leaks.
        self._twin_chance = StackedChance(rng.randbytes(SEED_BYTES), self._twin.shuffles)
        try:
            self._other = Match(game, self._twin_chance)
        except ValueError as error:
            raise Failure(Check.TWIN, f"A twin cannot be dealt: {error}") from error
        self._made = 0
        self._lines = LineFormat(type(game))

    def compare(self) -> None:
        """Raise a Failure at the first thing that tells the seat which of the two it is in."""
        seat, moves = self._seat, len(self._script.actions)
        real, other = self._real.state, self._other.state
        feeds = [Feed(match, self._playout.seed) for match in (self._real, self._other)]
        starts = [feed.start(seat, {}) for feed in feeds]
        self._same_bytes("first message", *starts)
        self._opening = self._lines.opening(starts[0], table=0)
        illegal_odds = _TURNS_WITH_ILLEGAL_ACTIONS * self._playout.game.players / (moves + 1)
        read = (0, 0)
        while True:
            self._same("events", real.events(seat, read[0]), other.events(seat, read[1]))
            self._same("view", real.view(seat), other.view(seat))
            self._same("result", real.result, other.result)
            read = len(real.log), len(other.log)
            if real.result is None:
                self._same("to_move", real.to_move, other.to_move)
                if real.to_move == seat:
                    self._compare_turns(feeds, self._rng.random() < illegal_odds)
            if self._made == moves:
                break
            self._play_both()
        self._same("scores", real.scores(), other.scores())
        self._same_bytes("last message", *(feed.end(seat) for feed in feeds))

    def note_variety(self, variety: Variety) -> None:
        """After `compare`, count whether the twin changed the secrets that there were."""
        real, other, seat = self._real.state, self._other.state, self._seat
        if self._script.shuffles:
            varied = self._twin_chance.shuffles != self._script.shuffles
            variety.note("a shuffle", seat, varied)
        varied = real.log != other.log or self._views(real) != self._views(other)
        if varied or self._others_know_more():
            variety.note("what another seat sees", seat, varied)

    def _others_know_more(self) -> bool:
        real, seat = self._real.state, self._seat
        if any(notice.seats and seat not in notice.seats for notice in real.log):
            return True
        if real.result is not None or real.to_move != seat:
            return False
        events = tuple(real.events(seat))
        sample = self._playout.game.sample_state(seat, real.view(seat), events, self._rng)
        return self._views(sample) != self._views(real)

    def _views(self, state: AnyState) -> list[Any]:
        return [state.view(seat) for seat in range(self._playout.game.players)]

    def _play_both(self) -> None:
        made, mover = self._made, self._real.state.to_move
        action, twin_action = self._script.actions[made], self._twin.actions[made]
        if mover == self._seat and action != twin_action:
            raise Failure(
                Check.TWIN, f"A twin for seat {mover} changes move {made + 1}, which is its own."
            )
        self._real.play(action)
        try:
            self._other.play(twin_action)
        except ValueError as error:
            what = f"seat {mover} {error}" if isinstance(error, IllegalAction) else error
            raise Failure(
                Check.TWIN, f"A twin for seat {self._seat} is illegal at move {made + 1}: {what}"
            ) from error
        self._made += 1

    def _compare_turns(self, feeds: Sequence[Feed], with_illegal_actions: bool) -> None:
        real, other = self._real.state, self._other.state
        legal, twin_legal = real.legal_actions(), other.legal_actions()
        if legal != twin_legal:
            self._same("legal_actions", list(legal), list(twin_legal))
        if len(legal) > 1:
            turns = feeds[0].turn(legal), feeds[1].turn(twin_legal)
            self._same_bytes("turn", *turns)
            lines = [self._lines.ask(self._opening, turn).line for turn in turns]
            self._refuse_the_seed("JSON line", lines[0])
            self._same("its JSON line", *lines)
        if with_illegal_actions:
            elsewhere = self._playout.actions
            for action in suspect_actions(self._playout.game, legal, elsewhere, self._rng, 3):
                what = f"the error text for {action!r}"
                self._same(what, refusal(real, action), refusal(other, action))

    def _same_bytes(self, what: str, message: Message, twin_message: Message) -> None:
        self._refuse_the_seed(what, data := message.SerializeToString())
        if data != twin_message.SerializeToString():
            for name in message.DESCRIPTOR.fields_by_name:
                part, twin_part = getattr(message, name), getattr(twin_message, name)
                self._same(f"the field {name} of its {what}", repr(part), repr(twin_part))

    def _refuse_the_seed(self, what: str, data: bytes) -> None:
        seed = self._playout.seed
        if any(form in data for form in (seed, seed.hex().encode())):
            raise Failure(Check.LEAKS, f"The {what} sent to seat {self._seat} holds the deal seed.")

    def _same(self, what: str, value: Any, twin_value: Any) -> None:
        if value != twin_value:
            when = f"after move {self._made}" if self._made else "after the deal"
            raise Failure(
                Check.LEAKS,
                f"Seat {self._seat} can tell a match from its twin {when}: "
                f"{difference(what, value, twin_value)}. Either that gives away a secret, or twin "
                "changed something that the seat may know.",
            )
