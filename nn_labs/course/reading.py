"""Reads a course's worksheets from the files that MkDocs finds, for a build and for the commands alike."""

import logging
from pathlib import Path

from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.structure.files import File, Files, InclusionLevel, get_files

from nn_labs.course import CourseError, public_copy
from nn_labs.worksheet.parse import Worksheet
from nn_labs.worksheet.reader import Reader
from nn_labs.worksheet.source import WorksheetError

log = logging.getLogger("mkdocs.plugins.nn_labs")

_PYMDOWN_BLOCKS = {
    "admonition": "admonition note attention caution danger error tip hint warning important",
    "caption": "caption figure-caption table-caption",
    "definition": "define",
}


def course_worksheets(config_file: str) -> list[Worksheet]:
    """Every page of a course, read as a build would read it. A CourseError lists the mistakes in them."""
    config = course_config(config_file)
    try:
        worksheets, mistakes = read_course(reader_for(config), get_files(config), config)
    except WorksheetError as error:
        raise CourseError(str(error)) from None
    if mistakes:
        raise CourseError("\n".join(map(str, mistakes.values())))
    return list(worksheets.values())


def course_config(config_file: str) -> MkDocsConfig:
    if not Path(config_file).is_file():
        raise CourseError(f"There is no file {config_file}. Run this in the course's folder.")
    try:
        config = load_config(config_file, strict=False)
    except MkDocsException as error:
        raise CourseError(f"{config_file}: {error.message}") from None
    if "nn-labs" not in config.plugins:
        raise CourseError(
            f"{config_file} does not list nn-labs under plugins, so a build would publish every solution."
        )
    return config


def reader_for(config: MkDocsConfig) -> Reader:
    others = []
    for extension in map(str, config.markdown_extensions):
        if extension.startswith("pymdownx.blocks."):
            name = extension.rpartition(".")[2]
            custom = config.mdx_configs.get(extension, {}).get("types", [])
            others += _PYMDOWN_BLOCKS.get(name, name).split()
            others += [kind["name"] if isinstance(kind, dict) else kind for kind in custom]
    return Reader(Path(config.docs_dir), others, "pymdownx.arithmatex" in config.markdown_extensions)


def read_course(
    reader: Reader, files: Files, config: MkDocsConfig, *, drafts: bool = False
) -> tuple[dict[str, Worksheet], dict[str, WorksheetError]]:
    """Also keeps keys out of the site's other files, and brings the public copy up to date."""
    own = [file for file in files if file.src_dir == config.docs_dir and file.inclusion.is_included()]
    for file in own:
        if not file.is_documentation_page() and public_copy.holds_keys(reader.docs / file.src_uri):
            log.info(f"{file.src_uri} is not published, because it holds solutions.")
            file.inclusion = InclusionLevel.EXCLUDED
    pages = files.documentation_pages(
        inclusion=InclusionLevel.is_in_serve if drafts else InclusionLevel.is_included
    )
    worksheets, mistakes = reader.course({file.src_uri: _text_of(file, reader) for file in pages})
    if (folder := config.plugins["nn-labs"].config.public_copy) and not mistakes:
        names = [file.src_uri for file in own if file.inclusion.is_included()]
        public_copy.update(Path(folder), reader.docs, names, worksheets)
    return worksheets, mistakes


def _text_of(file: File, reader: Reader) -> str:
    try:
        return file.content_string
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        message = "this is not UTF-8, which MkDocs needs. Save the file again with that encoding."
        raise WorksheetError(reader.path_of(file.src_uri), line, message) from None
