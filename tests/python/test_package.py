"""The package on files and ONNX protos, which needs no PyTorch."""

import json
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser
from pathlib import Path

import pytest

import graphcost as package

RESNET50_MACS = 4_089_184_256


def python(code):
    environment = {**os.environ, "PYTHONPATH": str(Path(package.__file__).parent.parent)}
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env=environment, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def proto_of(weight, node_name="project"):
    onnx = pytest.importorskip("onnx")
    helper, float32 = onnx.helper, onnx.TensorProto.FLOAT
    rows, columns = weight.shape
    shape = onnx.numpy_helper.from_array(pytest.importorskip("numpy").array([-1, rows]), "shape")
    constant = onnx.numpy_helper.from_array(weight.T.copy())
    nodes = [
        helper.make_node("Reshape", ["x", "shape"], ["flat"]),
        helper.make_node("MatMul", ["flat", "w"], ["hidden"], name=node_name),
        helper.make_node("Constant", [], ["back"], value=constant),
        helper.make_node("MatMul", ["hidden", "back"], ["y"]),
    ]
    graph = helper.make_graph(
        nodes,
        "two products",
        [helper.make_tensor_value_info("x", float32, ["batch", 3, rows])],
        [helper.make_tensor_value_info("y", float32, None)],
        [onnx.numpy_helper.from_array(weight, "w"), shape],
    )
    return helper.make_model(graph), 3 * 2 * rows * columns


def test_a_file_needs_no_framework(samples):
    loaded = python(
        f"import sys, graphcost; print(graphcost.predict({str(samples / 'resnet50.onnx')!r}));"
        "from graphcost import accelerate, profile_macs, profile_model, remote_profile, show;"
        "show(); print('loaded', {'torch', 'onnx', 'pandas', 'numpy'} & set(sys.modules))"
    )
    assert "loaded set()" in loaded


def test_results_are_the_commands(graphcost, samples):
    path = samples / "bert_base.onnx"
    found = package.analyze(path, dim={"batch": 2, "sequence": 16}, by="op", top=0)
    flags = "--dim", "batch=2", "--dim", "sequence=16"
    assert found.to_dict() == graphcost.json("analyze", path, *flags, "--by", "op", "--top", 0)

    found = package.predict(
        path, dim={"sequence": [16, 32]}, on=["t4", "l4"], batch=(1, 8), channels_last=True
    )
    flags = "--dim", "sequence=16,32", "--on", "t4,l4", "--batch", "1,8", "--channels-last"
    assert found.to_dict() == graphcost.json("predict", path, *flags)
    assert len(found.predictions) == 8
    with pytest.raises(package.Error, match="8 predictions"):
        _ = found.latency_ms


@pytest.mark.parametrize(
    "options",
    [{"shape": (2, 3, 224, 224)}, {"shape": {"image": [2, 3, 224, 224]}}, {"batch": 2}],
)
def test_ways_to_give_a_size(samples, options):
    assert package.analyze(samples / "resnet50.onnx", **options).macs == 2 * RESNET50_MACS


def test_arrays_give_a_files_shapes(samples):
    image = pytest.importorskip("numpy").empty((3, 3, 224, 224))
    path = samples / "resnet50.onnx"
    for found in (
        package.analyze(path, image),
        package.analyze(path, image=image),
        package.analyze(path.read_bytes(), {"image": image}),
    ):
        assert found.macs == 3 * RESNET50_MACS


def test_errors_carry_the_librarys_message(graphcost, samples, tmp_path):
    path = samples / "resnet50.onnx"
    (tmp_path / "junk é.onnx").write_text("not a model")
    for model, options, flags in (
        (tmp_path / "absent.onnx", {}, ()),
        (tmp_path / "junk é.onnx", {}, ()),
        (path, {"on": "t44"}, ("--on", "t44")),
        (path, {"batch": 0}, ("--batch", 0)),
    ):
        with pytest.raises(package.Error) as caught:
            package.predict(model, **options)
        assert str(caught.value) in graphcost.refusal("predict", model, *flags)
    with pytest.raises(package.Error, match="precision"):
        package.predict(path, precison="fp16")
    with pytest.raises(package.Error, match="no option 'on'"):
        package.analyze(path, on="t4")
    with pytest.raises(package.Error, match="null character"):
        package.analyze(f"{path}\0.txt")
    with pytest.raises(TypeError, match="from dict"):
        package.analyze({})


def test_a_proto_is_read_without_its_weights(tmp_path):
    from graphcost._onnx import weightless_bytes

    proto, macs = proto_of(pytest.importorskip("numpy").ones((300, 500), "float32"))
    before = proto.SerializeToString()
    (tmp_path / "model.onnx").write_bytes(before)
    found, saved = (
        package.analyze(proto, batch=4),
        package.analyze(tmp_path / "model.onnx", batch=4),
    )
    assert (found.macs, found.parameters) == (4 * macs, 2 * 300 * 500)
    assert found["nodes"] == saved["nodes"]
    assert found.totals["file_bytes"] == pytest.approx(len(before), abs=200)
    assert len(weightless_bytes(proto)) < 1000
    assert proto.SerializeToString() == before


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data)


def test_names_stay_text_in_a_notebook():
    name = "<img src=x>|**a_\\@b &amp;"
    proto, _ = proto_of(pytest.importorskip("numpy").ones((4, 4), "float32"), name)
    page = Page(package.analyze(proto, by="node")._repr_html_())
    assert name in page.texts
    assert "table" in page.tags
    assert "img" not in page.tags


def test_printing_saving_and_data_frames(graphcost, samples, tmp_path):
    pytest.importorskip("pandas")
    found = package.analyze(samples / "resnet50.onnx", by="op", top=0)
    assert "4,089,184,256" in str(found)
    assert "taken as 1" in str(found)
    assert found.to_dataframe()["macs"].sum() == RESNET50_MACS
    assert found.to_dataframe("nodes")["macs"].sum() == RESNET50_MACS
    found.save(tmp_path / "found.json")
    assert json.loads((tmp_path / "found.json").read_text()) == found.to_dict()
    frame = package.predict(samples / "resnet50.onnx", on="t4,l4").to_dataframe()
    assert list(frame["device"]) == ["t4", "l4"]


def test_a_large_count_stays_exact_beside_an_unknown_one():
    pytest.importorskip("pandas")
    from graphcost._results import data_frame

    assert data_frame([{"macs": 2**53 + 1}, {"macs": None}])["macs"][0] == 2**53 + 1


def test_the_gil_is_released_while_c_works(samples, tmp_path):
    # The library waits on the pipe, which only Python can fill.
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    path = samples / "resnet50.onnx"
    code = (
        f"import pathlib, threading, graphcost; pipe = pathlib.Path({str(pipe)!r});"
        f"data = pathlib.Path({str(path)!r}).read_bytes(); import signal; signal.alarm(60);"
        "threading.Timer(0.2, pipe.write_bytes, [data]).start();"
        "print(graphcost.analyze(pipe).macs)"
    )
    assert int(python(code)) == RESNET50_MACS


def test_threads_share_a_result(samples):
    found = package.analyze(samples / "resnet50.onnx")
    formats = ["table", "json", "csv", "markdown"] * 4
    expected, start = [found.render(name) for name in formats], threading.Barrier(4)
    with ThreadPoolExecutor(4, initializer=start.wait) as pool:
        assert list(pool.map(found.render, formats)) == expected


def test_show(graphcost, capsys):
    package.show()
    shown = capsys.readouterr().out
    assert package.__version__ in graphcost("--version").stdout
    assert shown.startswith(f"graphcost {package.__version__}\n")
    is_built = Path(graphcost).with_name("graphcost-cpu").exists()
    assert ["cpu", "present" if is_built else "absent"] in [
        x.split()[:2] for x in shown.split("\n")
    ]


def test_this_cpu_is_probed_once_and_predicted_as_by_the_command(graphcost, samples):
    path = samples / "resnet50.onnx"
    [first] = package.predict(path, on="here").predictions
    # No two probes agree to the last digit.
    assert first in package.predict(path, on=["t4", "here"]).predictions
    [expected] = graphcost.json("predict", path, "--on", "here")["predictions"]
    for key in "device", "processor", "threads", "evidence", "fits_memory":
        assert first[key] == expected[key]


def test_every_listed_name_loads_without_pytorch():
    names = python(
        "import sys; sys.modules['torch'] = None; from graphcost import *;"
        "import graphcost, pydoc; pydoc.render_doc(graphcost); print(*dir(graphcost), analyze)"
    ).split()
    assert {"analyze", "profile_span", "MemoryProfiler"} <= set(names)
    assert {"ProfiledModule", "import_module"}.isdisjoint(names)


def test_a_result_is_a_mapping(samples):
    found = package.analyze(samples / "resnet50.onnx")
    assert dict(found) == found.to_dict()
    with pytest.raises(TypeError, match="to_dict"):
        pickle.dumps(found)
