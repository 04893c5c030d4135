"""`arena serve --config`."""

import socket
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from arena.cli.render.output import console, notice, say
from arena.hosting.backoff import start_logging
from arena.hosting.config import read_competition
from arena.hosting.server import hosting
from arena.store.competition.teams import standing_teams
from arena.text import counted, listed
from arena.web import server
from arena.web.competition.app import create_competition_app


def serve_competition(
    config: Path, db: str | None, listener: socket.socket, hosts: Collection[str] | None
) -> None:
    competition = read_competition(config).following_its_file()
    start_logging()
    with suppress(KeyboardInterrupt), hosting(competition, db) as host:
        app = create_competition_app(host, hosts)
        say(f"The site is at {server.url_of(listener)}", "bold")
        games = listed(competition.game_configs)
        say(f"It hosts {competition.name} in {host.database.location}: {games}.")
        if competition.opens:
            say(f"Entries open on {competition.when(competition.opens)}.")
        say(f"Entries close on {competition.when(competition.closes)}.")
        if host.remote:
            say(f"Remote bots dial port {host.remote.port} of {host.remote.settings.listen}.")
            if host.remote.settings.is_exposed_without_tls:
                notice("That port has no certificate, so tokens cross the network in the clear.")
        if teams := standing_teams(host.database):
            say(f"It has {counted(len(teams), 'team')}.")
        else:
            notice("Nobody can enter yet. Issue tokens with: arena host tokens import class.csv")
        console().file.flush()
        server.serve(app, listener)
