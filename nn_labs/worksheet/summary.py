"""The `summary` block: marks and evidence at a glance, for a tutor who walks past."""

from nn_labs.worksheet.block import Block
from nn_labs.worksheet.source import Source


def read_summary(source: Source) -> Block:
    source.allow([])
    return Block(source, f"summary-at-{source.first_line}", {})
