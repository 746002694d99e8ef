import json

import numpy as np

from nn_core import Experiment, Settings
from tests.engines.drivers import ENGINES, start
from tests.engines.reader import Reader


def test_play_learns_what_native_numpy_learns(reader, address_of):
    reader.visit(address_of("playground/"))
    reader.train_to(50)
    run = Experiment(Settings())
    trainer = run.trainer()
    for _ in range(50):
        trainer.run_epoch()
    weights = json.loads(reader.download("Weights"))["weights"]
    np.testing.assert_allclose(weights[0], run.network.weights[0], atol=1e-9)


def test_one_seed_gives_the_same_weights_to_the_last_bit_in_every_engine(address_of):
    weights = {}
    for engine in ENGINES:
        with start(engine) as driver:
            reader = Reader(driver)
            # So high a rate magnifies any difference in rounding.
            reader.visit(address_of("playground/#dataset=spiral&networkShape=8,8&learningRate=1"))
            reader.train_to(200)
            weights[engine] = json.loads(reader.download("Weights"))["weights"]
    assert weights["chromium"] == weights["firefox"] == weights["webkit"]
