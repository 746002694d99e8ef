"""Marking a class: from choosing the platform's zip to the last verdict, with Python loaded."""

import csv
import json
import tempfile
import time
import zipfile
from pathlib import Path

from benchmarks.harness import Bench, report
from nn_labs.course.reading import course_worksheets
from nn_labs.proof import solved_work
from nn_labs.worksheet.parse import Worksheet

CLASS = 200
SECONDS_ALLOWED = {"playground-lab": 10, "forward-propagation": 30, "numerical-training": None}

# The gaps between frames while the table is scrolled from top to bottom.
_SCROLL = """async () => {
  const table = document.querySelector(".nn-class");
  table.scrollIntoView();
  const times = [];
  for (let frame = 0; frame <= 120; frame++) {
    table.scrollTop = (table.scrollHeight * frame) / 120;
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, i) => time - times[i]).sort((a, b) => a - b);
}"""


def whole_class(bench: Bench) -> None:
    """200 hand-ins with every answer right, each marked afresh, in one zip."""
    for id, allowed in SECONDS_ALLOWED.items():
        seconds, _ = _mark(bench, id, CLASS)
        met = None if allowed is None else seconds <= allowed
        report(f"{CLASS} of {id}", f"{seconds:.1f} s", met, f"within {allowed} s")


def large_class(bench: Bench) -> None:
    """2,000 hand-ins against 200, and the table's frame times afterwards."""
    for id in ("playground-lab", "forward-propagation"):
        (few, _), (many, frames) = _mark(bench, id, CLASS), _mark(bench, id, 10 * CLASS)
        report(
            f"2,000 of {id}", f"{many:.1f} s, {many / few:.1f} times as long", many <= 10 * few, "10 times"
        )
        report("  scrolling the table", f"95% of frames within {frames[len(frames) * 95 // 100]:.0f} ms")


def _mark(bench: Bench, id: str, students: int) -> tuple[float, list[float]]:
    worksheet = next(found for found in course_worksheets("mkdocs.yml") if found.id == id)
    full = sum(spec["marks"] for spec in worksheet.specs() if spec.get("automatic"))
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "submissions.zip")
        _write_class(archive, _model_hand_in(bench, worksheet), students)
        with bench.page("marking/") as page:
            page.wait_for_selector(".nn-marking[data-ready]")
            start = time.perf_counter()
            page.locator("input[type=file][multiple]").set_input_files(archive)
            page.wait_for_function(
                f"document.querySelector('.nn-standing').textContent.includes('Marked {students} of')",
                polling=50,
                timeout=3_600_000,
            )
            seconds = time.perf_counter() - start
            with page.expect_download() as download:
                page.get_by_role("button", name="Download marks").click()
            with download.value.path().open(encoding="utf-8-sig", newline="") as file:
                totals = [float(line["Total"]) for line in csv.DictReader(file)]
            assert totals == [round(full, 2)] * students, f"not everyone got {full}: {set(totals)}"
            return seconds, page.evaluate(_SCROLL)


def _model_hand_in(bench: Bench, worksheet: Worksheet) -> str:
    """What Hand in gives a student who has stored every solution and run every cell."""
    kinds = {spec["id"]: spec["kind"] for spec in worksheet.specs()}
    stored = {
        f"nn-labs/nn-labs/{worksheet.id}/{id}": json.dumps(
            {"format": 1, "kind": kinds[id], "saved": 1, "work": work}
        )
        for id, work in solved_work(worksheet).items()
    }
    with bench.page(f"labs/{worksheet.id}/") as page:
        page.evaluate("stored => { Object.assign(localStorage, stored) }", stored)
        page.reload()
        page.get_by_label("Your name").fill("Student NUMBER")
        for field in page.get_by_label("Your student id").all():
            field.fill("idNUMBER")
        if "cell" in kinds.values():
            page.get_by_role("button", name="Run all").click()
            page.get_by_role("button", name="Run all").wait_for()
        with page.expect_download() as download:
            page.get_by_role("button", name="Hand in").click()
        return download.value.path().read_text(encoding="utf-8")


def _write_class(archive: Path, hand_in: str, students: int) -> None:
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for number in range(students):
            zipped.writestr(f"student_{number}_1_lab.html", hand_in.replace("NUMBER", str(number)))
