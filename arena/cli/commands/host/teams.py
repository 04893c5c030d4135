"""`arena host status`, `extend` and `log`."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

from rich.text import Text

from arena.cli import flags
from arena.cli.commands.host.shared import CONFIG, Config, DryRun, open_hosted
from arena.cli.flags import argument, option
from arena.cli.render.output import print_json, say
from arena.cli.render.tables import Cell, print_table
from arena.errors import InputError
from arena.text import counted

if TYPE_CHECKING:
    from datetime import tzinfo

    from arena.hosting.overview import TeamRow

_STYLES = {"failing": "red", "too-late": "red", "playing": "green", "retired": "dim", "waiting": ""}


def status(config: Config = CONFIG, as_json: flags.Json = False, db: flags.Db = None) -> None:
    """Show how every team is doing, those that need help first."""
    from arena.hosting.config import read_competition
    from arena.hosting.ladder.open_ladder import unfinished_ladders
    from arena.hosting.overview import overview
    from arena.store.standings.leaderboard import ladder_standings
    from arena.store.tournaments import Status

    competition = read_competition(config)
    with open_hosted(config, db) as database:
        found = overview(database, competition, lambda on: ladder_standings(database, on.id))
        is_running = any(each.status is Status.RUNNING for each in unfinished_ladders(database))
    if as_json:
        return print_json(found.to_dict() | {"ladder_running": is_running})
    counts = ", ".join(f"{n} {state.label.lower()}" for state, n in found.counts.items())
    say(f"{counted(len(found.teams), 'team')}{f': {counts}' * bool(counts)}.", "bold")
    say(
        f"The ladder is {'running' if is_running else 'not running'}, with "
        f"{counted(found.pending, 'trial')} to come. "
        f"The close: {competition.when(competition.closes)}."
    )
    for reason, teams in found.reasons:
        say(f"{counted(teams, 'team')}: {reason}")
    say()
    ranks = [f"Rank in {game}" for game in competition.game_configs]
    headings = ["Team", "State", "Submitted", *(ranks if len(ranks) > 1 else ["Rank"]), "Faults"]
    headings += ["Extended to", "Why the last failed"]
    rows, last = map(partial(_cells, zone=competition.zone), found.teams), len(headings) - 1
    return print_table(headings, rows, left=(0, 1, 2, last - 1, last), elastic=last)


def extend(
    team: Annotated[str, argument("TEAM", "The team's name.")],
    until: Annotated[
        str | None, argument("[TIME]", 'Such as "2027-03-14 17:00", or now to end an extension.')
    ] = None,
    cancel: Annotated[bool, option("--cancel", "Take the extension back altogether.")] = False,
    yes: Annotated[bool, option("--yes", "Even if something then stops counting.")] = False,
    dry_run: DryRun = False,
    config: Config = CONFIG,
    db: flags.Db = None,
) -> None:
    """Give one team a later deadline. A running server takes it up at once."""
    from arena.hosting.change import at_the_terminal
    from arena.hosting.config import read_competition
    from arena.hosting.team_changes import extending
    from arena.store.competition.teams import find_team

    if cancel == (until is not None):
        raise InputError('Give either a time, such as "2027-03-14 17:00", or now, or --cancel.')
    competition = read_competition(config)
    with open_hosted(config, db) as database, database.all_or_nothing():
        change = extending(database, competition, find_team(database, team), until)
        if change.drops_work and not (yes or dry_run):
            raise InputError(
                f"Nothing was changed, since it would cost the team work. {change.effects[1]} "
                "To end the extension and keep that, give now as the time. To drop it, add --yes."
            )
        if not dry_run:
            change.commit(database, at_the_terminal())
    say(" ".join(change.effects) + " This was a dry run." * dry_run)


def log(config: Config = CONFIG, as_json: flags.Json = False, db: flags.Db = None) -> None:
    """List what organisers have changed, with who and when."""
    from arena.hosting.times import moment_text
    from arena.store.competition.records import list_changes

    with open_hosted(config, db) as database:
        changes = list_changes(database)[::-1]
    if as_json:
        rows = [each._asdict() | {"at": each.at.isoformat("T", "seconds")} for each in changes]
        return print_json({"changes": rows})
    for each in changes:
        say(f"{each.what}: {each.who}, {moment_text(each.at.replace(microsecond=0), None)}", "bold")
        for effect in each.effects:
            say(f"  {effect}")
    return None if changes else say("Nothing has been changed yet.")


def _cells(row: "TeamRow", zone: "tzinfo | None") -> list[Cell]:
    sent, until = (
        f"{at.astimezone(zone):%b %d %H:%M}" if at else ""
        for at in (row.submitted_at, row.extended_to)
    )
    state = Text(row.state.label, _STYLES.get(row.state, "yellow"))
    numbers = [str(n or "") for n in (*(each.rank for each in row.games.values()), row.faults)]
    return [row.team.name, state, sent, *numbers, until, row.telling.reason or ""]
