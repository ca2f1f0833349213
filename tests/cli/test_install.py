"""What `cmake --install` gives: the library, its header, the man page and the completions."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest


def output(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


def need(program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")


@pytest.fixture(scope="module")
def prefix(graphcost, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    output("cmake", "--install", Path(graphcost).parent, "--prefix", folder)
    return folder


def test_the_manuals_program_builds_through_pkg_config(prefix, samples, tmp_path):
    [source] = re.findall(r"```c\n(.*?)```", (samples.parent / "docs/c.md").read_text(), re.DOTALL)
    (tmp_path / "main.c").write_text(source)
    library = next(prefix.rglob("libgraphcost.so")).parent
    environment = {**os.environ, "PKG_CONFIG_PATH": str(library / "pkgconfig")}
    flags = output("pkg-config", "--cflags", "--libs", "graphcost", env=environment).split()
    strict = "-std=c11", "-pedantic", "-Wall", "-Werror"
    output("cc", *strict, "main.c", *flags, f"-Wl,-rpath,{library}", cwd=tmp_path)
    printed = output(tmp_path / "a.out", samples / "resnet50.onnx")
    assert printed.startswith(f"{8 * 4_089_184_256} MACs")


def test_only_the_headers_functions_are_exported(prefix):
    header = (prefix / "include/graphcost.h").read_text()
    declared = set(re.findall(r"^GCOST_API [^(]*?(\w+)\(", header, re.MULTILINE))
    listing = output("nm", "-D", "--defined-only", next(prefix.rglob("libgraphcost.so")))
    assert {line.split()[-1] for line in listing.splitlines()} == declared


def test_the_man_page_has_every_flag(graphcost, prefix):
    need("man")
    page = ["man", "--warnings", "-l", prefix / "share/man/man1/graphcost.1"]
    done = subprocess.run(page, capture_output=True, text=True, check=True)
    assert "warning:" not in done.stderr
    for command in "analyze", "predict", "measure", "calibrate", "diff", "check":
        for flag in re.findall(r"^  (--\S+)", graphcost(command, "--help").stdout, re.MULTILINE):
            assert flag in done.stdout


COMPLETIONS = [
    ("pre", {"predict"}),
    ("predict m.onnx --max-l", {"--max-latency"}),
    ("predict m.onnx --on rpi", {"rpi4", "rpi5"}),
    ("predict m.onnx --runtime torch", {"torch-eager", "torch-compile"}),
    ("check --format j", {"json", "junit"}),
]


@pytest.mark.parametrize(("typed", "words"), [*COMPLETIONS, ("predict --on t4,rpi5", {"t4,rpi5"})])
def test_bash_completes(prefix, typed, words):
    script = f"""source "$0"; COMP_WORDS=(graphcost {typed}); COMP_CWORD={len(typed.split())}
        _graphcost; echo "${{COMPREPLY[@]}}" """
    file = prefix / "share/bash-completion/completions/graphcost"
    assert set(output("bash", "-c", script, file).split()) == words


@pytest.mark.parametrize(("typed", "words"), COMPLETIONS)
def test_fish_completes(prefix, typed, words, tmp_path):
    need("fish")
    file = prefix / "share/fish/vendor_completions.d/graphcost.fish"
    script = f"source {file}; complete -C 'graphcost {typed}'"
    lines = output("fish", "--no-config", "-c", script, cwd=tmp_path).splitlines()
    assert {line.split("\t")[0] for line in lines} == words
