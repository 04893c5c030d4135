"""`arena connect`."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from arena.cli import flags
from arena.cli.render.output import console, notice, say
from arena.errors import InputError

if TYPE_CHECKING:
    from arena.entrant.client import Client
    from arena.entrant.relay import Line
    from arena.protocol.v1.referee_pb2 import MatchEnd

Authority = Annotated[
    Path | None,
    typer.Option("--ca", metavar="FILE", help="Trust this certificate authority, in PEM format."),
]


def connect(
    bot: Annotated[
        str, typer.Argument(metavar="BOT", help="A file, a folder or a stored version.")
    ],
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
    from arena.bots.source.spec import parse_spec, path_exists
    from arena.entrant.choosing import choose_game
    from arena.entrant.client import Client
    from arena.entrant.local_bot import home_bot
    from arena.entrant.relay import Relay
    from arena.tournament.field import resolve_bot

    client = Client.of(server)
    terms = client.competition()
    game = choose_game(game, terms["games"])
    line = _line(client, terms, game, ca)
    program, target = resolve_bot(bot, game, db).program, parse_spec(bot).target
    inspect_bots([program], game, None, terms["games"][game]["start_time_s"])
    with home_bot(program, Path(target) if path_exists(target) else None, game) as at_home:
        say(f"Starting {program.name} for {game} at {line.address}.", stderr=True)
        notice("The final and the grades use your team's last accepted upload, never a remote bot.")
        Relay(at_home, line, _Commentary()).run()
    raise KeyboardInterrupt


def _line(client: "Client", terms: Mapping[str, Any], game: str, ca: Path | None) -> "Line":
    from urllib.parse import urlsplit

    import grpc

    from arena.entrant.relay import Line
    from arena.hosting.remote.config import grpc_address

    if not (remote := terms.get("remote")):
        raise InputError(f"{terms['name']} takes no remote bots. Upload yours with: arena submit")
    host = remote["host"] or urlsplit(client.server).hostname or ""
    credentials = None
    if remote["tls"]:
        credentials = grpc.ssl_channel_credentials(_authority(ca) if ca else None)
    elif ca:
        raise InputError("The referee's port has no TLS, so --ca would protect nothing.")
    if host in ("localhost", "127.0.0.1", "::1"):
        os.environ["no_grpc_proxy"] = host  # noqa: SIM112 - gRPC reads it in lower case
    elif credentials is None:
        notice("The referee's port has no TLS, so others on the network could read your token.")
    return Line(grpc_address(host, remote["port"]), credentials, client.sound_token(), game)


def _authority(file: Path) -> bytes:
    import ssl

    try:
        ssl.create_default_context(cafile=file)
    except OSError as error:
        problem = "It holds no certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise InputError(f"Cannot use {file} for --ca. {problem}.") from None
    return file.read_bytes()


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
