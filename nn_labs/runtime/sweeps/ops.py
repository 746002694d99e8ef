"""The page's requests about its sweeps. A `request` holds a whole sweep, so any worker can take any part."""

from time import perf_counter

from nn_core.settings import Settings
from nn_labs.runtime.playground import own_data, pins
from nn_labs.runtime.sweeps import form, results
from nn_labs.runtime.sweeps.job import PICTURED_RUNS, Job
from nn_labs.runtime.wire import Json

SLICE_SECONDS = 0.04
_RUN_EPOCHS_FOR_A_WORKER = 15_000  # about what one gets through while another is starting
_FEWEST_RUNS_FOR_A_WORKER = 4
_MOST_WORKERS = 4

_jobs: dict[str, Job] = {}


def plan(settings: Json, data: Json, typed: Json, cores: int) -> Json:
    request = {"settings": settings, "data": own_data.in_use(data), **form.read(typed)}
    job = Job(request)
    sweep = job.sweep
    _refuse_pointless(job, request["vary"])
    total = sweep.runs * len(sweep.variants)
    worth = min(total * sweep.max_epochs // _RUN_EPOCHS_FOR_A_WORKER, sweep.runs // _FEWEST_RUNS_FOR_A_WORKER)
    varied = {"hidden" if name in ("neurons", "layers") else name for name in request["vary"]}
    shared = pins.describe(Settings(**settings), job.own, leave_out=["start", *varied])
    apart = {"Data" if name == "dataset" else Settings.options()[name].label for name in varied}
    return {
        "request": request,
        "parts": max(1, min(worth, cores, _MOST_WORKERS)),
        "total": total,
        "pictured": min(sweep.runs, PICTURED_RUNS),
        "labels": results.labels(job),
        "shared": " · ".join(
            f"{name}: {text}" if name != "Other" else text
            for name, text in shared.items()
            if text and name not in apart
        ),
    }


def _refuse_pointless(job: Job, vary: Json) -> None:
    """A table of identical variants would teach that the setting makes no difference."""
    variants = [settings for _, settings in job.sweep.variants]
    if "regularization" in vary and not any(settings.regularization_rate for settings in variants):
        raise ValueError(
            "The regularisation rate is 0, so L1 and L2 would do nothing. Set it, or vary it too."
        )
    if "regularization_rate" in vary and all(settings.regularization == "none" for settings in variants):
        raise ValueError(
            "Regularisation is None, so its rate would do nothing. Choose L1 or L2, or vary it too."
        )
    unused = {"table": ("dataset", "noise", "features"), "painted": ("dataset", "noise")}.get(
        job.own.get("use", ""), ()
    )
    for name in set(unused) & vary.keys():
        raise ValueError(f"{form.label(name)} does not apply to this data of your own. Vary something else.")


def start(id: str, request: Json, part: int, parts: int) -> None:
    _jobs[id] = Job(request, part, parts)


def advance(id: str) -> Json:
    reply = _jobs[id].advance(perf_counter() + SLICE_SECONDS)
    if reply["done"]:
        forget(id)
    return reply


def forget(id: str) -> None:
    _jobs.pop(id, None)


def summarise(request: Json, rows: list[Json], final: bool) -> Json:
    return results.summarise(Job(request), rows, final=final)


def table(request: Json, rows: list[Json], address: str) -> str:
    return results.table(Job(request), rows, address)


def settings_of(request: Json, variant: int, run: int) -> Json:
    return vars(Job(request).sweep.settings_of(variant, run))
