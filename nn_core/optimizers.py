"""Optimizers: how a batch's gradient becomes a change to the weights."""

import numpy as np

from nn_core.steps import Array, Plan, Planned


class GradientDescent:
    """Steps straight downhill."""

    label = "Gradient descent"
    remembers = 0  # numbers kept for each weight from one update to the next

    def __init__(self, learning_rate: Array) -> None:
        self.learning_rate = learning_rate  # one for each weight
        self.memory = np.zeros((self.remembers, *learning_rate.shape))
        self.updates = 0

    def update(self, w: Planned, gradient_sum: Planned, rows: int, plan: Plan) -> None:
        w[...] = w - self.learning_rate / rows * gradient_sum


class Momentum(GradientDescent):
    """Steps along a velocity that builds up while the gradients agree."""

    label = "Momentum"
    remembers = 1

    def update(self, w: Planned, gradient_sum: Planned, rows: int, plan: Plan) -> None:
        velocity = Planned(self.memory[0], plan)
        velocity[...] = 0.9 * velocity + gradient_sum / rows
        w[...] = w - self.learning_rate * velocity


class Adam(GradientDescent):
    """Divides each weight's recent mean gradient by its recent size, so all weights move at a like pace."""

    label = "Adam"
    remembers = 2

    def update(self, w: Planned, gradient_sum: Planned, rows: int, plan: Plan) -> None:
        mean, mean_square = (Planned(array, plan) for array in self.memory)
        mean[...] = 0.9 * mean + 0.1 / rows * gradient_sum
        mean_square[...] = 0.999 * mean_square + 0.001 / rows**2 * np.square(gradient_sum)

        # Both averages start at 0, so at first they are only these shares of what they should be.
        mean_share, square_share = np.ones(()), np.ones(())

        def count_update() -> None:
            self.updates += 1
            mean_share[...], square_share[...] = 1 - 0.9**self.updates, 1 - 0.999**self.updates

        plan.append((count_update,))
        size = np.sqrt(mean_square / square_share)
        w[...] = w - self.learning_rate * (mean / mean_share) / (size + 1e-8)


OPTIMIZERS = {"sgd": GradientDescent, "momentum": Momentum, "adam": Adam}
