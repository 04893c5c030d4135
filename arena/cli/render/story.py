"""A match told move by move, to someone who sees everything or to one seat."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from rich.text import Text

from arena.cli.render.ladders import conditions
from arena.cli.render.output import coloured, console, say
from arena.cli.render.tables import Cell, one_line, print_table
from arena.protocol.json_format import to_json
from arena.store.matches import WholeMatch
from arena.text import printable, seconds, told_apart


class Line(NamedTuple):
    move: int
    """0 for the deal, and one past the last move for what follows the end."""
    kind: Literal["event", "log", "fault"]
    seat: int | None
    """Whose log or fault it is."""
    text: str


def print_story(match: WholeMatch, viewer: int | None) -> None:
    summary, names = match.summary, _names(match)
    lines = _lines(match, names, viewer)
    facts = f" · {printable(match.game.title)} · tournament {summary.tournament_id}"
    say(Text.assemble((f"Match {summary.id}", "bold"), facts))
    say(" · ".join(conditions(summary.ladder)), "dim")
    if viewer is not None:
        say(f"As seat {viewer}, {names[viewer]}, saw it", "yellow")
    say()
    _print_lines(lines, names, summary.moves)
    say()
    _print_result(match, viewer)


def story_json(match: WholeMatch, viewer: int | None) -> dict[str, Any]:
    summary, ending = match.summary, match.ending()
    return {
        "id": summary.id,
        "tournament": summary.tournament_id,
        "game": summary.ladder.game,
        "moves": summary.moves,
        "rounds": ending.rounds(),
        "seat": viewer,
        "seats": summary.seats_json(),
        "story": [line._asdict() for line in _lines(match, _names(match), viewer)],
        "events": to_json(ending.state.events(viewer)),
    }


def _names(match: WholeMatch) -> list[str]:
    return told_apart([one_line(version.label) for version in match.summary.versions])


def _lines(match: WholeMatch, names: Sequence[str], viewer: int | None) -> list[Line]:
    """A move's logs and faults come before its events, as they did in the match."""
    lines = [*_remarks(match, names, viewer), *_events(match, names, viewer)]
    return sorted(lines, key=lambda line: line.move)


def _events(match: WholeMatch, names: Sequence[str], viewer: int | None) -> Iterator[Line]:
    with match.replaying():
        for step in match.record.steps(match.game):
            for event in step.match.state.events(viewer, step.log_start):
                yield Line(step.move, "event", None, printable(match.game.describe(event, names)))


def _remarks(match: WholeMatch, names: Sequence[str], viewer: int | None) -> Iterator[Line]:
    for number, seat in enumerate(match.record.seats):
        known = viewer in (None, number)
        for entry in seat.log if known else ():
            yield Line(entry.move, "log", number, printable(entry.text).removesuffix("\n"))
        if seat.fault:
            # A reason can name the cards that the seat held.
            reason = f": it {printable(seat.fault.reason).rstrip('.')}" if known else ""
            text = f"{names[number]} forfeits ({seat.fault.kind}){reason}."
            yield Line(seat.fault.move, "fault", number, text)


def _print_lines(lines: Sequence[Line], names: Sequence[str], moves: int) -> None:
    width, numbered, printed = len(str(moves + 1)), 0, []
    for line in lines:
        for text in _styled(line, names, console().width - width - 2):
            number = str(line.move) if line.move != numbered else ""
            printed.append(Text.assemble((f"{number:>{width}}  ", "dim"), text))
            numbered = line.move
    console().print(Text("\n").join(printed), soft_wrap=True)


def _styled(line: Line, names: Sequence[str], width: int) -> Iterator[Text]:
    if line.kind == "log" and line.seat is not None:
        for row in line.text.split("\n"):
            yield Text.assemble((f"  {names[line.seat]} | ", "dim cyan"), (row, "dim"))
        return
    text = coloured(line.text, "bold red" if line.kind == "fault" else "")
    yield from text.wrap(console(), width) if console().is_terminal else text.split()


def _print_result(match: WholeMatch, viewer: int | None) -> None:
    rows: list[list[Cell]] = []
    for number, version, seat in match.summary.finishers():
        timed = seat.asked and viewer in (None, number)
        rows.append(
            [
                str(seat.place),
                Text(one_line(version.label), "bold" if seat.place == 1 else ""),
                str(number),
                f"{seat.score:g}",
                Text(seconds(seat.time_s / seat.asked, 2) if timed else "–", "dim"),
                Text(seconds(seat.slowest_s, 2) if timed else "–", "dim"),
                Text(seat.fault.kind if seat.fault else "", "red"),
            ]
        )
    headings = ["Place", "Bot", "Seat", "Score", "A move", "Slowest", ""]
    print_table(headings, rows, left=[1, 6], elastic=1)
