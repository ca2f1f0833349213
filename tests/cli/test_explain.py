"""`predict --explain`: its figures are redone here by arithmetic, and must give the prediction."""

import csv
import io
import math

import pytest

import graphcost as package

CALLS = [
    "resnet50.onnx --on t4,c7i.xlarge,rpi5 --runtime onnxruntime,torch-eager",
    "bert_base.onnx --dim sequence=64 --on l4 --runtime tensorrt --max-latency 20ms",
    "mobilenet_v2.pt2 --on h100-sxm --runtime torch-compile --precision amp-fp16",
    "resnet50.onnx --on v100-pcie --runtime tensorrt --batch 256",
]


@pytest.fixture
def explain(graphcost, samples):
    def ask(call):
        name, *flags = call.split()
        return graphcost.json("predict", samples / name, *flags, "--explain")["predictions"]

    return ask


def lanes_of(terms, coefficients):
    lanes = dict.fromkeys(["compute", "memory", "passes", "launch", "power", "host", "request"], 0)
    for term in terms:
        factors = [coefficients[c["name"]]["value"] ** c["power"] for c in term["coefficients"]]
        assert term["time_ms"] == pytest.approx(term["data_sheet_ms"] * math.prod(factors))
        lanes[term["lane"]] += term["time_ms"]
    return lanes


def norm(power, *times):
    return sum(time**power for time in times) ** (1 / power)


@pytest.mark.parametrize("call", CALLS)
def test_the_terms_add_up_to_the_prediction(explain, call):
    for line in explain(call):
        of = line["explanation"]
        sums, device = lanes_of(of["call"]["terms"], of["coefficients"]), 0
        for kernel in of["kernels"]:
            lanes = lanes_of(kernel["terms"], of["coefficients"])
            one = norm(3, lanes["compute"], lanes["memory"]) + lanes["passes"] + lanes["launch"]
            assert (kernel["lanes_ms"], kernel["device_ms"]) == (
                pytest.approx(lanes),
                pytest.approx(one),
            )
            runs = kernel["count"] * kernel["runs"]
            device += runs * one
            sums = {lane: sums[lane] + runs * lanes[lane] for lane in sums}
        assert of["call"]["lanes_ms"] == pytest.approx(sums)
        device = max(device, of["call"]["peak_ms"] or 0)
        if line["threads"]:
            overlapped = device + sums["host"]
        else:
            overlapped = norm(6, norm(4, device, sums["power"]), sums["host"])
        assert line["latency_ms"] == pytest.approx(overlapped + sums["request"])
        assert sum(k["latency_ms"] for k in of["kernels"]) == pytest.approx(line["latency_ms"])


def test_a_product_starts_from_the_data_sheet(graphcost, model):
    path = model("(float[64, 4] x) => (float[64, 8] y) { [product] y = MatMul(x, w1) }", w1=[4, 8])
    [device] = graphcost.json("devices", "--on", "t4")["devices"]
    [line] = graphcost.json("predict", path, "--on", "t4", "--explain")["predictions"]
    [kernel] = line["explanation"]["kernels"]
    assert (kernel["nodes"], kernel["ops"]) == ([["product"]], ["MatMul"])
    assert (kernel["class"], kernel["dtype"], kernel["arithmetic"]) == ("matmul", "float32", "fp32")
    at_peak_ms = 2 * 64 * 4 * 8 / device["peak_flops"]["fp32"] * 1e3
    assert pytest.approx(at_peak_ms) in [term["data_sheet_ms"] for term in kernel["terms"]]


def test_identical_kernels_are_grouped_and_top_keeps_the_slowest(explain):
    call = "bert_base.onnx --dim sequence=64 --on t4,l4"
    whole, cut = explain(call), explain(f"{call} --top 1")
    assert len(cut) == 2
    kernels, shown = whole[0]["explanation"]["kernels"], cut[0]["explanation"]
    assert shown["kernels"] == [max(kernels, key=lambda kernel: kernel["latency_ms"])]
    assert kernels[0]["count"] % 12 == 0  # BERT has 12 like layers
    assert shown["others"] == {
        "count": sum(kernel["count"] for kernel in kernels[1:]),
        "latency_ms": pytest.approx(whole[0]["latency_ms"] - kernels[0]["latency_ms"]),
    }


def test_it_says_what_was_fused_and_why_not(graphcost, model):
    def ask(runtime, *flags):
        return "predict", model(), "--on", "t4", "--runtime", runtime, "--explain", *flags

    def kernel_of_relu(runtime):
        kernels = graphcost.json(*ask(runtime))["predictions"][0]["explanation"]["kernels"]
        return next(kernel for kernel in kernels if "relu" in kernel["nodes"][0])

    fused, alone = kernel_of_relu("tensorrt"), kernel_of_relu("torch-eager")
    assert (fused["nodes"], fused["unfused_because"]) == ([["first", "relu"]], None)
    assert (alone["nodes"], alone["fused_by"]) == ([["relu"]], [])
    assert "fuse-matmul-epilogue" in alone["unfused_because"]
    assert f"fused by {fused['fused_by'][0]}" in graphcost(*ask("tensorrt")).stdout
    assert f"not fused: {alone['unfused_because']}" in graphcost(*ask("torch-eager")).stdout


def test_the_table_and_csv_have_the_terms_of_the_json(graphcost, samples, explain):
    command = "predict", samples / "resnet50.onnx", "--on", "t4", "--explain", "--top", "2"
    of = explain("resnet50.onnx --on t4 --top 2")[0]["explanation"]
    screen = graphcost(*command).stdout
    assert all(about["prices"] in screen for about in of["coefficients"].values())
    rows = csv.DictReader(io.StringIO(graphcost(*command, "--format", "csv").stdout))
    times = [term["time_ms"] for part in [*of["kernels"], of["call"]] for term in part["terms"]]
    assert [float(row["time_ms"]) for row in rows] == pytest.approx(times)


def test_python_takes_it_as_a_keyword(samples, explain):
    path = samples / "resnet50.onnx"
    [line] = explain("resnet50.onnx --on t4")
    found = package.predict(path, on="t4", explain=True)
    assert (found.explanation, found.memory) == (line["explanation"], line["memory"])
    with pytest.raises(package.Error, match="explain=True"):
        _ = package.predict(path, on="t4").explanation
