"""Optimizers: how a batch's gradient becomes a change to the weights."""

import numpy as np

from nn_core.steps import Array, Steps, step


class GradientDescent:
    """w ← w − rate × gradient"""

    label = "Gradient descent"
    remembers = 0  # numbers kept for each weight from one update to the next

    def __init__(self, parameters: Array, learning_rate: Array) -> None:
        self.parameters = parameters
        self.learning_rate = learning_rate
        self.memory = np.zeros((self.remembers, *parameters.shape))
        self.updates = 0

    def plan(self, gradient_sum: Array, rows: int) -> Steps:
        yield step(np.multiply, gradient_sum, self.learning_rate / rows, out=gradient_sum)
        yield step(np.subtract, self.parameters, gradient_sum, out=self.parameters)


class Momentum(GradientDescent):
    """Steps along a velocity that builds up while the gradients agree: v ← 0.9 v + gradient"""

    label = "Momentum"
    remembers = 1

    def plan(self, gradient_sum: Array, rows: int) -> Steps:
        (velocity,) = self.memory

        def update() -> None:
            velocity[...] = 0.9 * velocity + gradient_sum / rows
            self.parameters -= self.learning_rate * velocity

        yield (update,)


class Adam(GradientDescent):
    """Divides each weight's recent mean gradient by its recent size, so all weights move at a like pace."""

    label = "Adam"
    remembers = 2

    def plan(self, gradient_sum: Array, rows: int) -> Steps:
        mean, mean_square = self.memory

        def update() -> None:
            self.updates += 1
            gradient = gradient_sum / rows
            mean[...] = 0.9 * mean + 0.1 * gradient
            mean_square[...] = 0.999 * mean_square + 0.001 * gradient * gradient
            # Both averages start at 0, so at first they are too small by these factors.
            direction = mean / (1 - 0.9**self.updates)
            size = np.sqrt(mean_square / (1 - 0.999**self.updates))
            self.parameters -= self.learning_rate * direction / (size + 1e-8)

        yield (update,)


OPTIMIZERS = {"sgd": GradientDescent, "momentum": Momentum, "adam": Adam}
