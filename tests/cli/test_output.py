"""What holds for every command's output: tables align, and writing takes little memory."""

import subprocess
import unicodedata

import pytest


def columns(text):
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide - sum(unicodedata.combining(letter) > 0 for letter in text)


def test_wide_characters_align(graphcost, model):
    names = {"first": "全连接层" * 20, "relu": "re\u0301sume\u0301", "second": "출력"}
    text = graphcost(model(rename=names), "--by", "node").stdout
    table = text.split("\n\n")[-1].splitlines()
    assert len(table) == 1 + 3
    assert len({columns(line) for line in table}) == 1  # the last column is aligned right
    assert columns(table[0]) <= 100


@pytest.mark.parametrize("form", ["json", "html"])
@pytest.mark.parametrize("command", ["analyze", "predict", "diff"])
def test_writing_holds_the_text_and_no_tree(graphcost, capped, model, tmp_path, command, form):
    """A tree of JSON takes about ten times its text. A growing buffer and the rows take less."""
    nodes = " ".join(f"[n{i}] t{i + 1} = Softmax(t{i})" for i in range(10_000))
    old, new = (
        model(f"(float[8, {n}] t0) => (float[8, {n}] t10000) {{ {nodes} }}", name=f"{n}.onnx")
        for n in (8, 16)
    )
    operands = {"analyze": [old], "predict": [old, "--on", "t4"], "diff": [old, new]}[command]
    out, figure = tmp_path / "out", tmp_path / "peak"

    def peak_bytes(chosen):
        asked = [graphcost, command, *operands, "--by", "node", "--format", chosen, "--out", out]
        subprocess.run(["time", "-f", "%M", "-o", figure, *asked], check=True)
        return int(figure.read_text()) * 1024

    table, whole = peak_bytes("table"), peak_bytes(form)
    if capped:  # AddressSanitizer holds on to what is freed
        assert whole - table < 4 * out.stat().st_size + 4e6
