"""The playground's six datasets: points in the square from −6 to 6, each with a target.

Classes are labelled +1 (blue) and −1 (orange). In most sets, noise leaves a point where it is and gives it
the target of a place nearby.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nn_core.randomness import Random
from nn_core.steps import Array
from nn_core.validation import known_name, number

EXTENT = 6
CLASSIFICATION_POINTS = 500
REGRESSION_POINTS = 1200
_HALF = CLASSIFICATION_POINTS // 2


@dataclass(frozen=True)
class Dataset:
    label: str
    draw: Callable[[Random, float], tuple[Array, Array]]
    regression: bool = False


def circle(random: Random, noise: float) -> tuple[Array, Array]:
    radius = np.concatenate([random.uniform(0, 2.5, _HALF), random.uniform(3.5, 5, _HALF)])
    points = _polar(radius, random.uniform(0, 2 * np.pi, CLASSIFICATION_POINTS))
    x1, x2 = _nearby(points, random, 5 * noise)
    return points, np.where(np.hypot(x1, x2) < 2.5, 1.0, -1.0)


def exclusive_or(random: Random, noise: float) -> tuple[Array, Array]:
    points = random.uniform(-5, 5, CLASSIFICATION_POINTS, 2)
    points += 0.3 * np.sign(points)
    x1, x2 = _nearby(points, random, 5 * noise)
    return points, np.where(x1 * x2 >= 0, 1.0, -1.0)


def two_clusters(random: Random, noise: float) -> tuple[Array, Array]:
    labels = np.repeat([1.0, -1.0], _HALF)
    variance = 0.5 + 7 * noise
    return 2 * labels[:, None] + np.sqrt(variance) * random.normal(CLASSIFICATION_POINTS, 2), labels


def spiral(random: Random, noise: float) -> tuple[Array, Array]:
    labels = np.repeat([1.0, -1.0], _HALF)
    along = np.tile(np.arange(_HALF) / _HALF, 2)
    points = _polar(5 * along, 1.75 * 2 * np.pi * along + np.pi * (labels < 0))
    return _nearby(points, random, noise).T, labels


def plane(random: Random, noise: float) -> tuple[Array, Array]:
    points = random.uniform(-EXTENT, EXTENT, REGRESSION_POINTS, 2)
    x1, x2 = _nearby(points, random, EXTENT * noise)
    return points, (x1 + x2) / 10


def six_bumps(random: Random, noise: float) -> tuple[Array, Array]:
    points = random.uniform(-EXTENT, EXTENT, REGRESSION_POINTS, 2)
    x1, x2 = _nearby(points, random, EXTENT * noise)
    bumps = [(-4, 2.5, 1), (0, 2.5, -1), (4, 2.5, 1), (-4, -2.5, -1), (0, -2.5, 1), (4, -2.5, -1)]
    # The bumps never overlap, so their sum is the strongest one.
    heights = [sign * np.maximum(0, 1 - np.hypot(x1 - c1, x2 - c2) / 2) for c1, c2, sign in bumps]
    return points, np.sum(heights, axis=0)


DATASETS = {
    "circle": Dataset("Circle", circle),
    "xor": Dataset("Exclusive or", exclusive_or),
    "gauss": Dataset("Gaussian", two_clusters),
    "spiral": Dataset("Spiral", spiral),
    "reg-plane": Dataset("Plane", plane, regression=True),
    "reg-gauss": Dataset("Six bumps", six_bumps, regression=True),
}


def make_dataset(name: str, noise: float = 0, seed: int | str = 0) -> tuple[Array, Array]:
    """Points (rows, 2) and their targets (rows,), shuffled. `noise` is on the playground's scale, 0 to 50.

    >>> points, labels = make_dataset("spiral", noise=10)
    >>> points.shape, labels.shape
    ((500, 2), (500,))
    """
    random = Random(seed, "data")
    points, targets = DATASETS[known_name("dataset", name, DATASETS)].draw(
        random, number("noise", noise) / 100
    )
    order = random.order(len(points))
    return points[order], targets[order]


def _polar(radius: Array, angle: Array) -> Array:
    return np.column_stack([radius * np.sin(angle), radius * np.cos(angle)])


def _nearby(points: Array, random: Random, reach: float) -> Array:
    """The x₁ and x₂ of each point after a random move of up to `reach` along each axis."""
    return (points + random.uniform(-reach, reach, *points.shape)).T
