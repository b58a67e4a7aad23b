"""Grade it with: tilecheck grade engine.py --profile classic

Replace each body with a call into your own engine. Only `move` is required: delete any other
function that your engine lacks. A board is a list of rows, the top one first, with 0 for a blank.
"""

from __future__ import annotations

import random
from typing import Any

Board = list[list[int]]

# Set these if your engine has limits, adds the new tile as part of its move, stops at 2048, or has
# its own share of 4s.
TILECHECK = {"sizes": None, "max_tile": None, "spawns_on_move": False, "ends_at_win": False, "fours": None}
# To have whole games checked too, add "game": Game, where Game(board) has `board` and
# `move(direction)`, and any of `score`, `moves`, `spawn()`, `reset()`, `won()` and `has_moves_left()`.


def move(board: Board, direction: str) -> dict[str, Any]:
    """Direction is "left", "right", "up" or "down". `score` and `moved` are optional."""
    size, score = len(board), 0
    after = [[0] * size for _ in board]
    steps = range(size) if direction in ("left", "up") else range(size - 1, -1, -1)
    for line in range(size):
        places = [(line, s) if direction in ("left", "right") else (s, line) for s in steps]
        tiles = [board[r][c] for r, c in places if board[r][c]]
        for r, c in places:
            if not tiles:
                break
            after[r][c] = tiles.pop(0)
            if tiles and tiles[0] == after[r][c]:
                after[r][c] += tiles.pop(0)
                score += after[r][c]
    return {"board": after, "score": score, "moved": after != board}


def spawn(board: Board) -> None:
    blanks = [(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if not cell]
    r, c = random.choice(blanks)
    board[r][c] = 4 if random.random() < 0.1 else 2


def is_full(board: Board) -> bool:
    return all(all(row) for row in board)


def has_moves_left(board: Board) -> bool:
    return not is_full(board) or any(move(board, way)["moved"] for way in ("left", "up"))


def won(board: Board) -> bool:
    return any(cell >= 2048 for row in board for cell in row)


def move_0x800(grid: list[list[str]], direction: str) -> list[list[str]]:
    """For the exam profile, whose cells are "", "0x1", "0x2" and so on."""
    board = [[int(cell or "0", 16) for cell in row] for row in grid]
    return [[hex(cell) if cell else "" for cell in row] for row in move(board, direction)["board"]]
