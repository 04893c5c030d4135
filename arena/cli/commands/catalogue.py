"""`arena games`, `arena rules`, `arena schema` and `arena protos`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rich.padding import Padding
from rich.text import Text

from arena.cli import flags
from arena.cli.flags import argument
from arena.cli.render.output import command, console, notice, print_hints, print_json, say
from arena.games.options import spell_value
from arena.resources import shipped
from arena.text import counted, printable

if TYPE_CHECKING:
    from arena.games.contract import AnyGame


def games(as_json: flags.Json = False) -> None:
    """List the games, with their table sizes and options."""
    from arena.games.registry import catalogue

    found = catalogue()
    for problem in found.broken.values():
        notice(problem)
    if as_json:
        print_json({"games": [_as_json(game) for game in found.games], "broken": found.broken})
        return
    for game in found.games:
        _print_game(game)
    first = found.games[0].name
    print_hints(
        [
            ("Read the rules", command("rules", first)),
            ("Watch the sample bots", command("tournament", "--game", first)),
        ]
    )


def rules(game: flags.GameName, as_json: flags.Json = False) -> None:
    """Show the rules of a game."""
    from arena.games.registry import find_game
    from arena.rulebook import rules_page

    page = printable(rules_page(find_game(game)))
    if as_json:
        print_json({"game": game, "rules": page})
    elif console().is_terminal:
        from rich.markdown import Markdown

        console().print(Markdown(page, hyperlinks=False), width=min(console().width, 100))
    else:
        say(page.rstrip())


def schema(game: flags.GameName) -> None:
    """Print the JSON Schema of what a bot on JSON lines reads and answers."""
    from arena.games.registry import find_game
    from arena.protocol.json_schema import json_schema

    print_json(json_schema(find_game(game)))


def protos(
    folder: Annotated[Path, argument("FOLDER", "A new or empty folder.")],
) -> None:
    """Write the .proto files, for a bot that speaks gRPC itself."""
    from arena.bots.source.snapshot import extract, pack

    root = shipped("proto")
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*.proto")}
    extract(pack(files), folder)
    say(f"Wrote {counted(len(files), 'file')}. Put {folder} on your protobuf tool's import path.")


def _print_game(game: "type[AnyGame]") -> None:
    table = f"{game.sizes_in_words()} players"
    if len(game.table_sizes) > 1:
        table += f", {game.default_players} by default"
    say(Text.assemble((game.name, "bold"), "  ", (printable(f"{game.title} · {table}"), "dim")))
    _print_indented(Text(printable(game.summary)), 2)
    for option in game.option_specs:
        default = spell_value(option.default_for(game.default_players))
        setting = printable(f"--option {option.name}={default}")
        _print_indented(
            Text.assemble((setting, "cyan"), (printable(f"  {option.valid}"), "dim")), 2
        )
        _print_indented(Text(printable(option.help)), 6)
    say()


def _print_indented(text: Text, columns: int) -> None:
    console().print(Padding.indent(text, columns))


def _as_json(game: "type[AnyGame]") -> dict[str, object]:
    return {
        "name": game.name,
        "title": game.title,
        "summary": game.summary,
        "version": game.version,
        "table_sizes": list(game.table_sizes),
        "default_players": game.default_players,
        "options": [
            {
                "name": option.name,
                "default": option.default_for(game.default_players),
                "valid": option.valid,
                "help": option.help,
            }
            for option in game.option_specs
        ],
    }
