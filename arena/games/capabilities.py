"""What a game offers beyond its rules."""

import importlib
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from arena.errors import InputError

if TYPE_CHECKING:
    from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class Capabilities:
    """Each is optional, and is named rather than imported, so that the rules load nothing else.

    Code is named as "package.module:Name", and a file or folder as "package:path/inside/it".
    """

    messages: str | None = None
    """Code, less the last word of its name: protobuf's NameView, NameChoices, NameAction and
    NameEvent, which take the place of JSON on the wire."""
    bot: str | None = None
    """Code: a base class for the game's bots."""
    starter: str | None = None
    """A folder that `arena bot new` copies."""
    samples: str | None = None
    """A folder of sample bots, with a samples.toml that says which of them play unasked."""
    default_matches: int | None = None
    """The length of a tournament at the default table. Other tables scale from it."""
    encoding: str | None = None
    """Code: an `arena_sdk.learn.Encoding`, which turns the game into arrays."""
    positions: str | None = None
    """Code: the function behind `arena_sdk.testing.build_turn`."""
    rules_page: str | None = None
    """A file of Markdown."""
    terminal: str | None = None
    """Code: an `arena_sdk.terminal.Terminal`, which shows the table in `arena play`."""
    scene: str | None = None
    """A folder with scene.js and scene.css, which draw the table in a replay."""
    measures: str | None = None
    """Code: a function that counts, in a match's public events, what `arena bot report` shows."""


def broken(reference: object, problem: str) -> InputError:
    return InputError(f"The game's capability {reference!r} is broken: {problem}")


def load(reference: str) -> Any:
    """Import the code that a capability names."""
    module, attribute = _parts(reference)
    try:
        return getattr(importlib.import_module(module), attribute)
    except (Exception, SystemExit) as error:
        raise broken(reference, f"{type(error).__name__}: {error}") from error


def load_subclass(reference: str, base: type) -> Any:
    found = load(reference)
    if not (isinstance(found, type) and issubclass(found, base)):
        raise broken(reference, f"it is not a subclass of {base.__name__}.")
    return found


def locate(reference: str) -> "Path":
    """Find the file or folder that a capability names."""
    from pathlib import Path  # A bot's process has no need of these.

    from arena.resources import shipped

    package, inside = _parts(reference)
    try:
        home = Path(importlib.import_module(package).__file__ or "").parent
    except (Exception, SystemExit) as error:
        raise broken(reference, f"{type(error).__name__}: {error}") from error
    path = shipped(inside) if package == "arena" else home / inside
    if not path.exists():
        raise broken(reference, f"there is no {inside} in the package {package}.")
    return path


def _parts(reference: str) -> tuple[str, str]:
    if not isinstance(reference, str) or ":" not in reference:
        raise broken(reference, 'write it as text: "package.module:Name" or "package:path".')
    module, _, rest = reference.partition(":")
    return module.strip(), rest.strip()
