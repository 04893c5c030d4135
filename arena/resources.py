"""Where the files that ship beside the code are."""

from pathlib import Path


def shipped(path: str) -> Path:
    """Find a path in docs, proto or sample_bots: in the package, or beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / "data" / path
    return installed if installed.exists() else package.parent / path
