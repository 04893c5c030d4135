"""What `arena bot check --server` takes from a competition."""

from collections.abc import Mapping

from arena.bots.sandbox.limits import size_text
from arena.cli.render.output import notice, say
from arena.entrant.choosing import choose_game
from arena.entrant.client import Client, check_upload
from arena.errors import InputError
from arena.games.registry import find_game
from arena.text import listed, seconds
from arena.tournament.field import resolve_bot


def hosted_flags(
    server: str, bot: str, given: Mapping[str, object], db: str | None
) -> dict[str, object]:
    """Return the flags with the competition's table and limits. Refuse what it would refuse."""
    terms = Client.of(server).competition()
    game = choose_game(str(given["game"]) if given["game"] else None, terms["games"])
    hosted = terms["games"][game]
    fixed = {
        "players": hosted["players"],
        "options": hosted["options"],
        "move-time": f"{hosted['move_time_s']:f}",
        "bank": f"{hosted['bank_s']:f}",
        "start-time": f"{hosted['start_time_s']:f}",
        "memory": f"{hosted['memory_bytes'] >> 10}KB",
    }
    if clashing := [
        f"--{key}".replace("options", "option") for key in fixed if given[key] is not None
    ]:
        raise InputError(f"With --server the competition decides, so leave out {listed(clashing)}.")
    check_upload(resolve_bot(bot, game, db).program, terms)
    if find_game(game).version != hosted["rules_version"]:
        notice(f"The server plays other rules of {game}. Install the release of Arena that it has.")
    limits = f"{seconds(hosted['move_time_s'])} a move and {size_text(hosted['memory_bytes'])}"
    say(f"As in {terms['name']}: {hosted['players']} players, {limits}.", "dim", stderr=True)
    return {**given, **fixed, "game": game}
