"""A small neural-network library, written to be read.

Start with `network.py` and `activations.py`, then `propagation.py` (the forward and backward pass),
`optimizers.py` and `training.py`. `steps.py`, `values.py` and `passes.py` only make those quick.

>>> import nn_core
>>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]
>>> net = nn_core.Network([2, 4, 1])
>>> losses = nn_core.train(net, X, y, epochs=500, learning_rate=0.3)
>>> net.accuracy(X, y)
1.0
"""

from nn_core.checking import check_gradient
from nn_core.data import Data
from nn_core.datasets import make_dataset
from nn_core.experiment import Experiment
from nn_core.features import make_features
from nn_core.network import Network
from nn_core.puzzles import logic_gate, tic_tac_toe
from nn_core.settings import Settings
from nn_core.splitting import train_test_split
from nn_core.sweeps import sweep
from nn_core.training import DivergedError, Trainer, gradient, train

__all__ = [
    "Data",
    "DivergedError",
    "Experiment",
    "Network",
    "Settings",
    "Trainer",
    "check_gradient",
    "gradient",
    "logic_gate",
    "make_dataset",
    "make_features",
    "sweep",
    "tic_tac_toe",
    "train",
    "train_test_split",
]
