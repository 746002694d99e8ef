"""The list of a course's worksheets, for a page that asks for it."""

import posixpath
import re
from collections.abc import Mapping

from nn_labs.worksheet.parse import Worksheet

_MARKER = re.compile(r"(?m)^<!-- worksheets -->$")


def filled_in(markdown: str, name: str, worksheets: Mapping[str, Worksheet]) -> str:
    """`name` is the page's own. The order is that of the titles, with week 2 before week 10."""
    if not _MARKER.search(markdown):
        return markdown
    links = []
    for other, worksheet in worksheets.items():
        if worksheet.id:
            address = posixpath.relpath(other, posixpath.dirname(name) or ".")
            links.append(f"- [{worksheet.title}](<{address}>)")
    links.sort(key=lambda link: re.sub(r"\d+", lambda number: number[0].zfill(9), link.lower()))
    return _MARKER.sub(lambda _: "\n".join(links), markdown)
