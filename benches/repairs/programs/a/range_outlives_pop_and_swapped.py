def do_row(row):
    size = len(row)
    row = [n for n in row if n != 0]
    for i in range(len(row) - 1):
        if row[i] == row[i + 1]:
            row[i] = row[i] + row[i + 1]
            row.pop(i + 1)
    for i in range(size - len(row)):
        row.append(0)
    return row


def turn(board):
    turned = []
    for col in range(len(board)):
        new_row = []
        for row in range(len(board) - 1, -1, -1):
            new_row.append(board[row][col])
        turned.append(new_row)
    return turned


def move(board, direction):
    if direction == "left":
        times = 0
    elif direction == "up":
        times = 1
    elif direction == "right":
        times = 2
    else:
        times = 3

    for t in range(times):
        board = turn(board)
    board = [do_row(row) for row in board]
    for t in range(4 - times):
        board = turn(board)
    return board
