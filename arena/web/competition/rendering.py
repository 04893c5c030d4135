"""What every page of a competition is given."""

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from arena.bots.sandbox.limits import size_text
from arena.store.engine.values import now
from arena.web.competition.identity import host_of
from arena.web.context import render, urls_for


def page(request: Request, template: str, status: int = 200, **values: object) -> Response:
    shared = {"competition": host_of(request).competition, "now": now(), "size_text": size_text}
    return render(request, template, status, **shared, **values)


def redirect(request: Request, path: str, **query: object) -> Response:
    return RedirectResponse(urls_for(request)(path, **query) or "", 303)
