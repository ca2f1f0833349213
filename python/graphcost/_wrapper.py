"""A module that stands in for another."""

from typing import Any

from torch import nn


class Wrapper(nn.Module):
    """The attributes of `module` are read and set through it."""

    def __init__(self, module: nn.Module) -> None:
        super().__init__()
        self.module = module
        self.training = module.training

    def __getattr__(self, name: str) -> Any:
        try:
            return super().__getattr__(name)
        except AttributeError:
            if name == "module" or name.startswith("__"):
                raise
            return getattr(self.module, name)

    def __setattr__(self, name: str, value: Any) -> None:
        is_own = name in vars(self) or name == "module" or hasattr(type(self), name)
        if not is_own and hasattr(vars(self).get("_modules", {}).get("module"), name):
            setattr(self.module, name, value)
        else:
            super().__setattr__(name, value)
