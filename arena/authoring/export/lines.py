"""Decisions as JSON lines, for any game."""

import json
from pathlib import Path

from arena.authoring.export.decisions import Decision, Selection
from arena.protocol.json_format import to_json
from arena.store.matches import WholeMatch


def write_lines(selection: Selection, path: Path) -> int:
    """Write a line for each decision, and return how many there were."""
    count = 0
    with path.open("w", encoding="ascii", newline="\n") as file:
        for match, decisions in selection:
            for decision in decisions:
                file.write(json.dumps(_line(match, decision), separators=(",", ":")) + "\n")
                count += 1
    return count


def _line(match: WholeMatch, decision: Decision) -> dict[str, object]:
    summary = match.summary
    version, seat = summary.versions[decision.seat], summary.seats[decision.seat]
    return {
        "match": summary.id,
        "game": match.game.name,
        "players": match.game.players,
        "options": dict(match.game.options),
        "move": decision.move,
        "seat": decision.seat,
        "bot": version.name,
        "version": version.number,
        "view": to_json(decision.view),
        "new_events": to_json(decision.new_events),
        "choices": to_json(decision.legal_actions),
        "action": to_json(decision.action),
        "place": seat.place,
        "score": seat.score,
    }
