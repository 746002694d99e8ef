"""nbgrader's markers, which say what students must not see."""

import ast
import json
import re
import textwrap

SOLUTION, HIDDEN, SCHEME = "SOLUTION", "HIDDEN TESTS", "MARK SCHEME"
STUB = "# YOUR CODE HERE\nraise NotImplementedError"


def is_marked(text: str, region: str) -> bool:
    return bool(re.search(rf"\b(BEGIN|END) {region}", text))


def split(text: str, region: str, stub: str = "") -> tuple[str, str, str]:
    """The text with `stub` for each region, the regions alone, and the whole text without its markers."""
    outside: list[str] = []
    inside: list[str] = []
    whole: list[str] = []
    is_open = False
    for line in text.split("\n"):
        if marker := re.search(rf"\b(BEGIN|END) {region}", line):
            if is_open == (marker[1] == "BEGIN"):
                raise ValueError(f'"{marker[0]}" is out of place. Each BEGIN needs one END after it.')
            if is_open := not is_open:
                outside += textwrap.indent(stub, line[: len(line) - len(line.lstrip())]).splitlines()
        else:
            (inside if is_open else outside).append(line)
            whole.append(line)
    if is_open:
        raise ValueError(f'"BEGIN {region}" has no "END {region}".')
    return "\n".join(outside).strip("\n"), "\n".join(inside).strip("\n"), "\n".join(whole).strip("\n")


def tests_something(test: str) -> bool:
    """Whether there is more to it than imports, comments and a docstring."""
    return any(
        not isinstance(node, ast.Import | ast.ImportFrom) and not ast.unparse(node).startswith(("'", '"'))
        for node in ast.parse(test).body
    )


def with_feedback(test: str) -> str:
    """A check's feedback is the message of its assert, so each bare assert is given one."""
    tree = ast.parse(test)
    lines = test.encode().split(b"\n")  # ast counts columns in bytes
    bare = [node for node in ast.walk(tree) if isinstance(node, ast.Assert) and not node.msg]
    for node in sorted(bare, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        message = f"`{ast.unparse(node.test)}` should be true."
        row, end = (node.end_lineno or 0) - 1, node.end_col_offset
        lines[row] = (
            lines[row][:end] + f", {json.dumps(message, ensure_ascii=False)}".encode() + lines[row][end:]
        )
    return b"\n".join(lines).decode()
