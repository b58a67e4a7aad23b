def shiftRow(oldRow):
    newRow = [0] * len(oldRow)
    position = 0
    lastMerged = False
    for tile in oldRow:
        if tile != 0:
            if position > 0 and newRow[position - 1] == tile and not lastMerged:
                newrow[position - 1] = tile * 2
                lastMerged = True
            else:
                newRow[position] = tile
                position += 1
                lastMerged = False
    return newRow


def swapRowsAndCols(board):
    for i in range(len(board)):
        for j in range(i + 1, len(board)):
            board[i][j], board[j][i] = board[j][i], board[i][j]


def move(board, direction):
    if direction == "up" or direction == "down":
        swapRowsAndCols(board)

    for i in range(len(board)):
        if direction == "left" or direction == "up":
            board[i] = shiftRow(board[i])
        else:
            board[i].reverse()
            board[i] = shiftRow(board[i])
            board[i].reverse()

    if direction == "up" or direction == "down":
        swapRowsAndCols(board)
    return board
