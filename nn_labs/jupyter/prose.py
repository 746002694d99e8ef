"""From Jupyter's Markdown to MkDocs's: maths, lists, pictures and embedded pages."""

import html
import re
from base64 import b64decode
from collections.abc import Mapping
from mimetypes import guess_extension
from pathlib import PurePosixPath
from urllib.parse import unquote

from math_core import LatexError

from nn_labs.jupyter.luggage import Luggage
from nn_labs.worksheet.maths import to_mathml
from nn_labs.worksheet.packing import block_text, fenced

_PIECES = re.compile(
    r"""
      (?P<fence>^[ >]*(?P<marks>`{3,}+|~{3,}+)[^`\n]*$(?:.*?^[ >]*(?P=marks)[`~]*[ ]*$|(?P<unclosed>.*)))
    | (?P<code>(?P<ticks>`++)[^\n]+?(?P=ticks)|\\\$)
    | (?P<comment><!--.*?-->)
    | \$\$(?P<display>.+?)\$\$ | \\\\\[(?P<brackets>.+?)\\\\\]
    | (?P<environment>\\begin\{(?P<name>[a-zA-Z]+\*?)\}.+?\\end\{(?P=name)\})
    | \$(?P<inline>(?:[^$\n]|\n(?!\n))+?)\$(?!\d) | \\\\\((?P<parentheses>.+?)\\\\\)
    | (?P<bang>!?)\[(?P<words>[^\[\]]*)\]\((?P<target><[^>]*>|(?:[^()"\n]|\([^()\n]*\))+?)(?:\s+"[^"]*")?\)
    | (?P<img><img\s[^>]*>)
    | (?P<frame><(?P<tag>iframe|video|audio|object)\b[^>]*>(?:.*?</(?P=tag)>)?)
    | (?P<script><(?P<active>script|style)\b.*?</(?P=active)>|<link\s[^>]*>)
    | (?P<box><(?:div|center|details)\b(?![^>]*markdown=)[^>]*)>
    | (?P<slashes>^[ >]*/(?=//))
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_ITEM = re.compile(r"( *)([-*+]|\d+[.)]) +(?=\S)")
_YOUTUBE = re.compile(r"youtu(?:be(?:-nocookie)?\.com/(?:embed/|watch\?v=)|\.be/)([\w-]{11})")
_WEB = re.compile(r"(https?:)?//")


def convert(text: str, attachments: Mapping[str, Mapping[str, str]], luggage: Luggage) -> str:
    def piece(found: re.Match[str]) -> str:
        if latex := found["display"] or found["brackets"] or found["environment"]:
            return _maths(latex, "$$", luggage)
        if latex := found["inline"] or found["parentheses"]:
            return _maths(latex, "$", luggage)
        if found["bang"]:
            return _picture(found["words"], found["target"].strip("<> "), "", attachments, luggage)
        if found["target"]:
            return _link(found["words"], found["target"].strip("<> "), luggage) or found[0]
        if found["img"]:
            alt, source, width = (_attribute(found[0], name) for name in ("alt", "src", "width"))
            return _picture(alt, source, width, attachments, luggage)
        if found["frame"]:
            return embedded(found[0], luggage)
        if found["script"]:
            luggage.note("a script or style in the text was left out.")
        if found["script"] or found["comment"]:  # comments would be published, and may be notes for tutors
            return ""
        if found["box"]:
            return f'{found["box"]} markdown="1">'
        if found["slashes"]:
            return found[0][:-1] + "&#47;"
        return found[0] + (f"\n{found['marks']}" if found["unclosed"] is not None else "")

    return _PIECES.sub(piece, _spaced(text)).strip("\n")


def embedded(markup: str, luggage: Luggage) -> str:
    """A page asks no third party for anything until its reader clicks."""
    source = _attribute(markup, "src") or _attribute(markup, "data")
    if found := _YOUTUBE.search(source):
        return f"\n\n{video(found[1], _attribute(markup, 'title'))}\n\n"
    luggage.note(f"the embedded {source} became a link.")
    return _link(source, source, luggage) or f"[{source}]({source})"


def video(id: str, title: str = "") -> str:
    return block_text("video", {"youtube": id, "title": title or "Video"}, [])


def _maths(latex: str, dollars: str, luggage: Luggage) -> str:
    tidy = " ".join(re.sub(r"(?<!\\)%.*|\\label\{[^}]*\}", "", latex).split())
    tidy = re.sub(r"\{eqnarray(\*?)\}", r"{align\1}", tidy)
    try:
        to_mathml(tidy, dollars == "$$")
    except LatexError as error:
        luggage.note(f"the maths {tidy[:50]} is shown as code. {error}")
        return f"`{tidy}`" if dollars == "$" else f"\n{fenced('latex', latex.strip())}\n"
    return f"{dollars}{tidy}{dollars}" if tidy else ""


def _picture(
    words: str, source: str, width: str, attachments: Mapping[str, Mapping[str, str]], luggage: Luggage
) -> str:
    if _WEB.match(source):
        luggage.note(f"the picture at {source} became a link. To show it, save it beside the worksheet.")
        return f"[{words or 'Picture'}]({source})"
    name = unquote(source.removeprefix("attachment:"))
    if inline := re.fullmatch(r"data:(image/[\w+]+);base64,(.*)", source, re.DOTALL):
        path = luggage.add(f"picture{guess_extension(inline[1])}", b64decode(inline[2]))
    elif source.startswith("attachment:") and attachments.get(name):
        kind, data = next(iter(attachments[name].items()))
        name += "" if PurePosixPath(name).suffix else guess_extension(kind) or ""
        path = luggage.add(name, data.encode() if data.lstrip().startswith("<") else b64decode(data))
    elif file := luggage.find(name):
        path = luggage.add(file.name, file.read_bytes())
    else:
        luggage.note(f"the picture {name} is not in the notebook's folder.")
        return words
    return f"![{words}]({path})" + (f'{{ width="{width}" }}' if width else "")


def _link(words: str, target: str, luggage: Luggage) -> str | None:
    """A new form for a link to a local file, which the site would otherwise lack."""
    if re.match(r"#|//|[a-zA-Z][\w+.-]+:", target):
        return None
    file = luggage.find(unquote(target.partition("#")[0]))
    if file and file.suffix not in (".ipynb", ".md"):
        return f"[{words}]({luggage.add(file.name, file.read_bytes())})"
    luggage.note(f"the link to {target} became plain text.")
    return words


def _attribute(markup: str, name: str) -> str:
    found = re.search(rf"""\s{name}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", markup, re.IGNORECASE)
    return html.unescape("".join(found.groups(""))) if found else ""


def _spaced(text: str) -> str:
    """MkDocs needs a blank line before a list or a table, and four spaces for each level of a list."""
    lines: list[str] = []
    levels: list[int] = []  # the column at which each open item's text starts
    verbatim = False
    given = text.split("\n")
    for line, following in zip(given, [*given[1:], ""], strict=True):
        indent = len(line) - len(line.lstrip(" "))
        after_text = bool(lines and lines[-1].strip())
        item = None if verbatim or re.fullmatch(r"[-*_ ]+", line) else _ITEM.match(line)
        if item and (levels or indent < 4):
            lines += [""] * (after_text and not levels)
            levels = [column for column in levels if column <= indent]
            line = "    " * len(levels) + f"{item[2].replace(')', '.')} {line[item.end() :]}"
            levels.append(item.end())
        elif line.strip():
            if not after_text and not verbatim:
                levels = [column for column in levels if column <= indent]
            if levels and indent >= levels[-1]:
                line = "    " * len(levels) + line[levels[-1] :]
            if after_text and not verbatim and re.fullmatch(r"(?=.*\|)(?=.*-)[-:| ]+", following):
                lines.append("")
        verbatim ^= line.lstrip().startswith(("```", "~~~")) or line.count("$$") % 2 == 1
        lines.append(line)
    return "\n".join(lines)
