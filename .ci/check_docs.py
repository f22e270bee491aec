"""Checks the manual's links, and runs the examples of the pages that are named.

The programs must be on the PATH. Each page runs in a scratch folder of its own. A `sh` block
must succeed. A `console` block must print its lines in order, where `...` stands for anything.
A comment just before a block can change that:

    <!-- skip: WHY -->            do not run it
    <!-- input: LINE -->          type this line into it
    <!-- file: NAME -->           save it as this file
    <!-- append to: NAME -->      add it to this file
    <!-- function in: NAME -->    put this C function in place of the one in this file
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"^(?:<!-- ([a-z ]+): (.*) -->\n)?```(\w*)\n((?s:.*?))^```$", re.MULTILINE)
# The checkout's own commands run in the checkout, where all is built already.
PRELUDE = """set -e
cargo() { (cd "$ROOT" && command cargo "$@"); }
make() { if [ -f Makefile ]; then command make "$@"; else command make -C "$ROOT" "$@"; fi; }
trap 'pwd > "$LAST_FOLDER"' EXIT
"""


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links() -> Iterator[str]:
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "python/README.md"]:
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", BLOCK.sub("", page.read_text())):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                yield f"{page.relative_to(ROOT)}: the link {link} is broken"


class Shell:
    """Runs commands one by one, each in the folder in which the last one ended."""

    def __init__(self, scratch: Path) -> None:
        self.last_folder, self.folder = scratch / "last-folder", scratch / "work"
        self.folder.mkdir()
        for name in ("examples", "include", "target"):
            (self.folder / name).symlink_to(ROOT / name)
        self.variables = {
            "ROOT": str(ROOT),
            "LAST_FOLDER": str(self.last_folder),
            "XDG_CACHE_HOME": str(scratch / "cache"),
        }

    def run(self, script: str, typed: str = "", expected: str = "") -> None:
        """With no output to expect, it must succeed."""
        done = subprocess.run(
            ["bash", "-c", PRELUDE + script],
            cwd=self.folder,
            env=os.environ | self.variables,
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        self.folder = Path(self.last_folder.read_text().strip())
        printed = iter(done.stdout.splitlines())
        for line in expected.splitlines():
            pattern = re.escape(line).replace(re.escape("..."), ".*")
            if line.strip(".") and not any(re.fullmatch(pattern, it.rstrip()) for it in printed):
                sys.exit(f"{script}\nshould print: {line}\nIt printed:\n{done.stdout}")
        if done.returncode != 0 and not expected.strip():
            sys.exit(f"{script}\nfailed:\n{done.stdout}")


def replace_function(file: Path, function: str) -> None:
    old = re.compile(re.escape(function.splitlines()[0]) + r"\n.*?^}\n", re.DOTALL | re.MULTILINE)
    file.write_text(old.sub(lambda _: function, file.read_text()))


def run_block(shell: Shell, kind: str, value: str, language: str, text: str) -> None:
    typed = f"{value}\n" if kind == "input" else ""
    if kind in ("file", "append to"):
        with (shell.folder / value).open("w" if kind == "file" else "a") as file:
            file.write(text)
    elif kind == "function in":
        replace_function(shell.folder / value, text)
    elif kind == "skip":
        return
    elif language == "sh":
        shell.run(text, typed)
    elif language == "console":
        for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
            command, _, expected = example.partition("\n")
            shell.run(command, typed, expected)
    elif language in ("c", "python"):
        sys.exit(f"this program is not saved in any file, so it is not tested:\n{text}")


def run_page(page: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        shell = Shell(Path(scratch))
        shell.run(f'. "$ROOT/.ci/docs-set-up" {page.stem}')
        blocks = BLOCK.findall(page.read_text())
        for block in blocks:
            run_block(shell, *block)
        # A page may go on adding to its Python program after it has run it.
        for name in {value for kind, value, _, _ in blocks if kind == "append to"}:
            if name.endswith(".py"):
                shell.run(f"python {name}")


def main() -> None:
    if broken := list(broken_links()):
        sys.exit("\n".join(broken))
    for name in sys.argv[1:]:
        print(name, flush=True)
        run_page(ROOT / name)


if __name__ == "__main__":
    main()
