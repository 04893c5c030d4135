"""`arena host tokens`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from arena.cli import flags
from arena.cli.commands.host.shared import CONFIG, Config, DryRun, open_hosted, open_or_pretend
from arena.cli.flags import argument, option
from arena.cli.render.output import notice, print_json, say
from arena.cli.render.tables import print_table
from arena.errors import InputError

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
    admin: Annotated[
        bool, option("--admin", "For an organiser who also runs the class from the browser.")
    ] = False,
    config: Config = CONFIG,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Give one member a token."""
    from arena.hosting.change import at_the_terminal
    from arena.hosting.enrolment.changes import appointing, enrolling
    from arena.hosting.enrolment.class_list import ClassList, Student
    from arena.hosting.enrolment.matching import Roll
    from arena.hosting.enrolment.names import member_name, team_name
    from arena.store.competition.accounts import list_members

    if (organiser or admin) and team:
        raise InputError("An organiser belongs to no team. Give --team or --organiser, not both.")
    student = Student(member_name(member), team_name(team) if team else None)
    with open_hosted(config, db, create=True) as database, database.all_or_nothing():
        if (held := Roll(list_members(database)).claim(student)) and not held.revoked_at:
            role = f"in {held.team.name}" if held.team else "as an organiser"
            raise InputError(
                f"{held.member} already holds a token {role}. To replace it, revoke it first."
            )
        if organiser or admin:
            change = appointing(database, student.member, admin=admin)
        else:
            what = f"Issue a token to {student.member}"
            change = enrolling(database, ClassList([student], []), what, is_whole_class=False)
        [issued] = change.commit(database, at_the_terminal())
    if as_json:
        print_json(issued._asdict())
    else:
        say(issued.token)
        notice(f"For {issued.member}, of {issued.team or 'the organisers'}. {_ONCE}")
    for effect in change.effects:
        notice(effect)


@app.command("import")
def import_list(
    file: Annotated[Path, argument("FILE", "A class list, as CSV or a workbook.")],
    member_column: Annotated[
        list[str] | None,
        option("--member-column NAME", "Repeat it if each row is a whole team."),
    ] = None,
    team_column: Annotated[
        str | None, option("--team-column NAME", "Or none, for teams of one.")
    ] = None,
    replace: Annotated[
        bool, option("--replace", "This is the whole class: remove whoever is not on it.")
    ] = False,
    anonymous: Annotated[
        bool, option("--anonymous", "Number the teams of one, since teams' names are public.")
    ] = False,
    dry_run: DryRun = False,
    encoding: flags.Encoding = None,
    config: Config = CONFIG,
    db: flags.Db = None,
) -> None:
    """Give a token to everyone on a class list who has none, and print them as CSV.

    It reads what Canvas, Moodle, Blackboard, Gradescope, GitHub Classroom and Google Forms export.

    \b
    arena host tokens import class.csv --dry-run
    arena host tokens import class.csv > tokens.csv
    """
    from arena.hosting.change import at_the_terminal
    from arena.hosting.enrolment.changes import enrolling, tokens_csv
    from arena.hosting.enrolment.class_list import read_class_list
    from arena.textfiles.decoding import read_bytes

    listed = read_class_list(
        read_bytes(file), str(file), encoding, member_column or (), team_column
    )
    opened = open_or_pretend(config, db) if dry_run else open_hosted(config, db, create=True)
    with opened as database, database.all_or_nothing():
        what = f"Import {file.name}"
        change = enrolling(database, listed, what, replace=replace, anonymous=anonymous)
        if not dry_run:
            # If they cannot be written out, none is issued.
            sys.stdout.buffer.write(tokens_csv(change.commit(database, at_the_terminal())).encode())
            sys.stdout.buffer.flush()
    for effect in change.effects:
        notice(effect)
    notice("This was a dry run, and no token was issued." if dry_run else _ONCE)


@app.command("list")
def list_tokens(config: Config = CONFIG, as_json: flags.Json = False, db: flags.Db = None) -> None:
    """List who holds a token, and whose was revoked."""
    from arena.store.competition.accounts import list_accounts

    with open_hosted(config, db) as database:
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
def revoke(member: Member, config: Config = CONFIG, db: flags.Db = None) -> None:
    """End a member's token and their browser sessions. Their team's entries play on."""
    from arena.hosting.change import at_the_terminal
    from arena.hosting.enrolment.changes import revoking
    from arena.hosting.enrolment.names import member_name

    with open_hosted(config, db) as database:
        change = revoking(database, member_name(member))
        change.commit(database, at_the_terminal())
    say(" ".join(change.effects))
