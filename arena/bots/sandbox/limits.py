"""What a bot's processes may use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    sandbox: bool = False
    """True requires the sandbox; `--sandbox auto` is settled before this is made."""
    memory_bytes: int = 1 << 30
    """For all of a bot's processes and its temporary folder together."""
    processes: int = 32
    threads: int = 512
    """In all of its processes together."""
    temp_bytes: int = 256 << 20
    """The size of the sandbox's temporary folder."""

    def breach(self, memory_bytes: int, processes: int, threads: int) -> str | None:
        """Say which limit is broken, if any, in words that follow the bot's name."""
        if processes > self.processes:
            return f"ran {processes} processes, over its limit of {self.processes}"
        if threads > self.threads:
            return f"ran {threads} threads, over its limit of {self.threads}"
        if memory_bytes > self.memory_bytes:
            used, limit = size_text(memory_bytes), size_text(self.memory_bytes)
            amount = f"{used} of memory, over" if used != limit else "more memory than"
            return f"used {amount} its limit of {limit}"
        return None


def size_text(size_bytes: int) -> str:
    """Return "1.3 GB" or "200 MB", in units of 1,024."""
    for unit, scale in (("GB", 1 << 30), ("MB", 1 << 20), ("KB", 1 << 10)):
        if size_bytes >= scale:
            return f"{size_bytes / scale:.1f}".removesuffix(".0") + f" {unit}"
    return f"{size_bytes} bytes"


def size_over(size_bytes: int, limit_bytes: int) -> str:
    """A size that must not read the same as the limit that it exceeds."""
    text = size_text(size_bytes)
    return f"{size_bytes:,} bytes" if text == size_text(limit_bytes) else text
