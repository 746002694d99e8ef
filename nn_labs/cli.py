"""The `nn-labs` command. Each sub-command's module adds its own arguments and does its own work."""

import argparse
import io
import sys
from collections.abc import Sequence

from . import check_command, data_command, import_command, marking_command, new_command, pin_command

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
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in COMMANDS.items():
        module.add_arguments(commands.add_parser(name, help=module.__doc__, description=module.__doc__))
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a file's letters
    status: int = COMMANDS[options.command].run(options)
    return status
