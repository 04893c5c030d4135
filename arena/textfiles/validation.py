"""Validating a table of a config file, or flags, with errors that say what to write instead."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import date, time
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, StrictBool, StrictStr, ValidationError, WrapValidator

from arena.errors import InputError, did_you_mean
from arena.text import listed


def advice(fix: str) -> WrapValidator:
    """Say this about a value that its type refuses, in place of pydantic's own words."""

    def validate(given: object, handler: Callable[[object], object]) -> object:
        try:
            return handler(given)
        except ValidationError:
            raise ValueError(fix) from None

    return WrapValidator(validate)


Switch = Annotated[StrictBool, advice("Give true or false.")]
Text = Annotated[StrictStr, advice("It must be text in quotes.")]


def _key(field: str) -> str:
    return re.sub("_(s|bytes)$", "", field).replace("_", "-")


class Settings(BaseModel):
    """The field `move_time_s` is read from the key move-time, and an excluded field from none.

    Each field has `advice`, or a validator whose ValueError is the advice. A required field's
    description says what is wrong with a file that lacks it.
    """

    model_config = ConfigDict(
        frozen=True, alias_generator=_key, arbitrary_types_allowed=True, defer_build=True
    )

    @classmethod
    def known_keys(cls) -> list[str]:
        return [str(field.alias) for field in cls.model_fields.values() if not field.exclude]

    @classmethod
    def read(cls, table: Mapping[str, Any], source: str | None, **excluded: object) -> Self:
        """With no `source`, the keys are flags. Validators get it as their context."""
        check_keys(table, cls.known_keys(), source or "The request")
        try:
            return cls.model_validate({**table, **excluded}, context=source)
        except ValidationError as error:
            first = error.errors()[0]
        (key,), given = first["loc"], first["input"]
        if first["type"] == "missing":
            field = next(each for each in cls.model_fields.values() if each.alias == key)
            raise InputError(f"{source} {field.description}")
        what = f"In {source}, {key}" if source else f"--{key}"
        shown = str(given) if isinstance(given, date | time) else given
        raise InputError(f"{what} cannot be {shown!r}. {first['ctx']['error']}")


def check_keys(given: Iterable[str], known: Collection[str], source: str) -> None:
    """Refuse a key that is not known, naming the nearest one that is."""
    for key in given:
        if key not in known:
            raise InputError(
                f"{source} has an unknown key {key!r}.{did_you_mean(key, known)} "
                f"The keys are {listed(known)}."
            )
