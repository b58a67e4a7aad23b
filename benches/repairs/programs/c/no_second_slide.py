def gravity(board, cells):
    """cells is a list of (row, col) starting from the wall"""
    target = 0
    for row, col in cells:
        if board[row][col] != 0:
            value = board[row][col]
            board[row][col] = 0
            t_row, t_col = cells[target]
            board[t_row][t_col] = value
            target += 1


def combine(board, cells):
    earned = 0
    for first, second in zip(cells, cells[1:]):
        if board[first[0]][first[1]] == board[second[0]][second[1]]:
            board[first[0]][first[1]] *= 2
            board[second[0]][second[1]] = 0
            earned += board[first[0]][first[1]]
    return earned


def move(board, direction):
    width = len(board)
    earned = 0
    for i in range(width):
        if direction == "left" or direction == "right":
            cells = [(i, j) for j in range(width)]
        else:
            cells = [(j, i) for j in range(width)]
        if direction == "right" or direction == "down":
            cells.reverse()

        gravity(board, cells)
        earned += combine(board, cells)
    return earned
