"""The document that the replay viewer plays: one match, as one seat or the whole table saw it."""

import dataclasses
from collections.abc import Collection, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import Any

from arena.games.addressing import addressed
from arena.games.contract import AnyGame
from arena.games.match import Step
from arena.games.terminal import Terminal, in_words
from arena.protocol.json_format import to_json
from arena.protocol.logs import LEFT_OUT
from arena.protocol.record import MatchRecord
from arena.text import printable, told_apart

Json = dict[str, Any]


def replay_document(
    game: AnyGame,
    record: MatchRecord,
    names: Sequence[str],
    seat: int | None = None,
    *,
    logs_of: Collection[int] = (),
) -> Json:
    """Tell a match from one seat's viewpoint, or with None from every seat's, ready for JSON.

    `names` are the seats' bots. `logs_of` are the seats whose logs and fault reasons the reader
    may have. A seat's document holds its own views, events, times and log, and of the other seats
    only their faults' kinds: even a time can tell that a move was forced. No document has the seed.

    `views` are those at the deal. `steps` has the deal, each move, and then the end. A step has,
    where they apply: `seat` and `ms` (0 if nobody was asked), `events` (as indexes into the
    document's), `action` (unless a scene tells of it), `all` (a patch for every view), `each` (one
    for each of some views, by index), `faults` and `logs`.
    """
    seats = range(game.players) if seat is None else [seat]
    names = told_apart(names)
    views, times_s = _Views(seats), record.times_s()
    events: dict[Any, int] = {}
    steps = []
    for step in record.steps(game):
        entry = views.advance(step)
        if told := step.match.state.events(seat, step.log_start):
            entry["events"] = [events.setdefault(event, len(events)) for event in told]
        if step.seat in seats:
            entry |= {"seat": step.seat, "ms": round(times_s[step.move - 1] * 1000, 1)}
            if not (told and game.capabilities.scene):
                entry["action"] = printable(in_words(step.action))
        steps.append(entry)
    steps.append({})
    _add_faults_and_logs(steps, record, [each for each in seats if each in logs_of])
    return {
        "game": {"name": game.name, "title": game.title, "options": dict(game.options)},
        "names": names,
        "viewpoint": seat,
        "views": views.first,
        "events": [
            {"event": to_json(event), "text": printable(game.describe(event, names))}
            for event in events
        ],
        "steps": steps,
        "result": [{"place": each.place, "score": each.score} for each in record.seats],
    }


def persons_document(
    terminal: Terminal, record: MatchRecord, seat: int | None, logs_of: Collection[int] = ()
) -> Json:
    """That of a match in which a person has the terminal's seat, which it gives as `person`."""
    document = replay_document(terminal.game, record, terminal.names, seat, logs_of=logs_of)
    for told in document["events"] if terminal.says_you else ():
        told["text"] = addressed(told["text"])
    return document | {"person": terminal.seat}


def _add_faults_and_logs(steps: list[Json], record: MatchRecord, open_seats: list[int]) -> None:
    def add(move: int, key: str, note: Json) -> None:
        steps[min(move, len(steps) - 1)].setdefault(key, []).append(note)

    for seat, each in enumerate(record.seats):
        if fault := each.fault:
            reason = fault.reason if seat in open_seats else None
            add(fault.move, "faults", {"seat": seat, "kind": str(fault.kind), "reason": reason})
        if seat in open_seats:
            for (earlier, _), (move, text) in pairwise([(0, ""), *each.log]):
                for lost in range(earlier + 1, min(move, len(steps))) if LEFT_OUT in text else ():
                    if steps[lost].get("seat") == seat and steps[lost]["ms"]:
                        add(lost, "logs", {"seat": seat, "text": "Output was left out here."})
                add(move, "logs", {"seat": seat, "text": text})


class _Views:
    """Follows some seats' views through a match, noting only what changes."""

    def __init__(self, seats: Sequence[int]) -> None:
        self._seats = seats
        self._columns: dict[str, list[Any]] = {}
        """Each field's latest value in each view."""
        self.first: list[Json] = []

    def advance(self, step: Step) -> Json:
        views = list(map(step.match.state.view, self._seats))
        if not step.move:
            self.first = to_json(views)
            names = [field.name for field in dataclasses.fields(views[0])]
            self._columns = {name: list(map(attrgetter(name), views)) for name in names}
        changes: Json = {}
        for name, old in self._columns.items():
            new = self._columns[name] = list(map(attrgetter(name), views))
            if new == old:
                continue
            if new.count(new[0]) == old.count(old[0]) == len(views):
                changes.setdefault("all", {})[name] = _patch(old[0], new[0])
                continue
            for index, (was, now) in enumerate(zip(old, new, strict=True)):
                if was != now:
                    each = changes.setdefault("each", {})
                    each.setdefault(str(index), {})[name] = _patch(was, now)
        return changes


def _patch(old: Any, new: Any) -> Any:
    """The new value as JSON, or an object without "type" that holds only the parts that changed."""
    if dataclasses.is_dataclass(new) and type(new) is type(old):
        parts = (
            (f.name, getattr(old, f.name), getattr(new, f.name)) for f in dataclasses.fields(new)
        )
        return {name: _patch(was, now) for name, was, now in parts if was != now}
    if isinstance(old, tuple) and isinstance(new, tuple) and _is_worth_patching(old, new):
        pairs = enumerate(zip(old, new, strict=False))
        changed = {
            str(i): _patch(was, now) for i, (was, now) in pairs if was is not now and was != now
        }
        return changed | {str(i): to_json(new[i]) for i in range(len(old), len(new))}
    return to_json(new)


def _is_worth_patching(old: tuple[Any, ...], new: tuple[Any, ...]) -> bool:
    """True for a list that has only grown, and for a list of records that has not shrunk."""
    if not 0 < len(old) <= len(new):
        return False
    return dataclasses.is_dataclass(new[0]) or new[: len(old)] == old
