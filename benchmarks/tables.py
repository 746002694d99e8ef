"""A reader's own table in the playground."""

import io

import numpy as np
import openpyxl
from playwright.sync_api import expect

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


def _table(rows: int, columns: int = 20, gaps: float = 0) -> list[list[object]]:
    random = np.random.default_rng(rows)
    values = random.normal(50, 20, (rows, columns - 1)).round(3)
    labels = np.array(["red", "green", "blue"])[values[:, :3].argmax(axis=1)].tolist()
    cells = np.where(random.random(values.shape) < gaps, np.array("NA", object), values).tolist()
    names: list[object] = [*(f"x{i}" for i in range(columns - 1)), "colour"]
    return [names, *([*row, label] for row, label in zip(cells, labels, strict=True))]


def as_csv(rows: int, columns: int = 20, gaps: float = 0) -> bytes:
    return "\n".join(",".join(map(str, row)) for row in _table(rows, columns, gaps)).encode()


def as_workbook(rows: int) -> bytes:
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in _table(rows):
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def own_data(bench: Bench) -> None:
    """a table of three classes, from choosing the file to its preview, and then the largest at Max"""
    tables = {
        "10,000 × 20": as_csv(10_000),
        "10,000 × 20, gaps all over": as_csv(10_000, gaps=0.002),
        "10,000 × 20, .xlsx": as_workbook(10_000),
        "1,000 × 785": as_csv(1_000, 785),
        "100,000 × 20": as_csv(100_000),
    }
    for name, contents in tables.items():
        with bench.page("playground/#speed=max") as page:
            button(page, "Own data").click()
            page.wait_for_timeout(2000)  # the reader looks for the file
            page.locator(".nn-own").evaluate(_TIME_PREVIEW)
            page.locator(".nn-own input[type=file]").set_input_files(
                {"name": "table", "mimeType": "", "buffer": contents}
            )
            waited = page.wait_for_function("window.shown - window.chosen").json_value()
            expect(page.locator(".nn-preview")).to_contain_text(f"{name.split()[0]} rows")
            report(name, f"{waited:,.0f} ms", waited <= 500 if name.startswith("10,") else None, "500 ms")
            if name.startswith("100,"):
                button(page, "Play").click()
                longest = page.evaluate(_WATCH_FRAMES)
                epochs = int(page.get_by_label("Epoch", exact=True).inner_text().replace(",", ""))
                report(f"{name}: training", f"{epochs / 5:.1f} epochs/s, longest frame {longest:.0f} ms")
