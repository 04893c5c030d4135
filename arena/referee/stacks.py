"""Cutting the stack that a hung or crashed Python bot prints down to the bot's own frames."""

import re

_OURS = r"(?:arena_sdk|arena[/\\](?:bots|workers)[/\\]\w+)[/\\]\w+\.py"
_OUR_FRAME = re.compile(
    rf'^  File "(?:<frozen [\w.]+>|[^"\n]*[/\\]{_OURS})"'
    r", line \d+ in .*\n?|^Extension modules: .*\n?",
    re.MULTILINE,
)
_BOT_FOLDER = re.compile(
    r'^(  File ")[^"\n]*[/\\]arena-run-[^/\\]+[/\\]bot-[^/\\]+[/\\]', re.MULTILINE
)


def without_our_frames(output: str) -> str:
    """Python's fault handler writes from C, so this cannot be done in the bot's process."""
    return _BOT_FOLDER.sub(r"\1", _OUR_FRAME.sub("", output))
