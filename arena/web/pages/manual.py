"""The games' rules and the manual, from the same Markdown as the docs."""

from functools import partial

from fastapi import APIRouter, Response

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


def _link(url: Urls, page: str) -> str | None:
    if page in manual_pages():
        return url(f"docs/{page}")
    return url(page) if page in [f"rules/{game.name}" for game in catalogue().games] else None
