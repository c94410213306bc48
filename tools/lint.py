"""Format, lint, type and module-order checks. `./dev lint` runs it, after a release build."""

import argparse
import hashlib
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/release"
INCLUDE = re.compile(r'^#include (["<])([^">]+)[">]', re.MULTILINE)


def tracked(*patterns: str) -> list[str]:
    command = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "--", *patterns]
    return [name for name in output(*command).splitlines() if (ROOT / name).exists()]


def output(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout


def passes(*command: str) -> bool:
    return subprocess.run(command, cwd=ROOT, check=False).returncode == 0


def module_problems(root: Path) -> Iterator[str]:
    """A module includes only modules that it declares, and its public headers no other library."""
    uses: dict[str, set[str]] = {}
    declarations = re.findall(r"osier_module\((\w+)(?:\s+USES([a-z\s]+))?", (root / "src/CMakeLists.txt").read_text())
    for name, used in declarations:
        uses[name] = {name, *used.split()}
        for later in sorted(uses[name] - uses.keys()):
            yield f"src/CMakeLists.txt: {name} uses {later}, which does not come before it"

    for top in (root / "include/osier", root / "src"):
        for path in sorted(top.glob("*/**/*.[ch]pp")):
            module, is_public = path.relative_to(top).parts[0], top.name == "osier"
            for opener, header in INCLUDE.findall(path.read_text()):
                owner = header.removeprefix("osier/").partition("/")[0]
                if opener == '"' and owner not in ("embedded", "osier.h") and owner not in uses.get(module, ()):
                    yield f"{path.relative_to(root)}: {module} may not include {header}"
                elif is_public and not (header.startswith("osier/") or re.fullmatch(r"\w+", header)):
                    yield f"{path.relative_to(root)}: a public header may not include {header}"


def modules_are_in_order() -> bool:
    problems = list(module_problems(ROOT))
    print(*problems, sep="\n", end="\n" if problems else "")
    return not problems


@cache
def digest_of(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def own_inputs() -> dict[str, list[Path]]:
    """The project's files that each object file was compiled from, by Ninja's record."""
    inputs = {}
    for record in output("ninja", "-C", str(BUILD), "-t", "deps").split("\n\n"):
        target, *lines = record.splitlines() or [""]
        paths = {Path(os.path.normpath(BUILD / line.strip())) for line in lines}
        own = [path for path in paths if path.is_relative_to(ROOT) and "cmake_pch" not in path.name]
        inputs[target.partition(":")[0]] = sorted(own)
    return inputs


def tidy_passes() -> bool:
    """Runs clang-tidy on each batch of files whose inputs have not passed before."""
    passed = Path(os.environ["OSIER_CACHE"]) / "tidy"
    passed.mkdir(parents=True, exist_ok=True)
    inputs = own_inputs()

    def inputs_of(entry: dict[str, str]) -> list[Path]:
        return inputs[os.path.relpath(BUILD / entry["output"], BUILD)]

    def check(entry: dict[str, str]) -> bool:
        key = hashlib.sha256(entry["command"].replace(str(ROOT), "").encode())
        for path in [ROOT / ".clang-tidy", *inputs_of(entry)]:
            key.update(digest_of(path))
        stamp = passed / key.hexdigest()
        if not stamp.exists():
            done = subprocess.run(
                ["clang-tidy", "--quiet", "-p", str(BUILD), entry["file"]], capture_output=True, text=True, check=False
            )
            if done.returncode != 0:
                print(done.stdout or done.stderr, flush=True)
                return False
            stamp.touch()
        return True

    sources = {ROOT / name for name in tracked("*.cpp", "*.c")}
    commands = json.loads((BUILD / "compile_commands.json").read_text())
    entries = [entry for entry in commands if not sources.isdisjoint(inputs_of(entry))]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(check, entries))
    return all(results)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fix", action="store_true", help="reformat files instead of checking their format")
    fix = parser.parse_args().fix
    python = tracked("*.py", "*.pyi")
    # The stub is only the first part of one, and is checked whole, as `osier sdk` writes it.
    typed = [name for name in tracked("*.py") if not name.startswith("tests/")]
    output(str(BUILD / "bin/osier"), "sdk", str(BUILD / "sdk"))
    os.environ["MYPYPATH"] = str(BUILD / "sdk/python")
    checks = {
        "clang-format": lambda: passes(
            "clang-format",
            *(["-i"] if fix else ["--dry-run", "-Werror"]),
            *tracked("*.cpp", "*.hpp", "include/*.h", "examples/embedding/*.c"),
        ),
        "ruff format": lambda: passes("ruff", "format", "--no-cache", "--quiet", *([] if fix else ["--diff"]), *python),
        "ruff": lambda: passes("ruff", "check", "--no-cache", "--quiet", *python),
        "mypy": lambda: passes("mypy", "--strict", "--cache-dir", str(BUILD / "mypy"), *typed),
        "shellcheck": lambda: passes("shellcheck", "dev", ".ci/run"),
        "module order": modules_are_in_order,
        "clang-tidy": tidy_passes,
    }
    failed = [name for name, check in checks.items() if not check()]
    print(f"Failed: {', '.join(failed)}" if failed else "All checks passed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
