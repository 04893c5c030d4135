"""Importing gRPC and protobuf without the parts that no bot needs, to start a fifth sooner."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_OPTIONAL = ("grpc_tools", "grpc_health", "grpc_reflection", "ssl")
_UNUSED = ("asyncio", "grpc.aio", "google.protobuf.internal.python_message")


class _StandIn:
    """Takes a module's place, and imports the real one if anything is ever asked of it."""

    __spec__ = None

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __getattr__(self, attribute: str) -> Any:
        if sys.modules.get(self.__name__) is self:  # type: ignore[comparison-overlap]
            del sys.modules[self.__name__]
        return getattr(importlib.import_module(self.__name__), attribute)


@contextmanager
def lightened() -> Iterator[None]:
    """Within the block those parts seem missing or loaded. After it, a bot can import them all."""
    places: dict[str, Any] = dict.fromkeys(_OPTIONAL) | {name: _StandIn(name) for name in _UNUSED}
    taken = {name: place for name, place in places.items() if name not in sys.modules}
    sys.modules.update(taken)
    try:
        yield
    finally:
        for name, place in taken.items():
            if sys.modules.get(name) is place:
                del sys.modules[name]
