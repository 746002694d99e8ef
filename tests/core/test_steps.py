import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nn_core import Network, gradient
from nn_core.activations import OUTPUT_ACTIVATIONS
from nn_core.propagation import backward, forward
from nn_core.steps import Planned, run
from nn_core.values import Values

# A formula is a place in (x, y, result), a constant, or an operation and its operands.
leaves = st.integers(0, 2) | st.sampled_from([0.5, -3.0])
formulas = st.recursive(
    leaves,
    lambda inner: (
        st.tuples(st.sampled_from([np.tanh, np.negative, np.sign]), inner)
        | st.tuples(st.sampled_from([np.add, np.subtract, np.multiply, np.maximum]), inner, inner)
    ),
    max_leaves=12,
)


def work_out(formula, arrays):
    if isinstance(formula, tuple):
        return formula[0](*(work_out(operand, arrays) for operand in formula[1:]))
    return arrays[formula] if isinstance(formula, int) else formula


@given(formulas, st.sampled_from([(3,), (2, 3), (4, 2, 3)]))
def test_a_plan_gives_what_plain_numpy_gives_even_if_the_formula_reads_its_own_result(formula, shape):
    arrays, plan = list(np.random.default_rng(0).normal(size=(3, *shape))), []
    expected = [array.copy() for array in arrays]
    stand_ins = [Planned(array, plan) for array in arrays]
    stand_ins[2][...] = work_out(formula, stand_ins)
    for _ in range(2):
        expected[2][...] = work_out(formula, expected)
        run(plan)
        np.testing.assert_array_equal(arrays, expected)


@pytest.mark.parametrize("output", OUTPUT_ACTIVATIONS)
def test_the_passes_work_on_real_arrays_as_they_do_in_a_plan(output):
    network = Network([2, 5, 4, 3], "sigmoid", output)
    X, y = np.random.default_rng(0).normal(size=(12, 2)), np.eye(3)[np.arange(12) % 3]
    z, a = (Values(network.sizes, (), 12) for _ in range(2))
    a[0], a.targets[...] = X.T, y.T
    sums = network.with_parameters(np.zeros_like(network.parameters))
    forward(network, z, a)
    backward(network, z, a, sums.matrices())
    np.testing.assert_allclose(sums.parameters / 12, gradient(network, X, y).parameters, atol=1e-15)
