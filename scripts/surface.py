"""Listing the public surface, and telling what a later one lacks of an earlier.

A surface maps each command, route and SDK name to its facts. A fact is one word, and ends in `!`
if a caller must supply it.
"""

import importlib
import inspect
import pkgutil
import textwrap
from collections.abc import Iterator
from typing import Any

from typer.main import get_command

import arena_sdk
from arena.cli.app import app
from arena.games.registry import catalogue
from arena.protocol.json_schema import json_schema
from arena.web.app import create_app
from arena.web.competition import api as competition_api

Surface = dict[str, list[str]]

_HEADER = """\
# What this release offers. A word that ends in ! is required.
# Commands: --flag, --flag= (it takes a value), and arguments by position (1... takes several).
# Routes: ?parameter, and each field of the answer with its type or values.
# JSON lines: each field of a turn, and of each type in it, with its type or values.
# Python: .member, and (parameter) with its position if it has one.
"""
_MADE_BY_ARENA = {"Turn", "SampledState"}
"""Classes whose constructors are internal."""


def current() -> Surface:
    return dict([*_commands(get_command(app), "arena"), *_routes(), *_lines(), *_sdk()])


def breaches(released: Surface, now: Surface) -> list[str]:
    """Say what would break a program that was written against `released`."""
    found = [f"{name} is gone" for name in released if name not in now]
    for name in filter(now.__contains__, released):
        offered = {fact.rstrip("!") for fact in now[name]}
        found += [f"{name} lost {f}" for f in released[name] if f.rstrip("!") not in offered]
        found += [f"{name} now needs {f}" for f in now[name] if _is_new_duty(f, released[name])]
    return found


def to_text(surface: Surface) -> str:
    lines = []
    for name, facts in surface.items():
        wrapped = textwrap.wrap(" ".join(facts), 96, break_on_hyphens=False)
        lines += [name, *(f"    {line}" for line in wrapped)]
    return _HEADER + "\n".join(lines) + "\n"


def from_text(text: str) -> Surface:
    surface: Surface = {}
    facts: list[str] = []
    for line in text.splitlines():
        if line.startswith(" "):
            facts += line.split()
        elif not line.startswith("#"):
            facts = surface[line] = []
    return surface


def _is_new_duty(fact: str, released: list[str]) -> bool:
    return fact.endswith("!") and fact not in released


def _marked(fact: str, required: bool) -> str:
    return f"{fact}!" if required else fact


def _commands(command: Any, name: str) -> Iterator[tuple[str, list[str]]]:
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    facts = [
        _marked(f"{position}..." if each.nargs < 0 else f"{position}", each.required)
        for position, each in enumerate(arguments, 1)
    ]
    facts += [
        _marked(flag if each.is_flag else f"{flag}=", each.required and flag == each.opts[0])
        for each in command.params
        if each not in arguments
        for flag in (*each.opts, *each.secondary_opts)
    ]
    yield name, facts
    for word, below in getattr(command, "commands", {}).items():
        yield from _commands(below, f"{name} {word}")


def _routes() -> Iterator[tuple[str, list[str]]]:
    document = create_app("unopened.db", routers=[competition_api.router]).openapi()
    models = document["components"]["schemas"]
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            facts = [
                _marked(f"?{each['name']}", each["required"])
                for each in operation.get("parameters", ())
                if each["in"] == "query"
            ]
            for status, answer in operation["responses"].items():
                if status.startswith("2"):
                    schema = answer.get("content", {}).get("application/json", {}).get("schema", {})
                    facts += [status, *_fields(schema, "", models)]
            yield f"{method.upper()} {path}", facts


def _fields(schema: dict[str, Any], path: str, models: dict[str, Any]) -> Iterator[str]:
    """Spell a schema out by its paths, since the names of the models are not on the wire."""
    choices = [
        models[each["$ref"].rpartition("/")[2]] if "$ref" in each else each
        for each in schema.get("anyOf", [schema])
    ]
    if path:
        yield f"{path}:{'|'.join(sorted(each.get('type', 'any') for each in choices))}"
    for each in choices:
        yield from (f"{path}={value}" for value in each.get("enum", ()))
        for name, field in each.get("properties", {}).items():
            yield from _fields(field, f"{path}.{name}", models)
        if "items" in each:
            yield from _fields(each["items"], f"{path}[]", models)
        if isinstance(each.get("additionalProperties"), dict):
            yield from _fields(each["additionalProperties"], f"{path}.*", models)


def _lines() -> Iterator[tuple[str, list[str]]]:
    """Here the types have names, which a program that generates code from the schema uses."""
    for game in (each for each in catalogue().games if each.__module__.startswith("arena.")):
        schema, name = json_schema(game), f"lines {game.name}/{game.version}"
        named = {key: {"type": key} for key in schema["$defs"]}
        yield name, [*_fields(schema, "", named)]
        for key, each in schema["$defs"].items():
            options = [f"|{option['$ref'].rpartition('/')[2]}" for option in each.get("anyOf", ())]
            yield f"{name} {key}", options or [*_fields(each, "", named)]


def _sdk() -> Iterator[tuple[str, list[str]]]:
    below = [each.name for each in pkgutil.iter_modules(arena_sdk.__path__, "arena_sdk.")]
    for module_name in ["arena.api", "arena_sdk", *(name for name in below if "._" not in name)]:
        module = importlib.import_module(module_name)
        for name in module.__all__:
            thing, full_name = getattr(module, name), f"{module_name}.{name}"
            if inspect.isclass(thing):
                yield from _class(thing, full_name)
            else:
                yield full_name, _parameters(thing)


def _class(cls: type, name: str) -> Iterator[tuple[str, list[str]]]:
    ours = [each for each in cls.__mro__ if each.__module__.startswith("arena")]
    declared = {key for each in ours for key in (*vars(each), *inspect.get_annotations(each))}
    members = sorted(key for key in declared if not key.startswith("_"))
    makers = [key for key in ("__init__", "__new__") if key in declared]
    facts = []
    internal = cls.__name__ in _MADE_BY_ARENA or name.startswith("arena.api.")
    if makers and not internal and not hasattr(cls, "__members__"):
        facts = _parameters(getattr(cls, makers[0]), skip=1)
    abstract = getattr(cls, "__abstractmethods__", ())
    yield name, facts + [_marked(f".{key}", key in abstract) for key in members]
    for key in members:
        member = inspect.getattr_static(cls, key, None)
        function = getattr(member, "__func__", member)
        if inspect.isfunction(function):
            skip = 0 if isinstance(member, staticmethod) else 1
            yield f"{name}.{key}()", _parameters(function, skip)


def _parameters(function: Any, skip: int = 0) -> list[str]:
    if not inspect.isfunction(inspect.unwrap(function)):
        return []
    facts = []
    for position, each in enumerate([*inspect.signature(function).parameters.values()][skip:], 1):
        fact = {
            each.POSITIONAL_ONLY: f"({position})",
            each.POSITIONAL_OR_KEYWORD: f"({position}:{each.name})",
            each.KEYWORD_ONLY: f"({each.name})",
            each.VAR_POSITIONAL: "(*)",
            each.VAR_KEYWORD: "(**)",
        }[each.kind]
        facts.append(_marked(fact, each.default is each.empty and "*" not in fact))
    return facts
