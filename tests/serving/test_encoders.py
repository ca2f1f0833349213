"""An encoder with a decoder is one request."""

import json

import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper, save

WHISPER = {"model_type": "whisper", "architectures": ["WhisperForConditionalGeneration"]}
T5 = {"model_type": "t5", "architectures": ["T5ForConditionalGeneration"]}
WIDTH, MELS = 64, 80


@pytest.fixture
def config(tmp_path):
    def write(keys):
        (tmp_path / "config.json").write_text(json.dumps(keys))
        return tmp_path

    return write


@pytest.fixture
def predict(graphcost):
    return lambda *arguments: graphcost.json("predict", *arguments)["predictions"][0]


def test_whisper_has_usual_lengths_and_a_real_time_factor(config, predict):
    found = predict(config(WHISPER), "--on", "rpi5", "--runtime", "onnxruntime")
    assert (found["prompt_tokens"], found["new_tokens"]) == (4, 100)
    assert found["kv_cache_bytes"] == 4 * 2 * 384 * (1500 + 104) * 4
    assert found["real_time_factor"] == pytest.approx(found["latency_ms"] / 30e3, rel=1e-3)
    # The encoder multiplies 1,500 positions and a step one, but only for the first token.
    assert found["time_to_first_token_ms"] > 20 * found["time_per_token_ms"]
    assert predict(config(WHISPER), "--on", "t4", "--new-tokens", 7)["new_tokens"] == 7


def test_t5s_prompt_goes_to_its_encoder(config, predict):
    flags = config(T5), "--on", "rpi5", "--batch", 3, "--new-tokens", 20, "--prompt-tokens"
    short, long = predict(*flags, 100), predict(*flags, 400)
    assert (long["prompt_tokens"], long["runtime"]) == (400, "torch-eager")
    assert long["kv_cache_bytes"] == 3 * 6 * 2 * 512 * (400 + 21) * 4
    assert long["time_to_first_token_ms"] > 3 * short["time_to_first_token_ms"]
    assert long["real_time_factor"] is None


def test_diff_reads_the_lengths_as_predict_does(config, graphcost):
    lengths = "--prompt-tokens", 400, "--new-tokens", 20, "--on", "t4"
    text = json.dumps(graphcost.json("diff", config(T5), config(T5), *lengths))
    assert str(6 * 2 * 512 * (400 + 21) * 4) in text


def test_an_engine_is_refused(config, graphcost):
    reason = graphcost.refusal("predict", config(T5), "--on", "l4", "--runtime", "vllm")
    assert "vllm is not modelled for a decoder with an encoder" in reason


def write_graph(path, nodes, inputs, outputs, weights):
    def declared(name, shape):
        kind = TensorProto.INT64 if name == "input_ids" else TensorProto.FLOAT
        return helper.make_tensor_value_info(name, kind, shape)

    graph = helper.make_graph(
        [helper.make_node(op, ins, [out], **attributes) for op, ins, out, attributes in nodes],
        path.stem,
        [declared(*each) for each in inputs.items()],
        [declared(name, None) for name in outputs],
        [numpy_helper.from_array(np.ones(shape, np.float32), name) for name, shape in weights],
    )
    save(helper.make_model(graph), path)
    return path


def test_optimums_pair_of_files_is_one_request(tmp_path, graphcost, predict):
    decoder = write_graph(
        tmp_path / "decoder_model_merged_fp32.onnx",
        [
            ("Gather", ["table", "input_ids"], "x", {}),
            ("Concat", ["past.decoder.key", "x"], "present", {"axis": 1}),
            ("Transpose", ["past.encoder.key"], "keys", {"perm": [0, 2, 1]}),
            ("MatMul", ["x", "keys"], "scores", {}),
            ("MatMul", ["scores", "encoder_hidden_states"], "logits", {}),
        ],
        {
            "input_ids": ["batch", "tokens"],
            "encoder_hidden_states": ["batch", "encoded", WIDTH],
            "past.decoder.key": ["batch", "past", WIDTH],
            "past.encoder.key": ["batch", "encoded", WIDTH],
        },
        ["logits", "present"],
        [("table", (100, WIDTH))],
    )
    flags = "--on", "rpi5", "--prompt-tokens", 4, "--new-tokens", 10
    alone = predict(decoder, *flags, "--dim", "encoded=1500")
    assert "left out" in graphcost("predict", decoder, *flags, "--dim", "encoded=1500").stderr
    encoder = write_graph(
        tmp_path / "encoder_model_fp32.onnx",
        [
            ("Conv", ["input_features", "kernel"], "y", {"strides": [2], "pads": [1, 1]}),
            ("Transpose", ["y"], "last_hidden_state", {"perm": [0, 2, 1]}),
        ],
        {"input_features": ["batch", "mels", "frames"]},
        ["last_hidden_state"],
        [("kernel", (WIDTH, MELS, 3))],
    )
    both = predict(decoder, *flags)
    once = predict(encoder, "--on", "rpi5", "--shape", f"1x{MELS}x3000")
    assert both["kv_cache_bytes"] == WIDTH * (1500 + 14) * 4
    assert both["latency_ms"] == pytest.approx(alone["latency_ms"] + once["latency_ms"], rel=1e-3)
    assert both["memory"]["weights"] == (100 + MELS * 3) * WIDTH * 4
    assert both["real_time_factor"] == pytest.approx(both["latency_ms"] / 30e3, rel=1e-3)
    assert "is found beside it" in graphcost.refusal("predict", encoder, *flags)


def test_a_rate_is_refused_in_one_message(graphcost, llm):
    t5 = llm(model_type="t5", architectures=["T5ForConditionalGeneration"], num_hidden_layers=2)
    for flags in (), ("--runtime", "vllm"):
        assert "--rate cannot plan" in graphcost.refusal("predict", t5, "--rate", "5/s", *flags)
