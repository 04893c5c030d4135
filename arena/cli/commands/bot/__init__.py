"""`arena bot`: the commands for a bot's author."""

import typer

from arena.cli.commands.bot import check, debug, new, report, stored

app = typer.Typer(help="Start, check, debug, study and fetch your bots.", no_args_is_help=True)
app.command("new")(new.new)
app.command("check")(check.check)
app.command("debug")(debug.debug)
app.command("report")(report.report)
app.command("list")(stored.list_bots)
app.command("get")(stored.get)
