"""Small models whose figures are plain arithmetic, and real Git repositories to hold them."""

import json
import os
import subprocess
from itertools import pairwise

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

# No setting of the person who runs the tests reaches Git.
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if not name.startswith("GIT_")},
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_AUTHOR_NAME": "test",
    "GIT_AUTHOR_EMAIL": "test@example.invalid",
    "GIT_COMMITTER_NAME": "test",
    "GIT_COMMITTER_EMAIL": "test@example.invalid",
}


def model_of(nodes, shape, output, weights):
    graph = helper.make_graph(
        nodes,
        "graph",
        [helper.make_tensor_value_info("x", TensorProto.FLOAT, shape)],
        [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)],
        weights,
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("custom", 1)]
    return helper.make_model(graph, opset_imports=opsets)


def mlp(*widths, lead=("batch",), name="/fc{layer}/{op}", activation="Relu", seed=0):
    """MatMuls without bias, fc1 first, each followed by an activation.

    Parameters, and MACs for each row, are the sum of the products of neighbouring widths.
    """
    random = np.random.default_rng(seed)
    domain, _, op = activation.rpartition(".")
    nodes, weights, last = [], [], "x"
    for layer, shape in enumerate(pairwise(widths), 1):
        weights.append(numpy_helper.from_array(random.random(shape, np.float32), f"w{layer}"))
        for kind, inputs in (("MatMul", [last, f"w{layer}"]), (op, [f"t{len(nodes)}"])):
            label = name.format(layer=layer, op=kind, index=len(nodes), later=len(nodes) + 2)
            last = f"t{len(nodes)}"
            owner = domain if kind == op else ""
            nodes.append(helper.make_node(kind, inputs, [last], label, domain=owner))
    return model_of(nodes, [*lead, widths[0]], last, weights)


def convolution():
    weight = numpy_helper.from_array(np.ones((8, 3, 3, 3), np.float32), "w")
    node = helper.make_node("Conv", ["x", "w"], ["y"], "/stem/Conv")
    return model_of([node], ["batch", 3, 8, 8], "y", [weight])


class Folder:
    """A project's folder, in which graphcost and Git run."""

    def __init__(self, path, graphcost):
        self.path, self.graphcost = path, graphcost
        path.mkdir(exist_ok=True)

    def place(self, name):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        return self.path / name

    def save(self, name, model, data=None, threshold=1024):
        if data:
            self.place(name).with_name(data).unlink(missing_ok=True)
            onnx.external_data_helper.convert_model_to_external_data(
                model, location=data, size_threshold=threshold
            )
        onnx.save(model, self.place(name))

    def budget(self, *entries):
        lines = "".join(f"  - {{{entry}}}\n" for entry in entries)
        self.place("graphcost.yaml").write_text(f"models:\n{lines}")

    def git(self, *arguments):
        command = ["git", "-c", "protocol.file.allow=always", *map(str, arguments)]
        done = subprocess.run(
            command, cwd=self.path, env=ENVIRONMENT, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def commit(self):
        if not (self.path / ".git").exists():
            self.git("init", "--initial-branch=main")
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message=change")
        return self.git("rev-parse", "HEAD")

    def clone(self, name, *options):
        self.git("clone", *options, self.path.as_uri(), self.path.with_name(name))
        return Folder(self.path.with_name(name), self.graphcost)

    def run(self, *arguments, inside=".", **variables):
        return self.graphcost(*arguments, cwd=self.path / inside, env=ENVIRONMENT | variables)

    def check(self, *arguments, **options):
        """The JSON of a check that gave an answer, whose exit status must agree with it."""
        done = self.run("check", *arguments, "--format", "json", **options)
        assert done.returncode in (0, 1), done.stderr
        result = json.loads(done.stdout)
        assert result["passed"] is (done.returncode == 0)
        return result

    def refusal(self, *arguments, **options):
        done = self.run("check", *arguments, **options)
        assert (done.returncode, done.stdout) == (2, ""), done.stderr
        return done.stderr


def lines(result):
    return {check["metric"]: check for check in result["checks"]}


def blamed(check):
    return [layer["name"] for layer in check["layers"]]
