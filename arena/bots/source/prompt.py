"""A prompt bot's settings: its [prompt] table, and the parameters that override it."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, StrictFloat, StrictInt, StrictStr

from arena.bots.source.manifest import MANIFEST
from arena.errors import InputError
from arena.text import printable
from arena.textfiles.decoding import decode_text
from arena.textfiles.validation import Settings, advice

PROMPT_FILE = "prompt.md"
_MAX_BYTES = 32 << 10
_NOT_THE_BOTS = ("url", "key", "endpoint")


class PromptSettings(Settings):
    text: str = Field(default="", exclude=True)
    model: (
        Annotated[StrictStr, Field(pattern=r"^[ -~]{1,200}$"), advice("Give a model's name.")]
        | None
    ) = None
    temperature: (
        Annotated[StrictFloat, Field(ge=0, le=2), advice("Give a number from 0 to 2.")] | None
    ) = None
    max_tokens: Annotated[
        StrictInt, Field(ge=1, le=32_000), advice("Give a whole number from 1 to 32,000.")
    ] = 1000
    story: Annotated[
        StrictInt, Field(ge=0, le=1000), advice("Give a whole number from 0 to 1,000.")
    ] = 60
    """How many of the latest lines of the match's story the model is given."""


def read_prompt(table: Mapping[str, Any], files: Mapping[str, bytes]) -> dict[str, object]:
    """Check the table, and return it with the prompt's text."""
    _read(table, f"{MANIFEST} [prompt]")
    if PROMPT_FILE not in files:
        raise InputError(f"A prompt bot needs a {PROMPT_FILE} at the top of its folder.")
    if len(files[PROMPT_FILE]) > _MAX_BYTES:
        raise InputError(f"{PROMPT_FILE} is over the limit of {_MAX_BYTES >> 10} KB.")
    text = printable(decode_text(files[PROMPT_FILE], PROMPT_FILE)[0])
    return {**table, "text": text.strip()}


def prompt_settings(prompt: Mapping[str, object], params: Mapping[str, object]) -> PromptSettings:
    table = {key: value for key, value in prompt.items() if key != "text"}
    table |= {key.replace("_", "-"): value for key, value in params.items()}
    return _read(table, "its list of parameters", text=prompt["text"])


def _read(table: Mapping[str, object], source: str, **text: object) -> PromptSettings:
    for key in (key for key in table if key.lower().endswith(_NOT_THE_BOTS)):
        raise InputError(
            f"Take {printable(key[:60])} out of {source}. The endpoint and its key never come from "
            "a bot: whoever runs the tournament sets OPENAI_BASE_URL and OPENAI_API_KEY."
        )
    return PromptSettings.read(table, source, **text)
