"""A match as it is carried from the server to an entrant's debugger."""

from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from arena.games.contract import AnyGame
from arena.games.registry import find_game
from arena.protocol.logs import LogEntry
from arena.protocol.record import Fault, FaultKind, MatchRecord, SeatRecord

_SEAT_FIGURES = ("place", "score", "asked", "time_s", "slowest_s")


@dataclass(frozen=True)
class CarriedMatch:
    game: AnyGame
    move_time_s: float
    bank_s: float
    record: MatchRecord
    bots: Sequence[Mapping[str, Any]]
    """Each seat's `name`, `digest` and `params`. The last two are empty but for the entrant's."""

    def to_json(self) -> dict[str, Any]:
        game, record = self.game, self.record
        return {
            "game": game.name,
            "rules_version": game.version,
            "options": dict(game.options),
            "move_time_s": self.move_time_s,
            "bank_s": self.bank_s,
            "seed": record.seed.hex(),
            "moves": record.moves,
            "replay": b64encode(record.replay).decode(),
            "seats": [_seat_json(seat) for seat in record.seats],
            "bots": self.bots,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        seats = tuple(map(_seat, data["seats"]))
        game = find_game(data["game"], data["rules_version"])(len(seats), data["options"])
        seed, replay = bytes.fromhex(data["seed"]), b64decode(data["replay"])
        record = MatchRecord(seed, data["moves"], replay, seats)
        return cls(game, data["move_time_s"], data["bank_s"], record, data["bots"])


def _seat_json(seat: SeatRecord) -> dict[str, Any]:
    fault = seat.fault
    return {
        **{key: getattr(seat, key) for key in _SEAT_FIGURES},
        "fault": fault and {"kind": fault.kind, "move": fault.move, "reason": fault.reason},
        "log": [[move, text] for move, text in seat.log],
    }


def _seat(data: Mapping[str, Any]) -> SeatRecord:
    fault = data["fault"]
    return SeatRecord(
        **{key: data[key] for key in _SEAT_FIGURES},
        fault=fault and Fault(FaultKind(fault["kind"]), fault["move"], fault["reason"]),
        log=tuple(LogEntry(*entry) for entry in data["log"]),
    )
