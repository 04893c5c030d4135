"""A match as the server sends it to an entrant's debugger."""

from base64 import b64decode, b64encode
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from arena.authoring.debug.recording import Recording, SeatedBot
from arena.games.registry import find_game
from arena.protocol.record import MatchRecord, SeatRecord

_SEATS = TypeAdapter(tuple[SeatRecord, ...])
_UNSTORED = {"__all__": {"params_read"}}


def download_json(recording: Recording, own_seats: Collection[int]) -> dict[str, Any]:
    """Other seats lose their logs, their faults' reasons, their digests and their parameters."""
    game, record = recording.game, recording.record
    seats = [seat if n in own_seats else _discreet(seat) for n, seat in enumerate(record.seats)]
    return {
        "game": game.name,
        "rules_version": game.version,
        "options": dict(game.options),
        "move_time_s": recording.move_time_s,
        "bank_s": recording.bank_s,
        "seed": record.seed.hex(),
        "moves": record.moves,
        "replay": b64encode(record.replay).decode(),
        "seats": _SEATS.dump_python(tuple(seats), mode="json", exclude=_UNSTORED),
        "bots": [
            (bot if seat in own_seats else SeatedBot(bot.name, "", {}))._asdict()
            for seat, bot in enumerate(recording.bots)
        ],
    }


def read_download(match_id: int, data: Mapping[str, Any]) -> Recording:
    seats = _SEATS.validate_python(data["seats"])
    game = find_game(data["game"], data["rules_version"])(len(seats), data["options"])
    record = MatchRecord(
        bytes.fromhex(data["seed"]), data["moves"], b64decode(data["replay"]), seats
    )
    bots = [SeatedBot(bot["name"], bot["digest"], bot["params"]) for bot in data["bots"]]
    return Recording(match_id, game, record, bots, data["move_time_s"], data["bank_s"])


def team_name(download: Recording) -> str:
    """On a server a bot goes by its team's name, and only that team's seats have a digest."""
    return next((bot.name for bot in download.bots if bot.digest), "")


def _discreet(seat: SeatRecord) -> SeatRecord:
    return replace(seat, log=(), fault=seat.fault and replace(seat.fault, reason="faulted"))
