"""Making a bot's own modules importable, even those named like a library's."""

import builtins
import importlib
import importlib.util
import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

_PRIVATE = "__bot__"
_RELATIVE = re.compile(rb"\bfrom[ \t]*\.")


class Project:
    """A bot's folder on the import path.

    The folder comes last on the path, so a library never gets the bot's `types.py` in place of
    the standard one. Such namesakes are imported under a private package instead, and only the
    import statements in the bot's own files are led there. In the files at its top,
    `from .helper import x` means `from helper import x`.
    """

    def __init__(self, main: Path) -> None:
        self.folder = main.parent
        self._prefix = os.path.join(self.folder, "")  # noqa: PTH118 - it adds the separator
        self._namesakes = {
            name
            for name in self._module_names()
            if name not in (main.stem, "arena_sdk") and self._is_taken(name)
        }
        is_free = main.stem.isidentifier() and not self._is_taken(main.stem)
        self.main_name = main.stem if is_free else f"{_PRIVATE}.{main.stem.replace('.', '_')}"

        package = sys.modules[_PRIVATE] = ModuleType(_PRIVATE)
        package.__path__ = [str(self.folder)]
        sys.path.append(str(self.folder))
        importlib.invalidate_caches()
        self._plain_import = builtins.__import__
        self.main: ModuleType | None = None
        scripts = (file.read_bytes() for file in self.folder.glob("*.py") if file.is_file())
        self._is_hooked = bool(self._namesakes) or any(map(_RELATIVE.search, scripts))
        if self._is_hooked:
            builtins.__import__ = self._import

    def close(self) -> None:
        """Forget the bot's modules, so that another bot may use the same names."""
        if self._is_hooked:
            builtins.__import__ = self._plain_import
        for name, module in list(sys.modules.items()):
            if name.partition(".")[0] == _PRIVATE or self.owns(module):
                del sys.modules[name]
        if str(self.folder) in sys.path:
            sys.path.remove(str(self.folder))

    def owns(self, module: ModuleType | None) -> bool:
        """Whether a module is the bot's, and not a library's that lies somewhere in its folder."""
        attributes = getattr(module, "__dict__", {})
        return self._is_own(attributes.get("__name__"), attributes.get("__file__"))

    def holds(self, file: str) -> bool:
        return file.startswith(self._prefix)

    def is_only_code(self) -> bool:
        files = (path for path in self.folder.rglob("*") if path.is_file())
        return all(file.suffix in (".py", ".pyc") or file.name == "bot.toml" for file in files)

    def _is_own(self, name: object, file: object) -> bool:
        if not (isinstance(name, str) and isinstance(file, str) and self.holds(file)):
            return False
        first_part = file.removeprefix(self._prefix).partition(os.sep)[0]
        return name.partition(".")[0] in (_PRIVATE, first_part.partition(".")[0])

    def _module_names(self) -> list[str]:
        return [
            path.stem
            for path in self.folder.iterdir()
            if path.stem.isidentifier()
            and (path.suffix == ".py" or (path / "__init__.py").is_file())
        ]

    def _is_taken(self, name: str) -> bool:
        if name in sys.modules or name in sys.stdlib_module_names:
            return True
        spec = importlib.util.find_spec(name)
        return spec is not None and not self._is_own(name, spec.origin)

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if level == 1 and Path((globals or {}).get("__file__") or "").parent == self.folder:
            if name:
                return self._import(name, globals, locals, fromlist)
            beside = ModuleType(_PRIVATE)
            vars(beside).update({each: self._import(each, globals) for each in fromlist or ()})
            return beside
        top = name.partition(".")[0]
        if level or top not in self._namesakes or not self._wants_own(top, globals or {}):
            return self._plain_import(name, globals, locals, fromlist or (), level)
        own = importlib.import_module(f"{_PRIVATE}.{top}")
        if not hasattr(own, "__path__"):
            if name != top:
                return self._plain_import(name, globals, locals, fromlist or (), level)
            vars(own).setdefault("__getattr__", lambda missing: _from_library(top, missing))
        found = self._plain_import(f"{_PRIVATE}.{name}", globals, locals, fromlist or (), 0)
        return found if fromlist else own

    def _wants_own(self, top: str, importer: Mapping[str, Any]) -> bool:
        """The bot's files mean its namesake, except `random.py` itself in `import random`."""
        file = importer.get("__file__")
        return self._is_own(importer.get("__name__"), file) and file != f"{self._prefix}{top}.py"


def _from_library(module: str, attribute: str) -> Any:
    """What a namesake lacks comes from the library, which may be the one that was meant."""
    if attribute.startswith("__"):
        raise AttributeError(attribute)
    return getattr(importlib.import_module(module), attribute)
