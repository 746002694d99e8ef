"""Making the files that hold a student's work, when there is a great deal of it."""

import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, expect

from benchmarks.harness import Bench, button, report
from scripts.hosting import serve
from tests.sites import build, write_course

_CODE = {
    "plt.plot(np.cumsum(rng.normal(size=100_000)))": 4,
    "plt.scatter(*rng.normal(size=(2, 20_000)), s=2)": 4,
    "plt.imshow(rng.random((300, 300)))": 4,
    "print(*rng.random(900), sep='\\n')": 28,
}
_START = "import numpy as np, matplotlib.pyplot as plt\nrng = np.random.default_rng(0)"


def time_download(page: Page, name: str) -> tuple[float, Path]:
    """Seconds from pressing a button until its file is on disk, and the file."""
    control = button(page, name).first
    control.scroll_into_view_if_needed()
    start = time.perf_counter()
    with page.expect_download() as download:
        control.click()
    path = download.value.path()
    return time.perf_counter() - start, path


def heavy_worksheet(bench: Bench) -> None:
    """40 cells, 12 with large plots, and a table of 100,000 rows × 20 columns."""
    cells = [code for code, count in _CODE.items() for _ in range(count)]
    blocks = [
        f"/// cell\n    id: c{i}\n\n```python\n{_START}\n{code}\n```\n///\n" for i, code in enumerate(cells)
    ]
    sheet = "---\nworksheet: heavy\n---\n# Heavy\n\n" + "\n".join([*blocks, "/// hand-in\n///\n"])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        np.savetxt(folder / "table.csv", np.random.default_rng(0).normal(size=(100_000, 20)), "%.4f", ",")
        site = build(write_course(folder, {"index.md": sheet}), folder / "site")
        with serve(site) as url, bench.page(url) as page:
            page.locator("[aria-label=Files] input").set_input_files(folder / "table.csv")
            expect(button(page, "Remove table.csv")).to_be_visible(timeout=60_000)
            button(page, "Run all").click()
            expect(page.locator(".nn-result > *")).to_have_count(len(cells), timeout=120_000)
            button(page, "Run all").wait_for()
            page.get_by_label("Your name").fill("Student A")
            for action in ("Hand in", "Download a copy", "Save offline"):
                seconds, path = time_download(page, action)
                report(action, f"{seconds:.1f} s, {path.stat().st_size / 1e6:.1f} MB")
