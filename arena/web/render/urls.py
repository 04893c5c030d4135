"""The address of every page, and links between them. Links are relative, so any sub-path works."""

from dataclasses import dataclass
from urllib.parse import quote, urlencode

from arena.store.bots import Version
from arena.store.standings.ranking import Standing
from arena.web.static_site.index import StaticSiteIndex


def _address(path: str, **query: object) -> str:
    """Spell an address from the site's root, the same way each time, without empty parameters."""
    given = {
        name: "true" if value is True else value
        for name, value in sorted(query.items())
        if value is not None and value is not False
    }
    return quote(path, safe="/@") + (f"?{urlencode(given, safe='@')}" if given else "")


def reference(bot: Version | Standing) -> str:
    return str(bot) if isinstance(bot, Version) else f"{bot.bot}@{bot.version}"


@dataclass(frozen=True)
class Urls:
    """Makes the links of one page. A link is None where a static site lacks its target."""

    depth: int
    """How many folders the page lies below the root."""
    static_index: StaticSiteIndex | None = None

    def __call__(self, path: str, **query: object) -> str | None:
        target = _address(path, **query)
        found = target if self.static_index is None else self.static_index.file_for(target)
        return None if found is None else self._root + found

    def bot(self, bot: Version | Standing, ladder_id: int | None = None) -> str | None:
        return self(f"bots/{reference(bot)}", ladder=ladder_id, sample=bot.sample)

    def asset(self, name: str) -> str:
        return f"{self._root}static/{name}"

    @property
    def live(self) -> bool:
        return self.static_index is None

    @property
    def _root(self) -> str:
        return "../" * self.depth or "./"
