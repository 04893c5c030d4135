"""The [prompts] table, with which a competition takes bots that are only text."""

from typing import Annotated

from pydantic import Field, PlainValidator, StrictStr

from arena.bots.prompts.access import ModelAccess, is_prompt, is_web_address
from arena.store.bots import Version, load_programs
from arena.store.engine.database import Database
from arena.textfiles.validation import Settings, advice
from arena.tournament.request import TokenCount

_are_prompts: dict[str, bool] = {}
"""By the digest of their files."""


def stored_prompt(database: Database, version: Version) -> bool:
    """Whether a version is a prompt bot. Its files are read only once."""
    if version.digest not in _are_prompts:
        _are_prompts[version.digest] = is_prompt(load_programs(database, [version.id])[version.id])
    return _are_prompts[version.digest]


def _url(given: object) -> str:
    if not (isinstance(given, str) and is_web_address(given)):
        raise ValueError('Give a URL, such as "http://localhost:8080/v1".')
    return given


class PromptTerms(Settings):
    base_url: Annotated[str, PlainValidator(_url)] = Field(
        description='names no endpoint. Add a line such as: base-url = "http://localhost:8080/v1"'
    )
    models: Annotated[
        tuple[StrictStr, ...], Field(min_length=1), advice('Give a list, such as ["small"].')
    ] = Field(description='does not say which models teams may use. Add: models = ["NAME"]')
    token_budget: TokenCount = Field(
        description="gives teams no budget. Add a line such as: token-budget = 20_000_000"
    )
    """For each team, over its trials and the ladder."""

    @property
    def access(self) -> ModelAccess:
        return ModelAccess(self.base_url, self.models)
