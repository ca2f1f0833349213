"""Runs the commands that the manual shows. docs/architecture.md says how to write such a block."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
GUIDES = [ROOT / "README.md", *sorted(ROOT.glob("docs/guides/*.md"))]
PAGES = [*GUIDES, *sorted(ROOT.glob("docs/*.md")), ROOT / "CHANGELOG.md"]
SETTINGS = {"paragraphs", "exit", "varies", "in tests", "needs", "file", "not run"}
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)
# A figure or a hash, but not the digits of a name such as g6.xlarge.
DIGITS = re.compile(r"\b[0-9a-f]{8,}\b|(?<![\w.])(?<![a-z]-)\d[\d,.]*")


@dataclass
class Block:
    """A fenced block, with the settings of the comment above it."""

    language: str
    text: str
    lines: slice
    settings: dict[str, str]


def settings_of(comment: str) -> dict[str, str]:
    items = comment.strip().removeprefix("<!--").removesuffix("-->").split(";")
    found = {key.strip(): value.strip() for key, _, value in (i.partition(":") for i in items)}
    if unknown := found.keys() - SETTINGS:
        raise ValueError(f"{comment.strip()} has the unknown settings {sorted(unknown)}")
    return found


def blocks_of(page: Path) -> list[Block]:
    """The blocks to run or to save. A reference page's `sh` blocks name files that are not here."""
    languages = {"console", "sh"} if page in GUIDES else {"console"}
    tokens = MarkdownIt().parse(page.read_text())
    blocks = []
    for above, token in zip([None, *tokens], tokens, strict=False):
        if token.type != "fence" or not token.map:
            continue
        settings = settings_of(above.content) if above and above.type == "html_block" else {}
        if (token.info in languages or "file" in settings) and "not run" not in settings:
            lines = slice(token.map[0] + 1, token.map[1] - 1)
            blocks.append(Block(token.info, token.content, lines, settings))
    return blocks


class Shell:
    """A scratch folder with the samples, and a working directory that lasts between commands."""

    def __init__(self, scratch: Path, program: Path):
        self.folder = scratch / "checkout"
        self.state = scratch / "directory"
        shutil.copytree(ROOT / "models", self.folder / "models")
        paths = [str(program.parent), str(Path(sys.executable).parent), os.environ["PATH"]]
        self.environment = {
            **{key: value for key, value in os.environ.items() if not key.startswith("GIT_")},
            "PATH": os.pathsep.join(paths),
            "PYTHONPATH": str(ROOT / "python"),
            "GRAPHCOST_PYTHON": sys.executable,
            "GRAPHCOST_STORE": str(scratch / "runs.db"),
            "HF_HUB_OFFLINE": "1",
            "GIT_CONFIG_GLOBAL": os.devnull,
        }
        for role in ("AUTHOR", "COMMITTER"):
            for key, value in (("NAME", "A"), ("EMAIL", "a@example.org"), ("DATE", "@0 +0000")):
                self.environment[f"GIT_{role}_{key}"] = value

    def run(self, command: str, status: int = 0) -> str:
        done = subprocess.run(
            ["bash", "-ec", f"trap 'pwd >\"$0\"' EXIT\n{command}", self.state],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=600,
            check=False,
        )
        if done.returncode != status:
            raise RuntimeError(f"{command}\nexited {done.returncode}, not {status}:\n{done.stderr}")
        self.folder = Path(self.state.read_text().rstrip("\n"))
        return done.stdout


def excerpt(output: str, numbers: str) -> str:
    """Keeps the paragraphs with these numbers, and marks each gap with three dots."""
    paragraphs = output.rstrip("\n").split("\n\n")
    kept = sorted(map(int, numbers.split()))
    if kept[-1] > len(paragraphs):
        raise RuntimeError(f"there is no paragraph {kept[-1]} in:\n{output}")
    text = ""
    for before, number in zip([0, *kept], kept, strict=False):
        text += "...\n" if number > before + 1 else "\n" if before else ""
        text += paragraphs[number - 1] + "\n"
    return text + ("...\n" if kept[-1] < len(paragraphs) else "")


def transcript(block: Block, shell: Shell, quick: bool) -> str:
    """Runs a `console` block. Its settings are for its last command."""
    *first, last = COMMAND.findall(block.text)
    text = "".join(f"$ {command}\n{shell.run(command)}" for command in first)
    command = last
    if quick and "in tests" in block.settings:
        flag = block.settings["in tests"]
        command = re.sub(rf" {flag.split()[0]} \S+", "", last) + f" {flag}"
    output = shell.run(command, int(block.settings.get("exit", 0)))
    if "paragraphs" in block.settings:
        output = excerpt(output, block.settings["paragraphs"])
    return f"{text}$ {last}\n{output}"


def run_page(page: Path, scratch: Path, program: Path, quick: bool) -> Iterator[tuple[Block, str]]:
    """Gives each `console` block with what it should now hold."""
    shell = Shell(scratch, program)
    for block in blocks_of(page):
        if "file" in block.settings:
            (shell.folder / block.settings["file"]).write_text(block.text)
        elif block.language == "console":
            yield block, transcript(block, shell, quick)
        else:
            shell.run(block.text)


def without_digits(text: str) -> list[str]:
    return [" ".join(DIGITS.sub("#", line).split()) for line in text.splitlines()]


def refresh(page: Path, program: Path, timings: bool) -> bool:
    lines = page.read_text().splitlines(keepends=True)
    with tempfile.TemporaryDirectory() as scratch:
        results = list(run_page(page, Path(scratch), program, quick=not timings))
    stale = [
        (block, text)
        for block, text in results
        if text != block.text and (timings or "varies" not in block.settings)
    ]
    for block, text in reversed(stale):
        lines[block.lines] = [text]
    page.write_text("".join(lines))
    return bool(stale)


def main() -> None:
    parser = argparse.ArgumentParser(
        "scripts/refresh-docs", description="Rewrites the outputs that the manual shows."
    )
    parser.add_argument("pages", nargs="*", type=Path, default=PAGES, metavar="PAGE")
    parser.add_argument("--timings", action="store_true", help="also the measured ones")
    arguments = parser.parse_args()
    program = Path(os.environ.get("GRAPHCOST", ROOT / "build/graphcost")).resolve()
    for page in map(Path.resolve, arguments.pages):
        try:
            if refresh(page, program, arguments.timings):
                print(f"{page.relative_to(ROOT)}: refreshed. Check the text around its outputs.")
        except RuntimeError as failure:
            sys.exit(f"{page.relative_to(ROOT)}: {failure}")


if __name__ == "__main__":
    main()
