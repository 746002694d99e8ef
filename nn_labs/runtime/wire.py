"""JSON that can hold arrays. Replies, first frames and stored work all use it."""

import json
from binascii import a2b_base64, b2a_base64
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Json: TypeAlias = dict[str, Any]


def dumps(value: object) -> str:
    return json.dumps(value, default=_plain, allow_nan=False, separators=(",", ":"))


def array(packed: Json) -> NDArray[Any]:
    """The flat array that `dumps` packed."""
    return np.frombuffer(a2b_base64(packed["base64"]), dtype=packed["type"]).copy()


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray):
        return {"type": value.dtype.str[1:], "base64": b2a_base64(value.tobytes(), newline=False).decode()}
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"{type(value).__name__} cannot be sent to the page")
