"""The example plug-in's modules, imported from where they lie without installing anything."""

import importlib.util
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "kuhn-poker"


def _imported(name, file):
    spec = importlib.util.spec_from_file_location(name, EXAMPLE / file)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


kuhn_poker = _imported("kuhn_poker", "kuhn_poker/__init__.py")
equilibrium = _imported("equilibrium", "kuhn_poker/samples/equilibrium.py")
