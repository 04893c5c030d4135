"""`arena bot new`."""

from typing import Annotated

from arena.cli import flags
from arena.cli.flags import argument, option
from arena.cli.render.output import command, notice, print_hints, say, shell_line


def new(
    name: Annotated[str, argument("NAME", "The bot's name, and its folder's.")],
    game: flags.Game,
    lang: Annotated[
        str,
        option(
            "--lang LANGUAGE",
            "python (the default), cpp, go, java, javascript, rust, or prompt, for a model.",
        ),
    ] = "python",
) -> None:
    """Write a new folder with a short working bot."""
    from arena.authoring.starter import LANGUAGES, find_language, write_starter
    from arena.bots.process.commands import missing_program
    from arena.bots.process.toolchains import on_path
    from arena.bots.prompts.access import ADVISED_MOVE_TIME_S, KEY_VARIABLE, URL_VARIABLE
    from arena.games.registry import find_game

    rules, language = find_game(game), find_language(lang)
    folder = write_starter(name, rules, language)
    path = f"./{folder}" if str(folder).startswith("-") else str(folder)
    bot, is_prompt = [path], language is LANGUAGES["prompt"]
    if is_prompt:
        bot = [f"{path}:model=MODEL", "--move-time", f"{ADVISED_MOVE_TIME_S}s"]
    hints = [
        ("Enter it", command("tournament", "--game", game, *bot)),
        ("Play against it", command("play", "--game", game, *bot)),
        ("Read the rules", command("rules", game)),
        ("Check it after an edit", command("bot", "check", *bot, "--game", game)),
    ]
    written = f"{folder / language.main}, a bot for {rules.title}"
    if (tests := folder / "test_bot.py").exists():
        written += f", and {tests}"
        hints.append(("Run its tests", shell_line(["pytest", path])))
    say(f"Wrote {written}.")
    if is_prompt:
        say(f"To play it, set {URL_VARIABLE}, and {KEY_VARIABLE} if that endpoint takes a key.")
    if language.needs and not on_path(language.needs):
        notice(str(missing_program(language.needs)))
    say()
    print_hints(hints)
