"""Build the tutor's private marking page, with solutions and hidden checks."""

import argparse
from pathlib import Path

FILE = "marking-private.html"
_MARKER = ".gitignore"
_NOTICE = "# Written by nn-labs marking. This folder holds solutions, so git is given none of it.\n*\n"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-f", "--config-file", default="mkdocs.yml", help="the course's mkdocs.yml")
    parser.add_argument(
        "-o", "--output", type=Path, help="the folder to write; by default private-marking, beside mkdocs.yml"
    )


def run(options: argparse.Namespace) -> int:
    # Imported here, so that the other commands start without loading MkDocs.
    from nn_labs.course import CourseError
    from nn_labs.course.private_marking import build_private_marking

    folder = (options.output or Path(options.config_file).parent / "private-marking").resolve()
    marker = folder / _MARKER
    is_ours = marker.is_file() and marker.read_bytes() == _NOTICE.encode()
    if folder.exists() and not is_ours and (folder.is_file() or any(folder.iterdir())):
        raise CourseError(f"{folder} would be overwritten. Name a folder that does not exist with --output.")
    build_private_marking(options.config_file, folder / FILE)
    marker.write_bytes(_NOTICE.encode())
    print(f"Wrote {folder / FILE}. Open it in a browser. It holds solutions: give it to tutors only.")
    return 0
