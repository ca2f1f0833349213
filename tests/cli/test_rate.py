"""`predict --rate`: the count, settings and price of a fleet."""

import csv
import io
import math
import random
import re

import pytest

BERT = "bert_base.onnx --dim sequence=32"


@pytest.fixture
def ask(graphcost, samples):
    def run(flags, how=graphcost.json):
        name, *rest = flags.split()
        return how("predict", samples / name, *rest)

    return run


@pytest.fixture
def plan(ask):
    return lambda flags: ask(flags)["predictions"]


def test_fleets_are_whole_instances_and_cheapest_first(graphcost, ask):
    prices = {each["id"]: each["usd_per_hour"] for each in graphcost.json("devices")["instances"]}
    result = ask(f"{BERT} --rate 30k/min --max-latency 30ms")
    assert (result["requests_per_second"], result["max_latency_ms"]) == pytest.approx((500, 30))
    fleets = result["predictions"]
    meeting = [fleet for fleet in fleets if fleet["meets_latency"]]
    assert 1 < len(meeting) < len(fleets)
    assert fleets[: len(meeting)] == sorted(meeting, key=lambda fleet: fleet["usd_per_month"])
    for fleet in fleets:
        count = fleet["instance_count"]
        assert fleet["usd_per_month"] == pytest.approx(count * prices[fleet["instance"]] * 730)
        assert fleet["p95_low_ms"] < fleet["p95_ms"] < fleet["p95_high_ms"]
        assert fleet["meets_latency"] == (fleet["p95_high_ms"] <= 30)
        # Copies to a GPU add a little to each call.
        most = count * fleet["replicas_per_instance"] * fleet["samples_per_second"]
        assert fleet["utilization"] == pytest.approx(500 / most, rel=0.2)


@pytest.mark.parametrize("on, limit", [("g4dn.xlarge", "30ms"), ("c7a.xlarge", "200ms")])
def test_one_instance_fewer_misses_the_limit(plan, on, limit):
    flags = f"{BERT} --rate 5000/s --max-latency {limit} --on {on}"
    (fleet,) = plan(flags)
    count = fleet["instance_count"]
    assert fleet["meets_latency"]
    assert plan(f"{flags} --instances {count}")[0]["meets_latency"]
    assert not plan(f"{flags} --instances {count - 1}")[0]["meets_latency"]


@pytest.mark.parametrize(
    "flags",
    ["--rate 1/s", "--rate 500/s --max-latency 30ms", "--rate 2000/s --max-latency 5ms"],
)
def test_the_default_misses_no_cheaper_instance_of_its_cloud(plan, flags):
    every, usual = plan(f"{BERT} {flags} --on aws"), plan(f"{BERT} {flags}")
    assert usual[0]["usd_per_month"] == every[0]["usd_per_month"]
    assert sorted(each["device"] for each in usual) == sorted({each["device"] for each in every})


def test_a_gpus_name_stands_for_every_size_and_an_instances_for_itself(plan):
    flags = f"{BERT} --rate 2000/s --max-latency 5ms --on"
    sizes = plan(f"{flags} g6.xlarge,g6.12xlarge,g6.48xlarge")
    assert len({each["instance"] for each in sizes}) == 3
    assert sizes[0]["replicas_per_instance"] > 1
    assert [each["instance"] for each in plan(f"{flags} l4")] == [sizes[0]["instance"]]


def simulated_p95_ms(call_ms, per_ms, replicas, batch, delay_ms):
    draws, arrivals, latencies = random.Random(0), [0.0], []
    for _ in range(40_000):
        arrivals.append(arrivals[-1] + draws.expovariate(per_ms))
    free_at = [0.0] * replicas
    while waiting := arrivals[len(latencies) : len(latencies) + batch]:
        free_at.sort()
        start = max(free_at[0], min(waiting[0] + delay_ms, waiting[-1]))
        taken = [arrival for arrival in waiting if arrival <= start]
        free_at[0] = start + call_ms[len(taken)]
        latencies += [free_at[0] - arrival for arrival in taken]
    return sorted(latencies)[len(latencies) * 95 // 100]


@pytest.mark.parametrize(
    "on, rate, delayed", [("g5.xlarge", 3000, False), ("p4d.24xlarge", 6000, True)]
)
def test_the_printed_settings_give_the_p95_in_a_simulation(plan, on, rate, delayed):
    (fleet,) = plan(f"{BERT} --rate {rate} --max-latency 30ms --on {on}")
    triton = fleet["settings"]["triton"]
    batch = int(re.search(r"max_batch_size: (\d+)", triton)[1])
    delay_ms = int(re.search(r"max_queue_delay_microseconds: (\d+)", triton)[1]) / 1e3
    assert (batch, delay_ms) == pytest.approx((fleet["batch"], fleet["batching_delay_ms"]))
    assert batch > 1
    assert (delay_ms > 0) == delayed
    calls = plan(f"{BERT} --on {on} --batch {','.join(map(str, range(1, batch + 1)))}")
    servers = fleet["servers_per_instance"]
    simulated = simulated_p95_ms(
        {call["batch"]: call["latency_ms"] for call in calls},
        rate / 1e3 / fleet["instance_count"] / servers,
        fleet["replicas_per_instance"] // servers,
        batch,
        delay_ms,
    )
    assert fleet["p95_ms"] == pytest.approx(simulated, rel=0.15)


def test_a_trickle_rents_every_gpu_of_one_instance(plan):
    (fleet,) = plan(f"{BERT} --rate 1/h --on p4d.24xlarge")
    assert (fleet["instance_count"], fleet["replicas_per_instance"], fleet["batch"]) == (1, 8, 1)
    assert fleet["usd_per_month"] == pytest.approx(8 * fleet["usd_per_hour"] * 730)
    assert fleet["latency_ms"] < fleet["p95_ms"] < 1.1 * fleet["latency_ms"]


def test_cores_are_split_for_throughput_and_joined_for_latency(plan):
    flags = f"{BERT} --on c7a.xlarge"
    (idle,) = plan(f"{flags} --rate 1/min")
    (busy,) = plan(f"{flags} --rate 20000/s --max-latency 5s")
    (given,) = plan(f"{flags} --rate 1/min --threads 2")
    assert (idle["replicas_per_instance"], idle["threads"]) == (1, 4)
    assert (given["replicas_per_instance"], given["threads"]) == (2, 2)
    assert busy["replicas_per_instance"] == 4 / busy["threads"] > 1
    assert busy["utilization"] * busy["high_ms"] / busy["latency_ms"] <= 0.9


def test_every_replica_must_fit_in_the_instances_memory(plan, ask, graphcost, tmp_path):
    needed = plan(f"{BERT} --on c7a.xlarge")[0]["memory_bytes"]
    path = tmp_path / "small.yaml"

    def flags(memory):
        path.write_text(f"version: 1\ninstances:\n  c7a.xlarge: {{usable_memory: {memory:.0f}}}\n")
        return f"{BERT} --on {path} --rate 20000/s --max-latency 5s"

    assert plan(flags(1.5 * needed))[0]["replicas_per_instance"] == 1
    assert "does not fit in its memory" in ask(flags(0.9 * needed), graphcost.refusal)


def test_where_nothing_meets_the_limit_the_closest_leads(graphcost, ask, plan):
    flags = f"{BERT} --rate 500/s --max-latency 0.1ms"
    fleets = plan(flags)
    assert not any(fleet["meets_latency"] for fleet in fleets)
    floors = [fleet["when_idle"]["p95_high_ms"] for fleet in fleets]
    assert floors == sorted(floors)
    assert all(
        0.1 < at <= each["p95_high_ms"] <= 2 * at for at, each in zip(floors, fleets, strict=True)
    )
    closest = f"Closest: {fleets[0]['instance_count']} x {fleets[0]['instance']}"
    assert closest in ask(f"{flags} --sort name --top 1", graphcost).stdout


def test_the_closest_fleet_still_batches(plan):
    flags = f"{BERT} --rate 5000/s --max-latency 0.1ms --on p5.4xlarge"
    (free,), (single,) = plan(flags), plan(f"{flags} --batch 1")
    assert free["batch"] > 1
    assert free["instance_count"] < single["instance_count"] / 2


def test_an_overloaded_fleet_has_no_p95(graphcost, ask, plan):
    flags = f"{BERT} --rate 1M/s --on t4 --instances 1"
    (fleet,) = plan(flags)
    assert (fleet["p95_ms"], fleet["meets_latency"]) == (None, False)
    assert fleet["utilization"] > 1
    assert "overloaded" in ask(flags, graphcost).stdout


def test_a_given_batch_is_the_servers_largest(plan):
    assert plan(f"{BERT} --rate 10/s --on t4 --batch 20")[0]["batch"] == 20
    assert plan(f"{BERT} --rate 10/s --on t4 --batch 20,5")[0]["batch"] == 5


def test_a_model_that_cannot_batch_serves_one_request_at_a_time(graphcost, model):
    path = model(
        """(float[1, 4] x) => (float[4] y) <int64[1] s = {4}> { y = Reshape(x, s)
        z = Relu(y) }""".replace("(float[4] y)", "(float[4] z)")
    )
    result = graphcost.json("predict", path, "--rate", "1M/s", "--on", "t4")
    (fleet,) = result["predictions"]
    assert fleet["batch"] == 1
    assert fleet["instance_count"] >= math.ceil(1e3 * fleet["high_ms"] / 0.9)
    assert any("A batch of 2 is not possible" in note for note in result["notes"])


@pytest.mark.parametrize("batch, noted", [("1", True), ("batch", False)])
def test_a_file_that_fixes_its_batch_must_be_exported_again(graphcost, model, batch, noted):
    path = model(f"(float[{batch}, 4] x) => (float[{batch}, 4] y) {{ y = Relu(x) }}")
    result = graphcost.json("predict", path, "--rate", "1M/s", "--on", "t4")
    assert result["predictions"][0]["batch"] > 1
    assert any("export it with that axis free" in note for note in result["notes"]) == noted


def test_spot_prices_are_for_whole_instances_too(graphcost, plan):
    listed = graphcost.json("devices")["instances"]
    prices = {each["id"]: each["spot_usd_per_hour"] for each in listed}
    for fleet in plan(f"{BERT} --rate 500/s --spot"):
        month = fleet["instance_count"] * prices[fleet["instance"]] * 730
        assert fleet["usd_per_month"] == pytest.approx(month)


def test_work_of_unknown_cost_gets_no_plan(graphcost, model):
    path = model("(float[batch, 4] x) => (float[batch, 4] y) { y = custom.Mystery(x) }")
    assert "work is unknown" in graphcost.refusal("predict", path, "--rate", "1/s")


def test_every_format_has_the_plan(graphcost, ask, plan):
    flags = f"{BERT} --rate 500/s --max-latency 30ms"
    fleets = plan(flags)
    rows = list(csv.DictReader(io.StringIO(ask(f"{flags} --format csv", graphcost).stdout)))
    for key in "instance_count", "usd_per_month", "batch", "utilization", "p95_ms":
        assert [float(row[key]) for row in rows] == pytest.approx([each[key] for each in fleets])
    verdict = f"Cheapest: {fleets[0]['instance_count']} x {fleets[0]['instance']}"
    assert verdict in "".join(ask(flags, graphcost).stdout.splitlines()[:3])
    assert verdict in ask(f"{flags} --format html", graphcost).stdout


@pytest.mark.parametrize(
    "flags, message",
    [
        ("--rate 0", "--rate must be from"),
        ("--rate 100,200", "give one rate"),
        ("--rate 5/s --spot --on aws", "none of these machines has a known spot price"),
        ("--rate 5ms", "is not a rate of requests"),
        ("--rate 5/s --max-latency 0ms", "must be above 0"),
        ("--rate 5/s --by op", "in place of --rate"),
        ("--rate 5/s --batch 5000", "at most 4096"),
        ("--rate 5/s --sort macs", "latency, price, name or order"),
        ("--instances 2", "needs --rate"),
    ],
)
def test_what_cannot_be_planned_is_refused(graphcost, ask, flags, message):
    assert message in ask(f"{BERT} {flags}", graphcost.refusal)


def test_a_plan_is_for_one_model_at_one_size(graphcost, samples):
    path = samples / "bert_base.onnx"
    assert "one value" in graphcost.refusal("predict", path, "--dim=sequence=8,16", "--rate=1")
    assert "one model" in graphcost.refusal("predict", path, path, "--dim=sequence=8", "--rate=1")


def test_the_html_plots_p95_against_a_months_price(graphcost, ask, browser):
    page = browser.new_page()
    page.set_content(ask(f"{BERT} --rate 500/s --max-latency 30ms --format html", graphcost).stdout)
    text = page.inner_text("main")
    assert all(words in text for words in ("Cheapest: ", "Price against p95", "max_batch_size"))
    page.close()
