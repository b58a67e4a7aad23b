"""Offers tilecheck's functions by calling a submission as it stands. Use it with --adapter."""

from __future__ import annotations

from typing import Any

import submission

# `submission` is the file being graded. The one that this was written for defines:
#   (nothing was found)

# These hold for a whole class. "spawns_on_move" may also be "detect".
TILECHECK = {"sizes": [4], "max_tile": None, "spawns_on_move": False, "ends_at_win": False, "fours": None}


def move(board: list[list[int]], direction: str) -> dict[str, Any]:
    """The board is a list of rows, the top one first, with 0 for a blank."""
    # Turn the direction and the board into what the submission takes. For example:
    #   flat:          [tile for row in board for tile in row]
    #   column-major:  [list(column) for column in zip(*board)]
    #   exponents:     [[max(tile.bit_length() - 1, 0) for tile in row] for row in board]
    #   a global:      submission.board = board
    #   an object:     game = submission.Game(); game.grid = board
    way = {"left": "left", "right": "right", "up": "up", "down": "down"}[direction]

    after = submission.name_of_its_move(board, way)

    # Turn the result back into rows. "score" and "moved" may be added.
    return {"board": after}


# Optional: spawn(board), is_full(board), has_moves_left(board) and won(board).
# For the exam profile, define move_0x800(grid, direction), whose cells are "", "0x1", "0x2" and so on.
