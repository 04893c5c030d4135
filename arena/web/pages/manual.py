"""The games' rules and the manual, from the same Markdown as the docs."""

from functools import partial

from fastapi import APIRouter, Response

from arena.errors import InputError, did_you_mean
from arena.games.registry import catalogue, find_game
from arena.rulebook import rules_page
from arena.web.context import Visiting
from arena.web.markdown import manual_pages, render_article
from arena.web.urls import Urls

router = APIRouter()


@router.get("/rules")
def games_page(visit: Visiting) -> Response:
    return visit.page("games.html", games=catalogue().games)


@router.get("/rules/{name}")
def game_page(visit: Visiting, name: str) -> Response:
    game = find_game(name)
    article = render_article(rules_page(game), "rules", partial(_link, visit.url))
    return visit.page("article.html", article=article, section="rules", fallback=game.title)


@router.get("/docs")
def contents_page(visit: Visiting) -> Response:
    titles = {
        name: path.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ").replace("`", "")
        for name, path in manual_pages().items()
    }
    return visit.page("contents.html", titles=titles)


@router.get("/docs/{name}")
def manual_page(visit: Visiting, name: str) -> Response:
    if name not in manual_pages():
        raise InputError(f"The manual has no page {name!r}.{did_you_mean(name, manual_pages())}")
    source = manual_pages()[name].read_text(encoding="utf-8")
    article = render_article(source, "", partial(_link, visit.url))
    return visit.page("article.html", article=article, section=f"docs/{name}", fallback=name)


def _link(url: Urls, page: str) -> str | None:
    if page in manual_pages():
        return url(f"docs/{page}")
    return url(page) if page in [f"rules/{game.name}" for game in catalogue().games] else None
