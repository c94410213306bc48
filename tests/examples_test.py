"""Runs the example games' own tests with the program in OSIER_PROGRAM, and again from their exports."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
PROGRAM = os.environ["OSIER_PROGRAM"]


class Examples(unittest.TestCase):
    def succeed(self, *command, **options):
        done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
        # A game logs the damaged save that one of its tests gives it.
        problems = [line for line in done.stderr.splitlines() if not line.startswith("[warn] Save.read")]
        self.assertEqual((done.returncode, problems), (0, []), done.stdout)
        return done.stdout

    def test_each_game_is_played_to_its_ending_also_from_its_export(self):
        for name in ("Wick", "Bellkeeper"):
            project = EXAMPLES / name.lower()
            with self.subTest(name), tempfile.TemporaryDirectory() as folder:
                self.assertIn("playthrough_test.lua", self.succeed(PROGRAM, "test", project))
                self.succeed(PROGRAM, "export", project, "--out", folder)
                self.succeed(Path(folder, name), "--test", project / "tests/playthrough_test.lua", env={})

    def test_the_showcase_leads_to_each_game(self):
        for keys, script in ((["Enter"], "Wick"), (["ArrowRight", "Enter"], "Bellkeeper")):
            with self.subTest(script), tempfile.TemporaryDirectory() as folder:
                presses = Path(folder, "presses.jsonl")
                presses.write_text(
                    "".join(
                        f'{{"frame": {2 + 2 * i + up}, "key": "{key}", "down": {"false" if up else "true"}}}\n'
                        for i, key in enumerate(keys)
                        for up in (0, 1)
                    )
                )
                options = ("--headless", "--frames", "9", "--input", presses, "--user-dir", folder)
                self.assertEqual(self.succeed(PROGRAM, "run", EXAMPLES / "showcase", *options), f"Starting {script}\n")


if __name__ == "__main__":
    unittest.main()
