"""`arena tournaments`, `arena retire`, `arena exclude` and `arena verify`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.text import Text

from arena.cli import flags
from arena.cli.flags import argument, option
from arena.cli.render.output import command, notice, print_hints, print_json, say
from arena.cli.render.tables import Cell, print_table
from arena.errors import InputError
from arena.store.standings.as_json import ladder_json
from arena.text import counted

if TYPE_CHECKING:
    from arena.store.tournaments import Tournament

_MOST_LISTED = 1000
_STATUS_STYLES = {"running": "green", "interrupted": "yellow", "finished": "dim"}


def tournaments(as_json: flags.Json = False, db: flags.Db = None) -> None:
    """List the tournaments, and whether each has finished."""
    from arena.store.opening import FIRST_TOURNAMENT
    from arena.store.tournaments import Status, list_tournaments

    with flags.open_db(db) as database:
        found = list_tournaments(database)[::-1]
    if as_json:
        print_json({"tournaments": [_as_json(each) for each in found]})
        return
    if not found:
        say(f"There are no tournaments yet. {FIRST_TOURNAMENT}")
        return
    headings = ["ID", "Started", "Game", "Schedule", "Matches", "Status"]
    print_table(headings, map(_cells, found), left=[1, 2, 3, 5], elastic=2)
    hints = [("See its standings", command("leaderboard", "--tournament", found[-1].id, db=db))]
    stopped = [x for x in found if x.status is Status.INTERRUPTED and x.command]
    if stopped:
        hints.append(
            ("Play the rest", command(stopped[-1].command, "--resume", stopped[-1].id, db=db))
        )
    say()
    print_hints(hints)


def retire(
    bot: Annotated[str, argument("BOT", "A bot's name.")],
    undo: Annotated[bool, option("--undo", "List it again.")] = False,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Take a bot off the leaderboards.

    Its matches stay, and still count for the bots that it played.
    """
    from arena.hosting.change import at_the_terminal
    from arena.hosting.team_changes import retiring
    from arena.store.bots import set_retired, split_reference
    from arena.store.competition.teams import list_teams

    if (name := split_reference(bot)[0]) != bot:
        raise InputError(f"A bot retires with all its versions. Give just its name: {name}")
    with flags.open_db(db) as database:
        teams = [team for team in list_teams(database) if (team.name, team.retired) == (bot, undo)]
        if teams:
            change = retiring(database, teams[0], undo=undo)
            changed = change.commit(database, at_the_terminal())
            notice(change.effects[0])
        else:
            changed = set_retired(database, bot, not undo)
    if as_json:
        print_json({"bot": bot, "retired": not undo, "changed": changed})
    elif undo:
        say(f"{bot} is back on the leaderboards." if changed else f"{bot} is not retired.")
    else:
        say(f"{bot} is {'now' if changed else 'already'} retired. Its matches still count.")
        print_hints([("Undo it", command("retire", bot, "--undo", db=db))])


def exclude(
    tournament: Annotated[int, argument("TOURNAMENT", "An id from `arena tournaments`.")],
    undo: Annotated[bool, option("--undo", "Rate it again.")] = False,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Take a tournament out of the ratings.

    Its matches stay, and can still be listed and replayed.
    """
    from arena.store.tournaments import set_excluded

    with flags.open_db(db) as database:
        changed = set_excluded(database, tournament, not undo)
    if as_json:
        print_json({"tournament": tournament, "excluded": not undo, "changed": changed})
    elif undo:
        say(f"Tournament {tournament} {'counts again' if changed else 'already counts'}.")
    else:
        say(f"Tournament {tournament} is {'now' if changed else 'already'} out of the ratings.")
        print_hints([("Undo it", command("exclude", tournament, "--undo", db=db))])


def verify(
    tournament: Annotated[int | None, option("--tournament ID", "Only this one's matches.")] = None,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Replay the stored matches, and report any that end differently."""
    from arena.cli.render.progress import Progress
    from arena.store.matches import MatchFilter, count_matches
    from arena.tournament.verify import verify_matches

    checked, failed = 0, 0
    listed: dict[int, str] = {}
    with flags.open_db(db) as database, Progress() as progress:
        total = count_matches(database, MatchFilter(tournament))
        for match_id, problem in verify_matches(database, tournament):
            checked += 1
            failed += problem is not None
            if problem and len(listed) < _MOST_LISTED:
                listed[match_id] = problem
            progress.show(checked, max(total, checked))
    if as_json:
        problems = [{"match": match_id, "problem": text} for match_id, text in listed.items()]
        print_json({"matches": checked, "failed": failed, "problems": problems})
    else:
        _print_findings(checked, failed, listed)
    if failed:
        raise typer.Exit(1)


def _print_findings(checked: int, failed: int, listed: dict[int, str]) -> None:
    for match_id, problem in listed.items():
        say(f"Match {match_id} {problem}.")
    replayed = f"Replayed {counted(checked, 'match', 'matches')}"
    if failed:
        say(f"{replayed}: {failed:,} did not end as recorded.", "bold red")
    else:
        say(
            f"{replayed}: every one ends as recorded." if checked else "No match is stored.",
            "green",
        )


def _cells(tournament: "Tournament") -> list[Cell]:
    matches = f"{tournament.matches:,}"
    if tournament.planned and not tournament.finished_at:
        matches += f"/{tournament.planned:,}"
    status = Text(tournament.status, _STATUS_STYLES[tournament.status])
    if tournament.excluded or not tournament.rated:
        status.append(", excluded" if tournament.excluded else ", unrated", "not dim yellow")
    return [
        Text(str(tournament.id), "bold"),
        Text(f"{tournament.started_at.astimezone():%b %d %H:%M}", "dim"),
        tournament.ladder.game,
        tournament.schedule,
        matches,
        status,
    ]


def _as_json(tournament: "Tournament") -> dict[str, Any]:
    finished_at = tournament.finished_at
    return {
        "id": tournament.id,
        "kind": tournament.kind,
        "game": tournament.ladder.game,
        "ladder": ladder_json(tournament.ladder),
        "schedule": tournament.schedule,
        "status": tournament.status,
        "matches": tournament.matches,
        "planned": tournament.planned,
        "rated": tournament.rated,
        "excluded": tournament.excluded,
        "started_at": tournament.started_at.isoformat(timespec="seconds"),
        "finished_at": finished_at and finished_at.isoformat(timespec="seconds"),
    }
