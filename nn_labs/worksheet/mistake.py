"""The page that stands in for a worksheet with a mistake, while its author has `mkdocs serve` running."""

from html import escape

from nn_labs.worksheet.source import WorksheetError

_LINES_AROUND = 4


def page(error: WorksheetError, contents: str) -> str:
    shown = [
        (f"<mark>{row}</mark>" if number == error.line else row)
        for number, line in enumerate(contents.splitlines(), 1)
        if abs(number - error.line) <= _LINES_AROUND and (row := f"{number:4}  {escape(line)}")
    ]
    listing = "\n".join(shown)
    return (
        f'<h1>This page has a mistake</h1><p class="nn-banner" role="alert">{escape(str(error))}</p>'
        f"<pre><code>{listing}</code></pre><p>Fix it and save, and the page will reload.</p>"
    )
