"""Which releases of PyTorch the package can read a model from."""

from ._library import Error

_OLDEST = 2, 6


def check_version() -> None:
    """To be called before anything of _capture's is imported, since that needs a newer one."""
    import torch

    if tuple(map(int, str(torch.__version__).split(".")[:2])) < _OLDEST:
        raise Error(
            f"reading a model in Python needs PyTorch {_OLDEST[0]}.{_OLDEST[1]} or later, and this "
            f"is {torch.__version__}. Upgrade PyTorch, or save the model as ONNX and give its path"
        )
