"""@accelerate and remote_profile(), as octoml-profile has them. Importing them needs no PyTorch."""

import contextlib
import functools
import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, Literal, TextIO, TypeVar, overload

from ._models import Example, is_a
from ._torch import check_version

if TYPE_CHECKING:
    from ._remote_session import ProfileHandle

F = TypeVar("F", bound=Callable[..., Any])

_DEFERRING = inspect.iscoroutinefunction, inspect.isgeneratorfunction, inspect.isasyncgenfunction
_active: "ContextVar[ProfileHandle | None]" = ContextVar("graphcost.remote_profile", default=None)


def _call(function: Callable[..., Any], example: Example) -> Any:
    handle = _active.get()
    return handle._call(function, example) if handle else function(*example.args, **example.kwargs)


@overload
def accelerate(function: F, /) -> F: ...
@overload
def accelerate(*, dynamic: bool = ..., local_backend: str = ...) -> Callable[[F], F]: ...
def accelerate(
    function: Any = None, /, *, dynamic: bool = False, local_backend: str = "eager"
) -> Any:
    """Marks a function or module for remote_profile(). Outside that, it runs as it did before.

    Nothing is compiled, so `dynamic` and `local_backend` are accepted and ignored.
    """
    if function is None:
        return accelerate
    if is_a(function, "torch.nn", "Module"):
        check_version()
        from ._remote_session import AcceleratedModule

        return AcceleratedModule(function, _call)
    if not callable(function):
        raise TypeError(f"accelerate takes a function or a module, not {type(function).__name__}")
    if any(is_kind(function) for is_kind in _DEFERRING):
        raise TypeError(
            "a coroutine or a generator does its work after it is called. Put @accelerate on a "
            "plain function that it calls"
        )

    @functools.wraps(function)
    def accelerated(*args: Any, **kwargs: Any) -> Any:
        return _call(function, Example(args, kwargs))

    return accelerated


def _listed(names: str | Iterable[str] | None) -> list[str]:
    return [names] if isinstance(names, str) else list(names or ())


@contextlib.contextmanager
def remote_profile(
    *,
    backends: str | Iterable[str] | None = None,
    hosts: str | Iterable[str] | None = None,
    device: Literal["cpu", "cuda"] = "cpu",
    num_repeats: int = 10,
    num_warmups: int = 1,
    print_results_to: TextIO | Literal["stdout"] | None = "stdout",
) -> Iterator["ProfileHandle"]:
    """Costs each call of an @accelerate function inside the block, and prints a table on leaving.

    `backends`, such as "g5.xlarge/torch-compile[fp16]", are predicted. `hosts` are measured through
    ssh, on their `device`, `num_repeats` times after `num_warmups`.
    """
    check_version()
    from ._backends import DEFAULT_BACKENDS, Measured, Predicted
    from ._remote_session import ProfileHandle

    if _active.get():
        raise RuntimeError("remote_profile() is already active")
    chosen: list[Predicted | Measured] = [
        Predicted(backend) for backend in _listed(backends or (None if hosts else DEFAULT_BACKENDS))
    ]
    if hosts:
        options = {"device": device, "runs": num_repeats, "warmup": num_warmups}
        chosen.append(Measured(_listed(hosts), options))
    handle = ProfileHandle(chosen)
    token = _active.set(handle)
    try:
        yield handle
    finally:
        _active.reset(token)
    if print_results_to is not None:
        handle.report().print(file=sys.stdout if print_results_to == "stdout" else print_results_to)
