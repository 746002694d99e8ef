"""Put this version of nn-labs into the course, for its workflow to build with. Run it after an upgrade."""

import argparse
from pathlib import Path

from nn_labs.course import CourseError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), help="the course's folder")


def run(options: argparse.Namespace) -> int:
    from nn_labs.course.pin import pin

    if not (options.folder / "mkdocs.yml").is_file():
        raise CourseError(f"There is no mkdocs.yml in {options.folder.absolute()}. Name the course's folder.")
    print(f"Wrote {pin(options.folder)} and requirements.txt. Commit both.")
    return 0
