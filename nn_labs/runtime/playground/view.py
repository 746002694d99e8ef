"""The settings that change how a run is watched, but not the run itself."""

from dataclasses import dataclass

from nn_core.options import Choice, Flag, Number, OptionTable, setting

EPOCHS_A_SECOND = {"slow": 2, "normal": 20, "fast": 200, "max": None}


@dataclass(frozen=True)
class View(OptionTable):
    show_test_data: bool = setting(
        False, Flag("Show test data", "Draw the test points too, with a dark ring.", link_key="showTestData")
    )
    discretize: bool = setting(
        False, Flag("Discretize output", "Colour by the sign of the output alone.", link_key="discretize")
    )
    speed: str = setting(
        "normal",
        Choice(
            "Speed",
            "Slow is 2 epochs a second, Normal 20 and Fast 200. Max is as fast as this computer can go.",
            {name: name.title() for name in EPOCHS_A_SECOND},
            link_key="speed",
        ),
    )
    stop_epoch: int | None = setting(
        None,
        Number(
            "Stop at epoch",
            "Pause at exactly this epoch.",
            1,
            10**9,
            whole=True,
            optional=True,
            link_key="stopEpoch",
        ),
    )
    stop_loss: float | None = setting(
        None,
        Number(
            "Stop below loss",
            "Pause at the first epoch whose test loss is below this.",
            optional=True,
            link_key="stopLoss",
        ),
    )
