"""Turns a file's bytes into text."""

import math

from .errors import TableError

# A table has too little prose to tell code pages apart: given more of them and a longer sample, the library
# takes "año" for Polish and valid UTF-8 for Korean. With a sample of one byte, the first that fits wins.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes, encoding: str | None, notes: list[str]) -> str:
    if encoding:
        try:
            return data.decode(encoding)
        except (LookupError, UnicodeError) as error:
            raise TableError(f"The file cannot be read as {encoding}: {error}.", "encoding") from None

    from charset_normalizer import from_bytes

    match = from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None:
        raise TableError(
            "The file is not text in a known encoding. Save it as CSV UTF-8, or set encoding.", "encoding"
        )
    if match.encoding == "cp1252":
        notes.append(
            "Read the text as Windows-1252. If letters look wrong, save as CSV UTF-8, or set encoding."
        )
    return str(match)
