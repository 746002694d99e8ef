"""Checks on what callers pass in, with errors that say what to change."""

from collections.abc import Iterable
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from nn_core.steps import Array


def suggest(name: object, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or else all of them."""
    from difflib import get_close_matches  # slow to import in a browser, and only needed after a mistake

    names = {candidate.lower(): candidate for candidate in known}
    nearest = get_close_matches(str(name).lower(), names, n=1)
    if nearest:
        return f'Did you mean "{names[nearest[0]]}"?'
    return f"Choose from: {', '.join(names.values())}." if names else "There are none to choose from."


def known_name(what: str, name: object, known: Iterable[str]) -> str:
    if not isinstance(name, str) or name not in known:
        raise ValueError(f'unknown {what} "{name}". {suggest(name, known)}')
    return name


def number(what: str, value: object, low: float = 0, high: float = np.inf, *, whole: bool = False) -> float:
    if isinstance(value, Real) and not isinstance(value, bool):
        as_float = float(value)
        if np.isfinite(as_float) and low <= as_float <= high and (as_float.is_integer() or not whole):
            return int(as_float) if whole else as_float
        value = float(value) if abs(as_float) > 1e15 or not as_float.is_integer() else int(as_float)
    limits = f"from {low:,} to {high:,}" if high < np.inf else f"of at least {low:,}"
    raise ValueError(f"{what} must be a {'whole ' * whole}number {limits}, not {value!r}.")


def whole_number(what: str, value: object, low: float = 0, high: float = np.inf) -> int:
    return int(number(what, value, low, high, whole=True))


def finite_array(what: str, values: ArrayLike) -> Array:
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{what} must hold only numbers, in rows of equal length: {error}") from None
    if not np.isfinite(array).all():
        place = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0]
        raise ValueError(
            f"{what}{place.tolist()} is {np.atleast_1d(array)[tuple(place)]}. "
            "A network cannot use NaN or infinite values: remove that row or fill in a number."
        )
    return array


def input_rows(X: ArrayLike, inputs: int, runs: tuple[int, ...] = ()) -> Array:
    """X as (rows, inputs), or (runs, rows, inputs) where each stacked run has its own."""
    array = finite_array("X", X)
    if array.ndim >= 2 and array.shape[:-2] in ((), runs) and array.shape[-1] == inputs:
        return array
    if array.ndim == 1:
        advice = "For one example, use [X]." if inputs > 1 else "Use X.reshape(-1, 1)."
    elif array.ndim == 2 and len(array) == inputs:
        advice = "Is it the wrong way round? Try X.T."
    else:
        advice = "The network's first size must be the number of columns in X."
    raise ValueError(
        f"X has shape {array.shape}, but this network needs (rows, {inputs}): "
        f"a row for each example and a column for each input. {advice}"
    )


def target_rows(y: ArrayLike, X: Array, outputs: int, output: str) -> Array:
    """y as (rows, outputs). For softmax, class numbers become rows with a 1 in that class's column."""
    array = finite_array("y", y)
    rows = X.shape[:-1]
    if rows[-1] == 0:
        raise ValueError("X has no rows. At least one example is needed.")
    if array.shape == (*rows, outputs):
        return array
    if array.shape in (rows, (*rows, 1)):
        column = array.reshape(*rows, 1)
        if outputs == 1:
            return column
        if output == "softmax":
            one_hot = column == np.arange(outputs)
            if not one_hot.any(axis=-1).all():
                stray = column[~one_hot.any(axis=-1)][0, 0]
                raise ValueError(f"y holds {stray:g}, but the classes are numbered 0 to {outputs - 1}.")
            return np.asarray(one_hot, dtype=float)
    raise ValueError(
        f"y has shape {array.shape}, but X has {rows[-1]} rows and the network has {outputs} "
        f"output{'s' * (outputs > 1)}, so y needs shape {(*rows, outputs)}."
    )
