"""The data that a class refers to: short values as source, and the rest as pickles."""

import ast
import io
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePath
from types import ModuleType

from arena.authoring.classes.sources import NotCarried
from arena.bots.sandbox.limits import size_text
from arena.bots.source.snapshot import MAX_BYTES

LOADER = '''\
def _load_saved(file, *needed):
    """Read data that was saved with this bot. It names the `needed` classes and functions."""
    import pathlib, pickle

    class Reader(pickle.Unpickler):
        def persistent_load(self, saved):
            return eval(saved, globals()) if isinstance(saved, str) else saved[0](saved[1])

    with pathlib.Path(__file__).parent.joinpath(file).open("rb") as opened:
        return Reader(opened).load()'''

_SCALARS = (type(None), bool, int, float, str, bytes)
_LONGEST_LITERAL = 400
_LONGEST_PATH = 512


def literal(value: object) -> str | None:
    """Spell a short, plain value."""
    unseen, count = [value], 0
    while unseen:
        each, count = unseen.pop(), count + 1
        if type(each) not in (*_SCALARS, tuple, list, dict) or count > _LONGEST_LITERAL:
            return None
        if isinstance(each, str | bytes | tuple | list | dict) and len(each) > _LONGEST_LITERAL:
            return None
        if isinstance(each, tuple | list | dict):
            unseen += each.items() if isinstance(each, dict) else each
    with suppress(ValueError):  # Such as inf, or an integer of thousands of digits.
        ast.literal_eval(text := repr(value))
        return text if len(text) <= _LONGEST_LITERAL else None
    return None


class Pickle(pickle.Pickler):
    """The same bytes for the same value, in any process."""

    def __init__(self, value: object, spell_code: Callable[[object], str | None]) -> None:
        """`spell_code` gives the expression for what the bot's file is to define, or else None."""
        self._file = _LimitedFile()
        super().__init__(self._file, protocol=4)
        self._spell_code = spell_code
        self.paths: set[str] = set()
        """Whatever in the value may name a file."""
        try:
            self.dump(value)
        except NotCarried:
            raise
        except Exception as error:  # An object's own __reduce__ may raise anything.
            raise NotCarried(f"it cannot be saved ({error})") from error
        self.content = self._file.getvalue()

    def persistent_id(self, value: object) -> object:
        if isinstance(value, str | PurePath):
            is_likely = isinstance(value, PurePath) or "." in value
            if is_likely and len(text := str(value)) < _LONGEST_PATH:
                self.paths.add(text)
        elif type(value) in (set, frozenset):  # Their order differs from process to process.
            return type(value), sorted(value, key=repr)  # type: ignore[call-overload]
        elif callable(value) or isinstance(value, ModuleType):
            return self._spell_code(value)
        return None


class _LimitedFile(io.BytesIO):
    def write(self, content: bytes) -> int:  # type: ignore[override]
        if self.tell() + len(content) > MAX_BYTES:
            raise NotCarried(f"it is larger than a bot may be, {size_text(MAX_BYTES)}")
        return super().write(content)
