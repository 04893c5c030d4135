"""Writing a module that defines a live class again, with all that it refers to as it is now.

Source is kept and bytecode is not, so that the bot can be read, and plays under a later Python.
Whatever a definition worked out when it ran (bases, attributes, defaults) is written as its value.
"""

import __future__

import ast
import builtins
import dataclasses
import inspect
import sys
from collections import namedtuple
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from enum import Enum
from functools import reduce
from types import FunctionType, ModuleType
from typing import Any, NamedTuple, TypeVar

from arena.authoring.classes.data import LOADER, Pickle, literal
from arena.authoring.classes.definitions import (
    Definition,
    Function,
    class_definition,
    closure,
    function_definition,
    functions_in,
    global_names,
)
from arena.authoring.classes.sources import NotCarried
from arena.errors import InputError
from arena.text import printable

_FUTURE = "from __future__ import annotations\n"
_MISSING = object()


class _Statement(NamedTuple):
    text: str
    needs: set[str]
    """The names that must be defined before it."""


class ModuleWriter:
    """Raises InputError, with its name, for whatever cannot be carried over."""

    def __init__(self, cls: type) -> None:
        self.data: dict[str, bytes] = {}
        self.modules: set[str] = set()
        """Those that the source or the data imports."""
        self.paths: set[str] = set()
        """Texts in the data that may name files."""
        self.values: dict[str, object] = {}
        self._own = {"__main__", cls.__module__}
        self._statements: dict[str, _Statement] = {}
        self._submodules: set[str] = set()
        self._trail: list[str] = []
        self._future = ""
        self._bind(cls.__name__, cls)

    def assign(self, module: ModuleType, attribute: str) -> None:
        """Have the module set another's attribute to what it is now."""
        name = f"{self._spell_code(module)}.{attribute}"
        value = ast.unparse(self._expression(getattr(module, attribute), name))
        self._statements[name] = _assignment(name, value)

    def source(self) -> str:
        ordered: dict[str, str] = {}

        def add(name: str, waiting: tuple[str, ...]) -> None:
            if name in waiting:
                self._trail = [*waiting]
                raise self._refusal(f"it needs {name}, which cannot be defined before it")
            if name in self._statements and name not in ordered:
                for needed in sorted(self._statements[name].needs - {name}):
                    add(needed, (*waiting, name))
                ordered[name] = self._statements[name].text

        for name in self._statements:
            add(name, ())
        imports = {text for text in ordered.values() if text.startswith(("import ", "from "))}
        head = sorted(imports | self._submodules, key=lambda text: (text[0] == "f", text))
        rest = [text for text in ordered.values() if text not in imports]
        parts = [self._future + "\n".join(head), *[LOADER] * bool(self.data), *rest]
        return "\n\n\n".join(filter(None, parts)) + "\n"

    def _refusal(self, cause: object) -> InputError:
        bot, *through = self._trail
        if not through:
            return InputError(printable(f"{bot} cannot play, because {cause}."))
        route = f" (by way of {', '.join(through[:-1])})" if through[:-1] else ""
        return InputError(
            printable(f"{bot} uses {through[-1]}{route}, which cannot go with it, because {cause}.")
        )

    @contextmanager
    def _at(self, name: str) -> Iterator[None]:
        self._trail.append(name)
        try:
            yield
        except NotCarried as cause:
            raise self._refusal(cause) from None
        self._trail.pop()

    def _bind(self, name: str, value: object) -> str:
        """Have the module define this name as this value."""
        with self._at(name):
            if name not in self.values:
                twin = next((key for key, each in self.values.items() if each is value), None)
                self.values[name] = value
                shared = twin and isinstance(value, list | dict | set)
                statement = _assignment(name, twin) if shared else self._statement(name, value)
                self._statements[name] = statement
            elif not _same(self.values[name], value):
                raise NotCarried(
                    f"two different things are called {name}. If its cell was run again, run "
                    "the cells that build on it again too. Otherwise rename one"
                )
        return name

    def _statement(self, name: str, value: Any) -> _Statement:
        if isinstance(value, ModuleType):
            if value.__name__ in self._own or sys.modules.get(value.__name__) is not value:
                raise NotCarried("it is a module that cannot be imported")
            self.modules.add(value.__name__)
            return _Statement(f"import {_aliased(value.__name__, name)}", set())
        if home := self._home(value, name):
            self.modules.add(home[0])
            return _Statement(f"from {home[0]} import {_aliased(home[1], name)}", set())
        if (found := self._definition(value, name)) is None:
            return _assignment(name, self._spell(value, name))
        return self._defining(name, *found)

    def _home(self, value: object, name: str = "") -> tuple[str, str] | None:
        """The module from which a value can be imported, and its name there."""
        module, own_name = getattr(value, "__module__", None), getattr(value, "__name__", name)
        if module is None and inspect.isbuiltin(value):  # `random.random` is a hidden object's.
            module = type(value.__self__).__module__
        if not (isinstance(module, str) and isinstance(own_name, str)) or module in self._own:
            return None
        if not callable(value) and not module.startswith("typing"):
            return None
        # The shortest path is likeliest to be public, and so to last.
        parts = module.split(".")
        public = sorted(each for each in sys.modules if each.startswith("arena_sdk"))
        homes = [*public * parts[0].startswith("arena"), *_prefixes(parts)]
        for home in sorted(homes, key=lambda each: "._" in each):
            if getattr(sys.modules.get(home), "__dict__", {}).get(own_name) is value:
                return home, own_name
        return None

    def _definition(self, value: object, name: str) -> tuple[Definition, Any] | None:
        """The statement that made this name, with the class or function that it defined."""
        if isinstance(value, type):
            is_named = value.__name__ == name and not _is_made_by_a_call(value)
            return (class_definition(value), value) if is_named else None
        for function in functions_in(value):
            if function.__code__.co_name == name and function.__module__ in self._own:
                definition = function_definition(function)
                if bool(getattr(definition.node, "decorator_list", ())) != (function is value):
                    return definition, function
        if isinstance(value, FunctionType):
            own_name = value.__code__.co_name
            if own_name == name or value.__globals__.get(own_name) is not value:
                return function_definition(value), value
        return None

    def _defining(self, name: str, definition: Definition, made: Any) -> _Statement:
        node: ast.AST
        node, text, scope = definition
        before = ast.dump(node)
        if isinstance(node, ast.ClassDef):
            self._update_class(node, made, scope)
        else:
            self._update_defaults(node, made, scope)
            node = self._as_it_is_now(name, node, made)
        if text is None or ast.dump(node) != before:
            text = ast.unparse(node)
        if scope.get("annotations") is __future__.annotations:
            self._future = _FUTURE
        try:
            needs, used, assigned = global_names(self._future + text)
            mentioned = global_names(text)[1]
        except SyntaxError as error:
            raise NotCarried(f"it cannot stand outside its function ({error.msg})") from None
        for each in sorted(mentioned - {name}):
            if each.startswith("__") or each in needs & self._spelt(node):
                continue
            if each in scope:
                self._bind(each, scope[each])
            elif each in used - assigned - self.values.keys() and not _is_built_in(each):
                with self._at(each):
                    raise NotCarried("it is not defined, or not outside IPython. Define it first")
        self._import_submodules(node)
        return _Statement(text, needs)

    def _as_it_is_now(self, name: str, node: Function, made: FunctionType) -> ast.AST:
        """Statements that give the name this very function: its closure and attributes too."""
        is_bare = self.values[name] is made
        if is_bare and not isinstance(node, ast.Lambda):
            node.decorator_list = []  # They gave it back, and what else they did is in the data.
        own_name = getattr(node, "name", None)
        cells = {
            key: each
            for key, each in closure(made).items()
            if (key, each is made) != (own_name, True)
        }
        attributes = {key: each for key, each in vars(made).items() if is_bare and key[:2] != "__"}
        if own_name == name and not (cells or attributes):
            return node
        body: list[Any] = (
            [ast.Return(node)]
            if isinstance(node, ast.Lambda)
            else [node, *ast.parse(f"return {own_name}").body]
        )
        if not (own_name or cells):
            statements = ast.parse(f"{name} = {ast.unparse(node)}").body
            statements[0].value = node  # type: ignore[attr-defined]
        else:
            statements = ast.parse(f"def {name}({', '.join(cells)}): pass\n{name} = {name}()").body
            statements[0].body = body  # type: ignore[attr-defined]
            statements[1].value.args = [self._expression(v, k) for k, v in cells.items()]  # type: ignore[attr-defined]
        for key, each in attributes.items():
            target = ast.Attribute(ast.Name(name, ast.Load()), key, ast.Store())
            statements.append(ast.Assign([target], self._expression(each, key), lineno=0))
        return ast.Module(statements, [])

    @staticmethod
    def _spelt(node: ast.AST) -> set[str]:
        """The names that only our own expressions use. They are bound already."""
        names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
        ours = {each.id for each in names if hasattr(each, "is_spelt")}
        return ours - {each.id for each in names if not hasattr(each, "is_spelt")}

    def _import_submodules(self, node: ast.AST) -> None:
        """`xml.dom` needs more than `import xml`."""
        for each in ast.walk(node):
            if isinstance(each, ast.Attribute):
                first, _, rest = ast.unparse(each).partition(".")
                if isinstance(module := self.values.get(first), ModuleType):
                    full = f"{module.__name__}.{rest}"
                    if getattr(sys.modules.get(full), "__name__", None) == full:
                        self._submodules.add(f"__import__({full!r})")

    def _update_class(self, node: ast.ClassDef, cls: type, scope: Mapping[str, Any]) -> None:
        bases = vars(cls).get("__orig_bases__", cls.__bases__)
        if len(bases) == len(node.bases):
            node.bases = [
                self._updated(old, base, scope, "base") if isinstance(base, type) else old
                for old, base in zip(node.bases, bases, strict=True)
            ]
        if issubclass(cls, Enum | tuple):
            return
        mangling = f"_{cls.__name__.lstrip('_')}"
        members = {
            key.removeprefix(mangling) if key.startswith(f"{mangling}__") else key: value
            for key, value in vars(cls).items()
            if key not in ("_abc_impl", "_is_protocol", "_is_runtime_protocol")
        }
        for each in node.body:
            match each:
                case ast.Assign([ast.Name(key)], old) | ast.AnnAssign(ast.Name(key), _, old) if old:
                    value = members.pop(key, _MISSING)
                    is_field = dataclasses.is_dataclass(cls) and isinstance(old, ast.Call)
                    if not (value is _MISSING or is_field or hasattr(type(value), "__get__")):
                        each.value = self._updated(old, value, scope, f"{cls.__name__}.{key}")
                case ast.FunctionDef(key) | ast.AsyncFunctionDef(key):
                    for function in functions_in(members.get(key)):
                        if function.__code__.co_qualname == f"{cls.__qualname__}.{key}":
                            if not isinstance(members.pop(key), property):
                                self._update_defaults(each, function, scope)
                            break
                    else:  # Unless a plain function has taken its place.
                        if each.decorator_list:
                            members.pop(key, None)
                case ast.ClassDef(key):
                    members.pop(key, None)
        for key, value in members.items():  # Those that were set after the class was made.
            is_code = isinstance(value, FunctionType)
            if not key.startswith("__") and (is_code or not hasattr(type(value), "__get__")):
                spelt = self._expression(value, f"{cls.__name__}.{key}")
                node.body.append(ast.Assign([ast.Name(key, ast.Store())], spelt, lineno=0))

    def _update_defaults(
        self, node: Function, made: FunctionType, scope: Mapping[str, Any]
    ) -> None:
        given, label = node.args, f"a default of {made.__name__}"
        pairs = zip(given.defaults, made.__defaults__ or (), strict=False)
        given.defaults = [self._updated(old, value, scope, label) for old, value in pairs]
        values = made.__kwdefaults__ or {}
        given.kw_defaults = [
            old and self._updated(old, values[each.arg], scope, label)
            for each, old in zip(given.kwonlyargs, given.kw_defaults, strict=True)
        ]

    def _updated(
        self, old: ast.expr, value: object, scope: Mapping[str, Any], label: str
    ) -> ast.expr:
        """Keep an expression if it plainly still gives the value."""
        with suppress(ValueError, TypeError):
            if _same(ast.literal_eval(old), value):
                return old
        with suppress(KeyError, AttributeError):
            first, *rest = ast.unparse(old).split(".")
            if reduce(getattr, rest, scope[first]) is value:
                return old
        return self._expression(value, label)

    def _expression(self, value: object, label: str) -> ast.expr:
        if not (spelt := literal(value) or self._spell_code(value)):
            with self._at(label):
                name = self._spare("_" + "".join(c if c.isalnum() else "_" for c in label))
                self.values[name] = value
                self._statements[name] = _assignment(name, self._spell(value, name))
                spelt = name
        self.paths |= {value} if isinstance(value, str) else set()
        node = ast.parse(spelt, mode="eval").body
        for each in ast.walk(node):
            each.is_spelt = True  # type: ignore[attr-defined]
        return node

    def _spell(self, value: Any, name: str) -> str:
        """Return an expression for the value."""
        if spelt := literal(value):
            return spelt
        if isinstance(value, TypeVar):
            return f"{self._spell_code(TypeVar)}({value.__name__!r})"
        if isinstance(value, type) and _is_made_by_a_call(value):
            defaults = self._spell(tuple(value._field_defaults.values()), name)  # type: ignore[attr-defined]
            maker = self._spell_code(namedtuple)
            return f"{maker}({value.__name__!r}, {value._fields!r}, defaults={defaults})"  # type: ignore[attr-defined]
        if spelt := self._spell_code(value):
            return spelt
        named: dict[str, None] = {}

        def spell_code(inner: object) -> str | None:
            if isinstance(module := getattr(inner, "__module__", None), str):
                self.modules |= {module} - self._own
            if not (self._home(inner) or module == "builtins") and (
                code := self._spell_code(inner)
            ):
                named[code] = None
                return code
            return None

        pickled = Pickle(value, spell_code)
        file = f"{name}.{len(self.data) + 1}.pickle"  # Some disks take W and w for one name.
        self.data[file] = pickled.content
        self.paths |= pickled.paths
        return f"_load_saved({file!r}{''.join(f', {code}' for code in named)})"

    def _spell_code(self, value: Any) -> str | None:
        """Bind a module, a class or a function to a name, and return the expression for it."""
        if isinstance(value, ModuleType):
            wanted = value.__name__.rpartition(".")[2]
        elif home := self._home(value):
            wanted = home[1]
        elif isinstance(value, type):
            outer, _, wanted = value.__qualname__.rpartition(".")
            if parent := getattr(sys.modules.get(value.__module__), outer, None):
                return f"{self._spell_code(parent)}.{wanted}"
            return self._bind(wanted, value)
        elif inspect.isroutine(value) and not hasattr(value, "__self__") and _is_ours(value):
            return self._spell_function(value)
        else:
            return None
        taken = self.values.get(wanted, value) is not value
        return self._bind(self._spare(f"_{wanted}") if taken else wanted, value)

    def _spell_function(self, value: Any) -> str:
        for function in functions_in(value):
            if function.__globals__.get(name := function.__code__.co_name) is value:
                if self._definition(value, name) is None:
                    break
                return self._bind(name, value)
        if not isinstance(value, FunctionType):
            raise NotCarried("it was wrapped by a call. Write the wrapper as a @decorator")
        known = (key for key, each in self.values.items() if each is value)
        return self._bind(next(known, None) or self._spare(f"_{value.__name__.strip('<>')}"), value)

    def _spare(self, name: str) -> str:
        while name in self.values:
            name += "_"
        return name


def _assignment(name: str, expression: str | None) -> _Statement:
    text = f"{name} = {expression}"
    return _Statement(text, global_names(text)[0])


def _aliased(original: str, name: str) -> str:
    return name if original == name else f"{original} as {name}"


def _prefixes(parts: list[str]) -> list[str]:
    return [".".join(parts[:count]) for count in range(1, len(parts) + 1)]


def _same(one: object, other: object) -> bool:
    return one is other or (literal(one) or False) == literal(other)


def _is_built_in(name: str) -> bool:
    """In any Python, that is: IPython adds a few."""
    return hasattr(builtins, name) and name not in ("display", "get_ipython")


def _is_ours(value: object) -> bool:
    """Whether it is written in Python, and so is no built-in that pickle can name."""
    return any(functions_in(value))


def _is_made_by_a_call(cls: type) -> bool:
    """True for the classes of `collections.namedtuple`."""
    return "_fields" in vars(cls) and not inspect.get_annotations(cls)
