"""`calibrate --out` adds to a device file, and keeps all else that it has."""

import os
import resource
import subprocess

import pytest
import yaml

RACK = """\
# Our rack — measured in Zürich 🖥
version: 1
devices:
  my-card:  # the one by the window
    like: l4
    name: "Rack card #1"
    power: 120 W
  spare: {like: t4}
instances:
  my-server:
    device: my-card
    gpus: 2
    price: 450 USD/month
    notes: |
      two lines, # and
      no comment
# the end
"""
HAND_MADE = "calibrations:\n  spare:\n    tensorrt: {factors: {host: 2}}  # a guess\n"
FORMS = {
    "plain": RACK,
    "CRLF and a byte order mark": "\ufeff" + RACK.replace("\n", "\r\n"),
    "no last line end": RACK.rstrip(),
    "marked document": f"%YAML 1.1\n---\n{RACK}...\n",
    "indented": "".join(f"  {line}" for line in (RACK + HAND_MADE).splitlines(keepends=True)),
    "calibrations first": HAND_MADE + RACK,
    "empty section": "calibrations:  # none yet\n" + RACK,
    "empty flow section": "calibrations: {}\n" + RACK,
    "flow": "{devices: {my-card: {like: l4}},  # é\n instances: {my-server: {device: my-card}},}\n",
    "JSON": '{"devices": {"my-card": {"like": "l4"}}, "calibrations": {"my-card": {}}}',
    "anchors": "devices:\n  spare: &card {like: l4}\n  my-card:\n    <<: *card\n    power: 99 W\n",
    "alias": (
        "devices: {spare: {like: t4}, my-card: {like: l4}}\n"
        "calibrations:\n  spare: &same\n    any: {factors: {host: 2}}\n  my-card: *same\n"
    ),
}


@pytest.fixture
def table(model, tmp_path):
    def write(*rows, header="device,runtime,latency_ms", name="table.csv"):
        model()
        lines = [f"graph,{header}", *(f"model.onnx,{row}" for row in rows)]
        (tmp_path / name).write_text("\n".join(lines) + "\n")
        return tmp_path / name

    return write


@pytest.fixture
def out(tmp_path):
    return tmp_path / "mine.yaml"


@pytest.fixture
def calibrate(graphcost, table, out):
    def run(row, *flags, **layout):
        return graphcost.json("calibrate", "--from", table(row, **layout), "--out", out, *flags)

    return run


@pytest.fixture
def predict(graphcost, tmp_path, out):
    def run(*flags, on=None):
        found = graphcost.json("predict", tmp_path / "model.onnx", "--on", on or out, *flags)
        return found["predictions"]

    return run


def is_within(old, new):
    """Whether `new` is `old` with things put in."""
    rest = iter(new)
    return all(item in rest for item in old)


@pytest.mark.parametrize("form", FORMS)
def test_all_else_stays_through_several_calibrations(calibrate, predict, out, form):
    old = FORMS[form].encode()
    out.write_bytes(old)
    calibrate("my-card,onnxruntime,0.2", "--on", out)
    first = predict()
    calibrate("my-card,tensorrt,0.1")
    assert predict() == first

    new = out.read_bytes()
    before, after = yaml.safe_load(old), yaml.safe_load(new)
    calibrations = after.pop("calibrations")
    for device, layers in (before.pop("calibrations", None) or {}).items():
        assert layers.items() <= calibrations[device].items()
    assert after == before
    assert {"onnxruntime", "tensorrt"} <= set(calibrations["my-card"])
    if form in ("plain", "CRLF and a byte order mark", "indented", "calibrations first"):
        assert is_within(old.splitlines(keepends=True), new.splitlines(keepends=True))
    assert is_within(old.replace(b"*same", b"").replace(b"  # none yet", b""), new)
    assert (b"# none yet" in old) == (b"# none yet" in new)
    assert new.count(b"\r\n") == (new.count(b"\n") if b"\r" in old else 0)


def test_calibrating_again_replaces_that_entry_and_keeps_its_comments(calibrate, predict, out):
    out.write_text("# only a comment")
    calibrate("t4,onnxruntime,0.2")
    calibrate("t4,tensorrt,0.1")
    once = out.read_text()
    assert once.startswith("# only a comment\nversion: 1\n")
    calibrate("t4,onnxruntime,0.2")
    assert out.read_text() == once

    slow = predict()[0]["latency_ms"]
    out.write_text(once.replace("rows: 1\n", "rows: 1  # in March\n      # by Ann\n", 1))
    notes = calibrate("t4,onnxruntime,0.1")["notes"]
    assert any("replaces the earlier calibration of onnxruntime" in note for note in notes)
    assert predict()[0]["latency_ms"] < 0.7 * slow
    assert "    # in March\n    # by Ann\n    onnxruntime:\n" in out.read_text()
    assert list(yaml.safe_load(out.read_text())["calibrations"]["t4"]) == [
        "onnxruntime",
        "tensorrt",
    ]


@pytest.mark.parametrize(
    ("header", "rows", "flags"),
    [
        ("device", ["c7i.xlarge", "c7i.large"], [("--threads", 2), ("--threads", 1)]),
        ("device,threads", ["epyc-7763,1", "epyc-7763,4"], [("--threads", 1), ("--threads", 4)]),
        ("device,precision", ["t4,fp32", "t4,fp16"], [(), ("--precision", "fp16")]),
    ],
)
def test_another_instance_thread_count_or_precision_is_kept(
    calibrate, predict, header, rows, flags
):
    layout = {"header": f"{header},latency_ms"}
    calibrate(f"{rows[0]},0.05", **layout)
    (first,) = predict(*flags[0])
    calibrate(f"{rows[1]},0.5", **layout)
    assert first in predict(*flags[0])
    assert max(line["latency_ms"] for line in predict(*flags[1])) > 3 * first["latency_ms"]


def test_a_new_file_needs_none_of_those_that_described_the_machine(calibrate, predict, tmp_path):
    (tmp_path / "rack.yaml").write_text(
        "devices: {base: {like: l4}, card: {kind: gpu, like: base, inline_ecc: false}}\n"
        "instances: {'no': {device: card, price: 0.5}}\n"
        "runtimes: {own: {gpu: {precisions: [fp32], call: 7 us}}}\n"
    )
    calibrate("no,own,0.05", "--on", tmp_path / "rack.yaml")
    (alone,) = predict("--runtime", "own")
    assert (alone["instance"], alone["usd_per_hour"]) == ("no", 0.5)
    both = f"{tmp_path / 'rack.yaml'},{tmp_path / 'mine.yaml'}"
    assert alone in predict("--runtime", "own", on=both)


def test_a_link_stays_a_link_and_a_file_keeps_its_mode(calibrate, out, tmp_path):
    target = tmp_path / "shared.yaml"
    out.symlink_to("shared.yaml")
    calibrate("t4,onnxruntime,0.2")
    target.chmod(0o640)
    calibrate("t4,tensorrt,0.1")
    assert (out.is_symlink(), target.stat().st_mode & 0o777) == (True, 0o640)
    assert len(yaml.safe_load(target.read_text())["calibrations"]["t4"]) == 2


def test_calibrations_that_end_together_are_all_kept(graphcost, table, out):
    devices = ["t4", "l4", "a30", "a10g", "l40s", "p4"]
    tables = [table(f"{each},onnxruntime,0.2", name=f"{each}.csv") for each in devices]
    jobs = [
        subprocess.Popen([graphcost, "calibrate", "--from", path, "--out", out]) for path in tables
    ]
    assert [job.wait() for job in jobs] == [0] * len(jobs)
    assert set(yaml.safe_load(out.read_text())["calibrations"]) == set(devices)


def test_a_sheet_changes_only_if_no_other_calibration_rests_on_it(
    graphcost, calibrate, table, out, tmp_path
):
    sheet = tmp_path / "sheet.yaml"
    for watts in (120, 200):
        sheet.write_text(f"devices: {{card: {{like: l4, power: {watts} W}}}}")
        calibrate("card,onnxruntime,0.2", "--on", sheet)
    assert yaml.safe_load(out.read_text())["devices"]["card"]["power"] == "200 W"
    before = out.read_text()
    sheet.write_text("devices: {card: {like: l4, power: 300 W}}")
    flags = "--from", table("card,tensorrt,0.1"), "--on", sheet, "--out", out
    assert "another `power` for card" in graphcost.refusal("calibrate", *flags)
    assert out.read_text() == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"version: 1\nmodels:\n  - path: a.onnx\n", "unknown key 'models'"),
        (b"graph,latency_ms\na.onnx,1\n", "expected `key: value`"),
        (b"devices: {card: {like: l4}\n", "mine.yaml:2"),
        (b"instances: {box: {device: elsewhere}}\n", "unknown device 'elsewhere'"),
        (RACK.encode("utf-16"), "UTF-8"),
        (b"\x08\x08:\x00", "UTF-8"),
        (b"calibrations:\n  t4: &same {any: {factors: {host: 2}}}\n  l4: *same\n", "anchor"),
    ],
)
def test_what_cannot_be_added_to_is_refused_and_left(graphcost, table, out, content, cause):
    out.write_bytes(content)
    assert cause in graphcost.refusal("calibrate", "--from", table("t4,tensorrt,1"), "--out", out)
    assert out.read_bytes() == content


def test_a_read_only_file_is_left(graphcost, table, out):
    out.write_text(RACK)
    out.chmod(0o444)
    done = graphcost("calibrate", "--from", table("t4,tensorrt,1"), "--out", out)
    may_write = os.access(out, os.W_OK)  # root may
    assert (done.returncode, out.read_text() != RACK) == (0 if may_write else 2, may_write)
    assert out.stat().st_mode & 0o777 == 0o444


def test_a_calibration_that_cannot_be_saved_is_printed(graphcost, table, out):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    out.write_text(RACK)
    flags = "--from", table("my-card,tensorrt,0.1"), "--out", out
    done = graphcost("calibrate", *flags, preexec_fn=limit_files)
    assert (done.returncode, out.read_text()) == (2, RACK)
    assert "coefficients" in yaml.safe_load(done.stdout)["calibrations"]["my-card"]["tensorrt"]
