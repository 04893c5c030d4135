"""`arena host tokens`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from arena.cli import flags
from arena.cli.flags import argument, option
from arena.cli.render.output import notice, print_json, say
from arena.cli.render.tables import print_table
from arena.errors import InputError
from arena.text import counted

app = typer.Typer(help="Issue, list and revoke tokens.", no_args_is_help=True)

Member = Annotated[str, argument("MEMBER", "A name, address or student number.")]

_ONCE = "Only hashes are kept, so a token cannot be shown again."


@app.command()
def issue(
    member: Member,
    team: Annotated[str | None, option("--team NAME", "By default, a team of one.")] = None,
    organiser: Annotated[
        bool, option("--organiser", "For reading every team's code and logs.")
    ] = False,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Give one member a token."""
    from arena.hosting.class_list import enrol, member_name
    from arena.store.competition.accounts import Enrolment, issue_tokens

    if organiser and team:
        raise InputError("An organiser belongs to no team. Give --team or --organiser, not both.")
    wanted = Enrolment(member_name(member), None) if organiser else enrol(member, team)
    with flags.open_db(db, create=True) as database:
        issued = issue_tokens(database, [wanted])
    if not issued:
        raise InputError(f"{member} already holds a token. To replace it, revoke it first.")
    if as_json:
        return print_json(issued[0]._asdict())
    say(issued[0].token)
    return notice(f"For {issued[0].member}, of {issued[0].team or 'the organisers'}. {_ONCE}")


@app.command("import")
def import_list(
    file: Annotated[Path, argument("FILE", "A CSV file with the columns name and team.")],
    encoding: flags.Encoding = None,
    db: flags.Db = None,
) -> None:
    """Give a token to everyone on a class list who has none, and print them as CSV.

    \b
    arena host tokens import class.csv > tokens.csv
    """
    from arena.hosting.class_list import read_class_list
    from arena.store.competition.accounts import issue_tokens
    from arena.textfiles.tables import csv_text

    listed = read_class_list(file, encoding)
    with flags.open_db(db, create=True) as database:
        issued = issue_tokens(database, listed)
    sys.stdout.buffer.write(csv_text([("name", "team", "token"), *issued]).encode())
    if len({each.team for each in listed}) == len(listed) > 1:
        notice("Everyone is a team of one. Teams are read from a column called team.")
    held = len(listed) - len(issued)
    notice(
        f"Issued {counted(len(issued), 'token')}{f'; {held} had one already' * bool(held)}. {_ONCE}"
    )


@app.command("list")
def list_tokens(as_json: flags.Json = False, db: flags.Db = None) -> None:
    """List who holds a token, and whose was revoked."""
    from arena.store.competition.accounts import list_accounts

    with flags.open_db(db) as database:
        rows = [
            {
                "member": each.member,
                "team": each.team.name if each.team else None,
                "issued_at": each.issued_at.isoformat(timespec="seconds"),
                "revoked_at": each.revoked_at.isoformat("T", "seconds")
                if each.revoked_at
                else None,
            }
            for each in list_accounts(database)
        ]
    if as_json:
        return print_json({"tokens": rows})
    blanks = {"team": "(organiser)"}
    cells = [[value or blanks.get(key, "") for key, value in row.items()] for row in rows]
    return print_table(["Member", "Team", "Issued", "Revoked"], cells, left=range(4), elastic=0)


@app.command()
def revoke(member: Member, db: flags.Db = None) -> None:
    """End a member's token and their browser sessions. Their team's entries play on."""
    from arena.hosting.class_list import member_name
    from arena.store.competition.accounts import revoke_token

    with flags.open_db(db) as database:
        say(f"The token of {revoke_token(database, member_name(member)).member} is revoked.")
