"""Finds the fenced blocks of the manual. As a program, it writes those in C and C++ into a folder, to be included."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FENCE = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass
class Snippet:
    """Its fence has a language, and perhaps a name: a file's, or for a piece of a C++ program, one with no dot."""

    language: str
    name: str
    text: str
    line: int

    @property
    def is_compiled(self):
        return self.language in ("c", "cpp") and "." not in self.name


def snippets_of(page):
    text = page.read_text(encoding="utf-8")
    return [Snippet(*found.groups(), text.count("\n", 0, found.start()) + 1) for found in FENCE.finditer(text)]


def write_pieces(folder):
    """`NAME.inc` is a snippet without its includes, which go in `includes.inc`."""
    pieces = {"includes": ""}
    for page in PAGES:
        for snippet in filter(lambda snippet: snippet.is_compiled, snippets_of(page)):
            lines = snippet.text.splitlines(keepends=True)
            pieces["includes"] += "".join(line for line in lines if line.startswith("#include"))
            pieces[snippet.name] = "".join(line for line in lines if not line.startswith("#include"))
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in pieces.items():
        path = folder / f"{name}.inc"
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    write_pieces(Path(sys.argv[1]))
