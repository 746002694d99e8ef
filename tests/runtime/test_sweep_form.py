import pytest

from nn_core import Settings
from nn_labs.runtime.sweeps import form, ops


@pytest.mark.parametrize(
    ("name", "text", "values"),
    [
        *(
            ("learning_rate", text, [0.03, 0.3, 3])
            for text in ["0.03, 0.3, 3", "0.03,0.3,3", "0,03 0,3 3", "0,03; 0,3; 3;"]
        ),
        ("neurons", "1,2, 3", [1, 2, 3]),
        ("noise", "5,10", [5, 10]),
        ("train_percent", "10%, 90%", [10, 90]),
        ("hidden", "none, 4, 4-2, 8 8", [[], [4], [4, 2], [8, 8]]),
        ("features", "x1 x2, X1_X2", [["x1", "x2"], ["x1_x2"]]),
        ("activation", "Leaky ReLU, tanh", ["leaky_relu", "tanh"]),
        ("regularization", "none l1 L2", ["none", "L1", "L2"]),
    ],
)
def test_a_list_of_values_is_read_as_a_person_means_it(name, text, values):
    assert form.read_values(name, text) == values


@pytest.mark.parametrize("name", form.EXAMPLES)
def test_every_example_is_a_sweep_that_can_run(name):
    settings = vars(Settings(regularization="L2", regularization_rate=0.01))
    plan = ops.plan(settings, {}, form.DEFAULTS | {"vary": [[name, form.EXAMPLES[name]]]}, cores=2)
    assert len(set(plan["labels"])) == form.EXAMPLES[name].count(",") + 1


def test_varying_a_setting_that_can_have_no_effect_is_refused():
    with pytest.raises(ValueError, match="rate is 0"):
        ops.plan(vars(Settings()), {}, form.DEFAULTS | {"vary": [["regularization", "L1, L2"]]}, cores=2)
