"""Writes the game's models, sounds and generated scenes: all, or those of the modules that are named.

It needs `examples/tools` in PYTHONPATH.
"""

import importlib
import sys

for name in sys.argv[1:] or ("figures", "props", "crags", "scatter", "foley"):
    importlib.import_module(name).main()
