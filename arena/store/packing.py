"""The binary columns: a match's outcome and a seat's log. Their layouts are stored for ever."""

import hashlib
import json
import struct
import zlib
from collections.abc import Sequence
from typing import Any

from arena.protocol.logs import LogEntry
from arena.protocol.record import MatchRecord

_SEAT = struct.Struct("<IHBIf")
_SEAT_FIELDS = [
    ("version", "<u4"),
    ("place", "<u2"),
    ("faulted", "u1"),
    ("asked", "<u4"),
    ("time_s", "<f4"),
]


def outcome_layout(players: int) -> list[Any]:
    """The layout of `pack_outcome`'s bytes, as a numpy dtype's fields."""
    return [("deal", "<i8"), ("repeat", "<i8"), ("seats", _SEAT_FIELDS, (players,))]


def pack_outcome(seating: Sequence[int], record: MatchRecord) -> bytes:
    """Pack a hash of the seed, a hash of the seed and the seating, and how each seat did."""
    seats = [
        _SEAT.pack(version_id, seat.place, seat.fault is not None, seat.asked, seat.time_s)
        for version_id, seat in zip(seating, record.seats, strict=True)
    ]
    seated = struct.pack(f"<{len(seating)}I", *seating) + record.seed
    return b"".join([_hash(record.seed), _hash(seated), *seats])


def pack_log(log: Sequence[LogEntry]) -> bytes:
    return zlib.compress(json.dumps(log, separators=(",", ":")).encode())


def unpack_log(packed: bytes) -> tuple[LogEntry, ...]:
    return tuple(LogEntry(*entry) for entry in json.loads(zlib.decompress(packed)))


def _hash(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=8).digest()
