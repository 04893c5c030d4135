"""The JSON Schema of a game's lines: the turn, and under `$defs` the answer."""

from typing import Any

from arena.games.cards import CARD_BY_CODE
from arena.games.contract import AnyGame
from arena.protocol.declared import Declared, Field, Shape

_TYPES = {"int": "integer", "float": "number", "bool": "boolean", "str": "string"}


def turn_fields(types: Declared) -> list[Field]:
    """What a line holds, in its order."""
    text, whole, real, anything = Shape("str"), Shape("int"), Shape("float"), Shape("any")
    choices = "The legal actions, stated compactly."
    return [
        Field("game", text, ""),
        Field("rules_version", whole, ""),
        Field("players", whole, ""),
        Field("seat", whole, "This bot's, counted from 0."),
        Field("options", anything, "An object with every option of the game."),
        Field("params", anything, "An object with the parameters given as BOT:key=value."),
        Field("table", whole, "Which of this process's matches it is, from 0 to tables - 1."),
        Field("turn", whole, "Counts this seat's turns. 1 begins a new match at the table."),
        Field("seed", whole, "A new random number from 0 to 2^31 - 1, which repeats with --seed."),
        Field("move_time_s", real, "The seconds allowed for this move."),
        Field("bank_s", real, "The seconds that an overrun is drawn from."),
        Field("view", types.view, "What the seat sees now."),
        Field("events", Shape("list", parts=(types.event,)), "What it saw since its last turn."),
        Field("choices", types.choices or anything, choices if types.choices else "Always null."),
        Field("legal_count", whole, "How many legal actions there are: two or more."),
        Field(
            "legal",
            Shape("list", parts=(types.action,)),
            "The legal actions, or none if there are more than max-legal and choices states them.",
        ),
    ]


def json_schema(game: type[AnyGame]) -> dict[str, Any]:
    types = Declared(game, taken=("Card", "Answer"))
    number = {"type": "integer", "minimum": 0, "description": "A place in `legal`, from 0."}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A turn of {game.title}, rules version {game.version}",
        **_object({field.name: _of_field(field) for field in turn_fields(types)}),
        "$defs": {
            "Answer": _object({"action": {"anyOf": [number, _use(types.action)]}}),
            "Card": {"type": "string", "enum": [*map(repr, CARD_BY_CODE.values())]},
            **{shape.name: _described(_define(shape), shape.doc) for shape in types.named},
        },
    }


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _described(schema: dict[str, Any], doc: str) -> dict[str, Any]:
    return schema | {"description": doc} if doc else schema


def _of_field(field: Field) -> dict[str, Any]:
    return _described(_use(field.shape), field.doc)


def _define(shape: Shape) -> dict[str, Any]:
    if shape.kind == "enum":
        return {"type": "string", "enum": list(shape.values)}
    if shape.kind == "union":
        return {"anyOf": [*map(_use, shape.parts)]}
    return _object({"type": {"const": shape.tag}, **{f.name: _of_field(f) for f in shape.fields}})


def _use(shape: Shape) -> dict[str, Any]:
    if shape.name or shape.kind == "card":
        return {"$ref": f"#/$defs/{shape.name or 'Card'}"}
    if shape.kind == "list":
        return {"type": "array", "items": _use(shape.item)}
    if shape.kind == "optional":
        return {"anyOf": [_use(shape.item), {"type": "null"}]}
    return {"type": _TYPES[shape.kind]} if shape.kind in _TYPES else {}
