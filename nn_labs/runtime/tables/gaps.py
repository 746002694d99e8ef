"""The ways in which people and programs write a missing value."""


def _in_any_case(words: str) -> frozenset[str]:
    return frozenset(spelt for word in words.split() for spelt in (word, word.upper(), word.title()))


_SPREADSHEET_ERRORS = "#n/a #na #div/0! #value! #ref! #num! #name? #null! #nv"

GAPS = _in_any_case(f"? n/a n.a. nan null missing (null) <na> {_SPREADSHEET_ERRORS}") | {
    *("", "NA", "na", "NaN", "NaT", "\\N")  # spelt out, because "Na" is sodium and "Nat" a name
}

# Gaps among numbers, but possibly labels among text: an insurance of "None", a test result of "-".
DOUBTFUL_GAPS = _in_any_case("none nil unknown undefined na n.a nd n.d. - -- --- – — . .. ... * ??") - GAPS
