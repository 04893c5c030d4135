"""Decisions as lines of JSON."""

import json
from collections.abc import Iterable, Iterator

from arena.authoring.export.decisions import Source, decisions
from arena.protocol.json_format import json_text


def convert(matches: Iterable[Source]) -> tuple[int, bytes]:
    """Return the number of decisions, and a line for each."""
    lines = [line for match in matches for line in _lines(match)]
    return len(lines), "".join(lines).encode("ascii")


def _lines(match: Source) -> Iterator[str]:
    game, seats = match.game, match.record.seats
    table = _pairs(match=match.id, game=game.name, players=game.players, options=dict(game.options))
    who = {
        seat: _pairs(seat=seat, bot=name, version=number)
        for seat, (name, number) in match.bots.items()
    }
    ending = [_pairs(place=seat.place, score=seat.score) for seat in seats]
    written: dict[int, tuple[str, object]] = {}
    for move, seat, view, new_events, legal_actions, action in decisions(match):
        yield (
            f'{{{table},"move":{move},{who[seat]},"view":{json_text(view, written)},'
            f'"new_events":{json_text(new_events, written)},'
            f'"choices":{json_text(legal_actions, written)},'
            f'"action":{json_text(action, written)},{ending[seat]}}}\n'
        )


def _pairs(**values: object) -> str:
    return json.dumps(values, separators=(",", ":"))[1:-1]
