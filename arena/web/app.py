"""The site as an ASGI app."""

import mimetypes
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from arena import __version__
from arena.store.engine.database import Database
from arena.web import scenes
from arena.web.api import routes
from arena.web.context import NavLink, Site, load_templates, unidentified
from arena.web.data.cached_stats import warm_up
from arena.web.data.refresher import Refresher
from arena.web.data.source import Source
from arena.web.failures import explain_failures
from arena.web.guard import Guard
from arena.web.pages import bot, home, ladder, manual, match, tournament
from arena.web.play import pages as play
from arena.web.play.menu import Menu
from arena.web.play.tables import Tables
from arena.web.scenes import STATIC
from arena.web.static_site.index import StaticSiteIndex
from arena.web.visibility import Visibility

_PAGES = (home, ladder, bot, tournament, match, manual, scenes)
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""Python asks the registry on Windows, where .js is often text/plain, which browsers refuse."""
_LINKS = (
    NavLink("Play", "play"),
    NavLink("Leaderboards", "ladders"),
    NavLink("Tournaments", "tournaments"),
    NavLink("Matches", "matches"),
    NavLink("Rules", "rules"),
    NavLink("Write a bot", "docs/first-bot"),
)


def create_app(
    db: str | Path | Database | None = None,
    *,
    title: str = "Arena",
    hosts: Collection[str] | None = (),
    identify: Callable[[Request], Visibility] = unidentified,
    routers: Sequence[APIRouter] = (),
    links: Sequence[NavLink] = (),
    template_folders: Sequence[Path] = (),
    static_index: StaticSiteIndex | None = None,
    menu: Menu | None = None,
    tables: Tables | None = None,
) -> FastAPI:
    """Make the site over `db`, which need not exist yet.

    It answers to loopback and to the names in `hosts`, or with None to any name. `identify` says
    what a request's reader may see. `routers` come before the site's own, and their routes can take
    a `Context`. `static_index` is for writing a static copy. `menu` says what visitors may
    play, and `tables` how many at once.
    """
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    source = Source(db)
    refresher, open_tables = Refresher(source), tables or Tables()

    @asynccontextmanager
    async def live(app: FastAPI) -> AsyncIterator[None]:
        refresher.later("warm-up", object(), warm_up)
        with closing(source), closing(open_tables):
            yield

    app = FastAPI(
        title="Arena",
        version=__version__,
        description="The results of bot tournaments. They can only be read.",
        servers=[{"url": "."}],
        docs_url=None,  # Both of FastAPI's pages load their scripts from a CDN.
        redoc_url=None,
        redirect_slashes=False,  # Its redirects are absolute, and would leave a proxy's sub-path.
        lifespan=live,
    )
    app.state.menu, app.state.tables = menu or Menu(), open_tables
    templates = load_templates(*template_folders)
    links = [link for link in (*links, *_LINKS) if open_tables.most or link.path != "play"]
    app.state.site = Site(title, source, refresher, templates, links, identify, static_index)
    for router in (*routers, routes.router):
        app.include_router(router)
    for pages in _PAGES:
        app.include_router(pages.router, include_in_schema=False)
    if open_tables.most and static_index is None:
        app.include_router(play.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC))
    explain_failures(app)
    app.add_middleware(GZipMiddleware, compresslevel=3)
    app.add_middleware(Guard, hosts=hosts)
    return app
