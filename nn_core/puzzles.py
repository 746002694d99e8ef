"""Small datasets that follow from rules: logic gates and tic-tac-toe. Labels are 0 and 1."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from nn_core.randomness import Random
from nn_core.steps import Array
from nn_core.validation import known_name

# Each gate's output for the inputs (0, 0), (0, 1), (1, 0) and (1, 1).
GATES = {
    "AND": (0, 0, 0, 1),
    "OR": (0, 1, 1, 1),
    "XOR": (0, 1, 1, 0),
    "NAND": (1, 1, 1, 0),
    "NOR": (1, 0, 0, 0),
    "XNOR": (1, 0, 0, 1),
}

MARKS = {"x": 1, "o": 0, " ": 0.5}
_LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


def logic_gate(name: str) -> tuple[Array, Array]:
    """The four pairs of inputs, (4, 2), and the gate's output for each, (4,).

    >>> logic_gate("XOR")[1]
    array([0., 1., 1., 0.])
    """
    outputs = GATES[known_name("gate", str(name).upper(), GATES)]
    return np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array(outputs, dtype=float)


def tic_tac_toe(games: str = "full") -> tuple[Array, Array]:
    """Finished games as (rows, 9), with x = 1, o = 0 and blank = 0.5, and a label that is 1 if X has won.

    Args:
        games: "all" for the 958 ways that a game can end when X starts, "full" for the 78 of those with no
            blank, or "small" for 32 of the full ones: all 16 draws, and 16 wins.
    """
    known_name("set of games", games, ("small", "full", "all"))
    boards = [board for board in _finished_games() if games == "all" or " " not in board]
    boards.sort(key=lambda board: not _has_won("x", board))  # wins first, so a split has to shuffle
    if games == "small":
        draws = [board for board in boards if not _has_won("x", board)]
        chosen = Random(0, "tic-tac-toe").order(len(boards) - len(draws))[: len(draws)]
        boards = [boards[index] for index in sorted(chosen)] + draws
    cells = np.array([[MARKS[mark] for mark in board] for board in boards], dtype=float)
    return cells, np.array([_has_won("x", board) for board in boards], dtype=float)


@cache
def _finished_games() -> list[str]:
    """Play every possible game. A board is nine characters, row by row."""
    finished, playing = set(), {" " * 9}
    for player in "xoxoxoxox":
        boards = {after for board in playing for after in _moves(player, board)}
        playing = {board for board in boards if " " in board and not _has_won(player, board)}
        finished |= boards - playing
    return sorted(finished, reverse=True)


def _moves(player: str, board: str) -> Iterator[str]:
    return (board[:cell] + player + board[cell + 1 :] for cell in range(9) if board[cell] == " ")


def _has_won(player: str, board: str) -> bool:
    return any(board[a] == board[b] == board[c] == player for a, b, c in _LINES)
