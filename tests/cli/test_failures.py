"""Memory that runs out, disks that fill and pipes that close; and unusual ways to name a model."""

import os
import random
import resource
import subprocess
from pathlib import Path

import pytest

MOST_TRIES = int(os.environ.get("GRAPHCOST_ALLOCATION_TRIES", "40"))


@pytest.fixture(scope="module")
def failing_malloc(tmp_path_factory):
    library = tmp_path_factory.mktemp("preload") / "failing_malloc.so"
    source = Path(__file__).with_name("failing_malloc.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
    return {**os.environ, "LD_PRELOAD": str(library)}


@pytest.mark.parametrize("rest", [{}, {"FAIL_REST": "1"}], ids=["once", "from then on"])
@pytest.mark.parametrize(
    "command",
    [
        "analyze resnet50.onnx",
        "analyze resnet50.onnx --format json",
        "analyze mobilenet_v2.pt2 --format markdown",
        "analyze resnet50.onnx resnet50.onnx --dim batch=2 --format csv",
        "predict resnet50.onnx --on t4,rpi5 --by op --max-latency 9ms",
        "predict distilgpt2.onnx --on l4 --prompt-tokens 5 --new-tokens 3 --format json",
        "predict resnet50.onnx --on t4 --format html",
        "predict distilgpt2.onnx --on l4 --runtime vllm --rate 5 --prompt-tokens 5 --new-tokens 3",
        "check distilgpt2.onnx --on l4 --prompt-tokens 5 --new-tokens 3 --max-tpot 1s --fits",
        "predict resnet50.onnx --on p4d.24xlarge,c7i.xlarge --rate 50/s --format json",
        "predict resnet50.onnx --on t4,rpi5 --runtime tensorrt --explain",
        "analyze mobilenet_v2.pt2 --train --recompute --lora 4 --format json",
        "diff resnet50.onnx mobilenet_v2.pt2",
        "check resnet50.onnx --max-parameters 30M --format junit",
        "devices --format json",
    ],
)
def test_a_failed_allocation_ends_cleanly(graphcost, samples, failing_malloc, command, rest):
    whole = graphcost(*command.split(), cwd=samples, env=failing_malloc)
    assert whole.returncode == 0, whole.stderr
    numbers = range(1, int(whole.stderr.split()[-1]) + 1)
    refused = 0
    for number in random.Random(0).sample(numbers, min(len(numbers), MOST_TRIES)):
        environment = {**failing_malloc, **rest, "FAIL_AT": str(number)}
        done = graphcost(*command.split(), cwd=samples, env=environment)
        if done.returncode == 0:
            assert done.stdout == whole.stdout, number
        else:
            assert done.returncode == 2, (number, done.stderr)
            assert "memory" in done.stderr.lower(), (number, done.stderr)
            refused += 1
    assert refused


def test_a_full_disk_is_reported(graphcost, model):
    with open("/dev/full", "w") as full:
        done = graphcost(model(), capture_output=False, stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert "No space left" in done.stderr


def test_out_is_whole_or_as_it_was(graphcost, samples, tmp_path):
    out = tmp_path / "report.json"
    out.write_text("earlier")

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    arguments = samples / "resnet50.onnx", "--out", out
    assert "cannot write" in graphcost.refusal(*arguments, preexec_fn=limit_files)
    assert (list(tmp_path.iterdir()), out.read_text()) == ([out], "earlier")
    assert graphcost(*arguments).stdout == ""
    assert out.read_text() == graphcost(arguments[0], "--format", "json").stdout


def test_out_never_replaces_a_model(graphcost, model):
    path, other = model(), model(name="other.onnx")
    before = path.read_bytes()
    assert "is an input" in graphcost.refusal(path, "--out", path)
    assert "is an input" in graphcost.refusal(other, path, "--out", path)
    assert path.read_bytes() == before


def test_a_closed_pipe_is_no_error(graphcost, samples):
    reader, writer = os.pipe()
    os.close(reader)
    arguments = samples / "resnet50.onnx", "--batch", 1, "--format", "json"
    done = graphcost(*arguments, capture_output=False, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("name", ["my model (1).onnx", "模型 é.bin", "-dash", "a,b:c=d"])
def test_any_file_name(graphcost, model, name):
    path = model(name=name)
    done = graphcost("--format", "json", "--", name, cwd=path.parent)
    assert '"macs": 48' in done.stdout


@pytest.mark.parametrize("name", ["resnet50.onnx", "mobilenet_v2.pt2"])
def test_a_model_on_standard_input(graphcost, samples, name):
    with subprocess.Popen(["cat", samples / name], stdout=subprocess.PIPE) as cat:
        piped = graphcost.json("-", stdin=cat.stdout)
    assert piped["nodes"] == graphcost.json(samples / name)["nodes"]
