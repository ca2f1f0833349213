"""What the tests of live models share."""

import pytest

torch = pytest.importorskip("torch")


def module_of(forward, **members):
    """A module whose forward() takes it first, as a method does."""
    module = type("Model", (torch.nn.Module,), {"forward": forward})()
    for name, member in members.items():
        is_buffer = type(member) is torch.Tensor
        module.register_buffer(name, member) if is_buffer else setattr(module, name, member)
    return module
