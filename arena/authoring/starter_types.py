"""Filling in a language's template with a game's types, and the code that reads and writes them."""

import re

from jinja2 import Environment, StrictUndefined

from arena.games.contract import AnyGame
from arena.protocol.declared import Declared, Shape
from arena.protocol.json_schema import turn_fields

_TAKEN = """
    Arena Bot Card Json Raw Turn Box Option Result Self Some None Ok Err String Vec
    Boolean Character Double Exception Function Integer List Map Math Object Override System
"""
"""Names that the templates use, or that one of the languages has for itself."""
_KEYWORDS = """
    abstract alignas alignof and as asm assert async auto await become bitand bitor bool boolean box
    break byte case catch char class clone compl concept const constexpr continue crate decltype
    default delete do double dyn else enum explicit export extends extern false final finalize
    finally float fn for friend goto if impl implements import in inline instanceof int interface
    let long loop macro match mod move mut mutable namespace native new noexcept not notify null
    nullptr operator or override package priv private protected pub public ref register requires
    return self short signed sizeof static struct super switch synchronized template this throw
    throws trait transient true try typedef typeid typename typeof union unsafe unsigned unsized use
    using virtual void volatile wait where while xor yield
"""
"""Those of C++, Java and Rust together, so that a field has one name in all three."""


def declared_types(game: type[AnyGame]) -> Declared:
    return Declared(game, _TAKEN.split())


def with_types(template: str, game: type[AnyGame], types: Declared) -> str:
    jinja = Environment(
        trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined
    )
    jinja.filters |= {"snake": _snake, "camel": _camel, "pascal": _pascal, "note": _note}
    fields = (each for each in turn_fields(types) if types.choices or each.name != "choices")
    turn = Shape("record", "Turn", "All that the bot is told for one move.", fields=tuple(fields))
    return jinja.from_string(template).render(
        game=game, shapes=[*types.named, turn], action=types.action, sent=types.action.within()
    )


def _snake(name: str) -> str:
    return f"{name}_" if name in _KEYWORDS.split() else name


def _pascal(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in name.split("_"))


def _camel(name: str) -> str:
    return _snake(name[:1] + _pascal(name)[1:])


def _note(doc: str) -> str:
    """Make a comment of a docstring, without its example in Python."""
    return re.sub(r": `\w+\(.*", ".", doc).replace("*/", "* /").replace("\\", "")
