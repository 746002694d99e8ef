"""Reads a course's pages, each only once for as long as it and its files stay the same."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from nn_labs.worksheet.front_matter import attached_files, front_matter
from nn_labs.worksheet.parse import Worksheet, check_ids, parse
from nn_labs.worksheet.source import WorksheetError


@dataclass
class Reader:
    docs: Path
    other_kinds: Collection[str]
    """Blocks that belong to the site's other Markdown extensions."""
    own_maths: bool
    """Whether the site typesets maths itself, and so may know commands that we do not."""
    _known: dict[str, tuple[str, Worksheet]] = field(default_factory=dict, compare=False)

    def path_of(self, name: str) -> str:
        """As messages give it."""
        return f"{self.docs.name}/{name}"

    def page(self, name: str, contents: str) -> Worksheet:
        path, folder = self.path_of(name), (self.docs / name).parent
        text, known = self._known.get(name, (None, None))
        if known and text == contents and _has_the_same_files(known, folder):
            return known
        self._known[name] = contents, parse(path, contents, folder, self.other_kinds, self.own_maths)
        return self._known[name][1]

    def course(self, pages: Mapping[str, str]) -> tuple[dict[str, Worksheet], dict[str, WorksheetError]]:
        """The pages that are sound, and the first mistake in each of the others."""
        sound: dict[str, Worksheet] = {}
        mistakes = {}
        for name, contents in pages.items():
            try:
                worksheet = self.page(name, contents)
                check_ids([*sound.values(), worksheet])
                sound[name] = worksheet
            except WorksheetError as error:
                mistakes[name] = error
        return sound, mistakes


def _has_the_same_files(worksheet: Worksheet, folder: Path) -> bool:
    return not worksheet.files or worksheet.files == attached_files(
        front_matter(worksheet.path, worksheet.lines), folder
    )
