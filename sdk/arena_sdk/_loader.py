"""Importing a bot's files, finding its class, and explaining its errors."""

import errno
import importlib.util
import os
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import FrameType, ModuleType, TracebackType

import arena
from arena.errors import InputError
from arena.text import listed
from arena_sdk._bot import Bot
from arena_sdk._project import Project

_PLUMBING = (
    str(Path(arena.__file__).parent) + os.sep,
    str(Path(__file__).parent) + os.sep,
    str(Path(importlib.__file__).parent) + os.sep,
    "<frozen ",
)

project: Project | None = None
"""That of the bot which is loaded."""


class NotABot(InputError):
    """A file that imports well, but does not hold exactly one bot."""


def load_bot(path: Path) -> type[Bot]:
    """Import a bot's file (or a folder's bot.py) and return its class, without calling `load`.

    The file's folder becomes the working directory. Raises NotABot, or whatever the bot's code
    raises. The modules of the bot that was loaded before are forgotten.
    """
    global project
    file = (path / "bot.py" if path.is_dir() else path).resolve()
    if project is not None:
        project.close()
    project = Project(file)
    os.chdir(file.parent)
    vars(sys.modules["__main__"])["__getattr__"] = _from_the_bots_file
    own_words, sys.argv = sys.argv, [file.name]
    try:
        return _bot_class(_run(file, project), project)
    finally:
        sys.argv = own_words


def load_to_play(file: Path, game_name: str) -> type[Bot]:
    """Import a bot and run its `load`. Whatever goes wrong is explained in a NotABot."""
    try:
        bot_class = load_bot(file)
        if bot_class.game not in (None, game_name):
            raise NotABot(f"It is a bot for {bot_class.game}, not {game_name}.")
        bot_class.load()
    except NotABot:
        raise
    except (Exception, SystemExit) as error:
        raise NotABot(explain(error)) from None
    return bot_class


def _from_the_bots_file(name: str) -> object:
    """A pickle that `python bot.py` wrote looks for its classes in __main__."""
    found = vars(project.main) if project and project.main else {}
    if name.startswith("__") or name not in found:
        raise AttributeError(f"module '__main__' has no attribute {name!r}")
    return found[name]


def _run(file: Path, files: Project) -> ModuleType:
    name = files.main_name
    loader = SourceFileLoader(name, str(file))
    spec = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert spec is not None
    module = files.main = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def _bot_class(module: ModuleType, files: Project) -> type[Bot]:
    """Choose among the file's own classes, or else those it imports from the bot's other files."""
    classes = [each for each in vars(module).values() if isinstance(each, type)]
    bots = [each for each in dict.fromkeys(classes) if issubclass(each, Bot)]
    own = [bot for bot in bots if bot.__module__ == module.__name__]
    own = own or [bot for bot in bots if files.owns(sys.modules.get(bot.__module__))]
    leaves = [bot for bot in own if not any(bot in other.__mro__[1:] for other in own)]
    file = Path(module.__file__ or "").name
    if not leaves:
        raise NotABot(
            f"{file} has no bot in it. Write `from arena_sdk import Bot`, then a class such as "
            "`class MyBot(Bot):` with a method `act(self, turn)`."
        )
    if len(leaves) > 1:
        raise NotABot(
            f"{file} has {len(leaves)} bots in it: {listed(bot.__name__ for bot in leaves)}. "
            "Keep one, and move each of the others to a file of its own."
        )
    return leaves[0]


def require_moves(bot_class: type[Bot]) -> None:
    """Raise NotABot for a class that leaves out the one method that it must write."""
    name = bot_class.__name__
    if bot_class.act is Bot.act:
        raise NotABot(f"{name} needs a method act(self, turn), which returns its move.")
    # Importing it would need numpy, and a bot that is a PolicyBot has imported it already.
    if learn := sys.modules.get("arena_sdk.learn._policy"):
        base = learn.PolicyBot
        if bot_class.act is base.act and getattr(bot_class, "policy", None) is base.policy:
            raise NotABot(f"{name} needs a method policy(self, observation, mask).")


def explain(error: BaseException) -> str:
    """Return a bot's traceback without the frames that called it, and a hint if one is known."""
    import traceback  # Only a bot that fails needs it.

    report = traceback.TracebackException(type(error), error, _without_ours(error.__traceback__))
    text = "".join(report.format()).rstrip()
    if project is not None:
        text = text.replace(f'File "{project.folder}{os.sep}', 'File "')
    return f"{text}\n{hint}" if (hint := _hint(error)) else text


def _without_ours(trace: TracebackType | None) -> TracebackType | None:
    links = []
    while trace is not None:
        if not _is_plumbing(trace.tb_frame):
            links.append(trace)
        trace = trace.tb_next
    for link in reversed(links):
        trace = TracebackType(trace, link.tb_frame, link.tb_lasti, link.tb_lineno)
    return trace


def _is_plumbing(frame: FrameType) -> bool:
    if project is not None and project.holds(frame.f_code.co_filename):
        return False
    return frame.f_code.co_filename.startswith(_PLUMBING)


def _hint(error: BaseException) -> str | None:
    if isinstance(error, FileNotFoundError):
        return _missing_file_hint()
    if isinstance(error, ModuleNotFoundError):
        return (
            "If that is a library, list it in requirements.txt beside bot.py, and name their "
            "folder, not the file. If it is a module of yours, keep it beside the bot's file."
        )
    if isinstance(error, AttributeError) and "module '__main__'" in str(error):
        return (
            "A pickle needs a class of the script that wrote it. Define or import that class at "
            'the top of the bot\'s file, outside `if __name__ == "__main__":`.'
        )
    if isinstance(error, ImportError) and "relative import" in str(error):
        return (
            "That reaches above the bot's folder. Write `from helper import …`, without the dots."
        )
    if isinstance(error, OSError) and error.errno == errno.EROFS:
        return "A bot's files are read-only. It may write in tempfile.gettempdir()."
    if isinstance(error, MemoryError):
        return "The bot asked for more memory than it may use, which --memory sets."
    if isinstance(error, EOFError) and "when reading a line" in str(error):
        return "A bot has no keyboard, so input() cannot work in a match."
    return None


def _missing_file_hint() -> str:
    if project is not None and project.is_only_code():
        return (
            "A bot given as one file brings along only the modules that it imports. To bring data "
            "files too, put them in a folder, call the bot's file bot.py, and name that folder."
        )
    return (
        "A bot sees only the files in its own folder, less those that .arenaignore lists. "
        "Open them by a path relative to that folder."
    )
