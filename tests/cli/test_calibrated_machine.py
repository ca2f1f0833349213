"""What a calibration stands for, and when its predictions are `calibrated`."""

import pytest
import yaml

WIDTHS = range(512, 1024, 40)  # of 13 models
# As release 0.1.0 wrote it, with fewer coefficients.
OLD_FILE = """\
version: 1
calibrations:
  xeon-8488c:
    onnxruntime:
      threads: 2
      rows: 60
      precisions: [fp32]
      kernels: [matmul, elementwise]
      least_macs: 1000
      most_macs: 1e+12
      least_batch: 1
      most_batch: 64
      spread:
        calibrated: 1.1
      coefficients:
        contraction: 1.3
"""


@pytest.fixture
def models(model):
    return [model(name=f"m{n}.onnx", w1=[4, n], w2=[n, 2]) for n in WIDTHS]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "fit.yaml"


@pytest.fixture
def fit(graphcost, models, tmp_path, out):
    """Each model takes 30 ns for each hidden unit, times each of `factors`."""

    def run(*flags, count=None, factors=(1,), **columns):
        lines = [",".join(["graph", "latency_ms", *columns])] + [
            ",".join(map(str, [path.name, n * 3e-5 * factor, *columns.values()]))
            for path, n in list(zip(models, WIDTHS, strict=True))[:count]
            for factor in factors
        ]
        (tmp_path / "table.csv").write_text("\n".join(lines))
        return graphcost.json("calibrate", "--from", tmp_path / "table.csv", "--out", out, *flags)

    return run


@pytest.fixture
def predict(graphcost, models, out):
    def run(*flags, on=None):
        found = graphcost.json("predict", models[6], "--batch", 1, "--on", on or out, *flags)
        (line,) = found["predictions"]
        return {**line, "notes": " ".join(found["notes"])}

    return run


def place(line):
    return line["instance"], line["threads"], line["evidence"]


def width(line):
    return line["high_ms"] / line["latency_ms"]


def test_an_instance_is_not_the_whole_socket(graphcost, samples, tmp_path, out):
    model = samples / "resnet50.onnx"
    rows = f"graph,device,batch,latency_ms\n{model},c7i.xlarge,1,45\n{model},c7i.xlarge,8,350\n"
    (tmp_path / "table.csv").write_text(rows)
    graphcost.json("calibrate", "--from", tmp_path / "table.csv", "--out", out)
    (line,) = graphcost.json("predict", model, "--batch", 1, "--on", out)["predictions"]
    assert (line["instance"], line["threads"]) == ("c7i.xlarge", 2)
    assert line["latency_ms"] == pytest.approx(45, rel=0.1)
    gate = "check", model, "--batch", 1, "--on", out, "--max-latency"
    assert [graphcost(*gate, most).returncode for most in ("10ms", "60ms")] == [1, 0]


@pytest.mark.parametrize(
    ("columns", "instance", "threads"),
    [
        ({"device": "c7i.xlarge"}, "c7i.xlarge", 2),
        ({"device": "c7i.xlarge", "threads": 1}, "c7i.xlarge", 1),
        ({"device": "c7i.xlarge", "threads": 4}, "c7i.xlarge", 4),
        ({"device": "xeon-8488c", "instance": "c7i.xlarge"}, "c7i.xlarge", 2),
        ({"device": "xeon-8488c", "instance": "rack-3", "threads": 3}, None, 3),
        ({"device": "xeon-8488c"}, None, 48),
        ({"device": "p5.48xlarge"}, "p5.48xlarge", None),
    ],
)
def test_the_file_stands_for_what_was_timed(fit, predict, columns, instance, threads):
    fit(**columns)
    line = predict()
    assert place(line) == (instance, threads, "calibrated")
    assert line["latency_ms"] == pytest.approx(WIDTHS[6] * 3e-5, rel=0.25)
    assert "calibrated" not in line["notes"]
    assert place(predict("--runtime", "torch-eager"))[:2] == (instance, threads)


def test_on_says_which_instance_of_the_tables_device_was_timed(fit, predict):
    fit("--on", "c7i.xlarge", device="xeon-8488c")
    assert place(predict()) == ("c7i.xlarge", 2, "calibrated")


def test_other_threads_or_cores_are_not_calibrated(graphcost, models, fit, predict, out):
    fit(device="c7i.xlarge", threads=1)
    other = predict("--threads", 2)
    assert other["evidence"] == "extrapolated"
    assert width(other) > width(predict())
    assert "timed only c7i.xlarge at 1 thread" in other["notes"]
    found = graphcost.json("predict", models[6], "--on", f"xeon-8488c,{out}")["predictions"]
    assert {place(line) for line in found} == {
        ("c7i.xlarge", 1, "calibrated"),
        (None, 48, "extrapolated"),
    }


def test_a_count_between_two_that_were_timed_is_not_calibrated(fit, predict):
    fit(device="epyc-7763", threads=4)
    fit(device="epyc-7763", threads=1)
    assert predict()["threads"] == 4
    labels = [predict("--threads", n)["evidence"] for n in (1, 2, 4, 64)]
    assert labels == ["calibrated", "extrapolated"] * 2


def test_a_built_in_calibration_is_for_all_cores(graphcost, samples):
    asked = "predict", samples / "resnet50.onnx", "--on", "i9-10940x", "--runtime", "torch-compile"
    found = [graphcost.json(*asked, *flags)["predictions"][0] for flags in ((), ("--threads", 1))]
    assert [line["evidence"] for line in found] == ["calibrated", "extrapolated"]


def test_a_file_of_the_first_release_predicts_its_threads(fit, predict, out):
    out.write_text(OLD_FILE)
    assert place(predict()) == (None, 2, "calibrated")
    assert place(predict("--threads", 48)) == (None, 48, "extrapolated")
    fit(device="xeon-8488c", threads=2)
    assert list(yaml.safe_load(out.read_text())["calibrations"]["xeon-8488c"]) == ["onnxruntime"]

    out.write_text(OLD_FILE.replace("      threads: 2\n", ""))
    line = predict()
    assert (line["evidence"], "which instance" in line["notes"]) == ("extrapolated", True)


@pytest.mark.parametrize(
    ("table", "key", "cause"),
    [
        ({"count": 3}, "models: 3", "3 whole models"),
        ({"count": 2, "factors": [1] * 20}, "models: 2", "2 whole models"),
        ({"suite_share": 0.0625}, "suite_share: 6.3%", "6% of the suite"),
        ({"timing_noise": 0.3}, "timing_noise: 30%", "differ by 30%"),
        ({"factors": (0.7, 1.3)}, "timing_noise: 30%", "differ by 30%"),
        ({"core_wait": 0.67}, "core_wait: 67%", "67% of the time"),
    ],
)
def test_a_noisy_or_small_calibration_says_so(graphcost, fit, predict, out, table, key, cause):
    def listed():
        return graphcost.json("devices", "--on", out)["devices"][0]["calibrated"]

    fit(device="epyc-7763", factors=(0.98, 1.02), core_wait=0.02)
    sound = predict()
    assert (sound["evidence"], listed()) == ("calibrated", ["onnxruntime"])
    assert cause in " ".join(fit(device="epyc-7763", **table)["notes"])
    assert key in out.read_text()
    line = predict()
    assert (line["evidence"], listed()) == ("extrapolated", [])
    assert cause in line["notes"]
    assert width(line) > width(sound)
    if "core_wait" in table:
        assert width(line) > 3  # the idle machine may take a third of the time


@pytest.mark.parametrize("command", ["check {0} --max-latency 1s", "diff {0} {0}"])
def test_the_gate_says_why_too(graphcost, models, fit, out, command):
    fit(device="c7i.xlarge", core_wait=0.5)
    words = [word.format(models[0]) for word in command.split()]
    assert "50% of the time" in " ".join(graphcost.json(*words, "--batch", 1, "--on", out)["notes"])


def test_fitting_to_the_same_rows_again_does_not_lower_the_held_out_error(
    graphcost, fit, out, tmp_path
):
    first = fit(device="epyc-7763", count=2, factors=(5,))["calibrations"][0]
    again = graphcost.json("calibrate", "--from", tmp_path / "table.csv", "--on", out, "--out", out)
    assert again["calibrations"][0]["held_out_error"] == pytest.approx(
        first["held_out_error"], rel=1e-3
    )


@pytest.mark.parametrize(
    ("rows", "line", "cause"),
    [
        (",,ms\n{}", 2, "row of units"),
        ("file,id,(ms)\n{}", 2, "row of units"),
        ("{}\nTotal,,7", 3, "row of totals"),
        ("{}\n,Average,7", 3, "row of totals"),
        ("{}\n,,7", 3, "row of totals"),
        ("{}\ntotal.onnx,t4,7", 3, "No such file"),
    ],
)
def test_a_row_that_is_no_measurement_is_named(graphcost, model, tmp_path, out, rows, line, cause):
    table = tmp_path / "table.csv"
    table.write_text("graph,device,latency_ms\n" + rows.format(f"{model().name},t4,7"))
    message = graphcost.refusal("calibrate", "--from", table, "--out", out)
    assert (f"table.csv:{line}:" in message, cause in message) == (True, True)


@pytest.mark.parametrize(
    ("change", "holds"),
    [
        ("devices: {t4: {power: 40 W}}", False),
        ("devices: {t4: {peak: {fp16: 200 TFLOPS}}}", False),
        ("devices: {t4: {like: l4}}", False),
        ("runtimes: {tensorrt: {gpu: {call: 90 us}}}", False),
        ("devices: {t4: {power: 70 W, memory: 8 GiB, name: Ours}}", True),
        ("runtimes: {tensorrt: {gpu: {memory: {process: 1 GB}}}}", True),
    ],
)
def test_other_figures_than_were_timed_are_not_calibrated(graphcost, samples, out, change, holds):
    out.write_text(change)
    flags = "--runtime", "tensorrt", "--precision", "fp16", "--batch", 8, "--on", f"t4,{out}"
    found = graphcost.json("predict", samples / "resnet50.onnx", *flags)
    assert found["predictions"][0]["evidence"] == ("calibrated" if holds else "extrapolated")
    assert ("a hardware file changed" in " ".join(found["notes"])) != holds


def test_a_calibration_holds_for_the_figures_that_it_was_made_with(fit, predict, out, tmp_path):
    capped, faster = tmp_path / "capped.yaml", tmp_path / "faster.yaml"
    capped.write_text("devices: {t4: {power: 40 W}}")
    faster.write_text("devices: {t4: {bandwidth: 900 GB/s}}")
    fit("--on", capped, device="t4")
    assert predict()["evidence"] == "calibrated"
    assert predict(on=f"{out},{faster}")["evidence"] == "extrapolated"
