"""Reads one sheet of an .xlsx workbook, as if it had been saved as CSV."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from python_calamine import CalamineError, CalamineSheet, SheetTypeEnum, SheetVisibleEnum, load_workbook

from .errors import TableError, listed, quoted, require_one_of
from .limits import MAX_CELLS, MAX_UNPACKED_BYTES, check_size, check_width
from .source import Numbers, Record

_DAMAGED = "The workbook is damaged or cut short. Save it again as .xlsx or CSV."
_TOO_SPARSE = f"The sheet spans more than {MAX_CELLS:,} cells. Copy the table alone to a new workbook."


class Sheet:
    """The named sheet, or else the first visible one that holds a table."""

    point_is_decimal = True

    def __init__(
        self, data: bytes, name: str | None, skip_lines: int, decimal: str | None, notes: list[str]
    ) -> None:
        self._rows = _rows(data, name, skip_lines, notes)
        self._skip_lines, self._decimal = skip_lines, decimal or "."
        self.last_line = len(self._rows)

    def records(self, first_line: int) -> Iterator[Record]:
        for line in range(max(first_line, self._skip_lines + 1), self.last_line + 1):
            check_width(len(row := self._rows[line - 1]), line)
            yield line, self._texts(row)

    def columns(self, lines: range, sample: list[list[str]]) -> list[Numbers | list[str]]:
        rows = self._rows[lines.start - 1 : lines.stop - 1]
        return [self._column(cells) for cells in zip(*rows, strict=True)]

    def _column(self, cells: Sequence[object]) -> Numbers | list[str]:
        if set(map(type, cells)) == {float} and np.isfinite(values := np.array(cells)).all():
            return Numbers(values, self._decimal if (values % 1).any() else None, partial(self._texts, cells))
        return self._texts(cells)

    def _texts(self, cells: Sequence[object]) -> list[str]:
        return [_number(cell, self._decimal) if type(cell) is float else _word(cell) for cell in cells]


def _rows(data: bytes, wanted: str | None, skip_lines: int, notes: list[str]) -> Sequence[Sequence[object]]:
    try:
        _check_archive(data)
        sheet = _chosen_sheet(data, wanted, skip_lines, notes)
    except CalamineError as error:
        raise TableError(_TOO_SPARSE if "limit exceeded" in str(error) else _DAMAGED) from error
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        raise TableError(_DAMAGED) from error
    except BaseException as error:
        # In a browser, Rust cannot even ask for so much memory. The class of its panic cannot be imported.
        if type(error).__name__ != "PanicException":
            raise
        raise TableError(_TOO_SPARSE if "capacity" in str(error) else _DAMAGED) from error
    return sheet.to_python(skip_empty_area=False) if sheet else []


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise TableError(
                "The file is a zip archive but no .xlsx workbook. Unpack it, or save it as .xlsx or CSV."
            )
        unpacked = sum(entry.file_size for entry in archive.infolist())
        check_size(unpacked, "Unpacked, the workbook is", MAX_UNPACKED_BYTES)


def _chosen_sheet(data: bytes, wanted: str | None, skip_lines: int, notes: list[str]) -> CalamineSheet | None:
    book = load_workbook(io.BytesIO(data))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    candidates = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if wanted is not None:
        require_one_of(wanted, names, "sheet", "sheet")
        candidates = [wanted]
    chosen = None
    for name in candidates:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if not sheet.end:
            continue
        if (sheet.end[0] + 1) * (sheet.end[1] + 1) > MAX_CELLS:
            raise TableError(_TOO_SPARSE)
        is_table = sheet.width > 1 and min(sheet.height, sheet.end[0] + 1 - skip_lines) > 1
        if is_table or not chosen or sheet.height > chosen.height:
            chosen = sheet
        if is_table:
            break
    if chosen and len(names) > 1:
        notes.append(f"Read the sheet {quoted(chosen.name)} out of {listed(names)}.")
    return chosen


def _number(value: float, decimal: str) -> str:
    # The user's mark is meant for numbers stored as text. A fourth decimal keeps 1.234 from meaning 1234.
    text = repr(value).removesuffix(".0")
    return (text + "0" if text[-4:-3] == "." and "e" not in text else text).replace(".", decimal)


def _word(value: object) -> str:
    return str(value).removesuffix(" 00:00:00").strip()
