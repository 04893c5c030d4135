"""`arena connect`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from arena.cli import flags
from arena.cli.flags import option
from arena.cli.render.output import console, notice, say

if TYPE_CHECKING:
    from arena.protocol.v1.referee_pb2 import MatchEnd

Authority = Annotated[
    Path | None, option("--ca FILE", "Trust this certificate authority, in PEM format.")
]


def connect(
    bot: flags.Bot,
    game: flags.OptionalGame = None,
    server: flags.Server = None,
    ca: Authority = None,
    db: flags.Db = None,
) -> None:
    """Play on a competition's ladder from this machine.

    The bot becomes your team's entry, and plays while this runs. Ctrl-C finishes its match and
    leaves.
    """
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    from arena.bots.inspection import inspect_bots
    from arena.entrant.choosing import choose_game
    from arena.entrant.client import Client
    from arena.entrant.local_bot import local_bot
    from arena.entrant.relay import Relay, find_endpoint
    from arena.tournament.field import resolve_bot

    client = Client.of(server)
    terms = client.competition()
    game = choose_game(game, terms["games"])
    endpoint = find_endpoint(client, terms, game, ca, notice)
    entry = resolve_bot(bot, game, db)
    inspect_bots([entry.program], game, None, terms["games"][game]["start_time_s"])
    with local_bot(entry, game) as local:
        say(f"Starting {entry.program.name} for {game} at {endpoint.address}.", stderr=True)
        notice("The final and the grades use your team's last accepted upload, never a remote bot.")
        Relay(local, endpoint, _Commentary()).run()
    raise KeyboardInterrupt


class _Commentary:
    """A line for each match, and one for each change in the connection."""

    def __init__(self) -> None:
        self._matches = 0
        self._last_reason = ""

    def connected(self) -> None:
        self._last_reason = ""
        say("Connected. It plays whenever its turn on the ladder comes.", "green", stderr=True)

    def logged(self, text: str) -> None:
        say(text.removesuffix("\n"), "dim", stderr=True)

    def played(self, seat: int, end: "MatchEnd") -> None:
        self._matches += 1
        place = f"place {end.places[seat]} of {len(end.places)}"
        outcome = f"forfeited ({end.fault})" if end.fault else place
        say(f"Match {self._matches}, seat {seat}: {outcome}.", "red" if end.fault else "")
        console().file.flush()

    def cut_off(self, reason: str, pause_s: float) -> None:
        if reason != self._last_reason:
            notice(f"{reason} Trying again in {pause_s:.0f} s, and until it works.")
        self._last_reason = reason

    def leaving(self) -> None:
        notice("Finishing this match first. Ctrl-C again forfeits it.")
