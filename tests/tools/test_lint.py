import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tools"))

import lint  # noqa: E402


class ModuleOrder(unittest.TestCase):
    def problems(self, files, modules="osier_module(core LINKS x)\nosier_module(scene USES core LINKS y)"):
        with tempfile.TemporaryDirectory() as folder:
            for name, text in {"src/CMakeLists.txt": modules, **files}.items():
                (Path(folder) / name).parent.mkdir(parents=True, exist_ok=True)
                (Path(folder) / name).write_text(text)
            return list(lint.module_problems(Path(folder)))

    def test_a_declared_use_passes(self):
        self.assertEqual(self.problems({"src/scene/a.cpp": '#include "osier/core/math.hpp"\n#include <x/y.h>'}), [])

    def test_reaching_down_fails(self):
        found = self.problems({"src/core/a.cpp": '#include "osier/scene/world.hpp"'})
        self.assertEqual(found, ["src/core/a.cpp: core may not include osier/scene/world.hpp"])

    def test_a_library_in_a_public_header_fails(self):
        self.assertEqual(len(self.problems({"include/osier/core/a.hpp": "#include <vector>\n#include <png.h>"})), 1)

    def test_using_a_later_module_fails(self):
        self.assertEqual(len(self.problems({}, "osier_module(core USES scene)\nosier_module(scene)")), 1)
