from itertools import groupby


def fold(line):
    """Slide a line towards index 0, joining tiles that are the same."""
    folded = []
    for value, run in groupby(x for x in line if x):
        count = len(list(run))
        if count > 1:
            folded.append(value * 2)
        else:
            folded.append(value)
    return folded + [0] * (len(line) - len(folded))


def coordinates(size, direction):
    """The (row, col) pairs of every line, nearest the wall first."""
    forward = list(range(size))
    order = forward if direction in ["left", "up"] else forward[::-1]
    if direction in ["left", "right"]:
        return [[(r, c) for c in order] for r in forward]
    return [[(r, c) for r in order] for c in forward]


def move(board, direction):
    for places in coordinates(len(board), direction):
        values = fold([board[r][c] for r, c in places])
        for (r, c), value in zip(places, values):
            board[r][c] = value
    return board
