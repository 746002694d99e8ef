"""One playground on a page: what a reader can do to it, and what the page is sent to draw."""

from dataclasses import replace
from time import perf_counter
from typing import Any

import numpy as np

from nn_core import links
from nn_core.experiment import Experiment
from nn_core.options import Number
from nn_core.randomness import Random
from nn_core.settings import Settings
from nn_core.steps import Array
from nn_core.training import DivergedError
from nn_labs.runtime import wire
from nn_labs.runtime.numbers import read_number
from nn_labs.runtime.playground import (
    arithmetic,
    as_block,
    controls,
    export,
    own_data,
    pins,
    replies,
    tabulation,
)
from nn_labs.runtime.playground.pictures import Painter
from nn_labs.runtime.playground.run import Run
from nn_labs.runtime.playground.space import Space
from nn_labs.runtime.playground.view import EPOCHS_A_SECOND, View
from nn_labs.runtime.wire import Json

FRAME_SECONDS = 0.028
"""The time from one frame to the next at Max, and so the longest that a control waits."""

_VISIBLE_RATES = {"L1": 0.01, "L2": 0.03}  # set when the kind is chosen while the rate is 0
_NEW_LAYER = 2
_DECIDE_THE_START = ("features", "hidden", "init_zero", "seed", "start")


class Session:
    """Each action returns a reply: a frame, and a scene too when more than the weights has changed."""

    def __init__(self, settings: Settings, view: View, hidden: list[str], own: Json | None = None) -> None:
        self.view, self.hidden = view, hidden
        self.own = own or {}
        """The reader's own data, in use or not. See `own_data`."""
        self._overhead = 0.0
        self._start(settings)

    @classmethod
    def from_saved(cls, saved: Json) -> "Session":
        session = cls(
            Settings(**saved["settings"]), View(**saved["view"]), saved["hidden"], saved.get("data")
        )
        session.run.load(saved["run"])
        return session

    @property
    def settings(self) -> Settings:
        return self.run.experiment.settings

    def _start(self, settings: Settings, given: Array | None = None, own: Json | None = None) -> None:
        own = self.own if own is None else own
        self.run, self.own = Run(Experiment(settings, own_data.load(own)), given), own
        self._frame_the_data()
        self._focus: tuple[int, int] | None = None
        self._stopped_below: dict[float | None, int] = {}  # the epoch at which a loss stopped this run

    def _frame_the_data(self) -> None:
        self._space = Space(self.run.experiment, self.own.get("slice", ()))
        self._painter = Painter(self._space, self.run.network)

    def _restart(self, settings: Settings, given: Array | None = None, own: Json | None = None) -> Json:
        self._start(settings, given, own)
        return self._redraw() | {"restarted": True}

    # Actions

    def show(self) -> Json:
        return self._scene() | self._frame(fine=True)

    def open_link(self, url: str) -> Json:
        link = links.entries(url)
        if not link:
            raise ValueError("That link has no settings. They come after a #, as in #dataset=xor.")
        (settings, problems), (view, more) = links.read(Settings(), link), links.read(View(), link)
        self.view, self.hidden = View(**view), controls.hidden_by(link)
        problems += [*more, "The default is used instead."] if problems or more else []
        wants_own = links.is_on(link, controls.OWN_DATA)
        if wants_own and not self.own.get("use"):
            problems.append(
                "This link was made on data that stays in its owner's browser. Add it under Own data."
            )
        own = self.own if wants_own else self.own | {"use": None}
        return self._restart(Settings(**settings), own=own) | {"problem": " ".join(problems)}

    def open_run(self, settings: Json, data: Json, run: Json | None = None) -> Json:
        """Take up a run from a sweep, at its start, or a pinned one, where it was pinned."""
        self._start(Settings(**settings), own=self.own | {"use": None} | data)
        if run:
            parameters = wire.array(run["parameters"])
            self.run.go_to(self.run.now._replace(epoch=run["epoch"], parameters=parameters))
            self.run.remember()
        return self._redraw() | {"restarted": True}

    def recall(self, own: Json, in_use: bool) -> Json:
        """Take back own data that the browser kept from an earlier visit."""
        if in_use:
            return self._restart(self.settings, own=own)
        self.own = own | {"use": None} | self.own
        return {}

    def use_table(self, table: Json) -> Json:
        """The reply has a preview of the table even if it cannot be trained on as it stands."""
        reply = {"preview": own_data.preview(table)}
        if "problem" not in reply["preview"]:
            return reply | self._restart(
                self.settings, own=self.own | {"use": "table", "table": table, "slice": ()}
            )
        return reply

    def preview_table(self) -> Json:
        return {"preview": own_data.preview(self.own["table"])}

    def slice_through(self, names: list[str]) -> Json:
        self.own = self.own | {"slice": names}
        self._frame_the_data()
        return self._redraw()

    def paint(self, places: list[list[float]], brush: int | str) -> Json:
        if self.own.get("use") != "painted":  # or half of each stroke would be invisible
            self.view = replace(self.view, show_test_data=True)
        painted = own_data.painted(self.own.get("painted"), places, brush)
        return self._restart(self.settings, own=self.own | {"use": "painted", "painted": painted})

    def change(self, name: str, value: Any) -> Json:
        if isinstance(controls.OPTIONS[name], Number) and isinstance(value, str):
            value = read_number(value) if value.strip() else None
        if name in View.options():
            self.view = replace(self.view, **{name: value})
            return self._redraw()
        settings = self.settings.but(**{name: value})
        if name == "regularization" and settings.regularization_rate == 0:
            settings = settings.but(regularization_rate=_VISIBLE_RATES.get(value, 0))
        if name == "learning_rate":  # as in Playground, the one setting that changes without a restart
            self.run.experiment.settings = settings
            self.run.replan()
        elif name == "dataset" and self.own.get("use"):
            return self._restart(settings, own=self.own | {"use": None})
        elif settings != self.settings:
            return self._restart(settings, None if name in _DECIDE_THE_START else self.run.given)
        return self._redraw()

    def toggle_feature(self, name: str) -> Json:
        return self.change("features", set(self.settings.features) ^ {name})

    def add_layers(self, count: int) -> Json:
        hidden = self.settings.hidden
        return self.change("hidden", (*hidden, _NEW_LAYER) if count > 0 else hidden[:-1])

    def resize_layer(self, layer: int, by: int = 0, to: str | None = None) -> Json:
        sizes: list[float] = list(self.settings.hidden)
        if layer < len(sizes):
            sizes[layer] = sizes[layer] + by if to is None else read_number(to)
        return self.change("hidden", sizes)

    def reset(self) -> Json:
        return self.change("start", self.settings.start + 1)

    def regenerate(self) -> Json:
        return self.change("seed", int(Random(self.settings.seed, "next").uniform(0, 1e6, 1)[0]))

    def set_parameter(self, index: int, text: str) -> Json:
        parameters = self.run.now.parameters.copy()
        parameters[index] = read_number(text)
        self.run.set_parameters(parameters)
        return self._frame()

    def seek(self, epoch: float) -> Json:
        self.run.seek(epoch)
        return self._frame()

    def look(self, focus: list[int] | None, fine: bool) -> Json:
        """Fill the large picture from a neuron, given as [layer, neuron], or else from the output."""
        sizes = self.run.network.sizes[1:]
        exists = focus and focus[0] < len(sizes) and focus[1] < sizes[focus[0]]
        self._focus = (focus[0], focus[1]) if focus and exists else None
        return self._frame(fine=fine)

    def step(self, to: int) -> Json:
        """Train towards an epoch. A large network may need to be asked again."""
        reply = self._train(to, perf_counter() + FRAME_SECONDS)
        return reply | {"stopped": reply["stopped"] or self.run.now.epoch >= to}

    def advance(self) -> Json:
        """Train for one frame. `wait` is the seconds until the next is due."""
        started = perf_counter()
        until, period = np.inf, 0.0
        if pace := EPOCHS_A_SECOND[self.view.speed]:
            epochs = max(1, int(pace * FRAME_SECONDS))
            until, period = self.run.now.epoch + epochs, epochs / pace
        # A stop that is already behind us does not hold: pressing Play again carries on.
        stop_epoch = self.view.stop_epoch if (self.view.stop_epoch or 0) > self.run.now.epoch else None
        stop_loss, stopped_at = self.view.stop_loss, self._stopped_below.get(self.view.stop_loss, np.inf)
        if stopped_at <= self.run.now.epoch:
            stop_loss = None

        deadline = started + max(FRAME_SECONDS - self._overhead, FRAME_SECONDS / 2)
        reply = self._train(min(until, stop_epoch or np.inf), deadline, stop_loss)
        if self.run.now.epoch == stop_epoch and not reply["stopped"]:
            reply |= {"stopped": True, "note": f"Stopped at epoch {stop_epoch:,}."}
        behind = self.run.now.epoch < until
        return reply | {"wait": 0 if behind else max(0, period - (perf_counter() - started))}

    def probe(self, place: list[str]) -> Json:
        point = [read_number(text) for text in place]
        with np.errstate(all="ignore"):
            return {"place": point, "layers": arithmetic.work_through(self.run.network, self._space, point)}

    def tabulate(self) -> Json:
        return {"tables": tabulation.tables(self.run, self._space, self._focus)}

    def pin(self) -> Json:
        evidence = pins.run_pin(self.run.experiment, self.own, self.run.now.epoch, self.run.network)
        picture = self._painter.paint(None, fine=False)
        return {"pin": evidence, "picture": {name: picture[name] for name in ("picture", "winners")}}

    def export(self, kind: str) -> Json:
        write = {"weights": export.weights_file, "script": export.script}[kind]
        return {"text": write(self.run.experiment, self.run.network, self.run.now.epoch)}

    def as_block(self) -> Json:
        return {"text": as_block.markdown(self.run, self.view, self.hidden)}

    # Replies

    def _train(self, until: float, deadline: float, stop_loss: float | None = None) -> Json:
        ending: Json = {"stopped": False}
        try:
            if self.run.advance(until, deadline, stop_loss):
                self._stopped_below = {stop_loss: self.run.now.epoch}
                note = f"The test loss fell below {stop_loss:g} at epoch {self.run.now.epoch:,}."
                ending = {"stopped": True, "note": note}
        except DivergedError as error:
            ending = {"stopped": True, "problem": f"{error} The picture shows the epoch before."}
        trained = perf_counter()
        frame = self._frame()
        self._overhead = perf_counter() - trained
        return frame | ending

    def _redraw(self) -> Json:
        return self._scene() | self._frame()

    def _scene(self) -> Json:
        named = {"data_name": own_data.name_of(self.own)}
        return {"scene": self.choices() | named | replies.scene(self._space, self.view, self.hidden)}

    def _frame(self, *, fine: bool = False) -> Json:
        pictures = self._painter.paint(self._focus, fine=fine)
        return {"frame": replies.frame(self.run, self._space) | pictures | {"focus": self._focus}}

    def choices(self) -> Json:
        return {
            "settings": vars(self.settings),
            "view": vars(self.view),
            "hidden": self.hidden,
            "data": self.own,
        }
