"""Turning the shipped docs, and a plug-in's rules, into HTML that is safe to show."""

import posixpath
import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.anchors.index import anchors_plugin, slugify
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from arena.resources import shipped
from arena.text import printable

Resolve = Callable[[str], str | None]
"""Gives the link to a page of the docs, such as "ratings", or None if there is none."""

_OUTSIDE = re.compile(r"https?://|mailto:", re.IGNORECASE)


class Article(NamedTuple):
    title: str
    html: Markup
    sections: list[tuple[str, str]]
    """The anchor and the text of each second-level heading."""


@cache
def manual_pages() -> dict[str, Path]:
    """The pages at the top of the docs, by their names without .md."""
    return {path.stem: path for path in sorted(shipped("docs").glob("*.md"))}


def render_article(source: str, folder: str, resolve: Resolve) -> Article:
    """Raw HTML stays text, images become their captions, and a link to nowhere becomes its words.

    `folder` is where the source lies within the docs, for its relative links.
    """
    parser = MarkdownIt("commonmark", {"html": False, "highlight": _coloured}).enable("table")
    tokens = parser.use(anchors_plugin, max_level=6, slug_func=_slug).parse(printable(source))
    headings = [
        (heading.tag, str(heading.attrs["id"]), "".join(x.content for x in inline.children or ()))
        for heading, inline in pairwise(tokens)
        if heading.type == "heading_open"
    ]
    for token in tokens:
        if alignment := token.attrs.pop("style", None):  # The policy forbids style attributes.
            token.attrSet("class", str(alignment).partition(":")[2])
        if token.type in ("table_open", "fence", "code_block"):
            token.attrSet("tabindex", "0")  # They scroll sideways on a phone.
        if token.children:
            token.children = list(_relinked(token.children, folder, resolve))
    title = next((text for tag, _, text in headings if tag == "h1"), "")
    sections = [(anchor, text) for tag, anchor, text in headings if tag == "h2"]
    return Article(title, Markup(parser.renderer.render(tokens, parser.options, {})), sections)


def _slug(heading: str) -> str:
    """The id that GitHub gives a heading, unless that is empty or the page's own <main> has it."""
    slug = slugify(heading)
    return {"": "section", "main": "main-1"}.get(slug, slug)


def _relinked(children: list[Token], folder: str, resolve: Resolve) -> Iterator[Token]:
    href = None
    for token in children:
        if token.type == "link_open":
            href = _target(str(token.attrGet("href")), folder, resolve)
            token.attrSet("href", href or "")
        if token.type == "image":
            yield Token("text", "", 0, content=token.content)
        elif href or token.type not in ("link_open", "link_close"):
            yield token


def _target(href: str, folder: str, resolve: Resolve) -> str | None:
    if href.startswith("#") or _OUTSIDE.match(href):
        return href
    path, mark, fragment = href.partition("#")
    page = posixpath.normpath(posixpath.join(folder, unquote(path)))
    link = resolve(page.removesuffix(".md")) if page.endswith(".md") else None
    return link and link + mark + fragment


def _coloured(code: str, language: str, attributes: str) -> str:
    """An empty answer leaves the code to be escaped as it is."""
    try:
        return str(highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True)))
    except ClassNotFound:
        return ""
