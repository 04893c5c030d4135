"""`arena serve`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from rich.text import Text

from arena.cli import flags
from arena.cli.flags import option
from arena.cli.render.output import console, notice, say

Title = Annotated[str, option("--title TEXT", "The name at the top of every page.")]


def serve(
    port: Annotated[int, option("--port P", "0 takes any free port.", min=0, max=65535)] = 8000,
    host: Annotated[
        str, option("--host ADDRESS", "Where to listen; 0.0.0.0 is every network.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        option("--allow-host NAME", "A name to answer to, such as a reverse proxy's."),
    ] = None,
    title: Title = "Arena",
    config: Annotated[
        Path | None, option("--config FILE", "Host the competition that it describes.")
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
