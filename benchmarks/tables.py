"""A reader's own table in the playground."""

import numpy as np

from benchmarks.harness import Bench, button, report

_TIME_PREVIEW = """(panel) => {
  panel.querySelector("input[type=file]").addEventListener("change", () => (window.chosen = performance.now()), true);
  new MutationObserver(() => setTimeout(() => (window.shown ??= performance.now())))
    .observe(panel.querySelector(".nn-preview"), { childList: true });
}"""

_WATCH_FRAMES = """async () => {
  let [longest, last] = [0, await new Promise(requestAnimationFrame)];
  for (const end = last + 5000; last < end; ) {
    const now = await new Promise(requestAnimationFrame);
    [longest, last] = [Math.max(longest, now - last), now];
  }
  return longest;
}"""


def _table(rows: int) -> bytes:
    values = np.random.default_rng(rows).normal(50, 20, (rows, 19)).round(3)
    labels = np.array(["red", "green", "blue"])[values[:, :3].argmax(axis=1)]
    lines = (",".join([*map(str, row), label]) for row, label in zip(values.tolist(), labels, strict=True))
    return "\n".join([",".join([*(f"x{i}" for i in range(19)), "colour"]), *lines]).encode()


def own_data(bench: Bench) -> None:
    """a CSV of 20 columns and three classes, from choosing the file to its preview, and then at Max"""
    for rows in (10_000, 100_000):
        with bench.page("playground/#speed=max") as page:
            contents = _table(rows)
            button(page, "Own data").click()
            page.wait_for_timeout(2000)  # the reader looks for the file
            page.locator(".nn-own").evaluate(_TIME_PREVIEW)
            page.locator(".nn-own input[type=file]").set_input_files(
                {"name": "t.csv", "mimeType": "", "buffer": contents}
            )
            waited = page.wait_for_function("window.shown - window.chosen").json_value()
            report(
                f"{rows:,} rows: preview",
                f"{waited:,.0f} ms",
                waited <= 500 if rows == 10_000 else None,
                "500 ms",
            )
            button(page, "Play").click()
            longest = page.evaluate(_WATCH_FRAMES)
            epochs = int(page.get_by_label("Epoch", exact=True).inner_text().replace(",", ""))
            report(f"{rows:,} rows: training", f"{epochs / 5:.1f} epochs/s, longest frame {longest:.0f} ms")
