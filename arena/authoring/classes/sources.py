"""The text from which live code was compiled."""

import ast
import linecache
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any


class NotCarried(Exception):
    """Why a value cannot go with a bot, in words that follow "because"."""


def source_of(function: FunctionType) -> str:
    code, scope = function.__code__, function.__globals__
    if source := "".join(linecache.getlines(code.co_filename, scope)):
        return source
    for source in typed_into(scope):
        with suppress(SyntaxError, ValueError):
            if code.co_name.strip("<>") in source and _holds(
                compile(tree(source), "", "exec"), code
            ):
                return source
    raise NotCarried(
        "Python kept no source for it. Define it in a file or a cell, not at the >>> prompt or in "
        "exec()"
    )


def typed_into(scope: Mapping[str, Any]) -> Iterator[str]:
    """A module's text, the latest first: its cells, its file, or the argument of `python -c`."""
    for cell in reversed(scope.get("_ih", ())):  # IPython's history.
        yield cell
        if cell.startswith("get_ipython().run_cell_magic("):  # Such as %%time, with its body last.
            texts = [each.value for each in ast.walk(tree(cell)) if isinstance(each, ast.Constant)]
            yield str(texts[-1])
    yield "".join(linecache.getlines(scope.get("__file__") or "", dict(scope)))
    yield from sys.orig_argv[1:] if "-c" in sys.orig_argv else ()


@lru_cache(maxsize=16)
def tree(source: str) -> ast.Module:
    with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        return ast.parse(source)
    return ast.Module([], [])


def _holds(outer: CodeType, code: CodeType) -> bool:
    inner = (each for each in outer.co_consts if isinstance(each, CodeType))
    return outer == code or any(_holds(each, code) for each in inner)
