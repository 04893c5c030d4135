"""`arena serve`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from arena.cli import flags
from arena.cli.render.output import console, notice, say

Title = Annotated[str, typer.Option(metavar="TEXT", help="The name at the top of every page.")]


def serve(
    port: Annotated[
        int, typer.Option(metavar="P", min=0, max=65535, help="0 takes any free port.")
    ] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 is every network.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name to answer to, such as a reverse proxy's."),
    ] = None,
    title: Title = "Arena",
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Host the competition that it describes.")
    ] = None,
    db: flags.Db = None,
) -> None:
    """Show the leaderboards and replays in a browser.

    The pages follow tournaments as they are played. Ctrl-C stops the site.
    """
    from arena.store.opening import NoDatabase, open_database
    from arena.text import printable
    from arena.web import server
    from arena.web.app import create_app
    from arena.web.guard import host_name, is_loopback
    from arena.web.visibility import ORGANISER, anyone

    reader = ORGANISER
    # This also refuses a file that is not ours now, not on the first page.
    with suppress(NoDatabase), open_database(db) as database:
        reader = anyone(database)
    with server.listen(host, port) as listener:
        local = is_loopback(listener.getsockname()[0])
        hosts = [host_name(name) for name in allow_host or ()]
        names = hosts if local or hosts else None
        if config:
            from arena.cli.commands.host.serving import serve_competition

            serve_competition(config, db, listener, names)
            return
        app = create_app(db, title=printable(title), hosts=names)
        say(Text.assemble("The site is at ", (server.url_of(listener), "bold cyan")))
        say(f"It shows {app.state.site.source.location}. Ctrl-C stops it.", "dim")
        if not local and reader is ORGANISER:
            notice("Anyone who can reach this machine can read the site, the bots' logs included.")
        console().file.flush()
        server.serve(app, listener)
