"""An adapter for merge(line) of Coursera's Principles of Computing, which moves one line toward index 0."""

from __future__ import annotations

from itertools import zip_longest
from typing import Any

import submission

merge = submission.merge


def merged(line: list[int]) -> list[int]:
    result = merge(line)
    if result is None:
        raise TypeError("merge(line) should return the new line, but it returned None")
    return list(result)


def move(board: list[list[int]], direction: str) -> list[list[Any]]:
    is_vertical = direction in ("up", "down")
    step = 1 if direction in ("left", "up") else -1
    lines = [list(column) for column in zip(*board)] if is_vertical else board
    lines = [merged(line[::step])[::step] for line in lines]
    # zip would hide a line that came back too long.
    return [list(row) for row in zip_longest(*lines)] if is_vertical else lines
