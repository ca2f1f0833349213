"""ONNX Runtime's own operators and readings, against the shapes and types of a real run."""

import numpy as np
import onnxruntime
import pytest
from onnx import helper, numpy_helper
from onnx_support import contradicts, is_exact, model_of, parsed, run, saved


def f32(*shape):
    return np.ones(shape, np.float32)


def u8(*shape):
    return np.ones(shape, np.uint8)


def i8(*shape):
    return np.ones(shape, np.int8)


def i32(*shape, value=1):
    return np.full(shape, value, np.int32)


def case(operator, operands, outputs="y", **attributes):
    """`outputs` has a letter for each output, and "_" for an omitted one."""
    return pytest.param(operator, operands, outputs, attributes, id=operator)


def quantized(*shape):
    return [u8(*shape), f32(), u8()]


def grouped(query, new, past, total, **attributes):
    cache = f32(1, 2, past, 16) if past is not None else None
    operands = [query, new, new, cache, cache, i32(1, value=total - 1), i32(value=total)]
    return case("GroupQueryAttention", operands, "ykv", num_heads=4, kv_num_heads=2, **attributes)


RESULT = [f32(), u8()]
X = f32(2, 5, 32)
OLD = {"domain": "", "at_opset": 9}
EXPERTS = {"k": 2, "activation_type": "swiglu", "swiglu_fusion": 1}

CASES = [
    case("MatMulNBits", [X, u8(24, 1, 16), f32(24, 1)], K=32, N=24, bits=4, block_size=32),
    case("MatMulBnb4", [X, u8(384), f32(24)], K=32, N=24, block_size=32, quant_type=1),
    case("GatherBlockQuantized", [u8(10, 16), i32(2, 3), f32(10, 1)], block_size=32),
    case("GatherBlockQuantized", [u8(10, 32), i32(3), f32(10, 1)], block_size=32, bits=8),
    case("SimplifiedLayerNormalization", [X, f32(32)], "ys", domain=""),
    case("LayerNormalization", [X, f32(5, 32), f32(5, 32)], "yms", domain="", axis=1),
    case("SkipLayerNormalization", [X, X, f32(32), f32(32), f32(32)], "y__s"),
    case("SkipSimplifiedLayerNormalization", [X, f32(1, 5, 32), f32(32)], "y__s"),
    case(
        "EmbedLayerNormalization",
        [i32(2, 5), i32(2, 5), f32(9, 8), f32(7, 8), f32(2, 8), f32(8), f32(8), i32(2, 5)],
        "yms",
    ),
    grouped(f32(1, 5, 64), f32(1, 5, 32), None, 5),
    grouped(f32(1, 5, 64), f32(1, 5, 32), 0, 5),
    grouped(f32(1, 1, 64), f32(1, 1, 32), 7, 8),
    grouped(f32(1, 1, 64), f32(1, 1, 32), 20, 8),
    grouped(f32(1, 1, 128), None, 7, 8),
    case("MultiHeadAttention", [X, f32(2, 7, 32), f32(2, 7, 16)], num_heads=4),
    case("MultiHeadAttention", [X, f32(2, 4, 7, 8), f32(2, 4, 7, 8)], num_heads=4),
    case(
        "MultiHeadAttention",
        [X, X, X, f32(96), None, None, f32(2, 4, 3, 8), f32(2, 4, 3, 8)],
        "ykv",
        num_heads=4,
    ),
    case(
        "DecoderMaskedMultiHeadAttention",
        [*[f32(2, 1, 32)] * 3, None, None, f32(2, 1, 9, 32), f32(2, 1, 9, 32), i32(1, value=4)],
        "ykv",
        num_heads=1,
        past_present_share_buffer=1,
    ),
    case(
        "QEmbedLayerNormalization",
        [i32(2, 5), i32(2, 5), u8(9, 8), u8(7, 8), u8(2, 8), u8(8), u8(8), i32(2, 5)]
        + [f32()] * 5
        + [u8()] * 5,
        "ym",
    ),
    case("RotaryEmbedding", [X, np.zeros((2, 5), np.int64), f32(9, 4), f32(9, 4)]),
    case("Attention", [X, f32(32, 40), f32(40)], num_heads=4, qkv_hidden_sizes=[16, 16, 8]),
    case("Attention", [X, f32(32, 96), f32(96), None, f32(2, 2, 4, 3, 8)], "yp", num_heads=4),
    case(
        "QAttention",
        [u8(2, 5, 32), u8(32, 96), f32(96), f32(), f32(), None, u8(), u8(), f32(2, 2, 4, 3, 8)],
        "yp",
        num_heads=4,
    ),
    case("Gelu", [X]),
    case("QuickGelu", [X]),
    case("FastGelu", [X, f32(32)]),
    case("BiasGelu", [X, f32(32)]),
    case("FusedMatMul", [X, f32(2, 7, 32)], transB=1),
    case("FusedMatMul", [f32(5, 2, 3), f32(3, 2, 7)], transBatchA=1, transBatchB=1),
    case("FusedMatMul", [f32(3, 2, 5), f32(2, 3, 7)], transBatchA=1, transA=1),
    case("FusedGemm", [f32(5, 3), f32(7, 3), f32(7)], transB=1, activation="Relu"),
    case("FusedConv", [f32(1, 3, 9, 9), f32(4, 3, 3, 3)], strides=[2, 2], activation="Relu"),
    case("NhwcMaxPool", [u8(1, 9, 8, 3)], kernel_shape=[3, 3], strides=[2, 2], ceil_mode=1),
    case("QuantizeLinear", [X, f32(), i8()]),
    case("DequantizeLinear", quantized(2, 3)),
    case("DynamicQuantizeMatMul", [X, i8(32, 7), f32(), i8(), f32(7)]),
    case("MatMulIntegerToFloat", [u8(2, 5, 32), i8(32, 7), f32(), f32()]),
    case("QGemm", [*quantized(5, 3), *quantized(7, 3)], transB=1),
    case("QGemm", [*quantized(5, 3), *quantized(3, 7), i32(7), *RESULT]),
    case("QLinearConv", [*quantized(1, 9, 8, 3), *quantized(4, 3, 3, 3), *RESULT], channels_last=1),
    case("QLinearAdd", [*quantized(2, 1, 4), *quantized(3, 1), *RESULT]),
    case("QLinearMul", [*quantized(4), *quantized(3, 4), *RESULT]),
    case("QLinearSigmoid", [*quantized(2, 3), *RESULT]),
    case("QLinearLeakyRelu", [*quantized(2, 3), *RESULT]),
    case("QLinearSoftmax", [*quantized(2, 3), *RESULT], opset=13),
    case("QLinearWhere", [np.ones((2, 1), bool), *quantized(3), *quantized(1), *RESULT]),
    case("QLinearConcat", [*RESULT, *quantized(2, 3), *quantized(2, 4)], axis=-1),
    case("QLinearGlobalAveragePool", [*quantized(1, 3, 5, 4), *RESULT]),
    case("QLinearGlobalAveragePool", [*quantized(1, 3, 5, 4), *RESULT], channels_last=1),
    case("QLinearAveragePool", [*quantized(1, 3, 5, 4), *RESULT], kernel_shape=[2, 2]),
    case(
        "DynamicQuantizeLSTM",
        [X, i8(2, 32, 24), i8(2, 6, 24), *[None] * 5, f32(2), i8(2), f32(2), i8(2)],
        "yhc",
        hidden_size=6,
        direction="bidirectional",
    ),
    case("MoE", [X, f32(10, 4), f32(4, 32, 32), None, f32(4, 32, 16)], **EXPERTS),
    case(
        "QMoE",
        [X, f32(10, 4), u8(4, 32, 16), f32(4, 32), None, u8(4, 32, 8), f32(4, 32)],
        **EXPERTS,
    ),
    case("Crop", [f32(1, 2, 9, 8)], **OLD, border=[1, 2, 0, 3]),
    case("Crop", [f32(1, 2, 9, 8)], **OLD, border=[1, 2, 0, 0], scale=[3, 4]),
    case("Affine", [X], **OLD, alpha=2.0, beta=1.0),
    case("Scale", [X], **OLD, scale=2.0),
    case("ScaledTanh", [X], **OLD, alpha=2.0, beta=1.0),
    case("ParametricSoftplus", [X], **OLD, alpha=2.0, beta=1.0),
    # The default domain, where its text leaves room or says otherwise.
    case("MaxPool", [f32(1, 1, 2)], domain="", kernel_shape=[3], strides=[2]),
    case("AveragePool", [f32(1, 1, 4, 9)], domain="", kernel_shape=[7, 7], strides=[7, 7]),
    case("Conv", [f32(1, 1, 5), f32(1, 1, 3)], domain="", pads=[-1, 0]),
    case("ConvTranspose", [f32(1, 1, 5), f32(1, 1, 3)], domain="", pads=[-1, 0]),
    case(
        "ConvTranspose", [f32(1, 1, 5), f32(1, 1, 1)], domain="", strides=[2], auto_pad="SAME_UPPER"
    ),
    case("PRelu", [f32(1), f32(3)], domain=""),
]


def model_and_inputs(operator, operands, outputs, attributes):
    names = ["" if operand is None else f"in{i}" for i, operand in enumerate(operands)]
    stored = {name: operand for name, operand in zip(names, operands, strict=True) if name}
    inputs = {"in0": stored.pop("in0")}
    results = [letter.strip("_") for letter in outputs]
    attributes = {"domain": "com.microsoft", **attributes}
    opset = attributes.pop("at_opset", 14)
    node = helper.make_node(operator, names, results, **attributes)
    return model_of([node], inputs, stored, opset), inputs


@pytest.mark.parametrize(("operator", "operands", "outputs", "attributes"), CASES)
def test_outputs_are_those_of_a_real_run(
    operator, operands, outputs, attributes, graphcost, tmp_path
):
    model, inputs = model_and_inputs(operator, operands, outputs, attributes)
    truths = run(model, inputs)
    answer = graphcost.json(saved(model, tmp_path))
    assert [found["name"] for found in answer["outputs"]] == list(truths)
    for found in answer["outputs"]:
        assert is_exact(found)
        assert not contradicts(found, truths[found["name"]]), truths[found["name"]].shape
    assert answer["certainty"]["macs"] == "exact"


def test_a_model_saved_in_the_blocked_layout_keeps_its_shapes_and_macs(graphcost, tmp_path):
    """Only on x86 does the optimizer choose that layout."""
    model = parsed("""g (float[1,16,8,8] x) => (float[1,32,1,1] y) <float[4] twice = {1, 1, 2, 2}>
        { c = Conv(x, w) r = Relu(c) p = MaxPool<kernel_shape=[2,2]>(r) u = Resize(p, "", twice)
          d = Conv(u, v) y = GlobalAveragePool(d) }""")
    for name, weight in {"w": f32(32, 16, 3, 3), "v": f32(32, 32, 1, 1)}.items():
        model.graph.initializer.append(numpy_helper.from_array(weight, name))
    options = onnxruntime.SessionOptions()
    options.optimized_model_filepath = str(tmp_path / "optimized.onnx")
    onnxruntime.InferenceSession(model.SerializeToString(), options)
    answer = graphcost.json(options.optimized_model_filepath)
    assert answer["outputs"][0]["shape"] == [1, 32, 1, 1]
    assert answer["totals"]["macs"] == 6 * 6 * 32 * 16 * 9 + 10 * 10 * 32 * 32
