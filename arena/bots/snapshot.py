"""A bot's files, frozen."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from arena.protocol.settings import Scalar


@dataclass(frozen=True)
class Snapshot:
    """All that is needed to run a bot anywhere."""

    digest: str
    """The SHA-256 of the files' names and contents, in hex."""
    archive: bytes = field(repr=False)


@dataclass(frozen=True)
class Program:
    """A version of a bot as the referee needs it."""

    name: str
    snapshot: Snapshot
    params: Mapping[str, Scalar] = field(default_factory=dict)
