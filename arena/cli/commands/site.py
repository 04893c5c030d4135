"""`arena site`."""

from pathlib import Path
from typing import Annotated

from arena.cli import flags
from arena.cli.commands.serve import Title
from arena.cli.flags import argument, option
from arena.cli.render.output import console, print_json, say
from arena.text import counted, printable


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
