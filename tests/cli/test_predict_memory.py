"""Memory by kind, and the one rule by which a model fits."""

import pytest

MIB = 1 << 20
KINDS = ("weights", "activations", "kv_cache", "gradients", "optimizer", "runtime")


@pytest.fixture
def predict(graphcost, samples):
    def ask(*flags, name="resnet50.onnx"):
        return graphcost.json("predict", samples / name, *flags)["predictions"][0]

    return ask


def card(path, keys):
    path.write_text(f"version: 1\ndevices:\n  card: {{like: t4, {keys}}}\n")
    return path


def test_the_kinds_and_the_causes_add_up(predict):
    found = predict("--on", "t4")
    assert sum(found["memory"][kind] for kind in KINDS) == found["memory_bytes"]
    assert sum(found["runtime_memory"].values()) == found["memory"]["runtime"] > 0


def test_a_generation_counts_its_cache_apart(predict):
    found = predict("--on=t4", "--prompt-tokens=100", "--new-tokens=28", name="distilgpt2.onnx")
    assert found["memory"]["kv_cache"] == 6 * 2 * 128 * 768 * 4  # layers, K and V, tokens, width


def test_what_a_loop_reads_from_outside_lives_to_its_end(graphcost, model):
    path = model("""(float[1000] x) => (float[1000] y) {
        n = Constant<value = int64 {3}>()
        outer = Softmax(x)
        y = Loop(n, "", x) <body = g (int64 i, bool go, float[1000] h) => (bool on, float[1000] c) {
            on = Identity(go)
            a = Add(h, outer)
            b = Softmax(a)
            c = Add(a, b)
        }>
    }""")
    [found] = graphcost.json("predict", path, "--on", "t4")["predictions"]
    assert found["memory"]["activations"] == 5 * 4000  # x, outer, a, b and c


def test_a_users_device_states_what_is_usable_or_gets_the_rule(graphcost, predict, tmp_path):
    def available(keys):
        return predict("--on", card(tmp_path / "d.yaml", keys))["memory"]["available"]

    assert available("power: 70 W") == 15360 * MIB
    assert available("usable_memory: 9000 MiB") == 9000 * MIB
    assert available("memory: 32 GiB") == pytest.approx(32768 * MIB * 15 / 16 * 0.98, abs=1)
    wrong = card(tmp_path / "d.yaml", "usable_memory: 17 GiB")
    assert "more than its `memory`" in graphcost.refusal("devices", "--on", wrong)


def test_a_prediction_and_the_gate_agree_to_the_byte(graphcost, samples, predict, tmp_path):
    needed = predict("--on", "t4")["memory_bytes"]
    for usable in needed, needed - 1:
        on = ("--on", card(tmp_path / "d.yaml", f"usable_memory: {usable} B"))
        assert predict(*on)["fits_memory"] == (usable == needed)
        gate = graphcost("check", samples / "resnet50.onnx", *on, "--max-latency", "1s")
        assert gate.returncode == (usable < needed), gate.stderr
