"""Runs every snippet of the manual with the program in OSIER_PROGRAM, and follows every link."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

import props
from snippets import PAGES, ROOT, snippets_of

PROGRAM = os.environ["OSIER_PROGRAM"]
DATA = {"panim", "panimtree", "pmarkers", "pmat", "ppart", "pretarget", "pskel3d", "ptileset", "svg", "wgsl", "csv"}
SCRIPTS = {"c", "cpp", "csharp", "java", "js", "lua", "php", "python"}
# Output, and what builds Osier: tests/library does the same as those.
SHOWN = {"text", "cmake"}


class Page:
    """A project that is given a page's snippets in order."""

    def __init__(self, page, folder):
        self.name, self.folder, self.snippets, self.scene = page.stem, folder, snippets_of(page), ""
        self.project = folder / ("orchard" if self.name == "first-game" else "game")
        files = {"project.toml": props.PROJECT, "res/main.scn": "[Empty] [/Empty]"} | props.FILES.get(self.name, {})
        wanted = "".join(snippet.text for snippet in self.snippets) + props.PRELUDES.get(self.name, "")
        for name, extension in re.findall(r'(?:res://|"|view )([\w/]+\.(\w+))', wanted):
            if extension in props.STOCK:
                files[f"res/{name}"] = props.STOCK[extension]()
        for path, content in files.items():
            self.write(path, content)
        # One file may name another that is shown after it.
        for snippet in reversed(self.snippets):
            if "." in snippet.name:
                self.write(self.path_of(snippet), snippet.text)

    def write(self, path, content):
        (self.project / path).parent.mkdir(parents=True, exist_ok=True)
        (self.project / path).write_bytes(content if isinstance(content, bytes) else content.encode())

    def path_of(self, snippet):
        name = snippet.name or f"line_{snippet.line}.{snippet.language}"
        return name if snippet.language in ("toml", "csv") or name.startswith("tests/") else f"res/{name}"

    def run(self, *command):
        """It must succeed with no warning."""
        variables = os.environ | {"XDG_DATA_HOME": str(self.folder), "HOME": str(self.folder)}
        done = subprocess.run(command, cwd=self.folder, env=variables, capture_output=True, text=True, check=False)
        if done.returncode or "warning:" in done.stderr:
            raise AssertionError(f"{shlex.join(map(str, command))}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def play(self, scene):
        self.write("res/Level.scn", scene)
        return self.run(PROGRAM, "run", self.project / "res/Level.scn", "--headless", "--frames", "120")

    def run_lua(self, snippet):
        is_script = re.search(r"^(return|function) ", snippet.text, re.MULTILINE)
        body = snippet.text if is_script else f"function Start()\n{snippet.text}end"
        self.write("res/piece.lua", f"{props.PRELUDES.get(self.name, '')}\n{body}")
        self.play(self.scene + '\n[Piece] script = "piece.lua" [/Piece]')

    def open_door(self, snippet):
        self.write("res/lever.lua", props.LEVER)
        printed = self.play(props.DOOR.format(snippet.name))
        if not re.fullmatch(r"open.*\s*3(\.0)?\n", printed):
            raise AssertionError(f"the door printed {printed!r}")

    def run_shell(self, snippet):
        """Only what Osier itself does, and that with no window."""
        for line in snippet.text.replace("hero.", f"{self.project}/res/hero.").splitlines():
            words = shlex.split(line.replace("~", "home"), comments=True)
            if words[:2] == ["./dev", "run"] and len(words) > 2 and not words[2].startswith("examples"):
                words[0] = "osier"
            if words[0] == "osier" or words[0].startswith("shipped/"):
                if words[1] in ("run", "view") and "--frames" not in words:
                    words += ["--frames", "2"] + ([] if "--headless" in words else ["--headless"])
                if words[1:3] == ["new", "game"]:
                    words[2] = "another"
                self.run(PROGRAM if words[0] == "osier" else self.folder / words[0], *words[1:])

    def try_out(self, snippet):
        language = snippet.language
        if language == "sh":
            self.run_shell(snippet)
        elif language == "toml":
            self.write("project.toml", ("" if snippet.name else props.PROJECT) + snippet.text)
            self.run(PROGRAM, "check", self.project, "--strict")
        elif language in DATA:
            self.write(self.path_of(snippet), snippet.text)
            self.run(PROGRAM, "check", self.project, "--strict")
        elif language == "scn":
            self.scene = snippet.text
            self.write(self.path_of(snippet), snippet.text)
            self.play(snippet.text)
        elif snippet.is_compiled:
            if f'#include "{snippet.name}.inc"' not in (ROOT / "tests/manual/manual_test.cpp").read_text():
                raise AssertionError("manual_test.cpp does not include it")
        elif snippet.name.startswith("tests/"):
            self.run(PROGRAM, "test", self.project, "--update")
        elif snippet.name.startswith("door."):
            self.open_door(snippet)
        elif language in SCRIPTS and snippet.name:
            if not any(other.language == "scn" and snippet.name in other.text for other in self.snippets):
                raise AssertionError("no scene of the page runs it")
        elif language == "lua":
            self.run_lua(snippet)
        elif language not in SHOWN:
            raise AssertionError(f"there is no way to run a snippet marked {language!r}")


def anchors_of(page):
    text = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def test_snippets_run(self):
        for path in PAGES:
            with tempfile.TemporaryDirectory() as folder:
                page = Page(path, Path(folder))
                for snippet in page.snippets:
                    with self.subTest(f"{path.relative_to(ROOT)}:{snippet.line}"):
                        page.try_out(snippet)

    def test_links_lead_somewhere(self):
        for page in [*PAGES, *ROOT.glob("examples/*/README.md")]:
            text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
            for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
                with self.subTest(f"{page.relative_to(ROOT)}: {file}#{anchor}"):
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_the_readme_lists_every_page(self):
        readme = (ROOT / "README.md").read_text(encoding="utf-8")
        self.assertEqual([page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme], [])


if __name__ == "__main__":
    unittest.main()
