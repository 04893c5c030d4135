"""What `arena tournament` prints before and after its matches."""

from collections.abc import Iterator

from rich.text import Text

from arena.cli.render.bracket import print_rounds
from arena.cli.render.entrants import entrant_labels, print_faults
from arena.cli.render.ladders import conditions_in_words, table_flags
from arena.cli.render.output import command, print_hints, say
from arena.cli.render.standings import print_standings
from arena.store.engine.database import Database
from arena.store.faults import fault_summary
from arena.store.matches import MatchFilter, page_of_matches
from arena.store.standings.leaderboard import Standings, tournament_standings
from arena.store.tournaments import Tournament, list_entrants
from arena.text import counted, listed, printable, seconds

_MOST_NAMED = 8


def print_opening(database: Database, tournament: Tournament, *, stderr: bool) -> None:
    ladder = tournament.ladder
    labels = list(entrant_labels(list_entrants(database, tournament.id)).values())
    field = listed(labels) if len(labels) <= _MOST_NAMED else counted(len(labels), "bot")
    facts = [tournament.schedule, counted(tournament.planned or 0, "match", "matches")]
    facts += ["unrated"] * (not tournament.rated)
    title = f"Tournament {tournament.id}: {printable(ladder.rules().title)}"
    say(Text.assemble((title, "bold"), " · ", " · ".join(facts)), stderr=stderr)
    say(conditions_in_words(ladder), "dim", stderr=stderr)
    say(f"Playing: {field}", "dim", stderr=stderr)
    if tournament.finished_at:
        say("It has finished already.", stderr=stderr)
    elif tournament.matches:
        say(f"Resuming after {_so_far(tournament)}.", stderr=stderr)


def print_stop(
    tournament: Tournament, db: str | None, *, stderr: bool = True, cluster: str | None = None
) -> None:
    say(stderr=stderr)
    say(f"Stopped with {_so_far(tournament)} recorded.", "yellow", stderr=stderr)
    print_hints([("Play the rest", resume_command(tournament, db, cluster))], stderr=stderr)


def resume_command(run: Tournament, db: str | None, cluster: str | None, *flags: object) -> str:
    where = ("--cluster", cluster) if cluster else ()
    if "final" in run.settings:
        return command("host", "final", *where, db=db)
    return command(run.command, "--resume", run.id, *flags, *where, db=db)


def print_results(
    database: Database,
    tournament: Tournament,
    played: int,
    took_s: float,
    db: str | None,
    cluster: str | None,
) -> None:
    """`played` and `took_s` are of this run alone."""
    standings = tournament_standings(database, tournament.id)
    labels = entrant_labels(list_entrants(database, tournament.id))
    if played:
        say(
            f"Played {counted(played, 'match', 'matches')} in {seconds(max(1, round(took_s)), 2)}.",
            "dim",
        )
    say()
    print_standings(standings.rows)
    print_rounds(database, tournament, labels)
    print_faults(fault_summary(database, tournament.id), labels, tournament.id, db)
    if tournament.finished_at:
        say()
        print_hints(_next_steps(database, tournament, standings, db))
    else:
        print_stop(tournament, db, stderr=False, cluster=cluster)


def _so_far(tournament: Tournament) -> str:
    return f"{tournament.matches:,} of {counted(tournament.planned or 0, 'match', 'matches')}"


def _next_steps(
    database: Database, tournament: Tournament, standings: Standings, db: str | None
) -> Iterator[tuple[str, str]]:
    game, table = tournament.ladder.game, table_flags(tournament.ladder)
    own = next((row for row in standings.rows if not row.sample), None)
    lost = own and MatchFilter(tournament.id, bot=own.bot, version=own.version, result="lost")
    losses = page_of_matches(database, lost, size=1).matches if lost else ()
    for match in losses or page_of_matches(database, MatchFilter(tournament.id), size=1).matches:
        purpose = f"Watch {own.bot} lose" if own and losses else "Watch a match"
        yield purpose, command("replay", match.id, db=db)
    if tournament.rated:
        yield "See the whole ladder", command("leaderboard", "--game", game, db=db)
    if own is None:
        yield "Enter your own bot", command("tournament", *table, "mybot.py", db=db)
    else:
        old = f"{own.bot}@{own.version}"
        yield "Test your next change", command("compare", *table, "NEW", old, db=db)
