import operator

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nn_core import logic_gate, tic_tac_toe, train_test_split


def rows_of(games):
    return {tuple(row) for row in np.column_stack(tic_tac_toe(games))}


@pytest.mark.parametrize(
    ("name", "opposite", "rule"),
    [("AND", "NAND", operator.and_), ("OR", "NOR", operator.or_), ("XOR", "XNOR", operator.xor)],
)
def test_gates_follow_their_rules(name, opposite, rule):
    X, y = logic_gate(name)
    assert y.tolist() == [rule(int(a), int(b)) for a, b in X]
    assert (logic_gate(opposite)[1] == 1 - y).all()


@pytest.mark.parametrize(("games", "count", "wins"), [("small", 32, 16), ("full", 78, 62), ("all", 958, 626)])
def test_each_set_of_games_has_its_known_size(games, count, wins):
    assert (len(rows_of(games)), tic_tac_toe(games)[1].sum()) == (count, wins)


def test_each_set_of_games_is_part_of_the_next():
    assert rows_of("small") < rows_of("full") < rows_of("all")


def test_all_games_are_the_uci_set(reference):
    value = {"x": 1, "o": 0, "b": 0.5, "positive": 1, "negative": 0}
    lines = (reference.parent / "tables" / "tic-tac-toe.data").read_text().split()[1:]
    assert rows_of("all") == {tuple(value[word] for word in line.split(",")) for line in lines}


@given(rows=st.integers(10, 200), percent=st.integers(10, 100), seed=st.integers(0, 99))
def test_a_split_puts_each_row_with_its_label_on_one_side(rows, percent, seed):
    X = np.arange(rows)[:, None]
    X_train, X_test, y_train, y_test = train_test_split(X, -X[:, 0], percent, seed)
    assert len(X_train) == rows * percent // 100
    order = [*X_train[:, 0], *X_test[:, 0]]
    assert sorted(order) == list(range(rows)) != order
    assert [*-y_train, *-y_test] == order


def test_a_split_refuses_a_share_given_for_a_percentage():
    with pytest.raises(ValueError, match=r"0\.8% of 78 rows leaves none"):
        train_test_split(*tic_tac_toe(), 0.8)
