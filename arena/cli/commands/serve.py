"""`arena serve` and `arena site`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from rich.text import Text

from arena.cli import flags
from arena.cli.flags import argument, option
from arena.cli.render.output import console, notice, print_json, say
from arena.text import counted, printable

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
    from arena.bots.sandbox.mode import sandbox_obstacle
    from arena.store.opening import NoDatabase, open_database
    from arena.web import server
    from arena.web.app import create_app
    from arena.web.guard import host_name, is_loopback
    from arena.web.play.tables import Tables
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
        is_safe = (local and not hosts) or not sandbox_obstacle()
        tables = Tables() if is_safe else Tables(0)
        app = create_app(db, title=printable(title), hosts=names, tables=tables)
        say(Text.assemble("The site is at ", (server.url_of(listener), "bold cyan")))
        say(f"It shows {app.state.site.source.location}. Ctrl-C stops it.", "dim")
        if not local and reader is ORGANISER:
            notice("Anyone who can reach this machine can read the site, the bots' logs included.")
        if not is_safe:
            notice("Play is off, since visitors would run the stored bots without a sandbox.")
        console().file.flush()
        server.serve(app, listener)


def site(
    folder: Annotated[Path, argument("FOLDER", "Where the files go. It is made if need be.")],
    replays: Annotated[
        int, option("--replays N", "The most matches to include.", min=0, max=500)
    ] = 30,
    title: Title = "Arena",
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Write the site as static files, for any web host.

    It holds no bot's log. Run it again to bring the folder up to date: your own files there stay.
    """
    from arena.web.static_site.export import copy_site
    from arena.web.static_site.folder import check_folder, write_site

    check_folder(folder)
    with console(stderr=True).status("Making the pages"):
        copy = copy_site(db, title=printable(title), replays=replays)
    write_site(folder, copy.files)
    if as_json:
        print_json({"folder": str(folder), "files": len(copy.files), "replays": copy.match_ids})
        return
    size_mb = sum(map(len, copy.files.values())) / 1e6
    say(
        f"Wrote {counted(len(copy.files), 'file')} ({size_mb:.1f} MB) to {folder}, "
        f"with {counted(len(copy.match_ids), 'replay')}."
    )
    say("Put it on any static host. To try it here, run in it: python -m http.server -b 127.0.0.1")
