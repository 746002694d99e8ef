"""Finds the `/// name` … `///` blocks in a page.

pymdownx.blocks would turn a misspelt block into plain text, and so publish its solution. We stop instead.
"""

import re
import textwrap
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Any

import yaml

from nn_core.validation import suggest
from nn_labs.worksheet.source import Fence, Source, WorksheetError

_OPENING = re.compile(r"(?P<indent>[\s>]*)(?P<slashes>/{3,})\s*(?P<kind>[\w-]+)\s*(?P<rest>.*)")
_CLOSING = re.compile(r"\s*/{3,}\s*")
_CLOSING_AT_MARGIN = re.compile(r"/{3,6}\s*")  # more is a rule, as in a script's comments
_FENCE = re.compile(r"[\s>]*(?P<marks>`{3,}(?=[^`]*$)|~{3,})\s*(?P<info>.*)")
_SIGN_OF_KEYS = re.compile(r"worksheet:|[\s>]*(```|~~~).*\b(solution|check|hidden)\b", re.IGNORECASE)
_ROLES = ("starter", "solution", "check", "hidden")
_KEY_OPTION = re.compile(r"(answer|explain|mistakes|tolerance|marks|hints):(\s|$)")


def scan(
    path: str, lines: list[str], kinds: Collection[str], other_kinds: Collection[str] = ()
) -> Iterator[Source]:
    """Our blocks, in order. `other_kinds` belong to other Markdown extensions, and are left to them."""
    index = 0 if _may_be_ours(lines, kinds) else len(lines)
    others_open = 0
    while index < len(lines):
        if fence := _FENCE.fullmatch(lines[index]):
            if set(_words(fence["info"])) & {"solution", "check", "hidden"}:
                raise WorksheetError(
                    path, index + 1, f'"{fence["info"]}" is outside any block, and would be published.'
                )
            index = _fence_end(path, lines, index)
        elif (opening := _OPENING.fullmatch(lines[index])) and opening["kind"] in other_kinds:
            others_open += opening["indent"] in ("", " ", "  ", "   ")  # Markdown's margin
        elif _CLOSING_AT_MARGIN.fullmatch(lines[index]):
            if (others_open := others_open - 1) < 0:  # what it should have closed would be published as text
                raise WorksheetError(
                    path, index + 1, 'this ends no block. Does the one above start with "/// " and its kind?'
                )
        elif opening:
            source = Source(path, opening["kind"], first_line=index + 1)
            if source.kind not in kinds:
                raise source.error(f'unknown block "{source.kind}". {suggest(source.kind, kinds)}')
            if opening["indent"]:
                raise source.error(
                    f"a {source.kind} must start at the left margin, not inside a list or a box."
                )
            if opening["rest"]:
                raise source.error(
                    f'"{opening["rest"]}" belongs on a line of its own, as an indented option.'
                )
            end = _options_end(source, lines)
            read_options(source, lines, source.first_line, end)
            index = _read_body(source, lines, end, opening["slashes"], kinds)
            yield source
        index += 1


def _may_be_ours(lines: list[str], kinds: Collection[str]) -> bool:
    """A site's other pages are left alone, whatever slashes and backticks they hold."""
    return any(
        _SIGN_OF_KEYS.match(line)
        or (
            (opening := _OPENING.fullmatch(line))
            and get_close_matches(opening["kind"].lower(), kinds, cutoff=0.75)
        )
        for line in lines
    )


def _options_end(source: Source, lines: list[str]) -> int:
    start = end = source.first_line
    while end < len(lines) and lines[end][:1] in ("", " ", "\t") and not _CLOSING.fullmatch(lines[end]):
        end += 1
    after = lines[end] if end < len(lines) else ""
    if re.match(r"\xa0+\w+:", after):
        raise WorksheetError(
            source.path, end + 1, "this is indented with non-breaking spaces. Type it again."
        )
    if _KEY_OPTION.match(after) or (end == start and re.match(r"\w+:(\s|$)", after)):
        raise WorksheetError(source.path, end + 1, "indent a block's options by four spaces.")
    return end


def read_options(source: Source, lines: list[str], start: int, end: int) -> None:
    try:
        root = yaml.compose(textwrap.dedent("\n".join(lines[start:end])), yaml.CBaseLoader)
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        advice = (
            "Check the indentation, and put quotes around text that holds a colon or starts with a symbol."
        )
        line = min(start + 1 + (mark.line if mark else 0), end)
        raise WorksheetError(
            source.path, line, f"these options are not valid YAML: {problem}. {advice}"
        ) from None
    if root is not None:
        if not isinstance(root, yaml.MappingNode):
            raise WorksheetError(source.path, start + 1, 'each option is written as "name: value".')
        source.options = _plain(source, root)
        source.option_lines = {key.value: start + 1 + key.start_mark.line for key, _ in root.value}


def _plain(source: Source, node: yaml.Node) -> Any:
    if isinstance(node, yaml.SequenceNode):
        return [_plain(source, item) for item in node.value]
    if not isinstance(node, yaml.MappingNode):
        return node.value
    mapping = {}
    for key, value in node.value:
        if str(key.value) in mapping:
            line = source.first_line + 1 + key.start_mark.line
            raise WorksheetError(source.path, line, f'"{key.value}" is given twice. Keep one.')
        mapping[str(key.value)] = _plain(source, value)
    return mapping


def _read_body(source: Source, lines: list[str], index: int, slashes: str, kinds: Collection[str]) -> int:
    """Returns the index of the closing line."""
    prose = []
    while index < len(lines) and lines[index].rstrip() != slashes:
        if (opening := _OPENING.fullmatch(lines[index])) and opening["kind"] in kinds:
            break
        end, role = index, None
        if fence := _FENCE.fullmatch(lines[index]):
            end, role = _fence_end(source.path, lines, index), _role(source, fence["info"], index + 1)
        if role:
            source.fences[role] = Fence(textwrap.dedent("\n".join(lines[index + 1 : end])), index + 2)
        else:
            prose += lines[index : end + 1]
        index = end + 1
    if index == len(lines) or lines[index].rstrip() != slashes:
        raise source.error(
            f"this {source.kind} is never closed. End it with a line of {slashes} at the left margin."
        )
    source.prose, source.last_line = "\n".join(prose).strip("\n"), index + 1
    return index


def _role(source: Source, info: str, line: int) -> str | None:
    """The word after the language, as in "python solution". Other fences are part of the prose."""
    words = info.lower().split()
    if words == ["python"] and source.kind == "cell":
        role = "starter"
    elif named := [word for word in _words(info) if word in _ROLES]:  # whatever else it says, it is not prose
        role = named[0]
    elif len(words) == 2 and words[1].isalpha():
        role = words[1]
    else:
        return None
    if role not in _ROLES:
        raise WorksheetError(source.path, line, f'unknown kind of code "{role}". {suggest(role, _ROLES)}')
    if role in source.fences:
        advice = 'Label this one "python solution" or "python check", or "py" for an example.'
        advice = advice if role == "starter" else "Join the two."
        raise WorksheetError(source.path, line, f"this {source.kind} already has a {role}. {advice}")
    return role


def _words(info: str) -> list[str]:
    """However they are joined, as in "python-solution" or "{.python .hidden}". A title is left out."""
    return re.findall(r"[a-z]+", re.sub(r"""=("[^"]*"|'[^']*'|\S+)""", "", info.lower()))


def _fence_end(path: str, lines: list[str], start: int) -> int:
    opening = _FENCE.fullmatch(lines[start])
    assert opening
    for index in range(start + 1, len(lines)):
        if (fence := _FENCE.fullmatch(lines[index])) and fence["marks"].startswith(opening["marks"]):
            if not fence["info"]:
                return index
            if fence["marks"] == opening["marks"]:  # a new fence: this one would swallow it, and publish it
                break
    raise WorksheetError(
        path, start + 1, f"this code is never closed. End it with a line of {opening['marks']}."
    )
