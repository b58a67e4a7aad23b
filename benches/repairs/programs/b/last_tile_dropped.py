from typing import List

Grid = List[List[int]]


def shift(row: List[int]) -> List[int]:
    """Return row after a move to the left.

    >>> shift([2, 2, 0, 0])
    [4, 0, 0, 0]
    """
    answer = []
    previous = None
    for current in row:
        if current == 0:
            continue
        if previous is None:
            previous = current
        elif previous == current:
            answer.append(previous + current)
            previous = None
        else:
            answer.append(previous)
            previous = current
    answer += [0] * (len(row) - len(answer))
    return answer


def move(board: Grid, direction: str) -> Grid:
    if direction in {"up", "down"}:
        turned = list(map(list, zip(*board)))
        turned = move(turned, "left" if direction == "up" else "right")
        return list(map(list, zip(*turned)))
    step = 1 if direction == "left" else -1
    return [shift(row[::step])[::step] for row in board]
