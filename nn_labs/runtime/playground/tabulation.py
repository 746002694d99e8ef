"""The playground's pictures as tables."""

import numpy as np

from nn_core.passes import Forward
from nn_core.steps import Array
from nn_labs.runtime.numbers import show_number
from nn_labs.runtime.playground.run import Run
from nn_labs.runtime.playground.space import Space
from nn_labs.runtime.wire import Json

_SIDE = 7
_EARLIER_LOSSES = 6
_MOST_WEIGHTS = 12  # of one neuron. Its own form has them all.


def tables(run: Run, space: Space, focus: tuple[int, int] | None) -> list[Json]:
    return [_output(run, space, focus), _losses(run), _points(space), _weights(run, space)]


def _places(space: Space) -> tuple[Array, Array]:
    """Evenly spaced places across the picture, and down it."""
    across, up = space.axes()
    return (
        np.linspace(across["low"], across["high"], _SIDE + 2)[1:-1],
        np.linspace(up["high"], up["low"], _SIDE + 2)[1:-1],
    )


def _grid(title: str, space: Space, cells: list[str]) -> Json:
    (across, up), (xs, ys) = space.axes(), _places(space)
    return {
        "title": title,
        "head": [f"{up['label']} ↓, {across['label']} →", *(show_number(x, 1) for x in xs)],
        "rows": [[show_number(y, 1), *cells[i * _SIDE : (i + 1) * _SIDE]] for i, y in enumerate(ys)],
    }


def _output(run: Run, space: Space, focus: tuple[int, int] | None) -> Json:
    xs, ys = _places(space)
    forward = Forward(run.network, _SIDE**2)
    forward.load(space.inputs_at(np.array([(x, y) for y in ys for x in xs])))
    with np.errstate(all="ignore"):
        outputs = forward.predict()
    if focus:
        values = forward.a[focus[0] + 1][focus[1]]
        return _grid(
            space.neuron_names()[focus[0]][focus[1]], space, [show_number(value, 2) for value in values]
        )
    if scaling := space.experiment.target_scaling:
        outputs = scaling.undo(outputs)
    cells = [space.classes[row.argmax()] if len(row) > 1 else show_number(row[0], 2) for row in outputs]
    return _grid("The output", space, cells)


def _points(space: Space) -> Json:
    """Each training point counts at the place that is nearest to it."""
    train, (xs, ys) = space.experiment.train, _places(space)
    across, up = train.points[:, space.columns].T
    nearest = abs(up[:, None] - ys).argmin(axis=1) * _SIDE + abs(across[:, None] - xs).argmin(axis=1)
    cells = [_summary(train.y[nearest == place], space) for place in range(_SIDE**2)]
    what = "their mean target" if space.experiment.regression else "each class (and how many)"
    return _grid(f"Training points near there: {what}", space, cells)


def _summary(targets: Array, space: Space) -> str:
    if not len(targets):
        return "none"
    if space.experiment.regression:
        scaling = space.experiment.target_scaling
        return show_number(np.mean(scaling.undo(targets) if scaling else targets).item(), 2)
    names = space.legend()  # with two classes, the labels are −1 and +1
    counts = zip(*np.unique(targets, return_counts=True), strict=True)
    return ", ".join(f"{names[max(0, int(label))]} ({count})" for label, count in counts)


def _losses(run: Run) -> Json:
    earlier = run.history.losses[run.history.losses[:, 0] < run.now.epoch]
    now = [run.now.epoch, *run.losses()]
    losses = [*earlier[:: max(1, -(-len(earlier) // _EARLIER_LOSSES))].tolist(), now]
    return {
        "title": "The losses",
        "head": ["Epoch", "Training", "Test"],
        "rows": [[f"{epoch:,.0f}", show_number(train), show_number(test)] for epoch, train, test in losses],
    }


def _weights(run: Run, space: Space) -> Json:
    rows = []
    for names, matrix in zip(space.neuron_names(), run.network.matrices(), strict=True):
        for name, (*weights, bias) in zip(names, matrix.T.tolist(), strict=True):
            listed = [*map(show_number, weights[:_MOST_WEIGHTS]), *["…"] * (len(weights) > _MOST_WEIGHTS)]
            rows.append([name, show_number(bias), ", ".join(listed) or "none"])
    return {"title": "The network", "head": ["Neuron", "Bias", "Weights into it"], "rows": rows}
