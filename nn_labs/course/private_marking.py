"""Builds the tutor's private marking page: the course's site with that one page, saved as one file."""

import tempfile
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.exceptions import Abort

from nn_labs.course import CourseError
from nn_labs.course.reading import course_config, course_worksheets
from nn_labs.plugin import LabsPlugin


def build_private_marking(config_file: str, file: Path) -> None:
    if any(worksheet.is_public_copy for worksheet in course_worksheets(config_file)):
        raise CourseError("This is the course's public copy, which has no solutions. Run this on its source.")
    config = course_config(config_file)
    plugin = config.plugins["nn-labs"]
    assert isinstance(plugin, LabsPlugin)
    published = config.docs_dir, config.site_dir, plugin.config.public_copy, plugin.config.offline_copies
    for folder in filter(None, published):
        if file.is_relative_to(Path(folder).resolve()):
            raise CourseError(f"Everything in {folder} is published. Name another folder with --output.")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            config.site_dir, plugin.private = scratch, file
            build(config)
    except Abort:  # MkDocs has logged the cause
        raise CourseError("The marking page was not written.") from None
    finally:
        plugin.private = None  # MkDocs keeps a plugin from one build to the next
