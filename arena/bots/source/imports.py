"""What Python source imports, found without running it."""

import ast
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

# A syntax tree takes a hundred times the memory of its source. Larger files are tables of data.
MAX_SOURCE_BYTES = 2 << 20


def parse(source: bytes, path: str) -> ast.Module:
    """Parse a file as Python would, byte order mark and all. Raises SyntaxError."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source, path)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error) or "too deeply nested", (path, 1, 0, None)) from error


def imported_names(file: Path, *, relative: bool = False) -> set[str]:
    """Return the top-level modules that a file imports anywhere; none if it does not parse."""
    return {name.partition(".")[0] for name in imports_in(_tree(file), relative=relative)}


def imported_siblings(main: Path) -> list[Path]:
    """Return the modules and packages beside a file that it imports, directly or through them."""
    found: dict[Path, None] = {}
    unread = [main]
    while unread:
        file = unread.pop()
        for name in sorted(imported_names(file, relative=file.parent == main.parent)):
            sibling = _sibling(main.parent, name)
            if sibling is not None and sibling != main and sibling not in found:
                found[sibling] = None
                unread += python_files(sibling)
    return list(found)


def python_files(module: Path) -> list[Path]:
    """Return the source files of a module or a package."""
    return sorted(module.rglob("*.py")) if module.is_dir() else [module]


def _sibling(folder: Path, name: str) -> Path | None:
    package, module = folder / name, folder / f"{name}.py"
    if not name.isidentifier() or name == "arena_sdk":
        return None
    if (package / "__init__.py").is_file():
        return package
    if module.is_file():
        # Beside a bot called random.py, `import random` still means the standard library.
        return None if name in sys.stdlib_module_names and _defines_a_bot(module) else module
    is_namespace = package.is_dir() and any(package.rglob("*.py"))
    return package if is_namespace and name not in sys.stdlib_module_names else None


def _tree(file: Path) -> ast.Module:
    try:
        if file.is_file() and file.stat().st_size <= MAX_SOURCE_BYTES:
            return parse(file.read_bytes(), file.name)
    except (SyntaxError, OSError):
        pass  # Reported when the file is read for the snapshot, or inspected.
    return ast.Module([], [])


def imports_in(tree: ast.Module, *, relative: bool = False) -> Iterator[str]:
    """Yield the dotted name of each import, and of what may be a submodule in one.

    With `relative`, for a file at the top of a bot, `from .helper` means `from helper`.
    """
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=aliases):
                yield from (alias.name for alias in aliases)
            case ast.ImportFrom(module=str(module), names=aliases, level=0):
                yield module
                yield from (f"{module}.{alias.name}" for alias in aliases)
            case ast.ImportFrom(module=module, names=aliases, level=1) if relative:
                yield from [module] if module else (alias.name for alias in aliases)
            case ast.Call(
                func=ast.Name(id="import_module") | ast.Attribute(attr="import_module"),
                args=[ast.Constant(value=str(module)), *_],
            ):
                yield module


def _defines_a_bot(file: Path) -> bool:
    classes = (node for node in _tree(file).body if isinstance(node, ast.ClassDef))
    return any(ast.unparse(base).endswith("Bot") for each in classes for base in each.bases)
