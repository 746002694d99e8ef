"""A sweep's rows as a summary, as a pin, and as a table to download."""

import csv
import io

import numpy as np

from nn_core.sweeps import wilson_interval
from nn_labs.runtime.playground import controls, pins
from nn_labs.runtime.playground.view import View
from nn_labs.runtime.sweeps import form
from nn_labs.runtime.sweeps.job import Job, rank
from nn_labs.runtime.wire import Json


def labels(job: Job) -> list[str]:
    """For each variant, the values that set it apart."""
    return [
        " · ".join(f"{form.label(name)}: {pins.show_setting(name, value)}" for name, value in changes.items())
        or "These settings"
        for changes, _ in job.sweep.variants
    ]


def summarise(job: Job, rows: list[Json], *, final: bool) -> Json:
    by_variant: list[list[Json]] = [[] for _ in job.sweep.variants]
    for row in sorted(rows, key=lambda row: row["run"]):
        by_variant[row["variant"]].append(row)
    variants = [_statistics(own, job.sweep.runs) for own in by_variant]
    return {"variants": variants, "pin": _pin(job, by_variant, variants) if final else None}


def _statistics(rows: list[Json], runs: int) -> Json:
    epochs = [row["epoch"] for row in rows if row["ending"] == "reached"]
    diverged = sum(row["ending"] == "diverged" for row in rows)
    # Runs that succeed finish first, so a share of the finished ones would flatter. It waits for all.
    interval = wilson_interval(len(epochs), runs) if len(rows) == runs else None
    spread = np.percentile(epochs, [10, 50, 90]).round().astype(int).tolist() if epochs else None
    notes = [
        f"likely {interval[0]:.0%} to {interval[1]:.0%}" if interval else f"{runs - len(rows)} unfinished"
    ]
    return {
        "share": len(epochs) / runs,
        "interval": interval,
        "reached": f"{len(epochs)} of {runs}",
        "note": ", ".join(notes + [f"{diverged} diverged"] * bool(diverged)),
        "spread": spread,
        "epochs": f"{spread[1]:,}" if spread else "–",
        "range": f"most take {spread[0]:,} to {spread[2]:,}" if spread else "",
    }


def _pin(job: Job, by_variant: list[list[Json]], statistics: list[Json]) -> Json:
    sweep = job.sweep
    variants, described = [], []
    for index, (rows, numbers) in enumerate(zip(by_variant, statistics, strict=True)):
        settings = sweep.variants[index][1]
        best = min(
            (row for row in rows if "parameters" in row),
            key=lambda row: (rank(row), row["run"]),
            default=None,
        )
        variants.append(
            {
                "settings": vars(settings),
                "epochs": [row["epoch"] if row["ending"] == "reached" else None for row in rows],
                "best": best
                and {
                    "settings": vars(sweep.settings_of(index, best["run"])),
                    "run": {"epoch": best["epoch"], "parameters": best["parameters"]},
                    "number": best["run"],
                },
            }
        )
        result = f"{numbers['reached']} runs got below {sweep.until:g} within {sweep.max_epochs:,} epochs"
        median = f", at a median of {numbers['epochs']}" if numbers["spread"] else ""
        described.append(
            pins.describe(settings, job.own, leave_out=["seed", "start"]) | {"Result": result + median}
        )
    limits = {"until": sweep.until, "max_epochs": sweep.max_epochs}
    return {"kind": "sweep", "data": job.own, **limits, "variants": variants, "rows": described}


def table(job: Job, rows: list[Json], address: str) -> str:
    """CSV with a line for each run, and a link that replays it at `address`."""
    varied = list(job.sweep.variants[0][0])
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*varied, "run", "ending", "epochs", "test_loss", "seed", "link"])
    for row in sorted(rows, key=lambda row: (row["variant"], row["run"])):
        changes, settings = (
            job.sweep.variants[row["variant"]][0],
            job.sweep.settings_of(row["variant"], row["run"]),
        )
        link = address + controls.link_for(settings, View(stop_epoch=row["epoch"]), own_data=bool(job.own))
        values = [_plain(changes[name]) for name in varied]
        seed = str(settings.seed)
        seed = "'" + seed if seed.lstrip().startswith(("=", "+", "-", "@")) else seed  # never a formula
        writer.writerow([*values, row["run"] + 1, row["ending"], row["epoch"], row["test_loss"], seed, link])
    return text.getvalue()


def _plain(value: object) -> str:
    """Lists are joined by spaces, since a spreadsheet would take 4-2 for a date."""
    if isinstance(value, list):
        return " ".join(map(_plain, value))
    return f"{value:g}" if isinstance(value, float) else str(value)
