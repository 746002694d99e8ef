"""Marking a class: from choosing the platform's zip to the last verdict, with Python loaded."""

import csv
import json
import tempfile
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.downloads import time_download
from benchmarks.harness import Bench, report
from nn_labs.course.reading import course_worksheets
from nn_labs.proof import solved_work
from nn_labs.worksheet.parse import Worksheet

CLASS, GROUP = 200, 20
SECONDS_ALLOWED = {"simple-model": None, "forward-propagation": 30, "playground-lab": 10}
TRAINING = ("numerical-training", "backpropagation")
"""Labs in which a check has to run the student's own training loop."""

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


@dataclass(frozen=True)
class _Times:
    marking: float
    feedback: float
    after_reload: float
    frames: list[float]

    def __str__(self) -> str:
        return (
            f"{self.marking:.1f} s; feedback {self.feedback:.1f} s; after a reload {self.after_reload:.1f} s"
        )


def whole_class(bench: Bench) -> None:
    """200 hand-ins with every answer right, each marked afresh, in one zip."""
    for id, allowed in SECONDS_ALLOWED.items():
        times = _mark(bench, id, CLASS)
        met = None if allowed is None else times.marking <= allowed
        report(f"{CLASS} of {id}", str(times), met, f"within {allowed} s")


def training_group(bench: Bench, students: int = GROUP) -> None:
    """20 hand-ins of each lab whose checks train the student's network."""
    for id in TRAINING:
        report(f"{students} of {id}", str(_mark(bench, id, students)))


def training_class(bench: Bench) -> None:
    """200 hand-ins of each lab whose checks train the student's network."""
    training_group(bench, CLASS)


def large_class(bench: Bench) -> None:
    """2,000 hand-ins against 200, and the table's frame times afterwards."""
    for id in ("playground-lab", "forward-propagation"):
        few, many = _mark(bench, id, CLASS), _mark(bench, id, 10 * CLASS)
        ratio = many.marking / few.marking
        report(f"2,000 of {id}", f"{many}; {ratio:.1f} times as long", ratio <= 10, "10 times")
        slow = many.frames[len(many.frames) * 95 // 100]
        report("  scrolling the table", f"95% of frames within {slow:.0f} ms")


def _mark(bench: Bench, id: str, students: int) -> _Times:
    worksheet = next(found for found in course_worksheets("mkdocs.yml") if found.id == id)
    full = sum(spec["marks"] for spec in worksheet.specs() if spec.get("automatic"))
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "submissions.zip")
        _write_class(archive, _model_hand_in(bench, worksheet), students)
        with bench.page("marking/") as page:
            marking = _time_marking(page, archive, [round(full, 2)] * students)
            frames = page.evaluate(_SCROLL)
            feedback, _ = time_download(page, "Download feedback")
            page.reload()
            return _Times(
                marking, feedback, _time_marking(page, archive, [round(full, 2)] * students), frames
            )


def _time_marking(page: Page, archive: Path, totals: list[float]) -> float:
    page.wait_for_selector(".nn-marking[data-ready]")
    start = time.perf_counter()
    page.locator("input[type=file][multiple]").set_input_files(archive)
    page.wait_for_function(
        f"document.querySelector('.nn-standing').textContent.includes('Marked {len(totals)} of')",
        polling=50,
        timeout=3_600_000,
    )
    seconds = time.perf_counter() - start
    with time_download(page, "Download marks")[1].open(encoding="utf-8-sig", newline="") as file:
        found = [float(line["Total"]) for line in csv.DictReader(file)]
    assert found == totals, f"not everyone got {totals[0]}: {set(found)}"
    return seconds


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
        return time_download(page, "Hand in")[1].read_text(encoding="utf-8")


def _write_class(archive: Path, hand_in: str, students: int) -> None:
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for number in range(students):
            zipped.writestr(f"student_{number}_1_lab.html", hand_in.replace("NUMBER", str(number)))
