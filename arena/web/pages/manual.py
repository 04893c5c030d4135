"""The pages for reading: the games' rules, the manual and the API's reference."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any

from fastapi import APIRouter, Response
from markupsafe import Markup

from arena.errors import InputError, did_you_mean
from arena.games.registry import catalogue, find_game
from arena.rulebook import rules_page
from arena.web.context import Context
from arena.web.render.markdown import manual_pages, render_article
from arena.web.render.urls import Urls

router = APIRouter()


@router.get("/rules")
def games_page(context: Context) -> Response:
    return context.page("games.html", games=catalogue().games)


@router.get("/rules/{name}")
def game_page(context: Context, name: str) -> Response:
    game = find_game(name)
    article = render_article(rules_page(game), "rules", partial(_link, context.url))
    return context.page("article.html", article=article, section="rules", fallback=game.title)


@router.get("/docs")
def contents_page(context: Context) -> Response:
    titles = {
        name: path.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ").replace("`", "")
        for name, path in manual_pages().items()
    }
    return context.page("contents.html", titles=titles)


@router.get("/docs/{name}")
def manual_page(context: Context, name: str) -> Response:
    if name not in manual_pages():
        raise InputError(f"The manual has no page {name!r}.{did_you_mean(name, manual_pages())}")
    source = manual_pages()[name].read_text(encoding="utf-8")
    article = render_article(source, "", partial(_link, context.url))
    return context.page("article.html", article=article, section=f"docs/{name}", fallback=name)


@router.get("/api")
def api_page(context: Context) -> Response:
    """It is drawn on the server, from the OpenAPI document."""
    document = context.request.app.openapi()
    return context.page(
        "api.html",
        paths=document["paths"],
        schemas=document["components"]["schemas"],
        type_of=_type_of,
        prose=lambda source: render_article(source, "", lambda page: None).html,
    )


def _type_of(schema: Mapping[str, Any]) -> Markup:
    if "$ref" in schema:
        return Markup('<a href="#{0}">{0}</a>').format(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return Markup(" or ").join(map(_type_of, schema["anyOf"]))
    if "enum" in schema:
        return Markup(" or ").join(map(json.dumps, schema["enum"]))
    if "items" in schema:
        return Markup("array of {}").format(_type_of(schema["items"]))
    return Markup("{}").format(schema.get("format") or schema.get("type", "any"))


def _link(url: Urls, page: str) -> str | None:
    if page in manual_pages():
        return url(f"docs/{page}")
    return url(page) if page in [f"rules/{game.name}" for game in catalogue().games] else None
