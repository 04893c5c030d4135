"""Everything that a seat is sent about a match. The referee and the leak check both use this."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from arena.games.chance import derive
from arena.games.match import Match
from arena.protocol.codec import codec_for
from arena.protocol.record import questions
from arena.protocol.settings import Scalar, encode_settings
from arena.protocol.v1.referee_pb2 import MatchEnd, MatchStart, Turn


def bot_seed(deal_seed: bytes, seat: int) -> bytes:
    """The seed of a seat's own generator, from which neither the deal nor another's follows."""
    return derive(deal_seed, "arena:bot", seat)


class Feed:
    """Builds each seat's messages as a match goes on."""

    def __init__(self, match: Match, seed: bytes) -> None:
        self.match = match
        self._seed = seed
        self._codec = codec_for(type(match.game))
        self._turns = [0] * match.game.players
        self._unsent: list[list[bytes]] = [[] for _ in self._turns]
        self._log_read = 0

    def start(self, seat: int, params: Mapping[str, Scalar]) -> MatchStart:
        game = self.match.game
        return MatchStart(
            game=game.name,
            rules_version=game.version,
            players=game.players,
            seat=seat,
            options=encode_settings(game.options),
            params=encode_settings(params),
            seed=bot_seed(self._seed, seat),
        )

    def turn(
        self,
        legal: Sequence[Any],
        move_time_s: float = 0.0,
        bank_s: float = 0.0,
        match: int = 0,
        build: Callable[..., Turn] = Turn,
    ) -> Turn:
        """The next turn of the seat to move. `build` can make it in place, in a larger message."""
        state, codec = self.match.state, self._codec
        seat = state.to_move
        self._turns[seat] += 1
        turn = build()  # Setting fields is quicker than passing them.
        turn.match, turn.turn = match, self._turns[seat]
        turn.move_time_s, turn.bank_s = move_time_s, bank_s
        turn.view, turn.choices = codec.encode_view(state.view(seat)), codec.encode_choices(legal)
        turn.events.extend(self._take_events(seat))
        return turn

    def end(self, seat: int, fault: str = "") -> MatchEnd:
        result = self.match.result()
        events = self._take_events(seat)
        return MatchEnd(events=events, places=result.places, scores=result.scores, fault=fault)

    def _take_events(self, seat: int) -> list[bytes]:
        log, unsent, encode = self.match.state.log, self._unsent, self._codec.encode_event
        for notice in log[self._log_read :]:
            if notice.seats is None:
                data = encode(notice.event)
                for events in unsent:
                    events.append(data)
                continue
            last = None
            for reader in {*notice.seats} if notice.others is None else range(len(unsent)):
                if (event := notice.seen_by(reader)) is not None:
                    if event is not last:
                        last, data = event, encode(event)
                    unsent[reader].append(data)
        self._log_read = len(log)
        taken, unsent[seat] = unsent[seat], []
        return taken

    def retell(self, actions: Sequence[Any], seat: int) -> Iterator[tuple[int, Turn]]:
        """Play the actions on a fresh match, yielding each of the seat's turns before its move.

        Each comes with the number of that move. The last may be one that is yet to be answered.
        """
        for question in questions(self.match, actions, [seat]):
            yield question.move, self.turn(question.legal)
