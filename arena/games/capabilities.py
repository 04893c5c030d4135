"""What a game offers beyond its rules."""

import importlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Capabilities:
    """Each is optional, and is named rather than imported, so that the rules load nothing else.

    Code is named as "package.module:Name", and a file or folder as "package:path/inside/it".
    """

    messages: str | None = None
    bot: str | None = None
    terminal: str | None = None
    """Code: how `arena play` shows the table and reads a move."""
    scene: str | None = None
    """A folder with scene.js and scene.css, which draw the table in a replay."""


def load(reference: str) -> Any:
    """Import the code that a capability names."""
    module, _, attribute = reference.partition(":")
    return getattr(importlib.import_module(module.strip()), attribute.strip())


def locate(reference: str) -> Path:
    """Find the file or folder that a capability names."""
    module, _, inside = reference.partition(":")
    return Path(str(importlib.import_module(module).__file__)).parent / inside
