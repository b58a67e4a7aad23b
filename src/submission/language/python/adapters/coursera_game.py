"""An adapter for the class TwentyFortyEight of Coursera's Principles of Computing."""

from __future__ import annotations

import submission

TwentyFortyEight = submission.TwentyFortyEight
DIRECTIONS = {"left": submission.LEFT, "right": submission.RIGHT, "up": submission.UP, "down": submission.DOWN}


class Game:
    def __init__(self, board: list[list[int]]) -> None:
        self.size = len(board)
        self.game = TwentyFortyEight(self.size, self.size)
        for row, tiles in enumerate(board):
            for column, tile in enumerate(tiles):
                self.game.set_tile(row, column, tile)

    def board(self) -> list[list[int]]:
        return [[self.game.get_tile(row, column) for column in range(self.size)] for row in range(self.size)]

    def move(self, direction: str) -> None:
        self.game.move(DIRECTIONS[direction])

    def spawn(self) -> None:
        self.game.new_tile()

    def reset(self) -> None:
        self.game.reset()


TILECHECK = {"game": Game, "spawns_on_move": True}
