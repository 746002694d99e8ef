"""Show how the page will read a table."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from .runtime.tables import KINDS, TASKS, TableError, read_table
from .runtime.tables.errors import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a delimited text file or an .xlsx workbook")
    add("--json", action="store_true", help="print the summary as JSON")
    add("--header", action=argparse.BooleanOptionalAction, help="whether a row names the columns")
    add("--decimal", help="point or comma")
    add("--delimiter", help="comma, semicolon, tab, bar or space")
    add("--encoding", help="the text's encoding, such as cp1250")
    add("--sheet", help="the workbook's sheet")
    add("--skip-lines", type=int, default=0, metavar="N", help="ignore the first N lines")
    add("--missing", action="append", default=[], metavar="TEXT", help="another spelling of a gap")
    add("--keep-case", action="store_true", help="keep labels apart that differ only in letter case")
    add("--kind", action="append", default=[], type=_kind, metavar="COLUMN=KIND", help=", ".join(KINDS))
    add("--target", metavar="COLUMN", help="the column to predict")
    add("--feature", action="append", metavar="COLUMN", help="a column to predict from")
    add("--task", choices=TASKS)


def run(options: argparse.Namespace) -> int:
    try:
        table = read_table(
            options.file,
            header=options.header,
            kinds=dict(options.kind),
            decimal=options.decimal,
            delimiter=options.delimiter,
            encoding=options.encoding,
            sheet=options.sheet,
            skip_lines=options.skip_lines,
            missing=options.missing,
            keep_case=options.keep_case,
        )
        summary = table.summary(options.target, options.feature, options.task)
    except TableError as error:
        flag = f" (see --{error.option.replace('_', '-').removesuffix('s')})" if error.option else ""
        print(f"{options.file}: {error}{flag}", file=sys.stderr)
        return 1
    print(json.dumps(summary, indent=2) if options.json else _report(summary))
    return 0


def _kind(argument: str) -> tuple[str, str]:
    name, equals, kind = argument.rpartition("=")
    if not equals:
        raise argparse.ArgumentTypeError("write it as COLUMN=KIND, such as year=category")
    return name, kind


def _report(summary: dict[str, Any]) -> str:
    columns = summary["columns"]
    roles = dict.fromkeys(summary["features"], "feature") | {summary["target"]: "target"}
    width = max(len(column["name"]) for column in columns)
    lines = [
        f"{counted(summary['rows'], 'row')} ({summary['rows_with_gaps']:,} with gaps), "
        f"{counted(len(columns), 'column')}, {'a' if summary['header'] else 'no'} header"
    ]
    for column in columns:
        gaps = counted(column["gaps"], "gap") if column["gaps"] else ""
        role = roles.get(column["name"], "unused")
        lines.append(f"  {column['name']:{width}}  {column['kind']:8}  {role:7}  {gaps}".rstrip())
    lines.append(f"Task: {summary['task'] or 'none, as no column can be predicted'}")
    if counts := summary["class_counts"]:
        lines.append("Classes: " + ", ".join(f"{name} ({count:,})" for name, count in counts.items()))
    return "\n".join(lines + summary["notes"])
