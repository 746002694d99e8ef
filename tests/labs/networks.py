"""Lab 4's `nn.py` as students might write it: right in several ways, and wrong in the usual ones."""

from tests.labs.sheets import solution

MODEL = solution("numerical-training", "nn")

# Plain loops, row-shaped biases, uniform weights, deltas that are not divided by the nudge, and "+=".
LONGHAND = """
import numpy as np

class NeuralNetwork:
    def __init__(self, x, y, num_hidden_neurons=4, lr=1):
        self.x, self.y, self.lr = np.array(x), np.array(y).reshape(len(x), 1), lr
        self.W1 = np.random.rand(self.x.shape[1], num_hidden_neurons)
        self.W2 = np.random.rand(num_hidden_neurons, 1)
        self.b1, self.b2 = np.zeros((1, num_hidden_neurons)), np.zeros((1, 1))

    def feed_forward(self, x):
        self.layer1 = 1 / (1 + np.exp(-(np.dot(x, self.W1) + self.b1)))
        self.output = 1 / (1 + np.exp(-(np.dot(self.layer1, self.W2) + self.b2)))
        return self.output

    def loss(self):
        self.feed_forward(self.x)
        return float(np.square(self.y - self.output).sum() / len(self.y))

    def accuracy(self, x=None, y=None):
        if x is None:
            x, y = self.x, self.y
        return sum(round(out[0]) == label for out, label in zip(self.feed_forward(x), y)) / len(y)

    def update_weights(self):
        for matrix in (self.W2, self.b2, self.W1, self.b1):
            deltas = np.zeros_like(matrix)
            for i in range(matrix.shape[0]):
                for j in range(matrix.shape[1]):
                    matrix[i][j] += 0.1
                    up = self.loss()
                    matrix[i][j] -= 0.2
                    deltas[i][j] = self.loss() - up
                    matrix[i][j] += 0.1
            matrix += deltas * self.lr

    def train(self, epochs):
        history = [self.loss()]
        for epoch in range(epochs):
            self.update_weights()
            history.append(self.loss())
            print("epoch", epoch)
        return history
"""

# Flat labels, a plain float for b2, new arrays in place of changed ones, and a tiny one-sided nudge.
REBINDING = """
import math
from numpy import array, exp, ndindex, random, ravel, shape, zeros

class NeuralNetwork:
    def __init__(self, x, y, num_hidden_neurons=4, lr=1):
        self.x, self.y, self.lr = array(x, float), ravel(y), lr
        rng, inputs = random.default_rng(), len(x[0])
        self.W1 = rng.uniform(-1, 1, (inputs, num_hidden_neurons)) / math.sqrt(inputs)
        self.W2 = rng.uniform(-1, 1, (num_hidden_neurons, 1))
        self.b1, self.b2 = rng.uniform(-1, 1, num_hidden_neurons), 0.0

    def feed_forward(self, x):
        for W, b in ((self.W1, self.b1), (self.W2, self.b2)):
            x = exp(x @ W + b) / (1 + exp(x @ W + b))
        return x

    def loss(self):
        return ((self.feed_forward(x=self.x)[:, 0] - self.y) ** 2).mean()

    def accuracy(self, x=None, y=None):
        x, y = (self.x, self.y) if x is None else (x, ravel(y))
        return (abs(self.feed_forward(x)[:, 0] - y) < 0.5).mean()

    def update_weights(self):
        here, new = self.loss(), {}
        for name in ("W1", "b1", "W2", "b2"):
            old = getattr(self, name)
            slopes = zeros(shape(old))
            for index in ndindex(shape(old)):
                nudge = zeros(shape(old))
                nudge[index] = 1e-6
                setattr(self, name, old + nudge)
                slopes[index] = (self.loss() - here) / 1e-6
            setattr(self, name, old)
            new[name] = old - self.lr * slopes
        vars(self).update(new)

    def train(self, epochs):
        losses = zeros(epochs)
        for epoch in range(epochs):
            losses[epoch] = self.loss()
            self.update_weights()
        return losses
"""


def changed(code, old, new):
    assert old in code
    return code.replace(old, new)


CORRECT = {
    "model": MODEL,
    "longhand": LONGHAND,
    "rebinding": REBINDING,
    "one-sided by 0.1": changed(changed(MODEL, "old - nudge", "old"), "(2 * nudge)", "nudge"),
    "tiny undivided deltas": changed(changed(MODEL, "nudge=0.1", "nudge=1e-4"), " / (2 * nudge)", ""),
    "summed over rows": changed(MODEL, "self.lr * slopes", "self.lr * len(self.x) * slopes"),
}

_ARRAYS = "[self.W1, self.b1, self.W2, self.b2]"
_RESTORE = "        W[index] = old\n"

# Each with a part of the feedback that it should get.
BUGGY = {
    "wrong sign": (changed(MODEL, "array -=", "array +="), "Check the sign"),
    "wrong sign, longhand": (changed(LONGHAND, "matrix += d", "matrix -= d"), "Check the sign"),
    "no biases": (changed(MODEL, _ARRAYS, "[self.W1, self.W2]"), "bias `b2` never changes"),
    "no hidden biases": (changed(MODEL, _ARRAYS, "[self.W1, self.W2, self.b2]"), "`b1` never change"),
    "output layer only": (changed(MODEL, _ARRAYS, "[self.W2, self.b2]"), "Next is step 5"),
    "not restored": (changed(MODEL, _RESTORE, ""), "put it back"),
    "not restored, longhand": (
        changed(LONGHAND, "up\n                    matrix[i][j] += 0.1", "up"),
        "put it back",
    ),
    "restored too late": (changed(REBINDING, "setattr(self, name, old)\n            ", ""), "put it back"),
    "flat labels in loss": (changed(MODEL, "dtype=float).reshape(-1, 1)", "dtype=float)"), "broadcasts"),
    "flat labels in accuracy": (changed(MODEL, "np.reshape(y, (-1, 1))", "y"), "broadcasts"),
    "accuracy on training rows": (
        changed(MODEL, "if x is None:", "if True:"),
        "still scores the training rows",
    ),
    "learning rate unused": (changed(MODEL, "self.lr * slopes", "slopes"), "whatever the learning rate"),
    "update to a copy": (changed(MODEL, "array -= self", "array = array - self"), "changes nothing"),
    "one slope for all": (changed(MODEL, "self.lr * slopes", "self.lr * slopes.mean()"), "its own slope"),
    "fixed width": (changed(MODEL, "self.x.shape[1]", "2"), "with 9 inputs"),
    "equal weights": (changed(MODEL, "W1 = rng.normal(size=", "W1 = np.ones("), "at random"),
    "nn_core": ("from nn_core import Network\n" + MODEL, "numpy alone"),
    "nn_core by name": ("core = __import__('nn_core')\n" + MODEL, "numpy alone"),
}
