"""Prove that each worksheet's solutions earn full marks and its starter none."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from nn_labs.course import CourseError

if TYPE_CHECKING:
    from nn_labs.worksheet.parse import Worksheet

_WORTH_SHARING = 3  # fewer worksheets are proved sooner than more processes start


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pages", nargs="*", type=Path, metavar="PAGE", help="by default, every worksheet")
    parser.add_argument("-f", "--config-file", default="mkdocs.yml", help="the course's mkdocs.yml")


def run(options: argparse.Namespace) -> int:
    # Imported here, so that the other commands start without loading MkDocs.
    from nn_labs.course.reading import course_worksheets

    worksheets = [worksheet for worksheet in course_worksheets(options.config_file) if worksheet.id]
    if not worksheets:
        raise CourseError(
            'No page starts with "worksheet: NAME" between two lines of ---, so there is nothing to check.'
        )
    if options.pages:
        worksheets = [_named(page, worksheets) for page in options.pages]
    failed = False
    for worksheet, problems in zip(worksheets, _problems_of_each(worksheets), strict=True):
        marks = sum(spec["marks"] for spec in worksheet.specs(private=True) if spec.get("automatic"))
        proved = f"the solutions earn {marks:g} of {marks:g}, and the starter 0"
        if worksheet.is_public_copy:
            proved = "the starter earns 0. This copy has no solutions to try."
        print(*problems or [f"{worksheet.path}: {proved}"], sep="\n", flush=True)
        failed |= bool(problems)
    return int(failed)


def _problems_of_each(worksheets: "list[Worksheet]") -> Iterator[list[str]]:
    """Solutions train networks, so each core takes a worksheet."""
    if len(worksheets) < _WORTH_SHARING:
        yield from map(_problems, worksheets)
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        try:
            yield from pool.map(_problems, worksheets)
        except BrokenExecutor:
            raise CourseError("A worksheet's code ended Python. Check them one by one to find it.") from None


def _problems(worksheet: "Worksheet") -> list[str]:
    from nn_labs import proof

    return [str(problem) for problem in proof.problems(worksheet)]


def _named(page: Path, worksheets: "list[Worksheet]") -> "Worksheet":
    from nn_core.validation import suggest

    for worksheet in worksheets:
        if page.absolute().as_posix().endswith(f"/{worksheet.path}"):
            return worksheet
    paths = [worksheet.path for worksheet in worksheets]
    raise CourseError(f"{page} is not a worksheet of this course. {suggest(page.as_posix(), paths)}")
