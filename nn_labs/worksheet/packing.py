"""A worksheet's source with only what its page has: no solutions, and checks packed as they are there."""

import binascii
import re
import textwrap
import zlib

import yaml

from nn_labs.runtime.checks.sealing import seal, unseal
from nn_labs.worksheet.block import Block
from nn_labs.worksheet.source import Source, text

_KEY_OPTIONS = ("answer", "tolerance", "mistakes", "explain", "marks")
_FROM_SOURCE = ("starter", "choices", "title", "part", "cells_above")


def without_keys(lines: list[str], blocks: list[Block]) -> str:
    lines = list(lines)
    for block in reversed(blocks):
        if "marks" in block.public:
            lines[block.source.first_line - 1 : block.source.last_line] = [_packed(block)]
    return "\n".join(lines)


def _packed(block: Block) -> str:
    """Written afresh from the parts that are known to be public, so that nothing else can slip through."""
    source = block.source
    options = {name: value for name, value in source.options.items() if name not in _KEY_OPTIONS}
    settled = {name: value for name, value in block.public.items() if name not in (*_FROM_SOURCE, *options)}
    options["packed"] = seal(settled)
    parts = [source.prose, "\n".join(f"- [ ] {choice}" for choice in block.public.get("choices", ()))]
    if "starter" in source.fences:
        parts.append(fenced("python", source.fences["starter"].text))
    return block_text(source.kind, options, parts)


def unpack(source: Source) -> Source:
    """A packed block is read as an unmarked one, and then given the marking that it was packed with."""
    if "packed" in source.options:
        try:
            source.packed = unseal(source.need("packed", text))
        except (zlib.error, binascii.Error, ValueError):
            raise source.error("this is damaged. Build the course again from its source.", "packed") from None
        if source.fences.keys() - {"starter"} or source.options.keys() & set(_KEY_OPTIONS):
            raise source.error('to give this block new keys, first delete its "packed" line.', "packed")
        del source.options["packed"]
        source.options["marks"] = "0"
    return source


def block_text(kind: str, options: dict[str, object], parts: list[str]) -> str:
    written = yaml.dump(options, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True, width=10**6)
    body = "".join(f"\n{part}\n" for part in parts if part)
    slashes = "/" * max([3, *(len(run) + 1 for run in re.findall(r"(?m)^/{3,}", body))])
    return f"{slashes} {kind}\n{textwrap.indent(written, '    ')}{body}{slashes}"


def fenced(info: str, code: str) -> str:
    marks = "`" * max([3, *(len(run) + 1 for run in re.findall(r"`{3,}", code))])
    return f"{marks}{info}\n{code}\n{marks}"
