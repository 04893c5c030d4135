"""What a route is handed: the database, the reader's rights, and a way to render a page."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, HTTPException, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from arena import __version__
from arena.bots.source.spec import spell_params
from arena.reports import wording as reports
from arena.store.engine.database import Database
from arena.text import counted, seconds
from arena.web.data.cached_stats import CachedStats
from arena.web.data.refresher import Refresher
from arena.web.data.source import Source
from arena.web.guard import POLICY
from arena.web.render import charts, tuning, wording
from arena.web.render.urls import Urls, reference
from arena.web.static_site.index import StaticSiteIndex
from arena.web.visibility import ORGANISER, Visibility, anyone


class NavLink(NamedTuple):
    label: str
    path: str
    """From the site's root, with no slash in front."""


@dataclass(frozen=True)
class Site:
    """What all the requests to one app share. It is `app.state.site`."""

    title: str
    source: Source
    refresher: Refresher
    templates: Environment
    links: Sequence[NavLink]
    identify: Callable[[Request], Visibility]
    static_index: StaticSiteIndex | None
    """Set while a static copy is being written."""


@dataclass(frozen=True)
class RequestContext:
    request: Request
    site: Site
    visibility: Visibility
    found: Database | None
    """The database, unless there is none yet."""

    @property
    def database(self) -> Database:
        if self.found is None:
            raise HTTPException(404, "Nothing has been played here yet.")
        return self.found

    @cached_property
    def stats(self) -> CachedStats:
        return CachedStats(
            self.database, self.site.refresher, frozen=self.site.static_index is not None
        )

    def pace_s(self, playing: bool) -> int:
        """How soon the page should be fetched again, given whether matches are being added."""
        return 2 if playing or (self.found and self.stats.behind) else 10

    @property
    def url(self) -> Urls:
        return urls_for(self.request)

    def page(self, template: str, **values: Any) -> HTMLResponse:
        return render(self.request, template, **values)


def _context(request: Request) -> Iterator[RequestContext]:
    site: Site = request.app.state.site
    with site.source.borrow() as database:
        yield RequestContext(request, site, site.identify(request), database)


Context = Annotated[RequestContext, Depends(_context)]
"""The type of a route's parameter: `def page(context: Context) -> Response`."""


def unidentified(request: Request) -> Visibility:
    """The rights on a site with no signing in. Its database may gain teams while it is up."""
    site: Site = request.app.state.site
    with site.source.borrow() as database:
        return anyone(database) if database else ORGANISER


def urls_for(request: Request) -> Urls:
    # The browser resolves links against the path as it was typed, where %2F is no slash.
    typed: bytes = request.scope.get("raw_path") or request.scope["path"].encode()
    return Urls(typed.partition(b"?")[0].count(b"/") - 1, request.app.state.site.static_index)


def render(request: Request, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    site: Site = request.app.state.site
    page = site.templates.get_template(template)
    return HTMLResponse(page.render(site=site, url=urls_for(request), **values), status)


@cache
def load_templates(*more_folders: Path) -> Environment:
    templates = Environment(
        loader=FileSystemLoader([Path(__file__).with_name("templates"), *more_folders]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    filters = (*wording.FILTERS, counted, reference, seconds, charts.interval_axis, charts.shade)
    of_tuning = (spell_params, tuning.effect_plots, tuning.progress_plot)
    of_reports = (reports.headline, reports.sections, reports.time_used)
    templates.filters |= {each.__name__: each for each in (*filters, *of_tuning, *of_reports)}
    templates.filters["share_interval"] = reports.interval
    templates.globals |= {"policy": POLICY, "release": __version__, "noise_note": reports.NOISE}
    return templates
