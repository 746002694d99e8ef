"""Cells, checks and Stop, and a long worksheet."""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import expect

from benchmarks.harness import Bench, button, report, time_click
from scripts.hosting import serve

_SCROLL = """async () => {
  const gaps = [];
  for (let last = await new Promise(requestAnimationFrame); scrollY + innerHeight < document.body.scrollHeight - 1; ) {
    scrollBy(0, 40);
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return [1000 * gaps.length / gaps.reduce((a, b) => a + b), Math.max(...gaps)];
}"""

_LOOPS = {
    "while True": "while True: pass",
    "an endless print": "while True: print('again')",
    "time.sleep": "import time; time.sleep(100)",
    "a bare except": "while True:\n  try:\n    while True: pass\n  except: pass",
    "a loop inside C": "sum(iter(int, 1))",
}


def answers(bench: Bench) -> None:
    """from a click to its result, on lab 2 with Python loaded"""
    with bench.page("labs/forward-propagation/") as page:
        cell = page.locator("#nn-sizes")
        page.wait_for_timeout(2000)
        for name, shown in (("Run", ".nn-result"), ("Check", ".nn-feedback")):
            times = []
            for turn in range(10):
                cell.locator(".cm-content").fill(
                    f"input_size, hidden_size, output_size = X.shape[1], 3, 1\n'{name}{turn}'"
                )
                times.append(time_click(button(cell, name), cell.locator(shown), f"{name}{turn}|Right"))
            report(
                name, f"median {median(times):.0f} ms, slowest {max(times):.0f} ms", max(times) <= 50, "50 ms"
            )
        for name, loop in _LOOPS.items():
            cell.locator(".cm-content").fill(f"print('{name}')\n{loop}")
            button(cell, "Run").click()
            expect(cell.locator(".nn-result")).to_contain_text(name)
            page.wait_for_timeout(500)
            waited = time_click(button(cell, "Stop"), cell.locator(".nn-result"), "Stopped|restarted")
            report(f"Stop: {name}", f"{waited:.0f} ms", waited <= 1000, "1 s")


def long_page(bench: Bench) -> None:
    """ten playgrounds and thirty cells"""
    blocks = [
        f"/// playground\n    id: p{i}\n///\n"
        if i % 4 == 0
        else f"/// cell\n    id: c{i}\n\n```python\nx = {i}\n```\n///\n"
        for i in range(40)
    ]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "docs").mkdir()
        Path(folder, "docs/index.md").write_text("---\nworksheet: long\n---\n# Long\n\n" + "\n".join(blocks))
        Path(folder, "mkdocs.yml").write_text(
            "site_name: Long\ntheme: {name: material, font: false}\nplugins: [nn-labs]"
        )
        subprocess.run(
            [sys.executable, "-m", "mkdocs", "build", "--quiet"], cwd=folder, check=True, capture_output=True
        )
        with serve(Path(folder, "site")) as url, bench.page(url) as page:
            button(page, "Play").first.click()
            page.wait_for_timeout(3000)
            frames, longest = page.evaluate(_SCROLL)
            report(
                "scrolling",
                f"{frames:.0f} frames/s, longest frame {longest:.0f} ms, {len(page.workers)} worker",
            )

            devtools = page.context.new_cdp_session(page)
            devtools.send("Performance.enable")
            busy = []
            for _ in range(2):
                page.wait_for_timeout(2000)
                metrics = devtools.send("Performance.getMetrics")["metrics"]
                busy.append(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))
            report(
                "with one playing off screen", f"the page is busy {(busy[1] - busy[0]) / 2:.1%} of the time"
            )
