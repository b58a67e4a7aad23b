def shove(row):
    out = [0] * len(row)
    k = 0
    for number in row:
        if number != 0:
            out[k] = number
            k = k + 1
    return out


def add_up(row):
    for i in range(len(row)):
        if row[i] == row[i - 1]:
            row[i - 1] = row[i - 1] + row[i]
            row[i] = 0
    return row


def columns(board):
    cols = []
    for x in range(len(board)):
        col = []
        for y in range(len(board)):
            col.append(board[y][x])
        cols.append(col)
    return cols


def left(board):
    return [shove(add_up(shove(row))) for row in board]


def right(board):
    flipped = [list(reversed(row)) for row in board]
    return [list(reversed(row)) for row in left(flipped)]


def up(board):
    return columns(left(columns(board)))


def down(board):
    return columns(right(columns(board)))
