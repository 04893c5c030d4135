"""The site of a hosted competition."""

from collections.abc import Collection
from pathlib import Path

from anyio import CapacityLimiter
from fastapi import FastAPI

from arena.hosting.server import CompetitionServer
from arena.text import printable
from arena.web.app import create_app
from arena.web.competition import api, changes, organiser, pages
from arena.web.competition.identity import visibility_of
from arena.web.competition.menu import CompetitionMenu
from arena.web.competition.turns import Turns
from arena.web.context import NavLink
from arena.web.play.tables import Tables

_UNPACKED_AT_ONCE = 2


def create_competition_app(host: CompetitionServer, hosts: Collection[str] | None) -> FastAPI:
    app = create_app(
        host.database,
        title=printable(host.competition.name),
        hosts=hosts,
        identify=visibility_of,
        routers=[pages.router, organiser.router, changes.router, api.router],
        links=[NavLink("My team", "team")],
        template_folders=[Path(__file__).with_name("templates")],
        menu=CompetitionMenu(host.competition),
        tables=Tables(host.competition.play_tables),
    )
    app.state.host, app.state.turns = host, Turns()
    # Uploads wait here without a thread, so a rush of them leaves the pages theirs.
    app.state.unpacking = CapacityLimiter(_UNPACKED_AT_ONCE)
    return app
