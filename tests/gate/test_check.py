"""Budgets from flags and from a file, and every way that a check must not pass."""

import codecs
import csv
import io
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from gate_support import blamed, convolution, lines, mlp
from onnx import TensorProto, helper

PARAMETERS = 100 * 400 + 400 * 150  # 100,000


@pytest.fixture
def project(project):
    project.save("m.onnx", mlp(100, 400, 150))
    return project


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("parameters", PARAMETERS),
        ("macs", 2 * PARAMETERS),
        ("activation", 2 * 400 * 4),
        ("memory", 2 * 2 * 400 * 4),
        ("size", None),
    ],
)
def test_equal_passes_and_one_less_fails(project, flag, value):
    value = value or project.place("m.onnx").stat().st_size
    assert project.check("m.onnx", "--batch", 2, f"--max-{flag}", value)["passed"]
    [check] = project.check("m.onnx", "--batch", 2, f"--max-{flag}", value - 1)["checks"]
    assert (check["metric"], check["value"], check["budget"]) == (flag, value, value - 1)
    assert blamed(check)[0] == ("fc1" if flag in ("activation", "memory") else "fc2")


@pytest.mark.parametrize(
    ("flag", "key", "unit"),
    [("latency", "latency_ms", "ms"), ("price", "usd_per_million_requests", "")],
)
def test_a_budget_copied_from_predict_is_equal(project, graphcost, samples, flag, key, unit):
    model = (
        samples / "resnet50.onnx",
        "--on",
        "t4",
        "--precision",
        "fp16",
        "--runtime",
        "tensorrt",
    )
    value = graphcost.json("predict", *model)["predictions"][0][key]
    assert project.check(*model, f"--max-{flag}", f"{value}{unit}")["passed"]
    [check] = project.check(*model, f"--max-{flag}", f"{value * 0.9999}{unit}")["checks"]
    assert not check["passed"]
    assert check["value"] == pytest.approx(value)
    assert (check["device"], check["runtime"], check["precision"]) == ("t4", "tensorrt", "fp16")


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("parameters", "100k", 100_000),
        ("parameters", "0.1M", 100_000),
        ("parameters", "5_000_000", 5_000_000),
        ("macs", "1e6", 1_000_000),
        ("size", "25MB", 25_000_000),
        ("size", "0.39 MiB", 408_944),
        ("latency", "20ms", 20),
        ("price", "$1.50 per million requests", 1.5),
    ],
)
def test_quantities_as_people_type_them(project, key, typed, value):
    project.budget(f"path: m.onnx, device: t4, budget: {{{key}: {typed}}}")
    assert lines(project.check())[key]["budget"] == value
    assert (
        project.check("m.onnx", "--on", "t4", f"--max-{key}", typed)["checks"][0]["budget"] == value
    )


CLEAN = """\
version: 1
models:
  - path: m.onnx
    dims: {batch: 2}
    device: t4
    budget:
      parameters: 99_999
      size: 100 MB
      latency: 20ms
"""


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        codecs.BOM_UTF8 + CLEAN.encode(),
        codecs.BOM_UTF8 + ("\n\n" + CLEAN.replace("\n", "  \n\n")).replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        ("---\n# café\n" + CLEAN.replace("100 MB", "'100\u00a0MB' # pasted").rstrip()).encode(),
    ],
)
def test_a_file_as_people_save_it(project, saved):
    project.place("graphcost.yaml").write_text(CLEAN)
    clean = project.check()
    assert [check["passed"] for check in clean["checks"]] == [False, True, True]
    project.place("graphcost.yaml").write_bytes(saved)
    assert project.check() == clean


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("path: m.onnx, budget: {paramters: 1}", "did you mean 'parameters'"),
        ("path: m.onnx, budgets: {size: 1}", "did you mean 'budget'"),
        ("path: m.onnx, budget: {size: 1G, growth: {sise: 1%}}", "did you mean 'size'"),
        ("path: m.onnx, budget: {size: 1, size: 1G}", "'size' is repeated"),
        ("path: m.onnx, budget: {size: 1G}, parameters: 1", "unknown key 'parameters'"),
        ("path: '*.onx', budget: {size: 1G}", "'*.onx' matches no file"),
        ("path: [m.onnx, n.onnx], budget: {size: 1G}", "'n.onnx' matches no file"),
        ("path: '*.onnx', exclude: 'm*', budget: {size: 1G}", "that is not excluded"),
        ("path: '**.onnx', budget: {size: 1G}", "** must stand alone"),
        ("path: [], budget: {size: 1G}", "the list is empty"),
        ("budget: {size: 1G}", "no `path`"),
        ("path: m.onnx", "no `budget`"),
        ("path: m.onnx, target: custom", "no `budget`"),
        ("path: m.onnx, budget: {}", "it is empty"),
        ("path: m.onnx, budget: {size: 1G, growth: {}}", "it is empty"),
        ("path: m.onnx, budget: {size: 1G, macs: }", "macs: a value is missing"),
        ("path: m.onnx, budget: {growth: {size: 5%}}", "without --base"),
        ("path: m.onnx, budget: {size: 1G, growth: {price: 5}}", "could be a percentage"),
        ("path: m.onnx, budget: {macs: 4 GFLOPs}", "is in FLOPs"),
        ("path: m.onnx, budget: {size: -1}", "negative"),
        ("path: m.onnx, budget: {size: .inf}", "is not a size"),
        ("path: m.onnx, dims: {bacth: 8}, budget: {macs: 1G}", "did you mean 'batch'"),
        ("path: m.onnx, dims: {batch: 0}, budget: {macs: 1G}", "an input is empty"),
        ("path: m.onnx, dims: , budget: {macs: 1G}", "dims: a value is missing"),
        ("path: m.onnx, batch: [1, 64], budget: {macs: 1G}", "one size"),
        ("path: m.onnx, shapes: {y: [1, 100]}, budget: {macs: 1G}", "no input 'y'"),
        ("path: m.onnx, budget: {latency: 1s}", "needs a device"),
        ("path: m.onnx, device: t4, budget: {latency: 20}", "with its unit"),
        ("path: m.onnx, device: t44, budget: {size: 1G}", "t44"),
        ("path: m.onnx, runtime: onnxrt, budget: {size: 1G}", "onnxrt"),
        ("path: m.onnx, device: t4, budget: {price: $0.5/h}", "a million requests"),
        ("path: m.onnx, device: rpi5, budget: {price: $1}", "rpi5 has none"),
        ("path: m.onnx, device: [t4, rpi5], runtime: tensorrt, budget: {latency: 1s}", "on a CPU"),
    ],
)
def test_a_mistake_in_an_entry_never_passes(project, entry, cause):
    project.budget("path: m.onnx, budget: {size: 1G}", entry)
    message = project.refusal()
    assert cause in message
    assert "graphcost.yaml:3:" in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no `models`"),
        ("models: []", "no `models`"),
        ("models:\n  path: m.onnx\n  budget: {size: 1}", "expected a list"),
        (CLEAN + CLEAN.removeprefix("version: 1\n"), "'models' is repeated"),
        (CLEAN.replace("version: ", "version:\u00a0"), "line 1 has a no-break space"),
        (CLEAN + "---\n" + CLEAN, "a second document"),
        (CLEAN.replace("version: 1", "version: 2\nnew_key: 1"), "reads version 1, not 2"),
    ],
)
def test_a_file_that_holds_nothing_never_passes(project, text, cause):
    project.place("graphcost.yaml").write_text(text)
    assert cause in project.refusal()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "--init"),
        ("m.onnx", "no budget"),
        ("--max-size 1G", "nothing to check"),
        ("m.onnx --target custom", "no budget"),
        ("m.onnx --config absent.yaml --max-size 1G", "cannot open absent.yaml"),
        ("m.onnx absent.onnx --max-size 1G", "absent.onnx"),
        ("m.onnx --max-size 1G --dim sequence=8", "dimension 'sequence'"),
        ("m.onnx --max-size 1G --max-growth size=5%", "give --base"),
        ("m.onnx --max-size 1G --base HEAD", "not a git repository"),
        ("m.onnx --max-size 1G --base=", "empty"),
        ("m.onnx --max-latency 1s", "--on"),
        ("m.onnx --max-size 1k --max-size 1G", "--max-size is given twice"),
        ("m.onnx --target edge_cpu --target mobile", "--target is given twice"),
        ("--config a.yaml --config b.yaml", "--config is given twice"),
        ("--measured latency=1ms --target mobile", "no --measured parameters"),
        ("--measured latency=1ms", "no budget"),
        ("--measured latncy=1ms --max-latency 2ms", "did you mean 'latency'"),
    ],
)
def test_a_mistake_in_the_flags_never_passes(project, flags, cause):
    assert cause in project.refusal(*flags.split(), LC_ALL="C")


def test_an_incomplete_figure_stops_only_its_own_budget(project):
    project.save("m.onnx", mlp(4, 4, activation="custom.Mystery"))
    for flag in ("--max-macs=1G", "--max-memory=1G", "--max-latency=1s", "--target=mobile"):
        assert "custom.Mystery is unknown" in project.refusal("m.onnx", "--on", "t4", flag)
    assert project.check("m.onnx", "--max-size", "1MB")["passed"]


def test_size_and_parameters_need_no_input_sizes(project):
    project.save("m.onnx", mlp(4, 4, lead=("batch", "sequence")))
    assert project.check("m.onnx", "--max-size", "1MB")["passed"]
    assert not project.check("m.onnx", "--max-size", "64")["passed"]
    assert project.check("m.onnx", "--max-parameters", 16)["passed"]
    assert not project.check("m.onnx", "--max-parameters", 15)["passed"]
    assert "--dim sequence=N" in project.refusal("m.onnx", "--max-macs", "1G")


def test_parameters_need_sizes_where_no_usual_one_fits(project):
    model = mlp(7, 4)
    model.graph.input[0].type.tensor_type.shape.dim[1].dim_param = "features"
    project.save("m.onnx", model)
    assert "--dim features=N" in project.refusal("m.onnx", "--max-parameters", "1G")
    assert project.check("m.onnx", "--max-size", "1MB")["passed"]


def test_one_empty_input_that_leaves_no_work_never_passes(project):
    model = mlp(4, 4)
    model.graph.input.append(helper.make_tensor_value_info("scale", TensorProto.FLOAT, [1]))
    project.save("m.onnx", model)
    assert "an input is empty" in project.refusal("m.onnx", "--shape=x:0x4", "--max-macs=1")
    assert project.check("m.onnx", "--shape=scale:0", "--max-macs=16")["passed"]


def test_an_export_that_an_entrys_dimension_misses_never_passes(project):
    torch = pytest.importorskip("torch")
    free = [{1: torch.export.Dim("sequence")}]
    program = torch.export.export(
        torch.nn.Linear(4, 4), (torch.ones(1, 3, 4),), dynamic_shapes=free
    )
    torch.export.save(program, project.place("text.pt2"))
    project.save("text.onnx", mlp(4, 4, lead=("batch", "sequence")))
    project.budget("path: text.*, dims: {sequence: 100}, budget: {macs: 1k}")
    assert "free axis 'input:1'" in project.refusal()
    project.budget("path: text.*, dims: {sequence: 100, 'input:1': 100}, budget: {macs: 1k}")
    assert [check["value"] for check in project.check()["checks"]] == [100 * 16] * 2


def test_a_report_never_replaces_the_budget_file(project):
    project.place("graphcost.yaml").write_text(CLEAN)
    assert "is an input" in project.refusal("--out", "graphcost.yaml")
    assert project.place("graphcost.yaml").read_text() == CLEAN


def test_a_model_that_does_not_fit_the_device_fails(project, samples):
    flags = ("--on", "t4", "--max-latency", "1000s", "--batch", 4096)
    result = lines(project.check(samples / "resnet50.onnx", *flags))
    assert result["latency"]["passed"]
    assert not result["device_memory"]["passed"]


def test_dimensions_are_shared_among_models(project):
    project.save("text.onnx", mlp(4, 4, lead=("batch", "sequence")))
    project.save("other.onnx", mlp(4, 4, lead=("N",)))
    project.budget("path: '*.onnx', dims: {batch: 2, sequence: 10}, budget: {macs: 1G}")
    macs = {check["model"]: check["value"] for check in project.check()["checks"]}
    assert macs == {"m.onnx": 2 * PARAMETERS, "other.onnx": 2 * 16, "text.onnx": 20 * 16}
    assert [check["value"] for check in project.check("other.onnx")["checks"]] == [2 * 16]
    assert project.check("text.onnx", "--dim", "sequence=5")["checks"][0]["value"] == 10 * 16


def test_flags_resize_the_entries_that_they_fit(project):
    project.save("text.onnx", mlp(4, 4, lead=("batch", "sequence")))
    project.budget(
        "path: m.onnx, dims: {batch: 1}, budget: {macs: 1G}",
        "path: text.onnx, dims: {batch: 1, sequence: 10}, budget: {macs: 1G}",
    )
    checks = project.check("--batch", 3, "--dim", "sequence=5")["checks"]
    assert [check["value"] for check in checks] == [3 * PARAMETERS, 15 * 16]
    assert "--dim sequense=5" in project.refusal("--dim", "sequense=5")


def test_patterns_start_at_the_file_and_go_deep(project):
    for name in ("a/x.onnx", "a/b/c/y.onnx", "a/old/z.onnx", "a/.cache/h.onnx", "a/[v2].onnx"):
        project.save(name, convolution())
    project.place("a/b/loop").symlink_to("..")
    project.budget("path: a/**/*.onnx, exclude: a/old/**, budget: {size: 1M}")
    found = ["a/[v2].onnx", "a/b/c/y.onnx", "a/x.onnx"]
    assert [model["model"] for model in project.check()["models"]] == found
    below = project.check(inside="a")["models"]
    assert [model["model"] for model in below] == [f"../{name}" for name in found]
    assert "no entry of graphcost.yaml matches" in project.refusal("a/old/z.onnx")
    project.place("a/broken.onnx").symlink_to("nowhere")
    assert "a/broken.onnx" in project.refusal()


def test_flags_override_the_file(project):
    project.budget("path: m.onnx, shapes: {x: [3, 100]}, device: t4, budget: {macs: 1, size: 1G}")
    result = lines(project.check("--max-macs", "1M", "--target", "edge_cpu"))
    assert (result["macs"]["value"], result["macs"]["budget"]) == (3 * PARAMETERS, 1_000_000)
    assert (result["size"]["budget"], result["latency"]["device"]) == (25 * 2**20, "rpi5")


def test_a_device_file_is_found_beside_the_budget(project):
    project.place("ci/slow.yaml").write_text(
        "devices:\n  slow: {like: t4, bandwidth: 1 MB/s, cache: 1 kB}\n"
    )
    project.place("ci/b.yaml").write_text(
        "models:\n  - {path: ../m.onnx, device: [t4, slow.yaml], budget: {latency: 100ms}}\n"
    )
    checks = project.check("--config", "ci/b.yaml")["checks"]
    assert [(check["device"], check["passed"]) for check in checks] == [
        ("t4", True),
        ("slow", False),
    ]


@pytest.mark.parametrize(
    ("preset", "latency_ms", "size_mib", "parameters", "activation_mib"),
    [
        ("edge_cpu", 30, 25, 5e6, 64),
        ("mobile", 50, 50, 10e6, 128),
        ("server_cpu", 100, 250, 100e6, 512),
        ("realtime_webcam", 33, 100, 25e6, 256),
    ],
)
def test_presets(
    project, graphcost, samples, preset, latency_ms, size_mib, parameters, activation_mib
):
    result = project.check(samples / "resnet50.onnx", "--target", preset)
    assert {check["metric"]: check["budget"] for check in result["checks"]} == {
        "latency": latency_ms,
        "size": size_mib * 2**20,
        "parameters": parameters,
        "activation": activation_mib * 2**20,
    }
    ratios = [Fraction(check["value"]) / Fraction(check["budget"]) for check in result["checks"]]
    assert result["score"] == round(100 - sum(min(25, 25 * max(0, r - 1)) for r in ratios))
    site = lines(result)["latency"]
    flags = ("--on", site["instance"] or site["device"], "--by", "module", "--depth", 0, "--top", 3)
    rows = graphcost.json("predict", samples / "resnet50.onnx", *flags)["predictions"][0]["rows"]
    assert [layer["name"] for layer in result["bottlenecks"]] == [row["name"] for row in rows[:3]]


def test_flags_override_a_preset_and_custom_has_no_figures(project):
    assert project.check("m.onnx", "--target", "mobile", "--max-parameters", "80k")["score"] == 94
    result = project.check("m.onnx", "--target", "custom", "--max-parameters", "80k")
    assert (list(lines(result)), result["score"]) == (["parameters"], 94)
    assert result["bottlenecks"]


def test_measured_figures_are_judged_by_the_same_rule(project):
    result = project.check("--measured", "latency=33ms", "--max-latency", "30ms")
    assert (result["score"], result["checks"][0]["penalty"]) == (98, 2.5)
    result = project.check("m.onnx", "--measured", "latency=39ms", "--target", "edge_cpu")
    assert result["score"] == 92
    assert [check["metric"] for check in result["checks"] if check["measured"]] == ["latency"]


def test_every_format_names_the_layer_and_keeps_it_text(project):
    name = '<b>&"|\x1b[31m=1'
    project.save("m.onnx", mlp(4, 4, name=f"/{name}/{{op}}"))
    project.budget("path: m.onnx, budget: {parameters: 15, macs: 16, growth: {size: 1%}}")
    shown = {}
    for form in ("table", "markdown", "junit", "csv"):
        done = project.run("check", "--format", form)
        assert done.returncode == 1
        assert "\x1b" not in done.stdout
        shown[form] = done.stdout
    printable = name.replace("\x1b", "\\x1b")
    assert printable in shown["table"]
    assert '\\<b\\>\\&"\\|' in shown["markdown"]
    suites = ElementTree.fromstring(shown["junit"])
    assert [suites.get(key) for key in ("tests", "failures", "skipped")] == ["3", "1", "1"]
    assert f"{printable}: 16" in suites.find("*/testcase[@name='parameters']/failure").text
    rows = list(csv.DictReader(io.StringIO(shown["csv"])))
    assert [(row["value"], row["result"]) for row in rows] == [
        ("16", "OVER"),
        ("16", "ok"),
        ("", "skipped"),
    ]


def test_init_writes_a_file_that_passes_and_then_holds(project):
    project.save("text/a: b.onnx", mlp(4, 4, lead=("batch", "sequence")))
    project.save("odd.onnx", mlp(4, 4, activation="custom.Mystery"))
    project.save("build/ignored.onnx", convolution())
    project.place("checkpoint.pt").write_bytes(b"\x80\x02weights")
    project.place(".gitignore").write_text("build/\n")
    project.commit()
    result = project.check("--init", "--on", "t4")
    assert [model["model"] for model in result["models"]] == [
        "m.onnx",
        "odd.onnx",
        "text/a: b.onnx",
    ]
    assert any("checkpoint.pt" in note for note in result["notes"])
    written = project.place("graphcost.yaml").read_text()
    assert "parameters: 110k" in written
    assert "sequence: 128" in written
    assert project.check("--base", "HEAD")["passed"]
    assert "never replaces" in project.refusal("--init")
    assert project.place("graphcost.yaml").read_text() == written
    project.save("m.onnx", mlp(100, 424, 150))
    assert not project.check("--base", "HEAD")["passed"]


def test_init_leaves_nothing_behind_when_it_fails(project):
    assert "axis named 'sequence'" in project.refusal("--init", "--dim", "sequence=8")
    project.place("m.onnx").unlink()
    assert "no model" in project.refusal("--init")
    assert not list(project.path.iterdir())


def test_the_samples_keep_to_the_projects_budgets(graphcost, samples):
    result = graphcost.json("check", cwd=samples)
    checked = {model["model"].rpartition("/")[2] for model in result["models"]}
    assert checked == {
        path.name for path in samples.iterdir() if path.suffix in (".onnx", ".pt2", ".pt")
    }
