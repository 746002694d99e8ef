"""What an instructor waits for: a build, and an edit under `mkdocs serve`."""

import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from time import perf_counter

from benchmarks.harness import Bench, report
from nn_labs.course import scaffold, write
from scripts.hosting import mkdocs_serve

WORKSHEETS = 50
REPEATS = 3
_SHOWN = """(text) => [...document.querySelectorAll("p")].some(
  (each) => each.textContent === text && each.checkVisibility({ visibilityProperty: true }))"""


@contextmanager
def _large_course() -> Iterator[Path]:
    """A new course with our labs, copied over and over. Each copy has words, maths and seeds of its own."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        files = scaffold.course_files("large", scaffold.lab_names(), private=False)
        labs = [str(files.pop(f"docs/labs/{name}.md")) for name in scaffold.lab_names()]
        files["docs/index.md"] = "# A large course\n"
        del files["docs/sample.md"]
        for number, lab in zip(range(WORKSHEETS), cycle(labs)):
            lab = re.sub(r"(?m)^worksheet: .*", f"worksheet: week-{number}", lab, count=1)
            lab = re.sub(r"(?m)^(    seed:) \d+", rf"\1 {number}", lab)
            lab = re.sub(r"(?<=\s\$)(?=[\w\\])", "{}" * number, lab)
            lab = re.sub(r"(?m)(^- \[.\]|(?<=\n\n)[A-Z][a-z]+(?= [a-z`$*]))", rf"\1 {number}", lab)
            files[f"docs/labs/week-{number}.md"] = re.sub(r"\]\([\w-]+\.md[^)]*\)", "](week-0.md)", lab)
        files["plain.yml"] = str(files["mkdocs.yml"]).partition("  - nn-labs:")[0]
        for path, contents in files.items():
            write(folder / path, contents)
        yield folder


def _build_seconds(config: Path) -> float:
    started = perf_counter()
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet", "-f", config], check=True)
    return perf_counter() - started


def build_time(bench: Bench) -> None:
    """`mkdocs build` of 50 worksheets, against the same files with no plugin"""
    with _large_course() as folder:
        _build_seconds(folder / "mkdocs.yml")  # fills the runtime's cache
        pairs = [
            [_build_seconds(folder / name) for name in ("plain.yml", "mkdocs.yml")] for _ in range(REPEATS)
        ]
    plain, ours = (statistics.median(times) for times in zip(*pairs, strict=True))
    result = f"{ours:.1f} s against {plain:.1f} s: {ours / plain:.2f}×"
    report(f"{WORKSHEETS} worksheets", result, ours <= 1.5 * plain, "at most 1.5×")


def edit_time(bench: Bench) -> None:
    """From saving one of 50 worksheets until an open page shows the change"""
    times = []
    with _large_course() as folder, mkdocs_serve(folder) as url, bench.page(url + "labs/week-0/") as page:
        source = folder / "docs" / "labs" / "week-0.md"
        for number in range(REPEATS):
            started = perf_counter()
            write(source, source.read_bytes() + f"\nEdit number {number}.\n".encode())
            page.wait_for_function(_SHOWN, arg=f"Edit number {number}.", polling=20)
            times.append(perf_counter() - started)
            page.wait_for_selector(".nn-status[data-state=ready]", state="attached")
    median = statistics.median(times)
    report("an edit", f"{median:.2f} s, at worst {max(times):.2f} s", median <= 2, "within 2 s")
