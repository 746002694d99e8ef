"""Prove that each worksheet's solutions earn full marks and its starter none."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-f", "--config-file", default="mkdocs.yml", help="the course's mkdocs.yml")


def run(options: argparse.Namespace) -> int:
    # Imported here, so that the other commands start without loading MkDocs.
    from nn_labs import proof
    from nn_labs.plugin import course_worksheets
    from nn_labs.worksheet.source import WorksheetError

    try:
        worksheets = [worksheet for worksheet in course_worksheets(options.config_file) if worksheet.id]
    except WorksheetError as error:
        print(error)
        return 1
    failed = False
    for worksheet in worksheets:
        problems = [str(problem) for problem in proof.problems(worksheet)]
        marks = sum(spec["marks"] for spec in worksheet.specs(private=True) if spec.get("automatic"))
        proved = f"the solutions earn {marks:g} of {marks:g}, and the starter 0"
        if worksheet.is_public_copy:
            proved = "the starter earns 0. This copy has no solutions to try."
        print(*problems or [f"{worksheet.path}: {proved}"], sep="\n")
        failed |= bool(problems)
    if not worksheets:
        print('No page starts with "worksheet: NAME" between two lines of ---, so there is nothing to check.')
    return int(failed or not worksheets)
