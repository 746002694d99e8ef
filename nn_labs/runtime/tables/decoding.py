"""Turns a file's bytes into text."""

from .errors import TableError

# Each further code page makes the guess worse for these: with cp1250 listed, "año" is read as "ańo".
_ENCODINGS = "ascii utf_8 utf_16 utf_16_le utf_16_be utf_32 cp1252 cp1251 cp932 cp949 gb18030"


def decode(data: bytes, encoding: str | None, notes: list[str]) -> str:
    if encoding:
        try:
            return data.decode(encoding)
        except (LookupError, UnicodeError) as error:
            raise TableError(f"The file cannot be read as {encoding}: {error}.", "encoding") from None

    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS.split(), preemptive_behaviour=False).best()
    if match is None:
        raise TableError(
            "The file is not text in a known encoding. Save it as CSV UTF-8, or set encoding.", "encoding"
        )
    if not match.encoding.startswith(("ascii", "utf")):
        notes.append(f"Read the text as {match.encoding}. If letters look wrong, save the file as CSV UTF-8.")
    return str(match)
