"""What `predict` says beside its figures: what would help, what bounds a row, what is left out."""

import onnx
import pytest


def test_each_change_is_what_its_flags_predict(graphcost, samples):
    question = "predict", samples / "resnet50.onnx", "--on", "t4,c7i.xlarge"
    kinds = set()
    for before in graphcost.json(*question, "--by", "op")["predictions"]:
        speedups = [change["speedup"] for change in before["advice"]]
        assert speedups == sorted(speedups, reverse=True)
        for change in before["advice"]:
            flags = "--on", before["instance"], *change["flags"].split()
            (after,) = graphcost.json(*question[:2], *flags)["predictions"]
            assert (change["latency_ms"], change["evidence"]) == (
                pytest.approx(after["latency_ms"]),
                after["evidence"],
            )
            gain = after["samples_per_second"] / before["samples_per_second"]
            assert change["speedup"] == pytest.approx(gain)
            assert gain >= 1.05
            kinds.add(change["kind"])
    assert kinds >= {"precision", "quantization", "runtime", "batch"}
    assert "What would help most on g4dn.xlarge" in graphcost(*question, "--by", "op").stdout


def test_a_layout_is_advised_where_it_helps(graphcost, samples):
    question = "predict", samples / "resnet50.onnx", "--on=t4", "--by=op", "--batch=32"
    question += "--runtime=torch-eager", "--precision=fp16"
    for flags, advised in ((), True), (("--channels-last",), False):
        advice = graphcost.json(*question, *flags)["predictions"][0]["advice"]
        assert ("--channels-last" in [change["flags"] for change in advice]) == advised


def test_each_point_of_a_sweep_has_its_own_advice(graphcost, samples):
    question = "predict", samples / "bert_base.onnx", "--on", "t4", "--by", "op"
    swept = graphcost.json(*question, "--dim", "sequence=8,64", "--batch", "1,2")["predictions"]
    alone = graphcost.json(*question, "--dim", "sequence=8", "--batch", "2")["predictions"][0]
    assert [each["advice"] == alone["advice"] for each in swept].count(True) == 1
    assert not any("plugins" in change["flags"] for change in alone["advice"])


def test_a_layer_that_falls_back_to_the_host_is_named(graphcost, model):
    path = model(
        """(float[1024, 1024] x) => (float[1024, 1024] y) {
        q, scale, zero = DynamicQuantizeLinear(x)
        [slow] sums = MatMulInteger(q, w, zero)
        floats = Cast<to = 1>(sums)
        y = Mul(floats, scale) }""",
        w=[1024, 1024],
    )
    stored = onnx.load(path, load_external_data=False)
    stored.graph.initializer[0].data_type = onnx.TensorProto.INT8
    path.write_bytes(stored.SerializeToString())
    advice = graphcost.json("predict", path, "--on", "t4", "--by", "op")["predictions"][0]["advice"]
    (fallback,) = [change for change in advice if change["kind"] == "fallback"]
    assert "slow (MatMulInteger)" in fallback["remark"]
    assert fallback["speedup"] > 2


def test_a_plain_copy_is_not_bound_by_compute(graphcost, model):
    path = model("""(float[8, 64, 128, 128] x) => (float[8, 256, 256, 128] y)
        <float[4] scales = {1, 1, 2, 2}> {
        joined = Concat<axis = 1>(x, x)
        larger = Resize<mode = "nearest">(joined, , scales)
        y = Transpose<perm = [0, 2, 3, 1]>(larger) }""")
    flags = "--on", "t4,h100-sxm,jetson-orin-nano-gpu,c7i.xlarge,rpi5", "--by", "op"
    for prediction in graphcost.json("predict", path, *flags)["predictions"]:
        bounds = {row["name"]: row["bound"] for row in prediction["rows"]}
        assert {bounds[name] for name in ("Concat", "Resize", "Transpose")} == {"memory"}
        assert prediction["bound_ms"]["compute"] == 0


@pytest.mark.parametrize("flags", [(), ("--batch", "1,2"), ("--rate", "10/s")])
def test_every_target_is_predicted_or_has_its_reason(graphcost, samples, flags):
    devices = "t4", "l4", "a10g", "v100-sxm2", "p4", "mi300x", "rpi5", "epyc-7763"
    runtimes, precisions = ("tensorrt", "torch-eager"), ("fp8", "int8")
    lists = zip(("--on", "--runtime", "--precision"), (devices, runtimes, precisions), strict=True)
    arguments = [f"{flag}={','.join(names)}" for flag, names in lists]
    result = graphcost.json("predict", samples / "resnet50.onnx", *arguments, *flags)

    def key(target):
        return target["device"], target["runtime"], target["precision"]

    answered = [*{key(each) for each in result["predictions"]}, *map(key, result["left_out"])]
    assert len(set(answered)) == len(answered) == len(devices) * len(runtimes) * len(precisions)
    for each in result["left_out"]:
        assert any(each["device"] in note and each["reason"] in note for note in result["notes"])
