"""A Markdown extension that turns $…$ and $$…$$ into MathML, which needs no script."""

import re
from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions import Extension
from markdown.inlinepatterns import InlineProcessor
from math_core import LatexError, LatexToMathML

# As in Pandoc, "$5 and $10" is not maths: no space inside the dollars, and no digit after the second.
_MATHS = r"(?<![\\$])(?:\$\$(?P<display>[^$]+)\$\$|\$(?P<inline>[^\s$](?:[^$\x02]*[^\s\\$\x02])?)\$(?!\d))"
_CODE = re.compile(r"(?ms)^[ >]*(`{3,}|~{3,}).*?^[ >]*\1|(`+).+?\2")

_converter = LatexToMathML(fancy_error=False)


@cache
def to_mathml(latex: str, display: bool) -> str:
    return _converter.convert_with_local_state(latex, displaystyle=display)


def without_code(markdown: str) -> str:
    return _CODE.sub("\x02", markdown)


def mistakes(markdown: str) -> Iterator[tuple[str, str]]:
    """Each formula that cannot be converted, and why."""
    for paragraph in re.split(r"\n\s*\n", without_code(markdown)):
        for found in re.finditer(_MATHS, paragraph):
            try:
                to_mathml(found["display"] or found["inline"], bool(found["display"]))
            except LatexError as error:
                yield found[0], str(error)


def set_aside(html: str) -> tuple[str, list[str]]:
    """The page with a numbered comment in the place of each formula, and the formulas."""
    formulas: list[str] = []

    def keep(found: re.Match[str]) -> str:
        formulas.append(found[0])
        return f"<!--nn-maths {len(formulas) - 1}-->"

    return re.sub(r"(?s)<math[ >].*?</math>", keep, html), formulas


def put_back(html: str, formulas: list[str]) -> str:
    return re.sub(r"<!--nn-maths (\d+)-->", lambda found: formulas[int(found[1])], html)


class _MathsProcessor(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element | str | None, int | None, int | None]:  # type: ignore[override]
        try:
            mathml = to_mathml(m["display"] or m["inline"], bool(m["display"]))
        except LatexError:  # `mistakes` reports it, with its line
            return None, None, None
        if m["inline"] and m[0] == data.strip():  # Markdown would take it for a block, and drop its paragraph
            mathml = f"<span>{mathml}</span>"
        return self.md.htmlStash.store(mathml), m.start(), m.end()


class MathsExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS = [*md.ESCAPED_CHARS, "$"]
        md.inlinePatterns.register(_MathsProcessor(_MATHS, md), "nn-maths", 185)  # after code, before escapes


def makeExtension() -> MathsExtension:
    return MathsExtension()
