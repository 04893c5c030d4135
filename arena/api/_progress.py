"""Progress and notices, in a notebook or a script."""

import sys
from collections.abc import Callable
from html import escape
from typing import Any, Self

from arena.cli.render.progress import Progress
from arena.text import printable


def notify(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def progress_for(remark: Callable[[], str] | None, deadline: float) -> Progress:
    ipython = sys.modules.get("IPython")
    in_notebook = hasattr(ipython and ipython.get_ipython(), "kernel")
    return (_InNotebook if in_notebook else Progress)(remark, deadline)


class _InNotebook(Progress):
    """One output that is redrawn, and emptied at the end. It needs no widgets."""

    _output: Any

    def __enter__(self) -> Self:
        display = sys.modules["IPython.display"].display
        self._output = display({"text/plain": "Starting…"}, raw=True, display_id=True)
        self._due = 0.0
        return self

    def __exit__(self, *exception: object) -> None:
        self._output.update({"text/plain": "", "text/html": ""}, raw=True)

    def _draw(self, done: int, total: int, count: str, remark: str) -> float:
        words = printable(f"{count}; {remark}" if remark else count)
        bar = f'<progress value="{done}" max="{total}"></progress> {escape(words)}'
        self._output.update({"text/plain": words, "text/html": bar}, raw=True)
        return 0.5
