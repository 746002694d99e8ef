"""The `nn-labs` command. Each sub-command's module adds its own arguments and does its own work."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version

from . import check_command, data_command, import_command, marking_command, new_command, pin_command
from .course import CourseError

COMMANDS = {
    "new": new_command,
    "import": import_command,
    "pin": pin_command,
    "check": check_command,
    "marking": marking_command,
    "data": data_command,
}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="nn-labs", description="Tools for NN Labs courses.")
    parser.add_argument("--version", action="version", version=f"nn-labs {version('nn-labs')}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in COMMANDS.items():
        module.add_arguments(commands.add_parser(name, help=module.__doc__, description=module.__doc__))
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a file's letters
    try:
        status: int = COMMANDS[options.command].run(options)
    except CourseError as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        print(f"{error.filename}: {error.strerror}." if error.filename else error, file=sys.stderr)
        return 1
    return status
