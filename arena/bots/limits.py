"""What a bot's processes may use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    sandbox: bool = False
    """True requires the sandbox; `--sandbox auto` is settled before this is made."""
    memory_bytes: int = 1 << 30
