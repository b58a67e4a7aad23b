"""Game logic for 2048."""


def merge_line(line):
    values = [v for v in line if v > 0]
    merged = []
    for i in range(len(values)):
        if i < len(values) - 1 and values[i] == values[i + 1]:
            merged.append(values[i] * 2)
            i += 1
        else:
            merged.append(values[i])
    zeros = [0 for _ in range(len(line) - len(merged))]
    return merged + zeros


def flip(board):
    return [list(reversed(row)) for row in board]


def columns(board):
    return [[row[i] for row in board] for i in range(len(board))]


def move_left(board):
    return [merge_line(row) for row in board]


def move_right(board):
    return flip(move_left(flip(board)))


def move_up(board):
    return columns(move_left(columns(board)))


def move_down(board):
    return columns(move_right(columns(board)))
