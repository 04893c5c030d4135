"""Which pages a static copy of the site has, and the names of their files."""

import hashlib
import re
from collections import deque
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

_PAGES = re.compile(r"(ladders|tournaments|bots|rules|docs)\b.*|matches|")
_MATCH = re.compile(r"matches/([0-9]+)(/.*)?")


class StaticSiteIndex:
    """Notes every page that is linked to, so that writing all of those leaves no link dead."""

    def __init__(self, match_ids: Iterable[int]) -> None:
        self.match_ids = sorted(match_ids, reverse=True)
        self._files: dict[str, str] = {}
        self._unwritten: deque[str] = deque()

    def file_for(self, address: str) -> str | None:
        """Return None for what the copy leaves out: other matches, searches and the API."""
        if address not in self._files and self._has(address):
            self._files[address] = _file_name(address)
            self._unwritten.append(address)
        return self._files.get(address)

    def pages(self) -> Iterator[tuple[str, str]]:
        """Yield each address and its file, from the front page on, until no new one is linked."""
        self.file_for("")
        while self._unwritten:
            address = self._unwritten.popleft()
            yield address, self._files[address]

    def _has(self, address: str) -> bool:
        if match := _MATCH.fullmatch(address):
            return int(match[1]) in self.match_ids
        return _PAGES.fullmatch(address) is not None


def _file_name(address: str) -> str:
    """A file lies as deep as its address, so that relative links hold for both."""
    path, _, query = address.partition("?")
    folder, slash, name = path.rpartition("/")
    suffix = ".json" if _MATCH.fullmatch(path) and name.endswith(".json") else ".html"
    stem = "-".join(
        re.findall("[a-z0-9]+", f"{unquote(name).removesuffix(suffix)} {query}".lower())
    )
    if folder == "bots":  # Two bots' names can differ only in case, or in letters beyond ASCII.
        stem = f"{stem[:40]}-{hashlib.sha256(address.encode()).hexdigest()[:10]}"
    return f"{folder}{slash}{stem or 'index'}{suffix}"
