"""Reads one sheet of an .xlsx workbook as records of text, as if it had been saved as CSV."""

import io
import warnings
import zipfile
from collections.abc import Iterable

from .delimited import Record
from .errors import TableError, listed, quoted, require_one_of
from .limits import MAX_CELLS, check_size, check_width

_LAST_ROW = 2**20  # Excel's own limit


def read_sheet(
    data: bytes, sheet: str | None, skip_lines: int, decimal: str | None, notes: list[str]
) -> list[Record]:
    """The named sheet, or else the first visible one that holds a table."""
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which we never use
            return _read(data, sheet, skip_lines, decimal, notes)
    except (TableError, ImportError, MemoryError):
        raise
    except Exception as error:  # a damaged file can fail anywhere in the zip, XML or openpyxl code
        raise TableError("The workbook is damaged or cut short. Save it again as .xlsx or CSV.") from error


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise TableError(
                "The file is a zip archive but no .xlsx workbook. Unpack it, or save it as .xlsx or CSV."
            )
        # zipfile never unpacks more than the size that an entry declares.
        check_size(sum(entry.file_size for entry in archive.infolist()), "Unpacked, the workbook is")


def _read(
    data: bytes, wanted: str | None, skip_lines: int, decimal: str | None, notes: list[str]
) -> list[Record]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    titles = [sheet.title for sheet in book.worksheets]
    if wanted is not None:
        require_one_of(wanted, titles, "sheet", "sheet")
    records: list[Record] = []
    for sheet in book.worksheets:
        if sheet.title == wanted or (wanted is None and sheet.sheet_state == "visible"):
            sheet.reset_dimensions()  # some programs declare a wrong size
            rows = sheet.iter_rows(min_row=skip_lines + 1, values_only=True)
            records = _records(rows, skip_lines + 1, decimal or ".")
            if len(records) > 1 and len(records[0][1]) > 1:
                if len(titles) > 1:
                    notes.append(f"Read the sheet {quoted(sheet.title)} out of {listed(titles)}.")
                break
    return records


def _records(rows: Iterable[tuple[object, ...]], first_line: int, decimal: str) -> list[Record]:
    records, width, scanned = [], 0, 0
    for line, row in enumerate(rows, first_line):
        cells = [_text(value, decimal) for value in row]
        scanned += len(cells)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            check_width(len(cells), line)
            width = max(width, len(cells))
            records.append((line, cells))
        if max(scanned, width * len(records)) > MAX_CELLS or line > _LAST_ROW:
            raise TableError(
                f"The sheet spans more than {MAX_CELLS:,} cells or {_LAST_ROW:,} rows. "
                "Copy the table alone to a new workbook."
            )
    for _, cells in records:
        cells += [""] * (width - len(cells))
    return records


def _text(value: object, decimal: str) -> str:
    if isinstance(value, float):
        # The user's mark is meant for numbers stored as text. A fourth decimal keeps 1.234 from meaning 1234.
        text = repr(value)
        return (text + "0" if text[-4:-3] == "." and "e" not in text else text).replace(".", decimal)
    return "" if value is None else str(value).removesuffix(" 00:00:00")
