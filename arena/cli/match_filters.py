"""The flags that pick recorded matches, for `arena matches` and `arena export`."""

from typing import TYPE_CHECKING, Annotated, Literal

from arena.cli.flags import option
from arena.errors import InputError

if TYPE_CHECKING:
    from arena.store.matches import MatchFilter

Tournament = Annotated[int | None, option("--tournament ID", "Of this tournament.")]
Ladder = Annotated[int | None, option("--ladder ID", "Under this ladder's conditions.")]
Bot = Annotated[str | None, option("--bot BOT", "With this bot: mybot or mybot@3.")]
Against = Annotated[str | None, option("--against BOT", "With this bot at the table too.")]
Won = Annotated[bool, option("--won", "In which --bot came first.")]
Lost = Annotated[bool, option("--lost", "In which --bot did not come first.")]
Faults = Annotated[bool, option("--faults", "In which --bot faulted; without it, anyone.")]


def match_filter(
    tournament: Tournament,
    ladder: Ladder,
    bot: Bot,
    against: Against,
    won: Won,
    lost: Lost,
    faults: Faults,
) -> "MatchFilter":
    from arena.store.matches import MatchFilter

    if won and lost:
        raise InputError("Choose either --won or --lost.")
    result: Literal["won", "lost"] | None = "won" if won else "lost" if lost else None
    return MatchFilter(tournament, ladder, bot, opponent=against, result=result, faulted=faults)
