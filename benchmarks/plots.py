"""Large figures from a cell."""

from benchmarks.harness import Bench, button, report

_SET_UP = (
    "import numpy as np, matplotlib.pyplot as plt\nx, y = np.random.default_rng(0).normal(size=(2, 500_000))"
)
_FIGURES = {
    "a line of 1,000 points": "plt.plot(x[:1000])",
    "a line of 500,000 points": "plt.plot(x.cumsum(), label='walk')\nplt.legend()",
    "a scatter of 100,000": "plt.scatter(x[:100_000], y[:100_000], s=4)",
    "the same, coloured by value": "plt.scatter(x[:100_000], y[:100_000], s=4, c=x[-100_000:])",
    "an image of 1,000 × 1,000": "plt.imshow(np.outer(x[:1000], y[:1000]))",
    "contours of 500 × 500": (
        "z = np.outer(x[:500].cumsum(), y[:500].cumsum())\nplt.contourf(z)\nplt.contour(z, colors='k')"
    ),
    "100 small images": (
        "for ax in plt.subplots(10, 10)[1].flat:\n    ax.imshow(x[:784].reshape(28, 28))\n    ax.axis('off')"
    ),
    "36 charts": "for ax in plt.subplots(6, 6, figsize=(14, 12))[1].flat:\n    ax.plot(x[:1000])",
    "1,000 lines": "plt.plot(x[:100_000].reshape(100, 1000).cumsum(axis=0))",
}

# The page's share starts with the worker's message that holds the figure.
_NOTE_ARRIVAL = """
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      if (data.event?.includes('"figure"')) window.arrived = performance.now();
    });
  }
};
"""
_TIME_FIGURE = """(control, cell) => new Promise((done, fail) => {
  setTimeout(fail, 20_000, new Error("No figure was drawn."));
  const [start, before] = [performance.now(), cell.querySelector(".nn-figure")];
  const look = () => {
    const figure = cell.querySelector(".nn-figure");
    if (!figure || figure === before) return requestAnimationFrame(look);
    requestAnimationFrame(() => setTimeout(() => done([arrived - start, performance.now() - arrived])));
  };
  control.click();
  look();
})"""


def large_figures(bench: Bench) -> None:
    """from pressing Run until the figure has been painted: the worker's share, and the page's"""
    with bench.page("labs/backpropagation/", _NOTE_ARRIVAL) as page:
        cell = page.locator("#nn-race")
        for name, code in [("", "plt.plot([1, 2])"), *_FIGURES.items()]:  # the first loads the libraries
            cell.locator(".cm-content").fill(f"{_SET_UP}\n{code}")
            run = button(cell, "Run")
            run.scroll_into_view_if_needed()
            python, drawing = run.evaluate(_TIME_FIGURE, cell.element_handle())
            if name:
                report(name, f"{python + drawing:,.0f} ms: Python {python:,.0f}, page {drawing:,.0f}")
