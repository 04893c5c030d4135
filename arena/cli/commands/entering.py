"""An entrant's commands: `arena login`, `arena submit`, `arena connect` and `arena entry`."""

import os
import sys
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.text import Text

from arena.cli import flags
from arena.cli.flags import argument, option
from arena.cli.render.output import command, console, notice, print_hints, print_json, say
from arena.cli.render.tables import print_table
from arena.errors import InputError
from arena.text import counted, printable, seconds

if TYPE_CHECKING:
    from arena.protocol.v1.referee_pb2 import MatchEnd

Authority = Annotated[
    Path | None, option("--ca FILE", "Trust this certificate authority, in PEM format.")
]

entry_app = typer.Typer(help="See your team's entries, or go back to one.", no_args_is_help=True)

_STYLES = {"playing": "bold green", "accepted": "", "rejected": "red", "pending": "yellow"}


def login(
    url: Annotated[str, argument("URL", "The competition's site.")],
    forget: Annotated[bool, option("--forget", "Remove its token instead.")] = False,
) -> None:
    """Remember a competition's server and your token.

    It asks for the token, or reads it from standard input, so that no shell's history keeps it.
    """
    from arena.entrant.client import Client
    from arena.entrant.logins import is_exposed, logins_file, save_login, server_address

    server = server_address(url)
    if forget:
        save_login(server, None)
        say(f"This machine holds no token for {server} now.")
        return
    name = Client(server, None).competition()["name"]
    if is_exposed(server):
        notice("This address is not https, so others on the network could read your token.")
    token = _ask_for_token()
    team = Client(server, token).call("team")
    save_login(server, token)
    say(f"Logged in to {name} as {team['member']}, of {team['team']}.")
    say(f"The token is kept in {logins_file()}.", "dim")
    print_hints([("Enter a bot", command("submit", "mybot.py"))])


def submit(
    bot: flags.Bot,
    game: flags.OptionalGame = None,
    server: flags.Server = None,
    no_wait: Annotated[bool, option("--no-wait", "Do not wait for the trial.")] = False,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Enter a bot in a competition. Exits with 1 if it fails its trial.

    It takes over from your team's entry once it has passed a trial in the server's sandbox.
    """
    from arena.entrant.choosing import choose_game
    from arena.entrant.client import Client
    from arena.tournament.field import resolve_bot

    client = Client.of(server)
    terms = client.competition()
    game = choose_game(game, terms["games"])
    entry = resolve_bot(bot, game, db)
    for note in entry.notes:
        notice(note)
    submission = client.submit(entry.program, game, terms)
    if submission["status"] == "pending":
        sent = f"Submitted {_version(submission)} for {game}."
        say(f"{sent} {_wait(submission)} It is safe to leave.", stderr=True)
    if submission["status"] == "pending" and not no_wait:
        with console(stderr=True).status(Text("Waiting for its trial…")) as status:
            submission = client.await_trial(
                submission["id"],
                lambda pending: status.update(Text(_wait(pending))),
            )
    if as_json:
        print_json(submission)
    else:
        _print_trial(submission, bot, server)
    if submission["status"] == "rejected":
        raise typer.Exit(1)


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
    from arena.bots.inspection import inspect_bots
    from arena.entrant.choosing import choose_game
    from arena.entrant.client import Client
    from arena.entrant.local_bot import local_bot
    from arena.entrant.relay import Relay, find_endpoint
    from arena.tournament.field import resolve_bot

    client = replace(Client.of(server), ca=ca)
    terms = client.competition()
    game = choose_game(game, terms["games"])
    endpoint = find_endpoint(client, terms, game, notice)
    entry = resolve_bot(bot, game, db)
    with local_bot(entry, game) as local:
        inspect_bots([entry.program], game, None, terms["games"][game]["start_time_s"])
        say(f"Starting {entry.program.name} for {game} at {endpoint.address}.", stderr=True)
        notice("The final and the grades use your team's last accepted upload, never a remote bot.")
        Relay(local, endpoint, _Commentary()).run()
    raise KeyboardInterrupt


@entry_app.command()
def show(server: flags.Server = None, as_json: flags.Json = False) -> None:
    """List your team's submissions, and say which are playing."""
    from arena.entrant.client import Client

    team = Client.of(server).call("team")
    if as_json:
        return print_json(team)
    say(f"{team['team']}, with a deadline of {_when(team['deadline'])}", "bold")
    if team.get("retired"):
        say("The organiser has retired it, so it neither plays nor is graded.", "red")
    playing = {game: number for game, number in team["entries"].items() if not team.get("retired")}
    rows = []
    for each in team["submissions"]:
        status = each["status"]
        if status == "accepted" and playing.get(each["game"]) == each["version"]:
            status, _ = "playing", playing.pop(each["game"])
        cells = [each["game"], str(each["version"] or "–"), _when(each["submitted_at"])]
        rows.append([*cells, each["member"], Text(status, _STYLES[status])])
    if not rows:
        return say("Nothing has been submitted yet.")
    print_table(
        ["Game", "Version", "Submitted", "By", "Status"], rows, left=(0, 2, 3, 4), elastic=3
    )
    if (latest := team["submissions"][0])["status"] == "rejected":
        say(f"\nThe latest failed. {latest['report']}")
    return None


@entry_app.command()
def restore(
    version: Annotated[int, argument("VERSION", "From `arena entry show`.")],
    game: flags.OptionalGame = None,
    server: flags.Server = None,
) -> None:
    """Go back to a version that has passed its trial."""
    from arena.entrant.client import Client

    submission = Client.of(server).call("team/entry", {"game": game, "version": version}, b"")
    say(f"{_version(submission)} is the entry for {submission['game']} again.")


@entry_app.command()
def matches(
    lost: Annotated[bool, option("--lost", "Only those that it lost.")] = False,
    faults: Annotated[bool, option("--faults", "Only where it faulted.")] = False,
    before: Annotated[int | None, option("--before ID", "Only older ones.")] = None,
    server: flags.Server = None,
    as_json: flags.Json = False,
) -> None:
    """List your team's latest matches, for `arena bot debug --server`."""
    from arena.entrant.client import Client

    team, page = Client.of(server).team_matches(lost=lost, faults=faults, before=before)
    if as_json:
        print_json(page)
    elif page["matches"]:
        rows = [_match_row(match, team) for match in page["matches"]]
        print_table(["Match", "Game", "Version", "Place", "Fault"], rows, left=(1, 4), elastic=1)
        debug = command("bot", "debug", "mybot.py", page["matches"][0]["id"], server=server or "")
        print_hints([("Step through one", debug)])
    else:
        say("There is no such match yet.")


def _match_row(match: dict[str, Any], team: str) -> list[str]:
    own = next(seat for seat in match["seats"] if seat["bot"] == team)
    place = f"{own['place']} of {len(match['seats'])}"
    return [str(match["id"]), match["game"], str(own["version"]), place, own["fault"] or ""]


def _ask_for_token() -> str:
    from getpass import getpass

    try:
        token = getpass("Token: ") if sys.stdin.isatty() else sys.stdin.readline(1000)
    except EOFError:
        token = ""
    if not (token := token.strip().strip("\ufeff\"'")):
        raise InputError("No token was given. Paste the one that the organiser gave you.")
    return token


def _print_trial(submission: dict[str, Any], bot: str, server: str | None) -> None:
    if submission["status"] == "accepted":
        say(f"{_version(submission)} passed its trial.", "bold green")
        say(submission["report"])
    elif submission["status"] == "rejected":
        say("It failed, so your team's entry stays as it was.", "bold red")
        console().print(Text(printable(submission["report"])), soft_wrap=True)
        check = command("bot", "check", bot, "--game", submission["game"], server=server or "")
        print_hints([("Try it at home", check)])
    else:
        print_hints([("See how its trial went", command("entry", "show"))])


def _wait(submission: Mapping[str, Any]) -> str:
    """An older server gives no estimate."""
    ahead, wait_s = submission["ahead"], submission.get("wait_s")
    behind = f", behind {counted(ahead, 'trial')}" if ahead else ""
    return f"Its verdict comes {f'in about {seconds(wait_s, 2)}' if wait_s else 'soon'}{behind}."


def _version(submission: dict[str, Any]) -> str:
    return f"{submission['team']}@{submission['version']}"


def _when(moment: str) -> str:
    from arena.hosting.times import moment_text

    return moment_text(datetime.fromisoformat(moment).replace(microsecond=0), None)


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
