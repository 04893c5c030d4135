"""`arena bot report`."""

from typing import Annotated

from arena.cli import flags
from arena.cli.flags import argument, option
from arena.cli.render.output import print_json
from arena.errors import InputError


def report(
    bot: Annotated[str, argument("BOT", "A stored version, or a file that has played as it is.")],
    game: flags.Game,
    ladder: Annotated[
        int | None, option("--ladder ID", "Under these conditions. By default its latest.")
    ] = None,
    tournament: Annotated[int | None, option("--tournament ID", "Only in this one.")] = None,
    limit: Annotated[
        int | None, option("--limit N", "Read and replay its latest N matches, however long.")
    ] = None,
    server: flags.Server = None,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Show where a bot loses, in rated and unrated matches alike.

    \b
    arena bot report mybot --game perudo
    arena bot report my-team --game perudo --server
    """
    from arena.cli.render.report import print_report
    from arena.reports.model import Report

    if server is None:
        from arena.reports.finding import find_report

        found = find_report(bot, game, db, ladder_id=ladder, tournament_id=tournament, limit=limit)
        place = None
    elif tournament is not None or limit is not None:
        raise InputError("A server takes neither --tournament nor --limit. Leave them out.")
    else:
        from arena.entrant.client import Client

        client = Client.of(server)
        answer = client.call("team/report", {"bot": bot, "game": game, "ladder": ladder})
        found, place = Report.model_validate(answer), client.server
    if as_json:
        print_json(found.model_dump(mode="json"))
    else:
        print_report(found, db, place)
