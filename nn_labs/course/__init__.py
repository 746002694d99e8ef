"""An instructor's course as a folder: how it starts, and what of it git may see."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
TEMPLATE = PACKAGE / "course" / "template"
# A wheel carries our pages and workflow inside the package, and a checkout beside it.
OURS = PACKAGE / "ours" if (PACKAGE / "ours").is_dir() else PACKAGE.parent


class CourseError(Exception):
    """Written for the instructor. The `nn-labs` command prints it and ends."""


def write(path: Path, contents: str | bytes) -> None:
    """The same bytes on every system."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
