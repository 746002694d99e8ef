"""Sweeps, through "Repeat this" and lab 3."""

from playwright.sync_api import Page

from benchmarks.harness import ROWS, Bench, address, button, report, time_click

_ONE_WORKER = "Object.defineProperty(navigator, 'hardwareConcurrency', { value: 1 })"
_RUNS = 256

# The default network as a textbook would train it, with the test loss after every epoch.
_PLAIN_LOOP = """
import json, time
import numpy as np
from nn_core import Experiment, Settings

run = Experiment(Settings())
X, y, weights, biases = run.train.X, run.train.y[:, None], run.network.weights, run.network.biases
weights, biases = [w.copy() for w in weights], [b.copy() for b in biases]

def forward(a):
    outputs = [a]
    for w, b in zip(weights, biases):
        outputs.append(np.tanh(outputs[-1] @ w + b))
    return outputs

def speed(epochs):
    start = time.perf_counter()
    for _ in range(epochs):
        for first in range(0, len(X), 10):
            outputs = forward(X[first : first + 10])
            error = (outputs[-1] - y[first : first + 10]) / 10
            for layer in (2, 1, 0):
                delta = error * (1 - outputs[layer + 1] ** 2)
                error = delta @ weights[layer].T
                weights[layer] -= 0.03 * (outputs[layer].T @ delta)
                biases[layer] -= 0.03 * delta.sum(axis=0)
        loss = np.mean((forward(run.test.X)[-1][:, 0] - run.test.y) ** 2) / 2
    assert loss < 0.03
    return epochs / (time.perf_counter() - start)

speed(500)
print(json.dumps([speed(1000)]))
"""


def _seconds(page: Page, **fields: object) -> float:
    for label, value in fields.items():
        page.get_by_label(label).fill(str(value))
    return time_click(button(page, "Run sweep"), page.locator(".nn-sweeper [role=status]"), "finished") / 1000


def throughput(bench: Bench) -> None:
    """run-epochs a second on one worker, from the click to the last result, with a goal that no run reaches"""
    (plain,) = bench.printed_by(_PLAIN_LOOP)
    report("a plain numpy loop", f"{plain:6,.0f}")
    for row in ROWS:
        with bench.page(address(row.settings), _ONE_WORKER) as page:
            button(page, "Repeat this").click()
            _seconds(page, **{"Runs of each": 32, "Goal: test loss below": 0, "Most epochs": 50})
            epochs = 400 if row.name in ("default", "2-4-1") else 100
            speed = _RUNS * epochs / _seconds(page, **{"Runs of each": _RUNS, "Most epochs": epochs})
        ratio = speed / row.engine_speed
        report(row.name, f"{speed:6,.0f}, {ratio:.1f}× Playground's engine", ratio >= 2, "2×")
        if row.name == "default":
            report("", f"{speed:6,.0f}", speed >= 12_000, "12,000")
            report("", f"{speed / plain:.1f}× the plain loop", speed >= 20 * plain, "20×")


def learning_rate_question(bench: Bench) -> None:
    """lab 3's four rates, up to 2,000 epochs, on every core, from a page that has not swept before"""
    for runs in (20, 200):
        with bench.page("labs/playground-lab/") as page:
            sweep = page.locator("#nn-rate-sweep")
            sweep.get_by_label("Runs of each").evaluate("(input, runs) => input.value = runs", runs)
            sweep.scroll_into_view_if_needed()
            page.wait_for_timeout(3000)  # a student reads the question first
            start = page.evaluate("performance.now()")
            first = time_click(button(sweep, "Run sweep"), sweep, "✓")
            sweep.get_by_text("finished in").wait_for()
            seconds = (page.evaluate("performance.now()") - start) / 1000
        result = f"first results in {first / 1000:.2f} s, all in {seconds:.1f} s"
        report(
            f"4 × {runs} runs", result, first <= 1000 and seconds <= 5 if runs == 20 else None, "1 s and 5 s"
        )
