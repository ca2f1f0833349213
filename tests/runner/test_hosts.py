"""`measure --host`, through a real ssh and sshd."""

import onnx
import pytest
from onnx_samples import residual_block

pytestmark = pytest.mark.usefixtures("ort")
QUICK = ["--runs", 2, "--warmup", 1, "--threads", 1]


@pytest.fixture
def block(tmp_path):
    return residual_block(tmp_path / "block.onnx")


def test_an_unreachable_host_loses_no_results(graphcost, hosts, block):
    flags = ["--host", "near,gone,far", "--on", "rpi4,rpi4,rpi5", *QUICK]
    answer = graphcost.json("measure", block, *flags, env=hosts.env)
    near, gone, far = answer["measurements"]
    assert [(m["host"], m["device"]) for m in (near, far)] == [("near", "rpi4"), ("far", "rpi5")]
    assert min(near["measured_ms"], far["measured_ms"]) > 0
    assert (gone["measured_ms"], answer["failed"]) == (None, 1)
    assert "Connection refused" in gone["error"]


def test_one_table_with_a_prediction_from_each_hosts_probes(graphcost, hosts, block):
    done = graphcost("measure", block, "--host", "gone,near", *QUICK, env=hosts.env)
    rows = {line.split()[0]: line for line in done.stdout.splitlines() if line}
    assert "predicted" in rows["host"]
    assert "failed" in rows["gone"]
    assert "?" not in rows["near"]


@pytest.mark.parametrize("external", [False, True])
def test_weights_stay_at_home(measure, hosts, tmp_path, external):
    """With a threshold of 0, the Reshape's target is external too, and must make the journey."""
    options = {"save_as_external_data": True, "size_threshold": 0} if external else {}
    path = residual_block(tmp_path / "m.onnx", **options)
    found = measure(path, "--host", "near", "--by", "node", env=hosts.env)
    assert ["CONV1", "RELU1"] in [kernel["nodes"] for kernel in found["kernels"]]
    sent = hosts.received.read_bytes()
    assert b"CONV1" in sent
    assert len(sent) < 2000
    for weight in onnx.load(path).graph.initializer[:2]:
        assert weight.raw_data[:16] not in sent


def test_when_every_host_fails_each_says_why(graphcost, hosts, block):
    flags = ["--host", "gone,near", "--device", "cuda"]
    message = graphcost.refusal("measure", block, *flags, env=hosts.env)
    assert "gone: ssh failed" in message
    assert "the back end graphcost-cuda was not found on that machine's PATH" in message


def test_a_host_is_never_an_option_of_ssh(graphcost, hosts, block):
    assert "ssh failed" in graphcost.refusal("measure", block, "--host=-V", env=hosts.env)
