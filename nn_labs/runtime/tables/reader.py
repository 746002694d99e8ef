"""The one way in: file → records → grid of text → typed columns."""

from collections.abc import Collection, Mapping
from pathlib import Path

from .decoding import decode
from .delimited import DelimitedText
from .errors import TableError, quoted, require_one_of
from .grid import gather
from .kinds import Converter
from .limits import MAX_BYTES, check_size
from .numerals import DECIMALS
from .source import Source
from .table import Table

_ZIP = b"PK\x03\x04"
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook or one with a password",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF": "a PDF document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"PAR1\x15": "a Parquet file",
    b"\x93NUMPY": "a numpy array",
    b"{\\rtf": "a rich text document",
}


def read_table(
    source: str | Path | bytes,
    *,
    header: bool | None = None,
    kinds: Mapping[str, str] | None = None,
    decimal: str | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    skip_lines: int = 0,
    missing: Collection[str] = (),
    keep_case: bool = False,
) -> Table:
    """Read a table from a path, a file's bytes, or a string with line breaks, which is the table itself.

    What the options leave open is worked out from the content, never from the file's name.
    Raises TableError if the table is ambiguous, broken or too large.
    """
    if decimal is not None and decimal not in DECIMALS.values():
        require_one_of(decimal, DECIMALS, "decimal mark", "decimal")
        decimal = DECIMALS[decimal]
    if skip_lines < 0:
        raise TableError("The number of lines to skip cannot be negative.", "skip_lines")
    notes: list[str] = []
    content = _content(source)
    rows: Source
    if isinstance(content, bytes) and content.startswith(_ZIP):
        from .workbook import Sheet  # a page fetches its library only for a workbook

        rows = Sheet(content, sheet, skip_lines, decimal, notes)
    else:
        text = content if isinstance(content, str) else decode(content, encoding, notes)
        rows = DelimitedText(text, delimiter, skip_lines)
    grid = gather(rows, header, notes)
    missing = [missing] if isinstance(missing, str) else missing
    columns = Converter(
        grid, kinds or {}, decimal, rows.point_is_decimal, missing, keep_case, notes
    ).columns()
    return Table(tuple(columns), grid.has_header, tuple(notes))


def _content(source: str | Path | bytes) -> str | bytes:
    if isinstance(source, str) and (not source.strip() or "\n" in source or "\r" in source):
        check_size(len(source), "The text is")
        return source
    data = _read_file(Path(source)) if isinstance(source, str | Path) else bytes(source)
    check_size(len(data))
    for signature, description in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise TableError(f"The file is {description}, which cannot be read. Get it as CSV or .xlsx.")
    return data


def _read_file(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)  # a pipe reports no size
    except OSError as error:
        raise TableError(f"Cannot open {quoted(path.name or str(path))}: {error.strerror}.") from None
