"""Checks what a student passes, so that a mistake is reported at the call that made it."""

import functools
import math
import re
from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING, Any, NoReturn, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Json = dict[str, Any]
P = ParamSpec("P")
R = TypeVar("R")

LARGEST = 1e300  # leaves room to add a margin to a loss that has blown up
_LONG = 1000
ALIASES = {
    "c": "color",
    "ec": "edgecolor",
    "edgecolors": "edgecolor",
    "facecolor": "color",
    "facecolors": "color",
    "ha": "horizontalalignment",
    "linestyles": "linestyle",
    "linewidths": "linewidth",
    "ls": "linestyle",
    "lw": "linewidth",
    "mec": "markeredgecolor",
    "mfc": "markerfacecolor",
    "ms": "markersize",
    "size": "fontsize",
    "va": "verticalalignment",
    "weight": "fontweight",
}


def unsupported(what: str, name: object, known: Iterable[object] = ()) -> str:
    message = f"{what} is not supported in this page's matplotlib."
    if str(name).startswith("__"):  # numpy or the import system, asking what an object can do
        return message
    from difflib import get_close_matches  # only a mistake pays for the import

    names = [option for option in known if isinstance(option, str) and not re.match("_.", option)]
    if close := get_close_matches(str(name), names, n=1, cutoff=0.75):
        return f"{message} Did you mean {close[0]!r}?"
    return f"{message} Choose from {', '.join(map(repr, names))}." if 0 < len(names) <= 40 else message


def choice(what: str, value: Any, known: Collection[Any]) -> Any:
    if not (isinstance(value, str | int | None) and value in known):
        raise ValueError(unsupported(f"{what}={value!r}", value, known))
    return value


def strict(also: Collection[str] = ()) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Expand short keywords such as `lw`, and refuse by name any but the parameters and `also`."""

    def decorate(method: Callable[P, R]) -> Callable[P, R]:
        code = method.__code__
        known = [*code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount], *also]

        @functools.wraps(method)
        def checked(*args: P.args, **kwargs: P.kwargs) -> R:
            for given in [key for key in kwargs if key not in known]:
                full = ALIASES.get(given, given)
                if full not in known:
                    raise TypeError(unsupported(f"{method.__name__}({given}=...)", given, known))
                if full in kwargs:
                    raise TypeError(f"{given}= and {full}= mean the same. Give only one of them.")
                kwargs[full] = kwargs.pop(given)
            return method(*args, **kwargs)

        return checked

    return decorate


class Artist:
    """What a plotting call returns: silent as a cell's last value, and plain about the methods it lacks."""

    quiet = True

    if not TYPE_CHECKING:  # or mypy would accept any attribute

        def __getattr__(self, name: str) -> NoReturn:
            raise AttributeError(unsupported(f"{type(self).__name__}.{name}", name, dir(type(self))))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def numbers(what: str, values: Any) -> Floats:
    """A copy as floats, so that later changes to the student's array leave the figure alone."""
    if values is None:
        raise TypeError(f"{what} is None. Does the function that made it end with `return`?")
    if callable(values):
        raise TypeError(f"{what} is a function. Call it, as in f(x), and plot the result.")
    try:
        array = np.asarray(list(values) if isinstance(values, type({}.values())) else values)
    except ValueError:
        raise ValueError(f"The rows of {what} have different lengths. Give each the same length.") from None
    if array.size > 4_000_000:
        raise ValueError(f"{what} has {array.size:,} values, too many to draw. Try every 100th: [::100].")
    if array.dtype.kind == "c":
        raise TypeError(f"{what} holds complex numbers. Plot its .real or its abs().")
    try:
        floats = array.astype(np.float64)
    except (TypeError, ValueError):
        raise TypeError(f"{what} must hold numbers, but it starts {str(values)[:40]}") from None
    if hasattr(values, "mask") and hasattr(values, "filled"):  # a masked array, without importing numpy.ma
        floats[values.mask] = np.nan
    return floats


def number(what: str, value: Any, low: float = -math.inf, high: float = math.inf) -> float:
    array = numbers(what, value)
    if array.size != 1:
        raise ValueError(f"{what} must be one number, but it has shape {array.shape}.")
    result = float(array.item())
    if not math.isfinite(result):
        raise ValueError(f"{what} must be a finite number, not {result}.")
    if not low <= result <= high:
        allowed = f"at least {low:g}" if high == math.inf else f"between {low:g} and {high:g}"
        raise ValueError(f"{what} must be {allowed}, not {result:g}.")
    return result


def one_each(what: str, values: Floats, count: int) -> Floats:
    """One value for each of `count` items; a single value serves them all."""
    if values.size not in (1, count):
        raise ValueError(f"{what} has shape {values.shape}, but x has {count} values. Give one for each x.")
    return np.broadcast_to(values.ravel(), count)


def listed(values: Floats) -> list[float | None]:
    """JSON has no NaN or infinity, so they become null."""
    finite = np.isfinite(values)
    if not finite.all():
        return list(np.where(finite, values.astype(object), np.array(None)).tolist())
    # Whole numbers, such as the x of plot(y), are several times quicker to write without their ".0".
    is_counted = values.size > _LONG and np.abs(values).max() < 2**31 and (values == np.rint(values)).all()
    return list((values.astype(np.int32) if is_counted else values).tolist())
