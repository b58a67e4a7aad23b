"""What an author would write without tilecheck: compares an engine with a reference on random boards.

Usage: plain_test.py ENGINE.py BOARDS
"""

import random
import runpy
import sys


def slide(line: list[int]) -> tuple[list[int], int]:
    tiles, after, score = [tile for tile in line if tile], [], 0
    while tiles:
        after.append(tiles.pop(0))
        if tiles and tiles[0] == after[-1]:
            after[-1] += tiles.pop(0)
            score += after[-1]
    return after + [0] * (len(line) - len(after)), score


def reference(board: list[list[int]], direction: str) -> tuple[list[list[int]], int]:
    is_upright, step = direction in ("up", "down"), 1 if direction in ("left", "up") else -1
    lines = [slide(list(line)[::step]) for line in (zip(*board) if is_upright else board)]
    after = [line[::step] for line, _ in lines]
    return [list(row) for row in zip(*after)] if is_upright else after, sum(score for _, score in lines)


move = runpy.run_path(sys.argv[1])["move"]
random.seed(1)
for _ in range(int(sys.argv[2])):
    board = [random.choices([0, 0, 2, 2, 4, 8, 16], k=4) for _ in range(4)]
    direction = random.choice(["left", "right", "up", "down"])
    expected, score = reference(board, direction)
    assert move(board, direction) == {"board": expected, "score": score, "moved": expected != board}
