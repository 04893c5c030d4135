"""`arena matches` and `arena replay`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from rich.text import Text

from arena.cli import flags, match_filters
from arena.cli.flags import option
from arena.cli.render.output import command, print_hints, print_json, say
from arena.cli.render.tables import Cell, one_line, print_table
from arena.errors import InputError
from arena.text import counted

if TYPE_CHECKING:
    from arena.protocol.record import SeatRecord
    from arena.store.matches import MatchFilter, MatchSummary

_SHOWN = 20
_MOST_SHOWN = 10_000


def matches(
    tournament: match_filters.Tournament = None,
    ladder: match_filters.Ladder = None,
    bot: match_filters.Bot = None,
    against: match_filters.Against = None,
    won: match_filters.Won = False,
    lost: match_filters.Lost = False,
    faults: match_filters.Faults = False,
    logs: Annotated[bool, option("--logs", "Add what the bots printed.")] = False,
    limit: Annotated[
        int | None,
        option("--limit N", f"Only the latest N. By default {_SHOWN}, or all with --json."),
    ] = None,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """List the recorded matches.

    With --json, each match is one line.
    """
    from arena.store import matches as stored

    if limit is not None and not 1 <= limit <= _MOST_SHOWN:
        raise InputError(f"--limit must be from 1 to {_MOST_SHOWN:,}. --json alone gives them all.")
    wanted = match_filters.match_filter(tournament, ladder, bot, against, won, lost, faults)
    with flags.open_db(db) as database:
        if as_json and limit is None:
            for match in stored.stream_matches(database, wanted, with_logs=logs):
                print_json(match_json(match, logs))
            return
        page = stored.page_of_matches(database, wanted, size=limit or _SHOWN, with_logs=logs)
        total = stored.count_matches(database, wanted)
    latest = page.matches[::-1]
    if as_json:
        for match in latest:
            print_json(match_json(match, logs))
    elif latest:
        _print_matches(latest, wanted, logs)
        _print_ending(latest, total, db)
    else:
        say("No recorded match fits.")


def replay(
    match: flags.MatchId,
    seat: Annotated[
        int | None, option("--seat N", "Only what this seat saw. Seats count from 0.")
    ] = None,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Tell the story of a match, move by move, with its faults and logs."""
    from arena.cli.render.story import print_story, story_json
    from arena.store.matches import get_match

    with flags.open_db(db) as database:
        whole = get_match(database, match)
    whole.check_seat(seat)
    if as_json:
        print_json(story_json(whole, seat))
    else:
        print_story(whole, seat)
        _print_debug_hints(whole.summary, seat, db)


def _print_debug_hints(match: "MatchSummary", viewer: int | None, db: str | None) -> None:
    hints = [
        (
            f"Step through seat {seat}'s fault",
            command("bot", "debug", version, match.id, "--seat", seat, db=db),
        )
        for seat, version in enumerate(match.versions)
        if match.seats[seat].fault and viewer in (None, seat)
    ]
    if hints:
        say()
        print_hints(hints)


def match_json(match: "MatchSummary", with_logs: bool) -> dict[str, Any]:
    seats = zip(match.seats_json(), match.seats, strict=True)
    return {
        "id": match.id,
        "tournament": match.tournament_id,
        "game": match.ladder.game,
        "ladder": match.ladder.id,
        "block": match.block,
        "rotation": match.rotation,
        "moves": match.moves,
        "seats": [told | _details(seat, with_logs) for told, seat in seats],
    }


def _details(seat: "SeatRecord", with_log: bool) -> dict[str, Any]:
    found = {
        "score": int(seat.score) if seat.score.is_integer() else seat.score,
        "fault_move": seat.fault and seat.fault.move,
        "fault_reason": seat.fault and seat.fault.reason,
        "asked": seat.asked,
        "time_s": round(seat.time_s, 6),
    }
    return found | {"log": _log_text(seat)} if with_log else found


def _log_text(seat: "SeatRecord") -> str:
    return "".join(entry.text for entry in seat.log)


def _print_matches(found: Sequence["MatchSummary"], wanted: "MatchFilter", logs: bool) -> None:
    from arena.store.bots import split_reference

    name = wanted.bot and split_reference(wanted.bot)[0]
    if logs:
        for match in found:
            say(Text.assemble((f"Match {match.id}  ", "bold"), _finish(match, name)))
            _print_logs(match)
        return
    rows: list[list[Cell]] = [
        [
            Text(str(each.id), "bold"),
            each.ladder.game,
            str(each.moves),
            _finish(each, name),
        ]
        for each in found
    ]
    print_table(["Match", "Game", "Moves", "Finishing order"], rows, left=[1, 3], elastic=3)


def _finish(match: "MatchSummary", marked: str | None) -> Text:
    """Write the seats from first to last: "a > b = c (timeout)"."""
    line, last_place = Text(), None
    for _, version, seat in match.finishers():
        if last_place is not None:
            line.append(" = " if seat.place == last_place else " > ", "dim")
        line.append(one_line(version.label), "bold cyan" if version.name == marked else "")
        if seat.fault:
            line.append(f" ({seat.fault.kind})", "red")
        last_place = seat.place
    if match.uncounted == "excluded":
        line.append("  excluded", "yellow")
    return line


def _print_logs(match: "MatchSummary") -> None:
    for number, (version, seat) in enumerate(zip(match.versions, match.seats, strict=True)):
        if seat.fault:
            say(f"  {version.label} {seat.fault.reason} (move {seat.fault.move})", "red")
        if seat.log:
            say(f"  {version.label}, seat {number}:", "dim")
            for line in _log_text(seat).splitlines():
                say(f"    {line}")


def _print_ending(found: Sequence["MatchSummary"], total: int, db: str | None) -> None:
    say()
    if total > len(found):
        shown = f"The latest {len(found):,} of {counted(total, 'match', 'matches')}"
        say(f"{shown}. --limit N shows more, and --json all.", "dim")
    print_hints([("Read one", command("replay", found[-1].id, db=db))])
