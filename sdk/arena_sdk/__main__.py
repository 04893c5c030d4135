"""The program that the launcher runs for a Python bot: `python -m arena_sdk TASK GAME FILE`.

The tasks are `play`; `inspect`, which reports what the file holds; and `preload`, which imports
what every bot needs and lists those modules' files. This is not a public interface.
"""

import builtins
import faulthandler
import gc
import os
import signal
import sys
from functools import cache
from typing import NoReturn


def run(*arguments: str) -> NoReturn:
    """Do a task, and exit without waiting for threads that the bot has left running."""
    status = _main(*arguments)
    sys.stdout.flush()
    os._exit(status)


def _main(task: str, game_name: str, file: str = "", libraries: str = "") -> int:
    preload(game_name)
    if task == "preload":
        files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
        print(*filter(None, files), sep="\n")
        return 0
    sys.pycache_prefix = None  # The launcher's bytecode covers only what was preloaded.
    sys.argv[:] = [file]
    vars(builtins).update(exit=sys.exit, quit=sys.exit)  # `site`, which is skipped, adds these.
    if libraries:
        # The launcher puts the standard library first; it stays ahead of the bot's requirements.
        sys.path.insert(1, libraries)
    return _inspect(file) if task == "inspect" else _play(game_name, file)


@cache
def preload(game_name: str) -> None:
    """Import now what would otherwise fall on the clock of the first move."""
    gc.disable()
    import arena_sdk._client  # noqa: F401
    from arena.games.capabilities import load
    from arena.games.registry import game_versions
    from arena.protocol.codec import codec_for

    for game in game_versions(game_name).values():  # Only a match's start says which it is.
        codec_for(game)
        if game.capabilities.bot:
            load(game.capabilities.bot)
    gc.freeze()
    gc.enable()


def _play(game_name: str, file: str) -> int:
    from pathlib import Path

    from arena_sdk._client import serve
    from arena_sdk._loader import NotABot, load_to_play
    from arena_sdk._output import OUTPUT

    address, token = os.environ["ARENA_ADDRESS"], os.environ["ARENA_TOKEN"]
    OUTPUT.install()
    faulthandler.enable(2, all_threads=False)
    if hasattr(signal, "SIGWINCH"):
        faulthandler.register(signal.SIGWINCH, 2, all_threads=False)
    try:
        serve(load_to_play(Path(file), game_name), address, token)
    except NotABot as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        print(f"The connection to the referee ended: {error}", file=sys.stderr)
        return 1
    return 0


def _inspect(file: str) -> int:
    import json
    from pathlib import Path

    from arena_sdk._loader import NotABot, explain, load_bot, require_moves

    try:
        bot_class = load_bot(Path(file))
        require_moves(bot_class)
        report = {} if bot_class.game is None else {"game": str(bot_class.game)}
    except NotABot as error:
        report = {"problem": str(error)}
    except SyntaxError as error:
        report = {"problem": f"It has a syntax error.\n{explain(error)}"}
    except (Exception, SystemExit) as error:
        report = {"crash": f"{type(error).__name__}: {error}"[:200]}
    os.write(1, f"\n{os.environ['ARENA_TOKEN']} {json.dumps(report)}\n".encode())
    return 0


if __name__ == "__main__":
    run(*sys.argv[1:])
