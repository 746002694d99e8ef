import argparse
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import (
    authoring,
    cold_start,
    commands,
    downloads,
    marking,
    native,
    numerical,
    playground,
    plots,
    sweeps,
    tables,
    worksheets,
)
from benchmarks.harness import Bench
from scripts.browser import launch
from scripts.hosting import serve

USUAL = {
    "start": cold_start.cold_start,
    "live": playground.live_speed,
    "controls": playground.control_latency,
    "cells": worksheets.answers,
    "long": worksheets.long_page,
    "sweeps": sweeps.throughput,
    "lab": sweeps.learning_rate_question,
    "tables": tables.own_data,
    "plots": plots.large_figures,
    "native": native.against_scikit_learn,
    "numerical": numerical.all_nudges_at_once,
    "watch": numerical.cost_of_watching,
    "marking": marking.whole_class,
    "marking-training": marking.training_group,
    "downloads": downloads.heavy_worksheet,
    "commands": commands.every_command,
    "build": authoring.build_time,
    "edit": authoring.edit_time,
}
LONG = {
    "memory": playground.memory,
    "large-class": marking.large_class,
    "training-class": marking.training_class,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument(
    "names", nargs="*", help=f"any of {', '.join(USUAL | LONG)}; by default all but {', '.join(LONG)}"
)

with serve(Path("site")) as url, sync_playwright() as playwright:
    bench = Bench(launch(playwright), url)
    for name in parser.parse_args().names or USUAL:
        measure = (USUAL | LONG)[name]
        print(f"\n## {name}: {measure.__doc__}")
        measure(bench)
