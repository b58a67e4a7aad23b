"""Assignment 4: the 2048 move."""


def collapse(values):
    """Return the line after sliding it towards the start."""
    tiles = []
    for v in values:
        if v > 0:
            tiles.append(v)

    answer = []
    for i in range(len(tiles)):
        if i < len(tiles) - 1 and tiles[i] == tiles[i + 1]:
            answer.append(tiles[i] * 2)
            i += 1
        else:
            answer.append(tiles[i])

    while len(answer) < len(values):
        answer.append(0)
    return answer


def move(board, direction):
    """Apply one move to the board."""
    n = len(board)
    for k in range(n):
        if direction == "left":
            board[k] = collapse(board[k])
        elif direction == "right":
            board[k] = collapse(board[k][::-1])[::-1]
        else:
            column = [board[r][k] for r in range(n)]
            if direction == "up":
                column = collapse(column)
            else:
                column = collapse(column[::-1])[::-1]
            for r in range(n):
                board[r][k] = column[r]
    return board
