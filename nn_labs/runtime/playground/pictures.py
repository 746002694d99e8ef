"""What each neuron gives across the plane, as squares of bytes for the page to colour."""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from nn_core.datasets import EXTENT
from nn_core.features import FEATURES, make_features
from nn_core.network import Network
from nn_core.passes import Forward
from nn_core.steps import Array
from nn_labs.runtime.wire import Json

if TYPE_CHECKING:
    from nn_labs.runtime.playground.space import Space

INPUT_SIDE = 40
_MANY_NEURONS = 64
_CROWDED_SIDE = 12


def grid(side: int) -> Array:
    """The centre of each pixel, row by row from the top left, as (x₁, x₂)."""
    along = ((np.arange(side) + 0.5) * 2 / side - 1) * EXTENT
    return np.column_stack([np.tile(along, side), np.repeat(-along, side)])


def shades(values: Array) -> NDArray[np.int8]:
    """−1 … 1 as −128 … 127. Rounding down keeps the sign."""
    return np.floor(np.clip(values * 128, -128, 127)).astype(np.int8)


def picture_of(outputs: Array) -> Json:
    """From (outputs, pixels): one output's shades, or each pixel's likeliest class and how clear its lead is."""
    if len(outputs) == 1:
        return {"picture": shades(outputs[0]), "winners": None}
    chance = 1 / len(outputs)
    lead = (outputs.max(axis=0) - chance) / (1 - chance)
    return {"picture": shades(lead.clip(0)), "winners": outputs.argmax(axis=0).astype(np.uint8)}


@cache
def feature_pictures() -> Json:
    columns = make_features(grid(INPUT_SIDE), list(FEATURES)).T
    return {name: shades(column) for name, column in zip(FEATURES, columns, strict=True)}


class Painter:
    """Paints coarsely while the network is changing, so that time goes to training, and finely at rest."""

    def __init__(self, space: "Space", network: Network) -> None:
        self._space, self._network = space, network
        self._moving: Forward | None = None

    def paint(self, focus: tuple[int, int] | None, *, fine: bool) -> Json:
        """The large picture, of the output or of the neuron in focus, and a small one of every neuron."""
        if fine:
            forward = self._forward(largest=120, work=3e7)
        else:
            forward = self._moving = self._moving or self._forward(largest=48, work=6e6)
        with np.errstate(all="ignore"):
            forward.predict()
        layers = [forward.a[layer] for layer in range(1, forward.last + 1)]
        large = picture_of(layers[focus[0]][focus[1], None] if focus else layers[-1])

        side = round(layers[0].shape[-1] ** 0.5)
        skip = max(1, side // (_CROWDED_SIDE if sum(self._network.sizes) > _MANY_NEURONS else 24))
        small = [values.reshape(-1, side, side)[:, skip // 2 :: skip, skip // 2 :: skip] for values in layers]
        return large | {"thumbnails": shades(np.concatenate(small)), "fine": fine}

    def _forward(self, largest: int, work: float) -> Forward:
        """A pass over the finest grid that costs about `work` multiplications."""
        side = int(np.clip((work / self._network.work) ** 0.5 // 8 * 8, 24, largest))
        forward = Forward(self._network, side * side)
        forward.load(self._space.inputs_on_grid(side))
        return forward
