"""Filling a database with tournaments whose results a test chooses."""

import dataclasses
import hashlib
import random

from arena.bots.source.snapshot import Program, Snapshot
from arena.games.chance import Chance, derive
from arena.games.match import play_out
from arena.games.registry import find_game
from arena.protocol.record import MatchRecord, SeatRecord, pack_replay
from arena.referee.job import Clock, Played
from arena.store.bots import register_versions
from arena.store.recording import record_matches
from arena.store.tournaments import create_tournament


def program(name, code="", **params):
    archive = f"{name}: {code}".encode()
    return Program(name, Snapshot(hashlib.sha256(archive).hexdigest(), archive), params)


def enter(database, *names, code="", sample=False):
    """Register a version of each bot, and return their ids."""
    entries = [(program(name, code), sample) for name in names]
    return [version.id for version in register_versions(database, entries)]


def begin(database, entrant_ids=(), players=2, game="perudo", **given):
    """Create a tournament, and return its id."""
    defaults = {"clock": Clock(), "seed": b"seed", "schedule": "round-robin", "settings": {}}
    return create_tournament(
        database,
        game=find_game(game)(players),
        entrant_ids=entrant_ids,
        **defaults | {"planned": None} | given,
    ).id


def played(block, seating, places=None, rotation=0, seed=b"seed", **changes_to_seat_0):
    """A match that was never really played. By default its seats finish in order."""
    seats = [
        SeatRecord(place, 0.0, asked=10, time_s=0.25, slowest_s=0.125)
        for place in places or range(1, len(seating) + 1)
    ]
    seats[0] = dataclasses.replace(seats[0], **changes_to_seat_0)
    record = MatchRecord(derive(seed, "deal", block), 30, b"moves", tuple(seats))
    return Played(block, rotation, tuple(seating), record)


def really_played(game, block, seating):
    """A match of random moves, which replays."""
    seed = derive(b"seed", "deal", block)
    match = play_out(game, Chance(seed), random.Random(block).choice)
    result, moves = match.result(), len(match.actions)
    seats = zip(result.places, result.scores, strict=True)
    record = MatchRecord(
        seed,
        moves,
        pack_replay(game, match.actions, [0.001] * moves),
        tuple(SeatRecord(place, score, 10, 0.01, 0.001) for place, score in seats),
    )
    return Played(block, 0, tuple(seating), record)


def record(database, tournament_id, matches, block_size=1):
    sizes = {each.block: block_size for each in matches}
    return record_matches(database, tournament_id, matches, sizes)


def duels(database, results, seed=b"seed", **given):
    """Record a two-player tournament from {(winner, loser): how often}, and return its id."""
    tournament_id = begin(
        database, sorted({x for pair in results for x in pair}), seed=seed, **given
    )
    seatings = [pair for pair, times in results.items() for _ in range(times)]
    record(database, tournament_id, [played(n, x, seed=seed) for n, x in enumerate(seatings)])
    return tournament_id
