"""The sentences with which `predict` opens, and the tables of a serving sweep."""

import re

import pytest


@pytest.fixture
def lines(graphcost, samples):
    def ask(model, flags):
        done = graphcost("predict", samples / model, *flags.split())
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()[1:]

    return ask


@pytest.fixture
def predictions(graphcost, samples):
    def ask(model, flags):
        return graphcost.json("predict", samples / model, *flags.split())["predictions"]

    return ask


@pytest.mark.parametrize(
    ("model", "flags", "slowness"),
    [
        ("resnet50.onnx", "--on l4,t4,h100-sxm --batch 8,4096", lambda p: p["latency_ms"]),
        ("resnet50.onnx", "--on t4,l4,h100-sxm --train --batch 8,64,4096", None),
        ("resnet50.onnx", "--on t4,l4,h100-sxm --max-latency 10ms", None),
        ("llama-8b", "--on l4,l40s,h100-sxm --concurrency 2,8", lambda p: p["latency_ms"]),
    ],
)
def test_the_verdict_names_the_best_that_fit_even_if_top_hides_them(
    model, flags, slowness, lines, predictions
):
    fitting = [p for p in predictions(model, flags) if p["fits_memory"]]
    cheapest = min(fitting, key=lambda p: p["usd_per_million_samples"])
    fastest = min(fitting, key=slowness or (lambda p: -p["samples_per_second"]))
    said = lines(model, f"{flags} --sort name --top 1")
    for line, lead, best in (said[0], "cheapest", cheapest), (said[1], "fastest", fastest):
        assert line.startswith(f"The {lead} is {best['instance']} (")
        assert re.search(rf", (batch {best['batch']}|{best['batch']} requests):", line)


def test_a_sweep_of_dims_is_judged_at_its_largest(lines):
    said = lines("bert_base.onnx", "--on t4 --dim sequence=16,256,64")[0]
    assert said.startswith("On g4dn.xlarge (t4), sequence=256: ")


def test_a_price_for_part_of_an_instance_says_so(lines):
    assert "p4d.24xlarge (1 of its 8 a100-sxm-40)" in lines("resnet50.onnx", "--on p4d.24xlarge")[0]


def test_a_limit_that_nothing_meets_names_the_closest(lines):
    said = lines("resnet50.onnx", "--on rpi5,t4 --max-latency 10us")[0]
    assert said.startswith("Nothing meets the limit. The closest is g4dn.xlarge (t4), batch 1")


@pytest.mark.parametrize(
    ("model", "flags", "rescue"),
    [
        ("llama-8b", "--on t4 --gpus 1 --precision fp16", "--gpus 2"),
        ("llama-8b", "--on t4,l40s --train --dim sequence=512", "--"),
    ],
)
def test_where_nothing_fits_the_settings_that_it_names_do(model, flags, rescue, lines, predictions):
    said = lines(model, flags)[0]
    assert re.match(r"(Nothing fits|It does not fit): .* lacks [\d.]+ [MG]B; it would fit", said)
    remedy = re.search(r"would fit with (.*?)(, or |\.$)", said)[1]
    assert rescue in remedy
    kept = re.sub(r"--gpus 1|--on t4 ", "", flags)
    assert any(p["fits_memory"] for p in predictions(model, f"{kept} {remedy}"))


def test_a_call_that_fits_nowhere_says_what_it_needs(lines, predictions):
    flags = "--on t4,l4 --batch 4096"
    needed = predictions("resnet50.onnx", flags)[1]["memory_bytes"] / 1e9
    said = lines("resnet50.onnx", flags)[0]
    assert said.startswith("Nothing fits: g6.xlarge (l4) lacks ")
    assert said.endswith(f"it needs a device with {needed:.3g} GB.")


def test_a_sweep_has_a_narrow_table_for_each_target_with_requests_rising(lines, predictions):
    flags = "--concurrency 8,1,4 --precision bf16,fp8"
    tables = [part.splitlines() for part in "\n".join(lines("llama-8b", flags)).split("\n\n")]
    curves = [table for table in tables if table[1].startswith("requests")]
    assert 3 * len(curves) == len(predictions("llama-8b", flags))
    for table in curves:
        assert [row.split()[0] for row in table[2:]] == ["1", "4", "8"]
        assert max(map(len, table)) <= 120


def test_a_generation_does_not_give_stored_weights_as_converted(lines):
    assert "Model      8.03 G parameters" in lines("llama-8b", "--on l4 --precision fp8")
    assert "Model      8.03 G parameters, 16.1 GB of weights" in lines("llama-8b", "--on l4")


@pytest.mark.parametrize("flags", ["--gpus 1", "--rate 1/s --on aws,gcp,azure"])
def test_many_small_targets_share_a_note_and_keep_their_reasons(
    flags, graphcost, samples, tmp_path
):
    config = (samples / "llama-8b/config.json").read_text()
    (tmp_path / "config.json").write_text(re.sub(r'(hidden_layers": )32', r"\g<1>150", config))
    result = graphcost.json("predict", tmp_path, *flags.split())
    small = {row["device"] for row in result["left_out"] if "would fit" in row["reason"]}
    assert len(small) >= 4
    assert sum("not fit" in note or "lack" in note for note in result["notes"]) == 1


def test_a_sweeps_table_says_when_its_target_is_too_small(lines):
    said = lines("llama-8b", "--on t4,l4 --gpus 1 --precision fp16 --concurrency 1,2")
    assert "g4dn.xlarge (t4): DOES NOT FIT" in said
    assert "g6.xlarge (l4)" in said
