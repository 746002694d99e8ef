"""What is published of a worksheet: Markdown with a place for each block, and the data that fills them."""

from nn_labs.runtime import wire
from nn_labs.runtime.playground import controls
from nn_labs.runtime.sweeps import form
from nn_labs.worksheet.block import Block
from nn_labs.worksheet.parse import Worksheet

COPY_NOTICE = (
    '<p class="nn-banner nn-copy" data-search-exclude>This copy of the page can be read, but it cannot run Python. '
    "For one that can, open the page on the course's site and press <b>Save offline</b>.</p>"
)
"""Hidden wherever the page works. See nn_labs/assets/head.py."""


def markdown(worksheet: Worksheet) -> str:
    lines = list(worksheet.lines)
    for block in reversed(worksheet.blocks):
        lines[block.source.first_line - 1 : block.source.last_line] = ["", _place(block), ""]
    return "\n".join(lines)


def _place(block: Block) -> str:
    passages = [("prompt", block.source.prose)] * bool(block.source.prose) + block.passages
    inside = "".join(
        f'<div class="nn-{role}" markdown="1"{" hidden" * (role != "prompt")}>\n\n{passage}\n\n</div>\n'
        for role, passage in passages
    )
    return f'<div class="nn-block nn-{block.source.kind}" id="nn-{block.id}" markdown="1">\n{inside}</div>'


def with_bar(html: str) -> str:
    """Keeps room below the title for the bar of marks, so that nothing moves when it is filled."""
    return below_title(html, '<div class="nn-bar nn-ui"></div>')


def below_title(html: str, addition: str) -> str:
    """Anything above the title would give the page a second, empty entry in the search index."""
    before, title_end, after = html.partition("</h1>")
    return before + title_end + addition + after if title_end else addition + html


def page_data(worksheet: Worksheet, site: wire.Json) -> str:
    """The element that starts the page's script. `site` is what all of a course's pages share."""
    data = {**site, "worksheet": worksheet.id, "blocks": worksheet.specs(), "files": worksheet.files}
    if any("first" in block.public for block in worksheet.blocks):
        data["controls"] = controls.describe()
        data["sweep_form"] = form.describe()
    # Instant navigation runs every script in a page, whatever its type. A list is valid JavaScript too.
    json = wire.dumps([data]).replace("<", r"\u003c")
    return (
        "<noscript data-search-exclude><p>This page needs JavaScript to run its Python.</p></noscript>"
        f'<script type="application/json">{json}</script><nn-page></nn-page>'
    )
