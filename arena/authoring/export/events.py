"""Whole matches as lines of JSON."""

import json
from collections.abc import Iterable

from arena.authoring.export.decisions import Source, reading
from arena.protocol.json_format import to_json


def convert(matches: Iterable[Source]) -> tuple[int, bytes]:
    """Return the number of decisions, which is none, and a line for each match."""
    return 0, "".join(map(_line, matches)).encode("ascii")


def _line(match: Source) -> str:
    game = match.game
    with reading(match.id):
        ending = match.record.ending(game)
        told = {"rounds": ending.rounds(), "events": to_json(ending.state.events(None))}
    table = {"game": game.name, "players": game.players, "options": dict(game.options)}
    line = {"match": match.id, **table, "seats": match.seats, **told}
    return json.dumps(line, separators=(",", ":")) + "\n"
