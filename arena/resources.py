"""Where the files that ship beside the code are."""

from pathlib import Path
from typing import Literal


def shipped(folder: Literal["docs", "proto", "sample_bots"]) -> Path:
    """Return a shipped folder: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / "data" / folder
    return installed if installed.is_dir() else package.parent / folder
