"""`graphcost runs` in each format, with the dashboard in a browser."""

import csv
import io
import sqlite3
from contextlib import closing

import pytest

import graphcost as gc
from graphcost._profiling import capture, spans
from graphcost._profiling.report import describe
from graphcost._profiling.trace import UNKNOWN, Call, Tensor, Trace, Work

HOSTILE = '=1+1</script><img src=x onerror="window.hacked=1">\x1b[31m'


def record(workload, step_ms, clock):
    """Ten steps, and a profile of a 64 x 64 x 64 product that takes half of one."""
    gc.configure(workload_name=workload)
    for _ in range(10):
        with gc.profile_span("train") as span:
            span.add_metadata(HOSTILE, HOSTILE)
            clock(step_ms)
    gc.profile_span(HOSTILE).stop()
    square, trace = Tensor("float32", (64, 64)), Trace(threads=1)
    product = Work(Call("aten::mm", (square, square)))
    trace.operator("aten::mm", [square, square], product, False).add(step_ms * 500_000, 0)
    trace.operator(HOSTILE, [], UNKNOWN, False).add(1000, 0)
    trace.add_kernel("sgemm", "cpu", step_ms * 500_000)
    trace.add_kernel("cutlass_" * 30, "cpu", 1000)
    where = {"name": "train", "step": 2, "at_s": step_ms / 1e3, "duration_ms": step_ms}
    profile = {**where, "framework": "pytorch", "metadata": {}, **describe(trace, "xeon-8488c")}
    spans.current_run().recorder.add(("profile", profile))
    spans._close_run()


@pytest.fixture
def two_runs(clock, monkeypatch):
    monkeypatch.setattr(capture, "imported_framework", lambda: None)
    record("before", 20, clock)
    record(HOSTILE, 30, clock)


@pytest.mark.usefixtures("two_runs")
class TestText:
    def test_list(self, graphcost):
        rows = list(csv.DictReader(io.StringIO(graphcost("runs", "--format", "csv").stdout)))
        assert [(row["id"], row["count"], row["median_ms"]) for row in rows] == [
            ("2", "10", "30"),
            ("1", "10", "20"),
        ]
        assert rows[0]["workload"].startswith("'=1+1")
        assert [run["id"] for run in graphcost.json("runs", "--workload", "before")["runs"]] == [1]

    @pytest.mark.parametrize(
        "words",
        [["show", "1"], ["before"], ["show", "--workload=before"], ["latest", "--workload=before"]],
    )
    def test_show(self, words, graphcost):
        text = graphcost("runs", *words).stdout
        rows = [line.split() for line in text.splitlines()]
        assert text.startswith("Run 1: before")
        assert ["aten::mm", "64x64,", "64x64", "1", "262", "k", "10.0", "ms"] in [
            r[:8] for r in rows
        ]
        assert "at least 262 k MACs" in text and "\x1b" not in text

    @pytest.mark.parametrize("words", [["compare"], ["compare", "1", "latest"], ["before", "2"]])
    def test_compare(self, words, graphcost):
        train = graphcost.json("runs", *words)["comparison"][0]
        assert (train["name"], train["old_ms"], train["new_ms"]) == ("train", 20, 30)
        assert train["operators"][0] == {
            "name": "aten::mm",
            "old_ms": 10,
            "new_ms": 15,
            "change": 0.5,
        }
        assert "+50.0%" in graphcost("runs", *words, "--format", "markdown").stdout

    def test_refusals(self, graphcost, store):
        for words, cause in [
            (["show", "' OR 1 --"], "no run has"),
            (["compare", "1"], "two runs"),
            (["compare", "--workload", "before"], "only one run"),
            (["show", "2", "--workload", "before"], "no run of that workload"),
            (["--top", "-1"], "not a count"),
            (["--format", "xml"], "no format 'xml'"),
            (["--verbose"], "no option --verbose"),
            (["--store", store.with_name("typo.db")], "No such file"),
            (["--out", store], "the store itself"),
        ]:
            assert cause in graphcost.refusal("runs", *words)

    def test_damaged_values(self, graphcost, store):
        with closing(sqlite3.connect(store, isolation_level=None)) as db:
            db.execute("UPDATE profiles SET operators = '[1, {}]', totals = '[]', step = 'x'")
            assert [graphcost("runs", word).returncode for word in ("show", "compare")] == [0, 0]
            db.execute("UPDATE spans SET timeline = '[1,'")
            assert "'timeline' is damaged" in graphcost.refusal("runs", "show")


def test_no_store_is_no_runs_and_none_is_made(graphcost, store):
    assert graphcost.json("runs")["runs"] == []
    assert "no run" in graphcost.refusal("runs", "show")
    assert not store.exists()


def test_both_sides_agree_on_the_default_store(job, graphcost, monkeypatch, tmp_path):
    monkeypatch.delenv("GRAPHCOST_STORE")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    job("import graphcost; graphcost.profile_span().stop()")
    found = graphcost.json("runs")
    assert (found["store"], len(found["runs"])) == (f"{tmp_path}/.local/share/graphcost/runs.db", 1)


@pytest.fixture
def dashboard(browser, graphcost, tmp_path):
    path, trouble, page = tmp_path / "runs.html", [], browser.new_page()
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request.url))

    def show(*words):
        assert graphcost("runs", *words, "--out", path).returncode == 0
        page.goto(path.as_uri())
        return page

    yield show
    page.close()
    assert trouble == []


def test_dashboard(two_runs, dashboard):
    page = dashboard()

    def first_row(panel):
        return page.locator(f"#{panel} tbody tr").first.locator("td").all_inner_texts()

    assert page.text_content("h1") == f"Run 2: {HOSTILE}"
    assert first_row("operators")[:4] == ["aten::mm", "1", "262 k", "15 ms"]
    assert first_row("kernels") == ["sgemm", "cpu", "1", "15 ms"]
    assert page.evaluate("kernels.scrollWidth <= kernels.clientWidth")  # a long name hides no time
    assert page.text_content("#metadata td") == HOSTILE
    assert len(page.get_attribute("#time polyline", "points").split()) == 10
    assert page.locator("#memory-cpu polyline").count() == 1
    assert page.locator("#prediction circle").count() == 1
    assert page.evaluate("[window.hacked, document.images.length]") == [None, 0]

    page.select_option("#pick-against", label="1: before")
    assert "+50.0% from 20 ms" in page.inner_text("#figures")
    assert page.locator("#time polyline").count() == 2
    page.select_option("#pick-shapes", "1")
    assert first_row("operators")[1] == "64x64, 64x64"
    page.select_option("#pick-span", "1")
    assert "No span of this name was profiled" in page.inner_text("#operators")
    page.select_option("#pick-run", label="1: before")
    assert page.inner_text("h1") == "Run 1: before"

    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert "+50.0% from 20 ms" in dashboard("compare").inner_text("#figures")


def test_an_empty_dashboard(dashboard):
    assert dashboard().inner_text("h1") == "No runs"


@pytest.fixture
def trained(clock, monkeypatch):
    """Two runs of 20 steps. The second has twice the tokens in 1.6 times the time."""
    monkeypatch.setattr(capture, "imported_framework", lambda: None)
    for tokens, step_ms, optimizer in (256, 10, "sgd"), (512, 16, "adamw"):
        gc.configure(workload_name=optimizer)
        for step in range(20):
            with gc.profile_span() as span:
                clock(step_ms)
                given = {"tokens": tokens, "loss": 1 - step / 8, HOSTILE: step, "seed": 1}
                given["step"] = step
                for key, value in (given | {"optimizer": optimizer, "huge": 1.7e308}).items():
                    span.add_metadata(key, value)
            clock(5)
        spans._close_run()


def test_numbers_in_metadata_are_kept_over_time(trained, saved):
    curves = saved()["spans"]["step"]["curves"]
    assert set(curves) == {
        "tokens",
        "loss",
        HOSTILE,
        "seed",
        "step",
    }  # a sum of "huge" would overflow
    assert [point[2] for point in curves["loss"]] == [1 - step / 8 for step in range(20)]


def test_compare_shows_the_metadata_that_differs(trained, graphcost):
    assert graphcost.json("runs", "compare")["comparison"][0]["changed_metadata"] == [
        {"key": "tokens", "statistic": "mean", "old": 256, "new": 512},
        {"key": "optimizer", "statistic": "last", "old": "sgd", "new": "adamw"},
    ]
    rows = [line.split() for line in graphcost("runs", "compare").stdout.splitlines()]
    assert ["step", "tokens", "mean", "256", "512"] in rows


def test_the_terminal_shows_throughput(trained, graphcost):
    def rows(word):
        return [line.split() for line in graphcost("runs", word).stdout.splitlines()]

    assert ["step", "tokens", "32,000"] in rows("show")  # 512 / 16 ms
    assert ["step", "tokens", "25,600", "32,000", "+25.0%"] in rows("compare")


@pytest.mark.parametrize(
    ("metadata", "rates"),
    [
        ({"batch_size": 8}, {"samples": 80}),
        ({"batch_size": 8, "samples": 32}, {"samples": 320}),
        ({"batch_size": 8, "new_tokens": 5}, {"new_tokens": 50, "samples": 80}),
        ({"batch_size": 8, "gradient_accumulation_steps": 4}, {"spans": 10}),
    ],
)
def test_what_throughput_counts(metadata, rates, clock, saved, monkeypatch):
    monkeypatch.setattr(capture, "imported_framework", lambda: None)
    for step_ms in [900] + [100] * 600:  # enough for points to be joined
        with gc.profile_span() as span:
            clock(step_ms)
            for key, value in metadata.items():
                span.add_metadata(key, value)
    found = saved()["spans"]["step"]["throughput"]
    assert {rate["unit"]: rate["per_second"] for rate in found} == pytest.approx(rates)


def test_compare_keeps_to_a_workload_or_says_that_it_has_not(graphcost):
    def compared(*workloads):
        for workload in workloads:
            gc.configure(workload_name=workload)
            gc.profile_span().stop()
        found = graphcost.json("runs", "compare")
        return [run["id"] for run in found["runs"]], "different workloads" in str(found["notes"])

    assert compared("a", "b") == ([1, 2], True)
    assert compared("a") == ([1, 3], False)


def test_the_dashboard_plots_the_loss_and_throughput(trained, dashboard):
    page = dashboard("compare")
    assert "32 k\n\n+25.0% from 25.6 k" in page.inner_text("#figures")  # 512 / 16 ms, 256 / 10 ms
    assert page.text_content("#throughput-0 svg title") == "32 k tokens a second"
    titles = page.locator("[id^=curve-] h2").all_text_contents()
    assert titles == ["loss", HOSTILE]  # and not a constant, a counter or the work
    assert page.locator("#verdict p").all_text_contents() == [
        "The median step span takes 16 ms (+60.0% from run 1), "
        "at 32 k tokens a second (+25.0% from run 1).",
        "Run 1 is of another workload, sgd, so its spans may do different work.",
        "The loss went from 1 to -1.38.",
    ]
    points = page.get_attribute("#curve-0 polyline", "points").split()
    heights = [float(point.split(",")[1]) for point in points]
    assert heights == sorted(set(heights)) and len(heights) == 20
    assert heights[0] >= 10 and heights[-1] <= 212  # inside the plot, though it ends below 0
    assert page.evaluate("[window.hacked, document.images.length]") == [None, 0]
