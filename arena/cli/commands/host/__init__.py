"""`arena host`: the commands for a competition's organiser."""

import typer

from arena.cli.commands.host import closing, teams, tokens

app = typer.Typer(
    help="Run a competition: tokens, teams, the final and grades.", no_args_is_help=True
)
app.add_typer(tokens.app, name="tokens")
app.command("status")(teams.status)
app.command("extend")(teams.extend)
app.command("final")(closing.final)
app.command("grades")(closing.grades)
app.command("log")(teams.log)
