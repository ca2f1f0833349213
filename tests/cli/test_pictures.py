"""`--format html` in a real browser, and `--format trace`."""

import itertools
import json
import math
from pathlib import Path

import pytest

HOSTILE = "</script><img src=x onerror=alert(1)><!--"


@pytest.fixture
def report(graphcost, browser, tmp_path):
    """Opens a command's report. Any script error, dialog or request fails the test."""
    faults, path = [], tmp_path / "report.html"
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda asked: asked.url != path.as_uri() and faults.append(asked.url))

    def show(*arguments, code=0):
        done = graphcost(*arguments, "--out", path)
        assert done.returncode == code, done.stderr
        page.goto(path.as_uri())
        assert not faults
        return page

    yield show
    page.close()
    assert not faults


def area(tile):
    box = tile.bounding_box()
    return box["width"] * box["height"]


def test_the_treemap_is_to_scale_and_zooms(report, model):
    names = {"first": "/body/wide/MatMul", "relu": "/body/Relu", "second": "/head/MatMul"}
    page = report(model(rename=names))
    body, head = (page.locator(f'.tile[title^="{name}"]').first for name in ("body", "head"))
    assert area(body) / area(head) == pytest.approx(32 / 16, rel=0.01)
    page.select_option("#treemap select", "activation bytes")
    assert area(body) / area(head) == pytest.approx((32 + 32) / 8, rel=0.01)
    body.click(position={"x": 5, "y": 5})
    assert page.inner_text(".trail").startswith("model / body: 64 B")
    assert head.count() == 0
    page.click(".trail >> text=model")
    assert head.count() == 1


def test_the_table_sorts_and_filters(report, samples):
    page = report(samples / "resnet50.onnx")
    page.select_option("#rows select", "module")
    page.click("#rows th >> text=parameters")
    assert page.inner_text("#rows tbody td") == "layer4.0.conv2"  # 512 x 512 x 3 x 3
    page.fill("#rows input", "DOWNSAMPLE conv2d")
    assert page.locator("#rows tbody tr").count() == 4


def test_a_prediction_has_every_picture(report, samples):
    flags = "--on", "t4,l4,rpi5", "--batch", "1,4,16", "--dim", "sequence=16,64"
    page = report("predict", samples / "bert_base.onnx", *flags)
    assert page.locator("#price circle").count() == 2  # a Raspberry Pi has no price
    assert page.locator("#price option").count() == 3 * 2
    page.select_option("#price select", "batch 4, sequence=64")
    assert "batch 4, sequence=64" in page.text_content("#price title")
    assert page.locator("#sweep-batch circle").count() == 3 * 3
    assert page.locator("#sweep-sequence circle").count() == 3 * 2
    page.select_option("#roofline select", index=2)
    for picture in "#roofline circle", "#memory rect", "#treemap .tile":
        assert page.locator(picture).count() > 3
    assert "NaN" not in page.inner_html("main")


# Texts of one plot that overlap or leave it, labels under a curve, and texts that leave their tile.
MISPLACED = """() => {
  const box = (node) => node.getBoundingClientRect();
  const leaves = (a, b) =>
    a.left < b.left - 1 || a.right > b.right + 1 || a.top < b.top - 1 || a.bottom > b.bottom + 1;
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const found = [...document.querySelectorAll(".tile span")]
    .filter((text) => leaves(box(text), box(text.parentNode)));
  for (const plot of document.querySelectorAll("svg")) {
    const texts = [...plot.querySelectorAll("text")], boxes = texts.map(box);
    found.push(...texts.filter((_, i) =>
      leaves(boxes[i], box(plot)) || boxes.slice(0, i).some((other) => meet(boxes[i], other))));
    for (const curve of plot.querySelectorAll("polyline")) {
      const along = Array.from({ length: curve.getTotalLength() / 3 }, (_, i) =>
        curve.getPointAtLength(3 * i).matrixTransform(curve.getScreenCTM()));
      found.push(...texts.filter((text, i) => text.matches(".label") && along.some(({ x, y }) =>
        x > boxes[i].left && x < boxes[i].right && y > boxes[i].top && y < boxes[i].bottom)));
    }
  }
  return found.map((text) => text.textContent);
}"""


def resize(page, width):
    page.set_viewport_size({"width": width, "height": 900})
    page.evaluate("new Promise(requestAnimationFrame)")  # by then the page has had its event


def test_labels_of_three_clouds_neither_overlap_nor_leave_the_plot(report, samples):
    flags = "--dim", "sequence=128", "--rate", "500/s", "--on", "aws,gcp,azure"
    page = report("predict", samples / "bert_base.onnx", *flags)
    assert page.locator("#price .label").count() == page.locator("#price circle").count() == 20
    page.select_option("#price select", index=1)
    assert page.locator("#price .label").count() > 30
    assert page.locator(".tile span").count() > 30
    for width in 1280, 400:
        resize(page, width)
        assert page.evaluate(MISPLACED) == []


def test_a_serving_sweep_has_a_curve_for_each_target(report, samples):
    flags = "--on", "l4,h100-sxm", "--gpus", "1,2", "--concurrency", "16,1,4"
    page = report("predict", samples / "llama-8b", *flags)
    assert page.inner_text("h1 + #verdict").startswith("The cheapest is ")
    for plot in "#throughput", "#price":
        assert page.locator(f"{plot} polyline").count() == 2 * 2
        assert page.locator(f"{plot} .label").all_text_contents() == ["1", "4", "16"] * 4
    assert page.evaluate(MISPLACED) == []
    weights, whole = (page.locator(f"#memory-kinds {of}").first for of in (".stack div", ".stack"))
    assert area(weights) / area(whole) == pytest.approx(2 * 8.03e9 / (23034 << 20), rel=0.01)


def test_crowded_curves_differ_in_colour_and_spare_the_labels(report, samples):
    page = report("predict", samples / "llama-8b", "--concurrency", "1,8,32,128")
    assert page.locator("#throughput .label").count() >= 30
    assert page.evaluate(MISPLACED) == []
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        colours = page.locator("#throughput polyline").evaluate_all(
            "(all) => all.map((curve) => getComputedStyle(curve).color.match(/\\d+/g).map(Number))"
        )
        assert len(colours) == 8
        assert min(math.dist(*pair) for pair in itertools.combinations(colours, 2)) > 70


# Labels that are nearer to another point than to their own.
MISREAD = """() => {
  const dots = [...document.querySelectorAll("#price circle")];
  return [...document.querySelectorAll("#price .label")].filter((label) => {
    const { x, y, width, height } = label.getBBox();
    const gap = ({ cx, cy }) => Math.hypot(
      Math.max(x - cx.baseVal.value, 0, cx.baseVal.value - x - width),
      Math.max(y - cy.baseVal.value, 0, cy.baseVal.value - y - height));
    const nearest = dots.reduce((a, b) => (gap(b) < gap(a) ? b : a));
    return !nearest.parentNode.textContent.startsWith(label.textContent);
  }).map((label) => label.textContent);
}"""


def test_a_label_is_nearest_to_its_own_point(report, samples):
    page = report("predict", samples / "bert_base.onnx", "--dim", "sequence=128")
    assert page.evaluate(MISREAD) == []


# Panels that hide some of their content, and plots whose text is scaled.
UNFIT = """() => [
  ...[...document.querySelectorAll("section")].filter((box) => box.scrollWidth > box.clientWidth),
  ...[...document.querySelectorAll("svg")]
    .filter((plot) => Math.abs(plot.getScreenCTM().a - 1) > 0.02),
].map((node) => node.closest("section").id)"""


def test_a_fleets_page_fits_or_says_what_needs_a_scroll(report, samples):
    page = report("predict", samples / "llama-8b", "--rate", "5/s", "--max-ttft", "2s")
    assert page.evaluate(UNFIT) == []
    assert page.locator(".more").count() == 0
    resize(page, 800)
    assert page.evaluate(UNFIT) == page.evaluate(MISPLACED) == []
    assert page.inner_text("#table-0 .more").endswith("load, evidence →")
    heights = [row.bounding_box()["height"] for row in page.locator("#table-0 tbody tr").all()]
    assert max(heights) < 30  # one line each
    page.click("#table-0 th >> text=evidence")
    assert page.locator("#table-0 th").last.bounding_box()["x"] < 800  # sorting keeps the scroll


def test_counts_that_are_not_the_requests_say_so(report, samples):
    arguments = "predict", samples / "llama-8b", "--on", "l4"
    caveat = "1 token with an empty KV cache, not for the request"
    page = report(*arguments)
    assert caveat not in page.inner_text("#treemap")  # it opens with a decoding step's time
    assert all(caveat in page.inner_text(panel) for panel in ("#memory", "#intensity"))
    page = report(*arguments, "--rate", "1/s")
    assert page.locator("#rows, #memory, #intensity").count() == 0
    page.select_option("#treemap select", "MACs")
    assert caveat in page.inner_text("#treemap")


def test_a_training_sweep_shows_rate_memory_and_phases(report, samples):
    flags = "--train", "--on", "t4", "--gpus", 2, "--batch", "8,16,1024"
    page = report("predict", samples / "resnet50.onnx", *flags)
    for plot in "#rate-batch", "#memory-batch":
        assert [page.locator(f"{plot} .{mark}").count() for mark in ("dot", "ring")] == [2, 1]
    line = page.evaluate("data.result.predictions[0]")
    backward, whole = page.locator("#phases .stack .part-1"), page.locator("#phases .stack")
    share = line["backward_ms"] / line["latency_ms"]  # the hidden exchange adds nothing
    assert area(backward) / area(whole) == pytest.approx(share, rel=0.01)
    assert page.locator(".limit").count() == 0
    page.select_option("#memory-kinds select", "batch 1024")
    assert page.locator(".limit").count() == 1
    assert page.evaluate(MISPLACED) == []


def test_a_predictions_nodes_have_their_time(report, model):
    page = report("predict", model(), "--on", "t4", "--runtime", "torch-eager")
    assert page.inner_text("#rows th:nth-child(5)") == "time"
    times = page.locator("#rows td:nth-child(5)").all_inner_texts()
    whole_us = 1000 * page.evaluate("data.result.predictions[0].latency_ms")
    assert sum(float(text.removesuffix(" µs")) for text in times) == pytest.approx(whole_us, 0.01)


def test_each_page_opens_with_its_verdict(report, model):
    old, new = model(), model(name="new.onnx", w1=[4, 64], w2=[64, 2])

    def verdict(*arguments, code=0):
        return report(*arguments, code=code).inner_text("h1 + #verdict p")

    assert verdict(old).startswith(
        "It has 48 parameters, in 192 B of weights. A call takes 48 MACs"
    )
    assert "parameters from 48 to 384 (+700.0%)" in verdict("diff", old, new)
    assert verdict("check", new, "--max-parameters", 100, code=1).startswith("FAILED")


def test_an_instances_roofline_is_its_share_of_the_socket(report, model):
    page = report("predict", model(), "--on", "c7i.xlarge", "--threads", 1)
    line = page.evaluate("data.result.predictions[0]")
    assert line["peak_flops"] == pytest.approx(9.83e12 / 48)  # one core of 48
    assert line["bandwidth_bytes_per_second"] == pytest.approx(307.2e9 * 2 / 48)  # it rents two


def test_a_measurement_is_drawn_against_its_prediction(graphcost, report, samples):
    if not Path(f"{graphcost}-onnxruntime").exists():
        pytest.skip("the ONNX Runtime back end is not built")
    page = report("measure", samples / "resnet50.onnx", "--runs", 3, "--warmup", 1, "--threads", 1)
    assert " predicted (" in page.inner_text("h1 + #verdict")
    assert page.locator("#compared circle").count() >= 53  # its convolutions
    assert len(page.get_attribute("#samples polyline", "points").split()) == 3


def test_names_stay_text(report, model):
    path = model(rename={"first": f"/{HOSTILE}/MatMul", "second": HOSTILE}, name="<i>.onnx")
    for command in ["analyze", path], ["predict", path, "--by", "node"]:
        page = report(*command)
        assert HOSTILE in page.inner_text("#rows")
        assert page.locator("img, i").count() == 0


def test_what_is_unknown_is_said(report, model):
    path = model("(float[1, 4] x) => (float[] y) { h = MatMul(x, w1) y = custom.Mystery(h) }")
    for command in "analyze", "predict":
        page = report(command, path)
        assert "INCOMPLETE" in page.inner_text("main")
        assert "leaving out what is unknown" in page.inner_text("#treemap")
        assert "NaN" not in page.inner_html("main")


def test_other_commands_have_their_tables(report, model):
    old, new = model(), model(name="new.onnx", w1=[4, 64], w2=[64, 2])
    assert "+700" in report("diff", old, new).inner_text("main")
    assert "384" in report("check", new, "--max-parameters", 100, code=1).inner_text("main")
    assert report(old, new).locator("tbody tr").count() == 2


def test_the_page_stays_small_at_20000_nodes(report, model):
    nodes = " ".join(f"[n{i}] t{i + 1} = Softmax(t{i})" for i in range(20_000))
    names = {f"n{i}": f"/block.{i // 100}/layer.{i % 100}/Softmax" for i in range(20_000)}
    path = model(f"(float[8, 8] t0) => (float[8, 8] t20000) {{ {nodes} }}", rename=names)
    page = report("predict", path)
    page.fill("#rows input", "block.199/layer.99/")
    assert page.locator("#rows tbody tr").count() == 1
    assert page.locator("main *").count() < 6000


def test_a_trace_nests_kernels_in_modules_and_lasts_the_latency(graphcost, samples):
    arguments = "predict", samples / "resnet50.onnx", "--on", "t4,rpi5"
    events = json.loads(graphcost(*arguments, "--format", "trace").stdout)["traceEvents"]
    for process, line in enumerate(graphcost.json(*arguments)["predictions"], start=1):
        name, *own = (event for event in events if event["pid"] == process)
        assert (name["ph"], name["name"]) == ("M", "process_name")
        assert [event["ts"] for event in own] == sorted(event["ts"] for event in own)
        assert own[-1]["ts"] == pytest.approx(line["latency_ms"] * 1000)
        stack, stacks = [], set()
        for event in own:
            stack = [*stack, event["name"]] if event["ph"] == "B" else stack[: len(stack) - 1]
            stacks.add(tuple(stack))
        assert not stack
        assert ("layer3", "layer3.5", "layer3.5.conv2", "Conv") in stacks


def test_a_trace_has_every_point_of_a_sweep(graphcost, model):
    text = graphcost("predict", model(), "--on", "t4", "--batch", "2,4", "--format", "trace").stdout
    names = [
        event["args"]["name"] for event in json.loads(text)["traceEvents"] if event["ph"] == "M"
    ]
    assert names == [f"predicted: g4dn.xlarge, onnxruntime, fp32, batch {n}" for n in (2, 4)]


def chain(count, width=8):
    nodes = " ".join(f"[n{i}] t{i + 1} = Softmax(t{i})" for i in range(count))
    return f"(float[8, {width}] t0) => (float[8, {width}] t{count}) {{ {nodes} }}"


def test_a_diffs_page_has_every_row(report, model):
    old, new = model(chain(50)), model(chain(50, width=16), name="new.onnx")
    page = report("diff", old, new, "--by", "node")
    assert "n49" not in page.inner_text("#table-1")
    page.fill("#changes input", "n49")
    cells = page.locator("#changes td").all_inner_texts()
    assert (cells[:3], cells[-1]) == (["n49", "Softmax", "changed"], "+256 B")  # 8 x 8 floats more


def test_kernels_that_are_left_out_are_said_to_be(graphcost, report, model):
    batches = ",".join(map(str, range(1, 102)))  # of 400 kernels each, so 100 are drawn
    arguments = "predict", model(chain(400)), "--on", "t4", "--batch", batches, "--by", "op"
    assert "kernels of 1 of 101 predictions" in report(*arguments).inner_text("footer")
    events = json.loads(graphcost(*arguments, "--format", "trace").stdout)["traceEvents"]
    _, begin, end = (event for event in events if event["pid"] == 101)
    assert begin["name"].startswith("400 kernels, left out")
    assert end["ts"] > begin["ts"]


def test_weights_alone_get_a_treemap_of_their_bytes(report, tmp_path):
    header = {
        "body.weight": {"dtype": "F32", "shape": [6], "data_offsets": [0, 24]},
        "head.weight": {"dtype": "F16", "shape": [4], "data_offsets": [24, 32]},
    }
    text = json.dumps(header).encode()
    (tmp_path / "m.safetensors").write_bytes(len(text).to_bytes(8, "little") + text + bytes(32))
    page = report(tmp_path / "m.safetensors")
    body, head = (page.locator(f'.tile[title^="{name}"]').first for name in ("body", "head"))
    assert area(body) / area(head) == pytest.approx(24 / 8, rel=0.01)
    assert "float16" in page.inner_text("#rows")


def test_notes_and_noise_stand_with_the_verdict(report, model):
    page = report(model("(float[batch, 4] x) => (float[] y) { y = MatMul(x, w1) }"))
    assert "taken as 1" in page.inner_text("#verdict")
    assert "taken as 1" not in page.inner_text("footer")
    # Noise cannot be had on demand.
    timed = {"processor": "cpu", "measured_ms": 2, "noisy": False}
    for line, start in (
        (timed, "On cpu"),
        ({**timed, "noisy": True}, "NOISY: On cpu"),
        ({**timed, "time_per_token": {"noisy": True}}, "NOISY: On cpu"),
    ):
        said = page.evaluate("(line) => (result.measurements = [line], verdict().innerText)", line)
        assert said.startswith(start)


# Flags that are on more than one line, with the verdict at each of many widths.
BROKEN_FLAGS = """() => {
  const verdict = document.querySelector("#verdict"), found = [];
  const texts = document.createTreeWalker(verdict, NodeFilter.SHOW_TEXT), flags = [];
  for (let text; (text = texts.nextNode());) {
    for (const { index, 0: flag } of text.data.matchAll(/--[a-z-]+/g)) {
      flags.push(new Range());
      flags.at(-1).setStart(text, index);
      flags.at(-1).setEnd(text, index + flag.length);
    }
  }
  for (let width = 250; width < 700; width += 10) {
    verdict.style.width = `${width}px`;
    found.push(...flags.filter((flag) => flag.getClientRects().length > 1).map(String));
  }
  return [flags.length > 0, found];
}"""


def test_a_flag_stays_on_one_line(report, model):
    page = report(model("(float[batch, 4] x) => (float[] y) { y = MatMul(x, w1) }"))
    assert page.evaluate(BROKEN_FLAGS) == [True, []]
