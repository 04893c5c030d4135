"""The ratings are pure statistics, so they need no library but numpy."""

import subprocess
import sys

SURVEY = """
import importlib, pkgutil, sys
import numpy
before = set(sys.modules)
import arena.ratings
for module in pkgutil.walk_packages(arena.ratings.__path__, "arena.ratings."):
    importlib.import_module(module.name)
print(*{name.partition(".")[0] for name in set(sys.modules) - before})
"""


def test_the_ratings_import_only_numpy_and_the_standard_library():
    imported = subprocess.check_output([sys.executable, "-c", SURVEY], text=True)
    assert set(imported.split()) - sys.stdlib_module_names - {"numpy"} == {"arena"}
