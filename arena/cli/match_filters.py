"""The flags that pick recorded matches, for `arena matches` and `arena export`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from arena.errors import InputError

if TYPE_CHECKING:
    from arena.store.matches import MatchFilter

Tournament = Annotated[
    int | None, typer.Option("--tournament", metavar="ID", help="Of this tournament.")
]
Ladder = Annotated[
    int | None, typer.Option("--ladder", metavar="ID", help="Under this ladder's conditions.")
]
Bot = Annotated[
    str | None, typer.Option("--bot", metavar="BOT", help="With this bot: mybot or mybot@3.")
]
Against = Annotated[
    str | None, typer.Option("--against", metavar="BOT", help="With this bot at the table too.")
]
Won = Annotated[bool, typer.Option("--won", help="In which --bot came first.")]
Lost = Annotated[bool, typer.Option("--lost", help="In which --bot did not come first.")]
Faults = Annotated[
    bool, typer.Option("--faults", help="In which --bot faulted; without it, anyone.")
]


def match_filter(
    tournament: Tournament,
    ladder: Ladder,
    bot: Bot,
    against: Against,
    won: Won,
    lost: Lost,
    faults: Faults,
) -> "MatchFilter":
    from arena.store.bots import split_reference
    from arena.store.matches import MatchFilter

    if won and lost:
        raise InputError("Choose either --won or --lost.")
    result: Literal["won", "lost"] | None = "won" if won else "lost" if lost else None
    name, number = (None, None) if bot is None else split_reference(bot)
    rival, rival_number = (None, None) if against is None else split_reference(against)
    return MatchFilter(tournament, ladder, name, number, rival, rival_number, result, faults)
