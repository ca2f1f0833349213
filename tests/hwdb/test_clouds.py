"""Clouds, spot prices, links between GPUs, boards and vendors."""

import pytest


@pytest.fixture
def predict(graphcost, samples):
    return lambda *flags: graphcost.json("predict", samples / "resnet50.onnx", *flags)


def by_id(entries):
    return {entry["id"]: entry for entry in entries}


@pytest.mark.parametrize("cloud", ["aws", "gcp", "azure"])
def test_a_cloud_names_all_its_instances_and_no_other(graphcost, predict, cloud):
    expected = {i["id"] for i in graphcost.json("devices")["instances"] if i["cloud"] == cloud}
    assert len(expected) >= 10
    assert {line["instance"] for line in predict("--on", cloud)["predictions"]} == expected
    assert set(by_id(graphcost.json("devices", "--on", cloud.upper())["instances"])) == expected


def test_every_price_has_its_source_and_date_or_is_marked(graphcost):
    for instance in graphcost.json("devices")["instances"]:
        assert instance["cloud"] and instance["region"]
        assert "price" in instance["unchecked"] or (instance["sources"] and instance["price_date"])
        if instance["spot_usd_per_hour"] is not None:
            assert 0 < instance["spot_usd_per_hour"] <= instance["usd_per_hour"]
            assert instance["spot_price_date"]


def test_every_instance_is_found_by_itself(graphcost, predict):
    """Files are loaded by a search of their text, which a change of layout could defeat."""
    instances = by_id(graphcost.json("devices")["instances"])
    for cloud in "aws", "gcp", "azure":
        last = [name for name, instance in instances.items() if instance["cloud"] == cloud][-1]
        assert predict("--on", last.lower())["predictions"][0]["instance"] == last


def test_a_gpu_is_priced_on_aws_and_else_on_any_cloud(predict):
    def instance(names):
        return predict("--on", names)["predictions"][0]["instance"]

    assert instance("l4") == "g6.xlarge"
    assert instance("h100-nvl") == "Standard_NC40ads_H100_v5"
    assert instance("rtx-4080") is None
    lines = predict("--on", "gcp,l4")["predictions"]
    assert "g6.xlarge" in {line["instance"] for line in lines}


def test_spot_prices_and_their_absence(predict, tmp_path):
    (tmp_path / "mine.yaml").write_text(
        "instances:\n  box: {device: t4, gpus: 4, cloud: ours, price: 4, spot_price: 1.2}\n"
    )
    result = predict("--on", f"{tmp_path / 'mine.yaml'},ours,g5.xlarge", "--spot")
    box, unknown = result["predictions"]
    assert (box["instance"], box["usd_per_hour"], box["spot"]) == ("box", 0.3, True)
    assert box["usd_per_million_requests"] == pytest.approx(box["latency_ms"] * 0.3 / 3.6, rel=1e-3)
    assert unknown["usd_per_hour"] is None and unknown["usd_per_million_requests"] is None
    assert any("spot price is not known, such as g5.xlarge" in note for note in result["notes"])


def test_spot_alone_compares_what_has_such_a_price(graphcost, samples, predict):
    assert all(line["usd_per_hour"] for line in predict("--spot")["predictions"])
    assert predict("--spot", "--on", "l4")["predictions"][0]["usd_per_hour"]
    assert "Prices are spot" in graphcost("predict", samples / "resnet50.onnx", "--spot").stdout


def test_a_link_joins_no_more_gpus_than_the_instance_has(graphcost, tmp_path):
    (tmp_path / "mine.yaml").write_text(
        "instances:\n  pair: {device: h100-nvl, gpus: 2,"
        " link: {kind: nvlink, bandwidth: 300 GB/s, gpus: 2}}\n"
    )
    names = f"{tmp_path / 'mine.yaml'},h100-sxm,l4"
    instances = by_id(graphcost.json("devices", "--on", names)["instances"])
    assert {
        name: instances[name]["link"] and tuple(instances[name]["link"].values())
        for name in ("pair", "p5.48xlarge", "p5.4xlarge", "g6.12xlarge")
    } == {
        "pair": ("nvlink", 300e9, 2),
        "p5.48xlarge": ("nvlink", 450e9, 8),
        "p5.4xlarge": None,
        "g6.12xlarge": ("pcie", 32e9, 4),
    }


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("{kind: nvlink}", "a link needs"),
        ("{bandwidth: 1 GB/s, gpus: 2}", "a link needs"),
        ("{kind: nvlnk, bandwidth: 1 GB/s, gpus: 2}", "nvlink"),
        ("{kind: pcie, bandwidth: 32, gpus: 2}", "32"),
    ],
)
def test_half_a_link_is_refused(graphcost, tmp_path, link, cause):
    (tmp_path / "mine.yaml").write_text(f"devices:\n  t4:\n    link: {link}\n")
    message = graphcost.refusal("devices", "--on", tmp_path / "mine.yaml")
    assert "mine.yaml:3:" in message and cause in message


def test_the_database_reads_back_from_its_own_yaml(graphcost, tmp_path):
    graphcost("devices", "--out", tmp_path / "all.yaml")
    again, first = (
        graphcost.json("devices", "--on", tmp_path / "all.yaml"),
        graphcost.json("devices"),
    )
    assert by_id(again["instances"]) == by_id(first["instances"])
    assert {d["id"]: d["link"] for d in again["devices"]} == {
        d["id"]: d["link"] for d in first["devices"]
    }


def test_a_boards_name_leads_to_its_gpu(graphcost, predict):
    board, gpu = "jetson-orin-nano", "jetson-orin-nano-gpu"
    alone = predict("--on", board)
    assert [line["device"] for line in alone["predictions"]] == [board]
    assert any(f"--on {board},{gpu}" in note for note in alone["notes"])
    for names in board, f"{board},{gpu}":
        lines = predict("--on", names, "--runtime", "tensorrt")["predictions"]
        assert [line["device"] for line in lines] == [gpu]
    assert predict("--on", "jetson-orin-nx")["predictions"][0]["device"] == "jetson-orin-nx-gpu"
    assert set(by_id(graphcost.json("devices", "--on", board)["devices"])) == {board, gpu}


def test_a_runtime_is_refused_on_other_vendors_gpus(graphcost, samples, predict, tmp_path):
    mine = tmp_path / "mine.yaml"
    mine.write_text("runtimes:\n  two:\n    gpu: {vendors: [nvidia, amd], precisions: [fp32]}\n")
    asked = "predict", samples / "resnet50.onnx", "--on"
    assert predict("--on", f"{mine},mi300x", "--runtime", "two")["predictions"]
    assert "two runs only on devices from nvidia or amd" in graphcost.refusal(
        *asked, f"{mine},apple-m3-max-gpu", "--runtime", "two"
    )
    for device in "apple-m2", "apple-m2-ultra-gpu", "mi300x":
        assert "only on devices from nvidia" in graphcost.refusal(
            *asked, device, "--runtime", "tensorrt"
        )
