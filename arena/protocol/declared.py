"""A game's types as JSON has them, from which its schema and each language's types are made."""

import ast
import dataclasses
import inspect
import textwrap
import typing
from dataclasses import dataclass
from enum import Enum
from itertools import count, pairwise
from types import NoneType
from typing import Any, Literal, NamedTuple

from arena.games.cards import Card, Suit
from arena.games.contract import AnyGame
from arena.protocol.shapes import field_types, item_type, members

Kind = Literal[
    "int", "float", "bool", "str", "card", "list", "optional", "enum", "record", "union", "any"
]

_SCALARS: dict[object, Kind] = {int: "int", float: "float", bool: "bool", str: "str", Card: "card"}


class Field(NamedTuple):
    name: str
    shape: "Shape"
    doc: str


@dataclass(frozen=True, eq=False)
class Shape:
    """`any` is for what typed languages cannot all say: a mixed tuple, or a type within itself."""

    kind: Kind
    name: str = ""
    """Of an enum, a record or a union. No two share one."""
    doc: str = ""
    parts: tuple["Shape", ...] = ()
    """A union's records, or the one shape inside a list or an optional."""
    tag: str = ""
    """What a record has under "type"."""
    fields: tuple[Field, ...] = ()
    values: tuple[str, ...] = ()
    """An enum's."""

    @property
    def item(self) -> "Shape":
        return self.parts[0]

    def within(self) -> "set[Shape]":
        """This shape and all that it is made of."""
        inner = (*self.parts, *(field.shape for field in self.fields))
        return {self}.union(*(each.within() for each in inner))


class Declared:
    """`taken` are names that mean something else where the types will be used."""

    def __init__(self, game: type[AnyGame], taken: typing.Iterable[str] = ()) -> None:
        self.named: list[Shape] = []
        """Each comes after those that it is made of."""
        self._known: dict[object, Shape] = {}
        self._names = set(taken)
        self.suit = self._shape(Suit)
        self.action = self._shape(game.action_type, "Action")
        self.view = self._shape(game.view_type, "View")
        self.event = self._shape(game.event_type, "Event")
        self.choices = game.choices_type and self._shape(game.choices_type, "Choices")

    def _shape(self, annotation: Any, name: str = "") -> Shape:
        if annotation in _SCALARS:
            return Shape(_SCALARS[annotation])
        if annotation not in self._known:
            self._known[annotation] = Shape("any")
            self._known[annotation] = shape = self._new_shape(annotation, name)
            self.named += [shape] * bool(shape.name)
        return self._known[annotation]

    def _new_shape(self, annotation: Any, name: str) -> Shape:
        kinds, arguments = members(annotation), typing.get_args(annotation)
        if len(kinds) > 1:
            return self._either(kinds, name)
        if typing.get_origin(annotation) is Literal:
            return self._shape(typing.Union[*map(type, arguments)])
        if typing.get_origin(annotation) is tuple:
            item = item_type(annotation) or (len(set(arguments)) == 1 and arguments[0])
            return Shape("list", parts=(self._shape(item),)) if item else Shape("any")
        if isinstance(annotation, type) and issubclass(annotation, Enum):
            values = tuple(member.name.lower() for member in annotation)
            return Shape("enum", self._name(annotation.__name__), _doc(annotation), values=values)
        if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
            tag, docs, types = annotation.__name__, _field_docs(annotation), field_types(annotation)
            fields = tuple(Field(n, self._shape(t), docs.get(n, "")) for n, t in types.items())
            return Shape("record", self._name(tag), _doc(annotation), tag=tag, fields=fields)
        return Shape("any")

    def _either(self, kinds: tuple[Any, ...], name: str) -> Shape:
        if NoneType in kinds:
            rest = typing.Union[*(kind for kind in kinds if kind is not NoneType)]  # type: ignore[valid-type]
            return Shape("optional", parts=(self._shape(rest),))
        parts = tuple(map(self._shape, kinds))
        if any(part.kind != "record" for part in parts):
            return Shape("any")
        return Shape("union", self._name(name or "Or".join(p.name for p in parts)), parts=parts)

    def _name(self, wanted: str) -> str:
        names = (f"{wanted}{number if number > 1 else ''}" for number in count(1))
        self._names.add(name := next(name for name in names if name not in self._names))
        return name


def _doc(cls: type) -> str:
    doc = vars(cls).get("__doc__") or ""
    return "" if doc.startswith(f"{cls.__name__}(") else _first_paragraph(doc)


def _field_docs(cls: type) -> dict[str, str]:
    """The text under each field, which Python keeps only in the source."""
    docs = {}
    for owner in reversed([each for each in cls.__mro__ if dataclasses.is_dataclass(each)]):
        try:
            source: Any = ast.parse(textwrap.dedent(inspect.getsource(owner))).body[0]
        except (OSError, TypeError, SyntaxError):
            continue
        for pair in pairwise(source.body):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    docs[name] = _first_paragraph(text)
    return docs


def _first_paragraph(text: str) -> str:
    return " ".join(text.partition("\n\n")[0].split())
