"""Finding the source of a live class or function, in a file or in a notebook's cell."""

import ast
import inspect
import symtable
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from types import FunctionType
from typing import Any, NamedTuple

from arena.authoring.classes.sources import NotCarried, source_of, tree, typed_into

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


class Definition(NamedTuple):
    node: Function | ast.ClassDef
    """The caller's own copy."""
    text: str | None
    """As it was typed, if it stands at the top of its file or cell."""
    scope: Mapping[str, Any]
    """What its names mean now."""


def function_definition(function: FunctionType) -> Definition:
    source = source_of(function)
    return _definition(_function_node(function, source), source, function.__globals__)


def class_definition(cls: type) -> Definition:
    """A class knows no file in a notebook, but its methods do. Without any, its name must do."""
    methods = [
        function
        for member in vars(cls).values()
        for function in functions_in(member)
        if function.__code__.co_qualname.startswith(f"{cls.__qualname__}.")
    ]
    scope = dict(vars(sys.modules[cls.__module__]) if cls.__module__ in sys.modules else {})
    if methods:
        scope = dict(methods[0].__globals__)
        source, line = source_of(methods[0]), methods[0].__code__.co_firstlineno
        places = [(n, source) for n in _classes(source, cls) if n.lineno <= line <= _last_line(n)]
    else:
        places = [
            (node, cell)
            for cell in typed_into(scope)
            for node in reversed(_classes(cell, cls))
            if not any(isinstance(each, ast.FunctionDef) for each in node.body)
        ]
        places.sort(key=lambda place: not _assigned(place[0]) <= vars(cls).keys())
    if not places:
        raise NotCarried("no class statement in a file or a cell defines it")
    for method in methods:
        scope |= closure(method)
    return _definition(*places[0], scope)


def functions_in(value: object, depth: int = 4) -> Iterator[FunctionType]:
    """Yield the function that a value is, and those that it decorates."""
    inner: list[object] = [inspect.getattr_static(value, "__wrapped__", None)]
    if isinstance(value, FunctionType):
        yield value
        inner += [each for each in closure(value).values() if callable(each)]
    elif isinstance(value, staticmethod | classmethod):
        inner = [value.__func__]
    elif isinstance(value, property):
        inner = [value.fget]
    elif isinstance(value, cached_property | partial):
        inner = [value.func]
    for each in inner if depth else ():
        if each is not None:
            yield from functions_in(each, depth - 1)


def global_names(text: str) -> tuple[set[str], set[str], set[str]]:
    """The globals that some code reads as it is defined, reads at all, and assigns itself."""
    at_once: set[str] = set()
    read: set[str] = set()
    assigned: set[str] = set()
    tables = [(symtable.symtable(text, "bot", "exec"), True)]
    while tables:
        table, runs_now = tables.pop()
        for symbol in table.get_symbols():
            if symbol.is_global() and symbol.is_referenced():
                read.add(symbol.get_name())
                at_once |= {symbol.get_name()} if runs_now else set()
            if symbol.is_declared_global() and (symbol.is_assigned() or symbol.is_imported()):
                assigned.add(symbol.get_name())
        tables += [
            (child, runs_now and not isinstance(child, symtable.Function))
            for child in table.get_children()
        ]
    return at_once, read, assigned


def closure(function: FunctionType) -> dict[str, Any]:
    found = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # It has no value yet.
            found[name] = cell.cell_contents
    return found


def _function_node(function: FunctionType, source: str) -> Function:
    code = function.__code__
    found = [
        node
        for node in ast.walk(tree(source))
        if isinstance(node, Function)
        and getattr(node, "name", "<lambda>") == code.co_name
        and _first_line(node) == code.co_firstlineno
    ]
    if len(found) > 1:  # Lambdas on one line.
        spans = {
            ((line, start), (last, end))
            for line, last, start, end in code.co_positions()
            if line and last and start is not None and end
        }
        found = [node for node in found if _span(node.body) in spans][:1]
    if not found:
        raise NotCarried("its source has changed since it was defined")
    return found[0]


def _span(node: Any) -> tuple[tuple[int, int], tuple[int, int]]:
    return (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)


def _assigned(node: ast.ClassDef) -> set[str]:
    targets = (target for each in node.body for target in getattr(each, "targets", ()))
    return {target.id for target in targets if isinstance(target, ast.Name)}


def _classes(source: str, cls: type) -> list[ast.ClassDef]:
    if cls.__name__ not in source:
        return []
    nodes = ast.walk(tree(source))
    return [node for node in nodes if isinstance(node, ast.ClassDef) and node.name == cls.__name__]


def _definition(node: Function | ast.ClassDef, source: str, scope: Mapping[str, Any]) -> Definition:
    text = None
    if node.col_offset == 0 and not isinstance(node, ast.Lambda):
        text = "\n".join(source.split("\n")[_first_line(node) - 1 : _last_line(node)])
    copy: Any = ast.parse(ast.unparse(node)).body[0]
    return Definition(copy.value if isinstance(node, ast.Lambda) else copy, text, scope)


def _first_line(node: Function | ast.ClassDef) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def _last_line(node: Function | ast.ClassDef) -> int:
    return node.end_lineno or node.lineno
