"""`arena rate`."""

from pathlib import Path
from typing import Annotated

from rich.text import Text

from arena.cli import flags
from arena.cli.commands.leaderboard import Csv, check_format
from arena.cli.flags import argument, option
from arena.cli.render.output import print_json, say
from arena.cli.render.standings import print_csv, print_standings, standings_json
from arena.text import counted, printable


def rate(
    file: Annotated[str, argument("FILE", "A CSV file of results.")],
    prior: Annotated[
        float | None,
        option(
            "--prior ELO",
            "How widely players are expected to differ. By default 400; 0 turns it off.",
        ),
    ] = None,
    anchor: Annotated[
        str | None, option("--anchor PLAYER", "Fix this player at 1500, not the mean.")
    ] = None,
    encoding: flags.Encoding = None,
    as_csv: Csv = False,
    as_json: flags.Json = False,
) -> None:
    """Rate results from elsewhere, such as a club's games.

    FILE has a row for each player of each match, with the columns match, player and place (1 is
    best, and ties share a place). An optional column, block, groups matches that shared a deal.
    """
    from arena.ratings.results_file import read_results
    from arena.store.standings.ranking import sheet_standings

    check_format(as_csv, as_json)
    sheet = read_results(Path(file), encoding)
    rows = sheet_standings(sheet, prior, anchor)
    if as_json:
        print_json({"matches": len(sheet.results), "standings": standings_json(rows)})
    elif as_csv:
        print_csv(standings_json(rows))
    else:
        facts = f" · {counted(len(sheet.results), 'match', 'matches')} · {len(rows):,} players"
        say(Text.assemble((printable(Path(file).name), "bold"), facts))
        say()
        print_standings(rows)
