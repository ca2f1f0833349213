"""profile_model(), as tinytorchprofiler has it. It can be imported without PyTorch."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ._profile_report import ProfileReport
from ._torch import check_version

if TYPE_CHECKING:
    import torch


def profile_model(
    model: "torch.nn.Module",
    input_shape: Sequence[int],
    device: "str | torch.device" = "cpu",
    warmup: int = 5,
    runs: int = 20,
    *,
    dtype: "torch.dtype | None" = None,
    on: str | None = None,
) -> ProfileReport:
    """Times the model and each of its layers on a random input, beside graphcost's prediction.

    The input has the type of the weights, or is token ids if the model starts with an embedding,
    unless `dtype` says otherwise. The prediction is for this machine, or for the device that `on`
    names, such as a file from `graphcost calibrate`.
    """
    check_version()
    from ._timing import time_model

    return time_model(model, input_shape, device, warmup, runs, dtype, on)
