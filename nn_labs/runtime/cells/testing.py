"""Runs a file cell of tests, such as `test_nn.py`, and prints a line for each."""

import traceback
from collections.abc import Collection
from types import ModuleType

from nn_labs.runtime.cells import errors, output


def run_tests(module: ModuleType, own_files: Collection[str]) -> None:
    tests = {name: test for name, test in vars(module).items() if name.startswith("test") and callable(test)}
    passed = 0
    for name, test in tests.items():
        try:
            with output.capture(lambda item: None):  # what a test prints would bury the results
                test()
        except Exception as error:
            print(f"✗ {name}: {_reason(error, own_files)}")
        else:
            print(f"✓ {name}")
            passed += 1
    print(f"{passed} of {len(tests)} tests passed.")


def _reason(error: Exception, own_files: Collection[str]) -> str:
    if isinstance(error, AssertionError):
        return str(error) or str(traceback.extract_tb(error.__traceback__)[-1].line)
    return "it raised an error.\n    " + errors.describe(error, own_files).replace("\n", "\n    ")
