"""For an adapter: turns a board of numbers into one of the submission's tile objects, and back."""

from __future__ import annotations

import copy
import math
from typing import Any


class Tiles:
    """Copies the tiles of a new game's board, which may be rows or flat, and may have None for a blank.

    `value` is the field for a tile's number. `indices` are the two that say where it is, if it must know.
    """

    def __init__(self, board: list[Any], value: str, *indices: str) -> None:
        self.is_flat = not isinstance(board[0], list)
        self.first = [copy.copy(cell) for cell in self.cells(board)]
        self.size = math.isqrt(len(self.first))
        self.sample = next(cell for cell in self.first if cell is not None)
        self.has_gaps = any(cell is None for cell in self.first)
        self.fields = [value, *indices]

    def cells(self, board: list[Any]) -> list[Any]:
        return board if self.is_flat else [cell for row in board for cell in row]

    def board(self, cells: list[Any]) -> list[Any]:
        return cells if self.is_flat else [cells[at : at + self.size] for at in range(0, len(cells), self.size)]

    def made_of(self, numbers: list[Any]) -> list[Any]:
        cells = []
        for at, number in enumerate(self.cells(numbers)):
            tile = None
            if number or not self.has_gaps:
                tile = copy.copy(self.sample if self.has_gaps else self.first[at])
                vars(tile).update(zip(self.fields, [number, *divmod(at, self.size)]))
            cells.append(tile)
        return self.board(cells)

    def numbers(self, board: list[Any]) -> list[Any]:
        return self.board([0 if cell is None else getattr(cell, self.fields[0]) for cell in self.cells(board)])
