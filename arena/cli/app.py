"""The list of commands, in the order and the groups that `arena --help` shows.

Every command's module is imported for every command, so it imports SQLModel, numpy, grpc and
FastAPI (and whatever of ours leads to them) only inside its functions.
"""

from typing import Annotated

import typer

from arena import __version__
from arena.cli.commands import (
    bot,
    catalogue,
    compare,
    db,
    entering,
    game,
    host,
    leaderboard,
    matches,
    organise,
    serve,
    tournament,
    tune,
)
from arena.cli.commands.doctor import doctor
from arena.cli.commands.export import export
from arena.cli.commands.play import play
from arena.cli.help import use_grouped_help

PLAY = "Play"
RESULTS = "See the results"
GAMES = "Games"
COMPETE = "Enter a competition"
ORGANISE = "Organise"

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
    epilog="New here? Try: arena tournament --game ship-treasure",
)

# A command:  app.command("name", rich_help_panel=GROUP)(module.function)
# Several under one word:  app.add_typer(module.app, name="word", rich_help_panel=GROUP)
app.command("tournament", rich_help_panel=PLAY)(tournament.tournament)
app.command("compare", rich_help_panel=PLAY)(compare.compare)
app.command("tune", rich_help_panel=PLAY)(tune.tune)
app.command("play", rich_help_panel=PLAY)(play)
app.add_typer(bot.app, name="bot", rich_help_panel=PLAY)
app.command("leaderboard", rich_help_panel=RESULTS)(leaderboard.leaderboard)
app.command("matches", rich_help_panel=RESULTS)(matches.matches)
app.command("replay", rich_help_panel=RESULTS)(matches.replay)
app.command("tournaments", rich_help_panel=RESULTS)(organise.tournaments)
app.command("rate", rich_help_panel=RESULTS)(leaderboard.rate)
app.command("export", rich_help_panel=RESULTS)(export)
app.command("serve", rich_help_panel=RESULTS)(serve.serve)
app.command("site", rich_help_panel=RESULTS)(serve.site)
app.command("games", rich_help_panel=GAMES)(catalogue.games)
app.command("rules", rich_help_panel=GAMES)(catalogue.rules)
app.command("schema", rich_help_panel=GAMES)(catalogue.schema)
app.command("protos", rich_help_panel=GAMES)(catalogue.protos)
app.add_typer(game.app, name="game", rich_help_panel=GAMES)
app.command("login", rich_help_panel=COMPETE)(entering.login)
app.command("submit", rich_help_panel=COMPETE)(entering.submit)
app.command("connect", rich_help_panel=COMPETE)(entering.connect)
app.add_typer(entering.entry_app, name="entry", rich_help_panel=COMPETE)
app.add_typer(host.app, name="host", rich_help_panel=ORGANISE)
app.command("doctor", rich_help_panel=ORGANISE)(doctor)
app.command("verify", rich_help_panel=ORGANISE)(organise.verify)
app.command("retire", rich_help_panel=ORGANISE)(organise.retire)
app.command("exclude", rich_help_panel=ORGANISE)(organise.exclude)
app.add_typer(db.app, name="db", rich_help_panel=ORGANISE)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"arena {__version__}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _arena(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Bot tournaments for hidden-information card games."""
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


use_grouped_help(app)
