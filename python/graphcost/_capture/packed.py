"""The weights of quantized layers, which PyTorch keeps inside objects of C++ classes."""

from typing import Any

_CONVOLUTION_SETTINGS = "stride", "padding", "dilation", "groups", "output_padding", "transpose"


def _recurrent_cell(state: Any) -> dict[str, Any]:
    """The state is (kind, tensors, reals, integers, [input layer, hidden layer])."""
    (input_weight, input_bias), (hidden_weight, hidden_bias) = (x.unpack() for x in state[4])
    return {
        "weight_ih": input_weight,
        "weight_hh": hidden_weight,
        "bias_ih": input_bias,
        "bias_hh": hidden_bias,
    }


def unpack(packed: Any) -> dict[str, Any]:
    """Its parts by name, in the order that parser/torch/script/packed.c gives them."""
    kind = packed._type().qualified_name()
    if ".quantized.Conv" in kind or ".quantized.Linear" in kind:
        parts = dict(zip(("weight", "bias"), packed.unpack(), strict=True))
        settings = _CONVOLUTION_SETTINGS if ".quantized.Conv" in kind else ()
        return parts | {name: getattr(packed, name)() for name in settings}
    if ".quantized.Embedding" in kind:
        return {"weight": packed.unpack(), "bias": None}
    if ".rnn.CellParams" in kind:
        return _recurrent_cell(packed.__getstate__()[0])
    return {}
