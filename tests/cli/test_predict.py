"""`predict` and `devices`: what is built on top of the latency model."""

import csv
import io
import re

import pytest


@pytest.fixture
def predict(graphcost, samples):
    def ask(flags, name="resnet50.onnx"):
        return graphcost.json("predict", samples / name, *flags.split())["predictions"]

    return ask


def test_the_default_comparison_is_one_screen_and_cheapest_first(graphcost, samples, predict):
    lines = predict("")
    prices = [line["usd_per_million_requests"] for line in lines]
    assert prices == sorted(prices)
    assert {line["threads"] is None for line in lines} == {True, False}
    for line in lines:
        assert 0 < line["low_ms"] < line["latency_ms"] < line["high_ms"]
        assert (line["runtime"], line["fits_memory"]) == ("onnxruntime", True)
    assert len(graphcost("predict", samples / "resnet50.onnx").stdout.splitlines()) <= 26


@pytest.mark.parametrize("format", ["table", "markdown", "html"])
@pytest.mark.parametrize("on", ["t4", "t4,a10g,mi300x"])
def test_each_word_of_evidence_that_appears_is_explained(graphcost, samples, predict, format, on):
    words = {line["evidence"] for line in predict(f"--on {on}")}
    path = samples / "resnet50.onnx"
    for paths in [path], [path, path]:
        text = graphcost("predict", *paths, "--on", on, "--format", format).stdout
        explained = re.findall(r"\b((?:un)?calibrated|extrapolated|transferred): \w+ \w", text)
        assert sorted(explained) == sorted(words)


def test_no_device_beats_its_peak(graphcost, predict):
    devices = {device["id"]: device for device in graphcost.json("devices")["devices"]}
    lines = predict("--on all --runtime torch-eager --batch 64")
    assert len(lines) > 30
    for line in lines:
        peaks = devices[line["device"]]["peak_flops"]
        # Winograd's F(4x4, 3x3) is the most that any library saves: four times.
        least_ms = 64 * 2 * 4_089_184_256 / max(peaks["fp32"], peaks["tf32"] or 0) * 1e3 / 4
        assert line["latency_ms"] > least_ms


def test_price_is_the_time_at_the_hourly_rate(graphcost, predict):
    instances = {instance["id"]: instance for instance in graphcost.json("devices")["instances"]}
    for line in predict("--on p4d.24xlarge,c6i.xlarge --batch 8"):
        instance = instances[line["instance"]]
        hourly = instance["usd_per_hour"] / (instance["gpus"] or 1)
        assert line["usd_per_million_requests"] == pytest.approx(line["latency_ms"] * hourly / 3.6)
        assert line["usd_per_million_samples"] == pytest.approx(line["latency_ms"] * hourly / 28.8)
        assert line["samples_per_second"] == pytest.approx(8000 / line["latency_ms"])


def test_memory_is_given_by_kind_with_its_margin(graphcost, samples, predict):
    flags = "--on t4 --batch 1,4096"
    small, large = predict(flags)
    for line in small, large:
        kinds = {key: value for key, value in line["memory"].items() if key != "available"}
        assert sum(kinds.values()) == pytest.approx(line["memory_bytes"], abs=len(kinds))
        assert sum(line["runtime_memory"].values()) == pytest.approx(kinds["runtime"], abs=5)
    command = "predict", samples / "resnet50.onnx", *flags.split()
    free, over = (abs(p["memory"]["available"] - p["memory_bytes"]) / 1e9 for p in (small, large))
    screen = graphcost(*command).stdout
    assert f"yes, {free:.1f} GB free" in screen
    assert f"NO, {over:#.3g}".rstrip(".") + " GB over" in screen
    row = next(csv.DictReader(io.StringIO(graphcost(*command, "--format", "csv").stdout)))
    assert {key: int(row[f"memory_{key}_bytes"]) for key in small["memory"]} == small["memory"]


def test_a_device_without_a_price_has_none(predict):
    [line] = predict("--on rpi5")
    assert (line["instance"], line["usd_per_million_requests"]) == (None, None)


def test_a_sweep_equals_its_points(predict):
    lines = predict("--on t4,l4 --batch 1,8 --dim sequence=16,64", "bert_base.onnx")
    assert len({(line["device"], line["batch"], line["dims"]["sequence"]) for line in lines}) == 8
    for line in lines:
        flags = f"--on {line['device']} --batch {line['batch']}"
        assert [line] == predict(
            f"{flags} --dim sequence={line['dims']['sequence']}", "bert_base.onnx"
        )


def test_max_latency_finds_the_largest_batch(predict):
    lines = predict("--on rpi4,t4,h100-sxm,l4 --max-latency 30ms")
    assert [(line["device"], line["meets_latency"]) for line in lines][-1] == ("rpi4", False)
    prices = [line["usd_per_million_samples"] for line in lines[:-1]]
    assert prices == sorted(prices)
    for line in lines[:-1]:
        at, past = predict(f"--on {line['device']} --batch {line['batch']},{line['batch'] + 1}")
        assert line["latency_ms"] == at["latency_ms"] <= 30 < past["latency_ms"]


@pytest.mark.parametrize(
    ("is_slow", "fast_batch"),
    [
        ("slow = Less(n, three)", 21),
        ("slow = Less(n, six)", 6),
        ("r = Mod(n, four) slow = Greater(r, zero)", 20),
    ],
)
def test_max_latency_agrees_with_a_sweep_where_latency_dips(graphcost, model, is_slow, fast_batch):
    path = model(
        f"""(float[batch, 64, 256] x) => (float[batch, 64, 256] y)
        <int64 zero = {{0}}, int64 three = {{3}}, int64 four = {{4}}, int64 six = {{6}}> {{
            shape = Shape(x)
            n = Gather(shape, zero)
            {is_slow}
            y = If(slow) <
                then_branch = a () => (float[] long) {{ h = MatMul(x, up) long = MatMul(h, down) }},
                else_branch = b () => (float[] short) {{ short = MatMul(x, same) }}>
        }}""",
        up=[256, 65536],
        down=[65536, 256],
        same=[256, 256],
    )

    def ask(*flags):
        return graphcost.json("predict", path, "--on", "c7i.xlarge", *flags)["predictions"]

    sweep = {p["batch"]: p["latency_ms"] for p in ask("--batch", ",".join(map(str, range(1, 41))))}
    limit = sweep[fast_batch] * 1.001
    assert sweep[1] > limit
    [found] = ask("--max-latency", f"{limit}ms")
    assert found["meets_latency"]
    assert found["batch"] == max(batch for batch, ms in sweep.items() if ms <= limit)


def test_max_latency_chooses_among_listed_batches(predict):
    limit = predict("--on t4 --batch 20")[0]["latency_ms"]
    [line] = predict(f"--on t4 --batch 64,1,16,4 --max-latency {limit}ms")
    assert line["batch"] == 16


def test_max_latency_stops_at_memory(predict):
    [line] = predict("--on t4 --max-latency 1000s")
    at, past = predict(f"--on t4 --batch {line['batch']},{line['batch'] + 1}")
    assert (at["fits_memory"], past["fits_memory"]) == (True, False)


def test_max_latency_on_a_fixed_batch_says_why(graphcost, model):
    path = model("""(float[1, 4] x) => (float[4] y) {
        shape = Constant<value_ints = [4]>()
        [flatten] v = Reshape(x, shape)
        y = Relu(v)
    }""")
    found = graphcost.json("predict", path, "--on", "t4", "--max-latency", "1s")
    assert found["predictions"][0]["batch"] == 1
    assert any("flatten" in note for note in found["notes"])


@pytest.mark.parametrize("rows", ["node", "op", "module --top 2", "op --max-latency 50ms"])
def test_rows_sum_to_the_latency(predict, rows):
    for line in predict(f"--on t4,c7i.xlarge --runtime onnxruntime,torch-eager --by {rows}"):
        assert sum(row["latency_ms"] for row in line["rows"]) == pytest.approx(line["latency_ms"])
        assert sum(row["macs"] for row in line["rows"]) == line["batch"] * 4_089_184_256
        assert {row["bound"] for row in line["rows"]} <= {"compute", "memory", "launch", None}


def test_a_decoder_request_is_the_sum_of_its_calls(predict):
    def call(tokens, past):
        dims = f"--dim sequence={tokens} --dim past={past} --dim total={tokens + past}"
        return predict(f"--on l4 --batch 2 {dims}", "distilgpt2.onnx")[0]["latency_ms"]

    [line] = predict("--on l4 --batch 2 --prompt-tokens 100 --new-tokens 9", "distilgpt2.onnx")
    steps = sum(call(1, past) for past in range(100, 108))
    assert line["time_to_first_token_ms"] == pytest.approx(call(100, 0))
    assert line["latency_ms"] == pytest.approx(call(100, 0) + steps, rel=0.01)
    assert line["tokens_per_second"] == pytest.approx(2 * 8 * 1000 / steps, rel=0.01)
    assert line["kv_cache_bytes"] == 2 * 6 * 2 * 768 * 109 * 4  # batch, layers, K and V, width
    assert line["usd_per_million_tokens"] == pytest.approx(line["usd_per_million_requests"] / 18)


def test_half_precision_halves_the_cache(predict):
    flags = "--on l4 --prompt-tokens 10 --new-tokens 1 --precision fp32,fp16"
    single, half = predict(flags, "distilgpt2.onnx")
    assert single["kv_cache_bytes"] == 2 * half["kv_cache_bytes"]


def test_an_incomplete_model_has_only_a_floor(graphcost, model):
    path = model("(float[1, 4] x) => (float[] y) { h = Relu(x) y = custom.Mystery(h) }")
    [line] = graphcost.json("predict", path, "--on", "t4")["predictions"]
    assert line["latency_ms"] is line["high_ms"] is line["usd_per_million_requests"] is None
    assert line["at_least"]["latency_ms"] > 0
    assert line["memory"]["activations"] is line["runtime_memory"] is None
    assert "INCOMPLETE" in graphcost("predict", path).stdout.splitlines()[1]
    text = graphcost("predict", path, "--on", "t4", "--format", "csv").stdout
    assert next(csv.DictReader(io.StringIO(text)))["latency_ms"] == ""


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--on h100-smx", "did you mean 'h100-sxm'"),
        ("--runtime tensort", "did you mean 'tensorrt'"),
        ("--on rpi5 --runtime tensorrt", "does not run on a CPU"),
        ("--on t4 --precision fp8 --runtime tensorrt", "no fp8"),
        ("--max-latency 20", "ms"),
        ("--new-tokens 5", "go together"),
        ("--prompt-tokens 5 --new-tokens 5", "key-value cache"),
        ("--sort macs", "needs --by"),
    ],
)
def test_bad_targets_name_their_cause(graphcost, samples, flags, message):
    assert message in graphcost.refusal("predict", samples / "resnet50.onnx", *flags.split())


def test_every_reason_for_leaving_a_target_out_is_given(graphcost, samples):
    command = "predict", samples / "resnet50.onnx", "--runtime", "tensorrt", "--precision", "fp8"
    reasons = [
        "t4, p4: the device has no fp8 arithmetic",
        "rpi5: tensorrt does not run on a CPU",
        "mi300x: tensorrt runs only on devices from",
    ]
    found = graphcost.json(*command, "--on", "t4,rpi5,l4,p4,mi300x")
    assert [line["device"] for line in found["predictions"]] == ["l4"]
    assert all(sum(reason in note for note in found["notes"]) == 1 for reason in reasons)
    error = graphcost.refusal(*command, "--on", "t4,rpi5,p4,mi300x")
    assert all(reason in error for reason in reasons)


@pytest.mark.parametrize("flags", ["", "--max-latency 50ms", "--batch 1,2 --by op"])
def test_a_model_that_a_runtime_cannot_run_is_left_out(graphcost, samples, flags):
    command = "predict", samples / "resnet50.onnx", "--precision", "int8", "--on", "t4"
    reason = "t4: torch-eager has no int8 convolution on a GPU"
    found = graphcost.json(*command, *flags.split(), "--runtime", "torch-eager,tensorrt")
    assert {line["runtime"] for line in found["predictions"]} == {"tensorrt"}
    assert any(reason in note for note in found["notes"])
    assert reason in graphcost.refusal(*command, *flags.split(), "--runtime", "torch-eager")


def test_a_fallback_to_the_host_has_a_note(graphcost, model):
    path = model("""(uint8[8, 8] a, uint8[8, 8] b) => (uint8[8, 8] y) <float s = {1}, uint8 z = {0}>
        { y = QLinearMatMul(a, s, z, b, s, z, s, z) }""")
    for device, falls_back in ("t4", True), ("c7i.xlarge", False):
        notes = graphcost.json("predict", path, "--on", device)["notes"]
        assert any("on the host" in note for note in notes) == falls_back


def test_names_are_read_in_any_case(predict):
    assert predict("--on T4 --runtime TensorRT --precision FP16") == predict(
        "--on t4 --runtime tensorrt --precision fp16"
    )


def test_a_screen_states_the_sizes_that_do_not_vary(graphcost, samples):
    flags = "--on", "t4", "--dim", "sequence=77", "--batch", "1,8"
    assert graphcost("predict", samples / "bert_base.onnx", *flags).stdout.count("sequence=77") == 1


def test_several_decoders_have_the_figures_of_one(graphcost, samples):
    path = samples / "distilgpt2.onnx"
    flags = "--on", "l4", "--prompt-tokens", 10, "--new-tokens", 5, "--format", "csv"
    one, several = (
        next(csv.DictReader(io.StringIO(graphcost("predict", *paths, *flags).stdout)))
        for paths in ([path], [path, path])
    )
    for key in "time_to_first_token_ms", "tokens_per_second", "usd_per_million_tokens", "high_ms":
        assert float(several[key]) == pytest.approx(float(one[key]))


def test_devices_marks_only_the_unchecked_figures(graphcost, tmp_path):
    (tmp_path / "mine.yaml").write_text(
        "devices:\n  mine: {kind: cpu, units: 4, bandwidth: 200 GB/s, unchecked: [fp16_acc16],\n"
        "    peak: {fp32: 100 TFLOPS, fp16_acc16: 300 TFLOPS}}\n"
    )
    row = graphcost("devices", "--on", tmp_path / "mine.yaml").stdout.splitlines()[3]
    assert row.split() == ["mine", "cpu", "4", "100", "~300", "-", "200", "-"]


def test_devices_lists_every_file_with_its_sources(graphcost, samples):
    devices = graphcost.json("devices")["devices"]
    files = {path.stem for path in (samples.parent / "hwdb/devices").glob("*.yaml")}
    assert {device["id"] for device in devices} == files
    assert all(device["sources"] or device["unchecked"] for device in devices)


def test_the_bert_plug_ins_refuse_a_cnn_by_its_name(graphcost, samples):
    cnn, bert = samples / "resnet50.onnx", samples / "bert_base.onnx"
    flags = "--dim", "sequence=128", "--on", "t4", "--runtime", "tensorrt-plugins"
    done = graphcost("predict", cnn, bert, *flags)
    assert done.returncode == 2
    assert f"{cnn}: t4: tensorrt-plugins has no fp32 convolution" in done.stderr
    assert "1 of them had no answer" in done.stdout
