"""How large a table may be. The limits keep a browser tab responsive and within its memory."""

from .errors import TableError

MAX_BYTES = 25 * 2**20
MAX_UNPACKED_BYTES = 100 * 2**20  # a workbook's XML is about five times the size of its CSV
MAX_COLUMNS = 2_000
MAX_CELLS = MAX_BYTES // 2  # a sparse workbook may hold as many cells as the largest text file
MAX_CLASSES = 50
MAX_INPUTS = 2_000
MAX_INPUT_VALUES = 25_000_000  # 200 MB of float64


def check_size(size: int, subject: str = "The file is", most: int = MAX_BYTES) -> None:
    if size > most:
        raise TableError(
            f"{subject} {max(size / 2**20, most / 2**20 + 0.1):,.1f} MB, and the limit is "
            f"{most // 2**20} MB. Save a CSV file with fewer rows or columns."
        )


def check_width(width: int, line: int) -> None:
    if width > MAX_COLUMNS:
        raise TableError(
            f"Line {line} has {width:,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Keep one example in each row, and only the columns you need."
        )
