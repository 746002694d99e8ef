"""Numerical gradients, timed in a cell of lab 5."""

from benchmarks.harness import Bench, report

# The loop does no needless work: no checks, no copies, and nothing but the two passes for each weight.
RACE = """
import json, time
import numpy as np
import nn_core

X, y = nn_core.tic_tac_toe("full")
y = y[:, None]
net = nn_core.Network([9, 10, 1], activation="sigmoid", output="sigmoid")
W1, W2, b1, b2 = arrays = [array.copy() for array in (*net.weights, *net.biases)]

def loss():
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    errors = (1 / (1 + np.exp(-(hidden @ W2 + b2))) - y).ravel()
    return errors.dot(errors) / (2 * len(y))

def loop_epoch(h=1e-5):
    slopes = [np.empty(array.size) for array in arrays]
    for array, slope in zip(arrays, slopes):
        flat = array.ravel()
        for i, weight in enumerate(flat.tolist()):
            flat[i] = weight + h
            up = loss()
            flat[i] = weight - h
            slope[i] = (up - loss()) / (2 * h)
            flat[i] = weight
    for array, slope in zip(arrays, slopes):
        array -= slope.reshape(array.shape)

trainer = nn_core.Trainer(net, X, y, learning_rate=1, batch_size=78, method="numerical")
loop_epoch(), trainer.run_epoch()
assert np.allclose(W1, net.weights[0], rtol=0, atol=1e-8)

def speed(epoch, count):
    start = time.perf_counter()
    for _ in range(count):
        epoch()
    return count / (time.perf_counter() - start)

rounds = [(speed(loop_epoch, 10), speed(trainer.run_epoch, 100)) for _ in range(21)]
print(json.dumps(np.median(rounds, axis=0).tolist()))
"""

WATCHED = """
import json, time
import numpy as np
import nn_core
from nn_labs import watch

X, y = nn_core.make_dataset("circle")

def speed(watched, count=3000):
    net = nn_core.Network([2, 8, 1])
    trainer = nn_core.Trainer(net, X, y)
    start, training = time.perf_counter(), 0
    for _ in watch(net, X, y, epochs=count) if watched else range(count):
        training -= time.perf_counter()
        trainer.run_epoch()
        training += time.perf_counter()
    elapsed = time.perf_counter() - start
    return count / elapsed, training / elapsed

rounds = [(speed(False)[0], *speed(True)) for _ in range(5)]
print(json.dumps(np.median(rounds, axis=0).tolist()))
"""


def all_nudges_at_once(bench: Bench) -> None:
    """Epochs a second by numerical gradients, for 9-10-1 on 78 rows."""
    loop, at_once = bench.printed_by(RACE)
    report("a loop over the weights", f"{loop:,.0f}")
    report("nn_core", f"{at_once:,.0f}, which is {at_once / loop:.1f}×", at_once >= 10 * loop, "10×")


def cost_of_watching(bench: Bench) -> None:
    """Epochs a second in a cell, for 2-8-1 on 500 rows."""
    alone, watched, share = bench.printed_by(WATCHED)
    report("unwatched", f"{alone:,.0f}")
    report("watched", f"{watched:,.0f}, which is {watched / alone:.0%}")
    report("time that goes to training", f"{share:.0%}")
