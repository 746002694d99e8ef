"""Start a course, with a sample worksheet and a workflow that publishes it on GitHub Pages."""

import argparse
from pathlib import Path

from nn_labs.course import CourseError, write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="a new folder, or a course to copy further labs into")
    parser.add_argument(
        "--lab",
        action="append",
        default=[],
        metavar="NAME",
        help='copy in one of our labs to adapt, such as simple-model, or "all"; can be repeated',
    )
    parser.add_argument(
        "--private", action="store_true", help="for a private repository: let git keep the solutions too"
    )


def run(options: argparse.Namespace) -> int:
    print(_make(options.folder, options.lab, options.private))
    return 0


def _make(folder: Path, labs: list[str], private: bool) -> str:
    # Imported here, so that the other commands start without loading MkDocs.
    from nn_labs.course import pin, scaffold
    from nn_labs.course.reading import course_worksheets

    if folder.is_file():
        raise CourseError(f"{folder} is a file. Name a folder.")
    labs = scaffold.lab_names() if "all" in labs else list(dict.fromkeys(labs))
    if labs and (folder / "mkdocs.yml").is_file():
        docs = folder / "docs"
        files = scaffold.lab_files(labs, [page.relative_to(docs).as_posix() for page in docs.rglob("*.md")])
        _write_new(folder, files)
        return "\n".join(f"Added {path}" for path in files)

    _write_new(folder, scaffold.course_files(folder.resolve().name, labs, private=private))
    pin.pin(folder)
    course_worksheets(str(folder / "mkdocs.yml"))  # writes the public copy
    keys = (
        "Git will keep your solutions, so the repository must be private."
        if private
        else "Write in docs/, and back it up yourself: it holds your solutions, so git ignores it.\n"
        "Git is given public/, a copy without them, which each build and check rewrites."
    )
    return f'Made a course in {folder}. To see it:\n\n  cd "{folder}"\n  mkdocs serve\n\n{keys}'


def _write_new(folder: Path, files: dict[str, str | bytes]) -> None:
    if taken := [path for path in sorted(files, reverse=True) if (folder / path).exists()]:
        raise CourseError(f"{folder / taken[0]} already exists, so nothing was written.")
    for path, contents in files.items():
        write(folder / path, contents)
