"""Each operator's dtypes, shapes, strides and views against PyTorch's, on the samples of PyTorch's
own tests. GRAPHCOST_SAMPLES takes more of them."""

import os
import re

import pytest

pytest.importorskip("torch")

import torch
from torch.testing._internal.common_methods_invocations import op_db
from torch_records import contradicts, has_strides
from torch_samples import facts, model_of

pytestmark = pytest.mark.filterwarnings("ignore")

SAMPLES = int(os.environ.get("GRAPHCOST_SAMPLES", "4"))
NOT_FOR_MODELS = r"masked\.|jiterator|sparse|to_sparse|special\.|signal\.|_|.*backward"
# Their results' layout is down to the kernel that PyTorch picks, which differs between devices.
ANY_LAYOUT = (
    r"fft\.|linalg\.|pinverse|einsum|.*empty|rot90|normal|conj_physical|cartesian_prod|"
    r"nn\.functional\.(conv|.*pool|scaled_dot|binary_cross|rrelu)"
)


def traced(info, path):
    """What PyTorch makes of the samples; None if it cannot trace them."""
    model = model_of(info, [torch.float32], SAMPLES) or model_of(info, [torch.int64], SAMPLES)
    if not model or not model.inputs:
        return None
    try:
        torch.jit.trace(model, tuple(model.inputs), check_trace=False).save(path)
    except RuntimeError:
        return None
    return facts(model)


def differs(name, found, truth):
    if contradicts(found, truth["dtype"], truth["shape"]):
        return True
    if found["shape"] != truth["shape"] or 0 in truth["shape"] or re.match(ANY_LAYOUT, name):
        return False
    return not has_strides(found, truth["strides"]) or (truth["view"] and "view" not in found)


def test_operators_agree_with_pytorch(graphcost, tmp_path):
    wrong, exact = [], 0
    for info in op_db:
        truths = not re.match(NOT_FOR_MODELS, info.name) and traced(info, tmp_path / "model.pt")
        if not truths:
            continue
        outputs = graphcost.json("analyze", tmp_path / "model.pt")["outputs"]
        pairs = list(zip(outputs, truths, strict=True))
        wrong += [(info.name, *pair) for pair in pairs if differs(info.name, *pair)]
        exact += all(found["shape"] == truth["shape"] for found, truth in pairs)
    assert not wrong
    assert exact >= 480
