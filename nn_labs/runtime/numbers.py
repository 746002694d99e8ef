"""Numbers as people type them, and as we show them."""

import math
import re

_DECIMAL = r"(\d+[.,]?\d*|[.,]\d+)"
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[,.' ])\d{3}((?P=mark)\d{3})*(?!(?P=mark))([.,]\d+)?")
_POWER_OF_TEN = re.compile(r"\s*[x×*]\s*10\s*(?:\^|\*\*)\s*\(?([+-]?\d+)\)?$")


def read_number(text: str) -> float:
    """The number in "0,03", " 3 ", "3e-2", "−1", "1/4", "3 × 10^-2" or "12 000".

    Raises a ValueError for anything else, and for "1,200", which is 1200 to some people and 1.2 to others.
    """
    tidy = _POWER_OF_TEN.sub(r"e\1", " ".join(text.lower().replace("−", "-").replace("–", "-").split()))
    above, slash, below = tidy.partition("/")
    try:
        value = _signed(above) / _signed(below) if slash else _signed(above)
    except (ZeroDivisionError, _NotANumberError):
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f'"{text.strip()[:40]}" is not a number. Type one such as 3, 0.25 or 1e-3.')
    return value


class _NotANumberError(Exception):
    pass


def _signed(text: str) -> float:
    parts = re.fullmatch(r"([+-]?) ?([^e]+)(e[+-]?\d+)?", text.strip())
    if not parts:
        raise _NotANumberError
    sign, digits, exponent = parts.groups("")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits) and not exponent:
        whole, decimal = digits.replace(",", ""), digits.replace(",", ".")
        raise ValueError(f"{digits} could mean {whole} or {decimal}. Type the one you mean.")
    if not re.fullmatch(_DECIMAL, digits):
        grouped = _GROUPED.fullmatch(digits)
        if not grouped:
            raise _NotANumberError
        digits = digits.replace(grouped["mark"], "")
    return float(sign + digits.replace(",", ".") + exponent)


def show_number(value: float, places: int = 3) -> str:
    """With a true minus sign, and in powers of ten once it is too long to read."""
    text = f"{value:z.{places}f}" if abs(value) < 1e5 else f"{value:.1e}"
    return text.replace("-", "−")
