"""`calibrate --from`."""

import csv
import io
import shutil

import pytest

BATCHES = (1, 2, 4, 8, 16, 32)
HEADER = ("graph", "device", "runtime", "version", "precision", "batch", "latency_ms")


def latencies(graphcost, model, on):
    batches = ",".join(map(str, BATCHES))
    found = graphcost.json(
        "predict",
        model,
        "--on",
        on,
        "--runtime",
        "torch-eager",
        "--precision",
        "fp16",
        "--batch",
        batches,
    )["predictions"]
    return sorted(found, key=lambda prediction: prediction["latency_ms"])


def as_text(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


@pytest.fixture(scope="module")
def folder(samples, tmp_path_factory):
    path = tmp_path_factory.mktemp("timings")
    for name in ("resnet50.onnx", "mobilenet_v2.pt2"):
        shutil.copy(samples / name, path)
    return path


@pytest.fixture(scope="module")
def rows(graphcost, folder):
    """An A30 that takes half as long again as predicted."""
    return [HEADER] + [
        (name, "a30", "torch-eager", "2.10", "fp16", batch, f"{1.5 * found['latency_ms']:.3f}")
        for name in ("resnet50.onnx", "mobilenet_v2.pt2")
        for batch, found in zip(BATCHES, latencies(graphcost, folder / name, "a30"), strict=True)
    ]


@pytest.fixture
def calibrate(graphcost, folder, tmp_path):
    def run(text, *flags, encoding="utf-8", refused=False):
        (folder / "table.csv").write_bytes(text.encode(encoding))
        arguments = (
            "calibrate",
            "--from",
            folder / "table.csv",
            "--out",
            tmp_path / "out.yaml",
            *flags,
        )
        if refused:
            message = graphcost.refusal(*arguments)
            assert not (tmp_path / "out.yaml").exists()
            return message
        (tmp_path / "out.yaml").unlink(missing_ok=True)
        return graphcost.json(*arguments), (tmp_path / "out.yaml").read_text()

    return run


def test_the_device_file_reproduces_the_table(graphcost, folder, rows, calibrate, tmp_path):
    report, text = calibrate(as_text(rows))
    (layer,) = report["calibrations"]
    assert (layer["device"], layer["rows"], layer["runtime_version"]) == ("a30", 12, "2.10")
    assert layer["error_before"] == pytest.approx(1 / 3, abs=0.01)
    assert layer["held_out_error"] < 0.2
    assert "held_out_error:" in text
    found = latencies(graphcost, folder / "resnet50.onnx", tmp_path / "out.yaml")
    assert [each["latency_ms"] for each in found] == pytest.approx(
        [float(row[-1]) for row in rows[1:7]], rel=0.08
    )
    assert {each["evidence"] for each in found} == {"extrapolated"}  # two models are few


def test_one_family_has_no_held_out_error(rows, calibrate):
    report, text = calibrate(as_text(rows[:7]))
    assert report["calibrations"][0]["held_out_error"] is None
    assert "held_out_error" not in text


def test_flags_stand_for_missing_columns(rows, calibrate):
    short = [(row[0], row[3], *row[5:]) for row in rows]
    flags = ("--on", "a30", "--runtime", "torch-eager", "--precision", "fp16")
    assert calibrate(as_text(short), *flags) == calibrate(as_text(rows))


SAVED = {
    "byte order mark": lambda rows: "\ufeff" + as_text(rows, lineterminator="\r\n"),
    "quotes": lambda rows: as_text(rows, quoting=csv.QUOTE_ALL),
    "tabs": lambda rows: as_text(rows, delimiter="\t"),
    "decimal commas": lambda rows: as_text(
        [(*row[:-1], row[-1].replace(".", ",")) for row in rows], delimiter=";"
    ),
    "units": lambda rows: as_text([rows[0], *((*row[:-1], f"{row[-1]} ms") for row in rows[1:])]),
    "title and empty rows": lambda rows: "Timings,,\n\n" + as_text(rows) + ",,,,,,\n",
    "headings as words": lambda rows: as_text(
        [[name.replace("_", " ").title() for name in HEADER], *rows[1:]]
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_spreadsheet_gives_the_clean_result(rows, calibrate, form):
    assert calibrate(SAVED[form](rows)) == calibrate(as_text(rows))


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        ("graph", "absent.onnx", "absent.onnx"),
        ("device", "a31", "unknown device"),
        ("runtime", "eager", "unknown runtime"),
        ("precision", "fp8", "no fp8"),
        ("batch", "1.5", "whole number"),
        ("batch", "2.000", "whole number"),
        ("latency_ms", "0", "above 0"),
        ("latency_ms", "", "above 0"),
        ("latency_ms", "1,234", "decimal point"),
        ("latency_ms", "nan", "nan"),
    ],
)
def test_a_bad_cell_is_refused_with_its_line(rows, calibrate, column, value, cause):
    bad = [value if name == column else cell for name, cell in zip(HEADER, rows[2], strict=True)]
    message = calibrate(as_text([*rows[:2], bad]), refused=True)
    assert "table.csv:3:" in message
    assert cause in message


@pytest.mark.parametrize(
    ("column", "heading"), [("batch", "Batch size"), ("batch", "bacth"), ("precision", "precisoin")]
)
def test_a_heading_that_nearly_names_a_column_is_refused(rows, calibrate, column, heading):
    header = [heading if name == column else name for name in HEADER]
    assert f"Call it '{column}'" in calibrate(as_text([header, *rows[1:]]), refused=True)


def test_free_sizes_come_from_a_column(graphcost, samples, calibrate, tmp_path):
    model, flags = samples / "bert_base.onnx", ("--runtime", "torch-eager")

    def predicted(on):
        asked = "--on", on, "--batch", 16, "--dim", "sequence=128,512", *flags
        return [
            line["latency_ms"] for line in graphcost.json("predict", model, *asked)["predictions"]
        ]

    header = "graph,device,batch,dims,latency_ms\n"
    assert "column `dims`" in calibrate(f"{header}{model},a30,16,,1\n", *flags, refused=True)
    before = predicted("a30")
    lines = (
        f"{model},a30,16,sequence={n},{ms}\n" for n, ms in zip((128, 512), before, strict=True)
    )
    calibrate(header + "".join(lines), *flags)
    assert predicted(tmp_path / "out.yaml") == pytest.approx(before, rel=0.05)


def test_what_is_not_a_table_is_refused(rows, calibrate):
    assert "UTF-8" in calibrate(as_text(rows), encoding="utf-16", refused=True)
    assert "latency_ms" in calibrate("graph,seconds\n", refused=True)
    assert "0 measurements" in calibrate(as_text(rows[:1]), refused=True)
    assert "never closed" in calibrate(as_text(rows[:2]) + '"a', refused=True)


def test_a_stray_quote_is_text_unless_it_could_swallow_rows(rows, calibrate):
    lines = as_text(rows).splitlines()

    def with_note(note):
        return "\n".join([lines[0] + ",note", f"{lines[1]},{note}", *lines[2:]])

    message = calibrate(with_note('"two\nlines" more'), refused=True)
    assert "table.csv:3: text after a closing quote" in message
    assert calibrate(with_note('a 27" screen')) == calibrate(as_text(rows))


def test_rows_that_share_a_graph_keep_their_own_device_and_time(rows, calibrate):
    other = [(row[0], "l4", *row[2:-1], 2 * float(row[-1])) for row in rows[1:]]
    together = calibrate(as_text(rows + other))[0]["calibrations"]
    apart = [calibrate(as_text(part))[0]["calibrations"][0] for part in (rows, [HEADER, *other])]
    assert together == apart


def test_a_mistake_in_a_row_that_shares_a_graph_names_its_line(rows, calibrate):
    table = [(*HEADER, "includes"), rows[1], rows[2], (*rows[1], "lunch")]
    assert "table.csv:4: includes" in calibrate(as_text(table), refused=True)
