"""Processes that turn matches into lines or columns, while their parent reads and writes."""

import gc
import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from itertools import islice
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, Literal, Self

from arena.errors import ArenaError
from arena.workers.child import Child, ChildDied, Parent

if TYPE_CHECKING:
    from arena.authoring.export.decisions import Source

_MOST_PROCESSES = 4
"""The one parent, which compresses, keeps up with no more."""
_MOVES_PER_BATCH = 500
_BATCHES_AHEAD = 16
"""Enough to keep the processes busy while a file is written."""


class Converters:
    """A context manager. `form` names the module whose `convert` the processes run."""

    def __init__(self, form: Literal["lines", "events", "columns"]) -> None:
        self._module = f"arena.authoring.export.{form}"
        count = min(os.cpu_count() or 1, _MOST_PROCESSES)
        self._threads = ThreadPoolExecutor(count)
        self._children = [Child(__name__, self._module) for _ in range(count)]
        self._idle: SimpleQueue[Child] = SimpleQueue()
        for child in self._children:
            self._idle.put(child)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for child in self._children:
            child.kill()  # After Ctrl-C, it may be stuck on an answer that no thread will read.
        self._threads.shutdown()

    def convert(self, matches: Iterable["Source"], on_done: Callable[[int], None]) -> Iterator[Any]:
        """Begin at once. Give the matches converted, a few at a time and in order; count them."""
        asked = ((batch, self._threads.submit(self._ask, batch)) for batch in _batches(matches))
        ahead = deque(islice(asked, _BATCHES_AHEAD))

        def pieces() -> Iterator[Any]:
            done = 0
            while ahead:
                on_done(done)
                ahead.extend(islice(asked, 1))
                batch, answer = ahead.popleft()
                # Not in the threads: this imports numpy, which fails if two do it at once.
                piece = pickle.loads(answer.result())
                # What failed is done again here, where it raises the error with its traceback.
                yield import_module(self._module).convert(batch) if piece is None else piece
                done += len(batch)
            on_done(done)

        return pieces()

    def _ask(self, batch: list["Source"]) -> Any:
        child = self._idle.get()
        try:
            child.send(batch)
            return child.receive()
        except (ChildDied, ValueError):  # The second is from writing to one that died before.
            raise ArenaError(
                f"A process of the export ended with status {child.status}, so nothing was "
                "written. Is the machine short of memory?"
            ) from None
        finally:
            self._idle.put(child)


def _batches(matches: Iterable["Source"]) -> Iterator[list["Source"]]:
    batch, moves = [], 0
    for match in matches:
        batch.append(match)
        moves += match.record.moves
        if moves >= _MOVES_PER_BATCH:
            yield batch
            batch, moves = [], 0
    if batch:
        yield batch


def _serve(module: str) -> None:
    parent = Parent()
    gc.set_threshold(20_000)
    convert = import_module(module).convert
    gc.freeze()
    with suppress(EOFError):
        while True:
            piece, batch = None, parent.receive()
            with suppress(Exception):
                piece = convert(batch)
            parent.send(pickle.dumps(piece))


if __name__ == "__main__":
    _serve(sys.argv[1])
