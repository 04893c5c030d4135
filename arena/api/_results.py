"""What the functions return."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any, cast

from arena.api._display import Page
from arena.errors import ArenaError
from arena.protocol.settings import Scalar

if TYPE_CHECKING:
    import pandas


class Result:
    """It shows itself as text or, in a notebook, as tables."""

    def __init__(
        self, found: dict[str, Any], rows: Sequence[Mapping[str, Any]], page: Page
    ) -> None:
        self._found, self._rows, self._page = found, rows, page

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with --json."""
        return deepcopy(self._found)

    def to_frame(self) -> "pandas.DataFrame":
        """Its main table. This needs pandas."""
        return frame(self._rows)

    def __repr__(self) -> str:
        return self._page.text()

    def _repr_html_(self) -> str:
        return self._page.html()


class Comparison(Result):
    @property
    def verdict(self) -> str:
        """One of better, worse, within-margin and undecided."""
        return cast(str, self._found["verdict"])

    @property
    def elo(self) -> float:
        """How far the new bot is ahead."""
        return cast(float, self._found["elo"])


class Tuning(Comparison):
    """Its verdict is of the winner against the bot as it was."""

    @property
    def best(self) -> dict[str, Scalar] | None:
        """The winner's parameters, unless the time ran out before there was one."""
        return cast(dict[str, Scalar] | None, self.to_dict()["best"])

    @property
    def winner(self) -> str | None:
        """Its stored version, such as "mine@3", which can be entered like any bot."""
        new = self._found["new"]
        return f"{new['bot']}@{new['version']}" if new else None


def frame(rows: Sequence[Mapping[str, Any]]) -> "pandas.DataFrame":
    try:
        import pandas
    except ImportError:
        raise ArenaError("to_frame() needs pandas: pip install pandas") from None
    return pandas.DataFrame(deepcopy(list(rows)))
