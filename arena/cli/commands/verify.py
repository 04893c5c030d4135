"""`arena verify`."""

from typing import Annotated

import typer

from arena.cli import flags
from arena.cli.flags import option
from arena.cli.render.output import print_json, say
from arena.text import counted

_MOST_LISTED = 1000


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
