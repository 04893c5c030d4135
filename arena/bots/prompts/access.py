"""Which endpoint and models prompt bots may use. It is never a bot that says where that is."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from arena.bots.source.snapshot import Program
from arena.errors import ArenaError, InputError
from arena.text import listed

if TYPE_CHECKING:
    from arena.bots.source.prompt import PromptSettings

URL_VARIABLE, KEY_VARIABLE = "OPENAI_BASE_URL", "OPENAI_API_KEY"
ADVISED_MOVE_TIME_S = 60
LEAST_MOVE_TIME_S = 10
"""With less than this, the user is told to give more."""


class ModelUnavailable(ArenaError):
    """The endpoint has failed, which is no bot's fault."""

    status = 0
    """The one that it last answered with, if it answered."""


class Tokens(NamedTuple):
    input: int = 0
    output: int = 0

    @property
    def total(self) -> int:
        return self.input + self.output

    def plus(self, more: "Tokens") -> "Tokens":
        return Tokens(self.input + more.input, self.output + more.output)

    def __str__(self) -> str:
        return f"{self.total:,} tokens ({self.input:,} in, {self.output:,} out)"


OnTokens = Callable[[str, Tokens], None]
"""Hears what each of a model's answers has cost, with the name of the bot that asked."""


@dataclass(frozen=True)
class ModelAccess:
    """The key is no part of it: each process reads that from its environment."""

    base_url: str = field(default="", repr=False)
    models: tuple[str, ...] = ()
    """Those allowed, the default first. With none, a bot may name any."""

    @classmethod
    def from_environment(cls) -> "ModelAccess":
        return cls(os.environ.get(URL_VARIABLE, "").strip())

    def settings_for(self, program: Program) -> "PromptSettings":
        """Return a prompt bot's settings, its model among them, or raise InputError."""
        from arena.bots.source.prompt import prompt_settings

        settings = prompt_settings(program.snapshot.manifest.prompt or {}, program.params)
        if not self.base_url:
            raise InputError(
                f"It is a prompt, and needs a language model. Set {URL_VARIABLE} to any "
                "OpenAI-compatible endpoint, such as http://localhost:8080/v1, and "
                f"{KEY_VARIABLE} if that takes a key."
            )
        if not is_web_address(self.base_url):
            raise InputError(f"{URL_VARIABLE} must be a URL, such as http://localhost:8080/v1.")
        model = settings.model or next(iter(self.models), None)
        if model is None:
            raise InputError(
                f"It names no model. Write {program.name}:model=NAME, or put one in its bot.toml."
            )
        if self.models and model not in self.models:
            raise InputError(f"It asks for {model}, and may use {listed(self.models, 'or')}.")
        return settings.model_copy(update={"model": model})


def is_prompt(program: Program) -> bool:
    return program.snapshot.manifest.prompt is not None


def is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
