"""Installs the build in OSIER_BUILD, moves the copy, and uses it as another project would."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["OSIER_BUILD"])
EXAMPLES = ROOT / "examples/embedding"


def run(*command, env=None):
    done = subprocess.run(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    if done.returncode != 0:
        raise AssertionError(f"{command} exited with {done.returncode}:\n{done.stdout}")
    return done.stdout


def build(source, folder, prefix):
    run("cmake", "-S", source, "-B", folder, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", folder, "--parallel", "2")


def loaded_by(file):
    """The libraries that it would get, but for the system's. One that is missing is `not found`."""
    paths = re.findall(r"=> (.+?)(?: \(0x\w+\))?$", run("ldd", file), re.MULTILINE)
    return [Path(path) for path in paths if not re.match(r"/(usr/)?lib(64)?/", path)]


class InstalledCopy(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory())).resolve()
        run("cmake", "--install", BUILD, "--strip", "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved copy")
        cls.osier = cls.prefix / "bin/osier"
        cls.bare = {"HOME": str(cls.folder)}

    def assert_loads_only_from(self, file, folder):
        self.assertEqual([path for path in loaded_by(file) if not path.is_relative_to(folder)], [], file)

    def test_no_file_points_outside_it(self):
        for file in [self.osier, *self.prefix.glob("lib/**/*.so*")]:
            for tag, text in re.findall(r"\((NEEDED|RPATH|RUNPATH)\).*\[(.*)\]", run("readelf", "-d", file)):
                self.assertRegex(text, r"^[^/]+$" if tag == "NEEDED" else r"^\$ORIGIN[^:]*$", file)
        for file in [self.osier, *self.prefix.glob("lib/*.so")]:
            self.assert_loads_only_from(file, self.prefix)
        for file in self.prefix.glob("lib/cmake/Osier/*"):
            self.assertNotRegex(file.read_text(), r'[";,]/\w', file)

    def test_its_program_exports_a_game_with_the_notices(self):
        shipped = self.folder / "shipped"
        self.assertNotIn("warning:", run(self.osier, "export", EXAMPLES / "c/game", "--out", shipped, env=self.bare))
        self.assert_loads_only_from(shipped / "Door", shipped)
        self.assertTrue((shipped / "lib/libvulkan.so.1").exists())
        self.assertEqual(run(shipped / "Door", "--headless", "--frames", "1", env=self.bare), "The door is shut\n")
        self.assertEqual((shipped / "NOTICES.txt").read_text(), run(BUILD / "bin/osier", "notices"))

    def test_the_examples_pass(self):
        built = self.folder / "examples"
        build(EXAMPLES, built, self.prefix)
        run("ctest", "--test-dir", built, "--output-on-failure", "--no-tests=error")
        for program in ("host", "extension"):
            self.assert_loads_only_from(built / program, self.prefix)
        self.assertRegex(run("ldd", built / "host"), "wgpu")
        self.assertNotRegex(run("ldd", built / "server"), "wgpu|SDL")

    def test_a_c_program_needs_no_cmake(self):
        program, lib = self.folder / "plain", self.prefix / "lib"
        flags = [f"-I{self.prefix}/include", f"-L{lib}", "-losier", f"-Wl,-rpath,{lib}"]
        run(os.environ["CC"], EXAMPLES / "c/main.c", "-o", program, *flags)
        self.assertIn("The door is open", run(program, EXAMPLES / "c/game", env=self.bare))

    def test_the_shared_library_finds_plug_ins_beside_itself(self):
        # This program's own search path leads to none.
        script = "import ctypes, sys; ctypes.CDLL(sys.argv[1]).osier_open(sys.argv[2].encode(), None);"
        script += "print(open('/proc/self/maps').read())"
        mapped = run(sys.executable, "-c", script, self.prefix / "lib/libosier.so", EXAMPLES / "c/game", env=self.bare)
        self.assertIn(str(self.prefix / "lib/libosier_javascript.so"), mapped)

    def test_the_shared_library_shows_only_the_c_interface(self):
        names = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", self.prefix / "lib/libosier.so")
        self.assertIn("osier_open", names.split())
        self.assertEqual([name for name in names.split() if not name.startswith("osier_")], [])

    def test_the_tree_needs_no_library(self):
        prefix, built = self.folder / "headers", self.folder / "tree"
        for part in ("include/osier/tree", "lib/cmake"):
            shutil.copytree(self.prefix / part, prefix / part)
        build(Path(__file__).parent / "tree_alone", built, prefix)
        run(built / "tree")


if __name__ == "__main__":
    unittest.main()
