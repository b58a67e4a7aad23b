def pack_row(board, r, to_end):
    nums = [x for x in board[r] if x]
    pad = [0] * (4 - len(nums))
    board[r] = pad + nums if to_end else nums + pad


def pack_col(board, c, to_end):
    nums = [board[r][c] for r in range(4) if board[r][c]]
    pad = [0] * (4 - len(nums))
    col = pad + nums if to_end else nums + pad
    for r in range(4):
        board[r][c] = col[r]


def moveLeft(board):
    for r in range(4):
        pack_row(board, r, False)
        for c in range(1, 4):
            if board[r][c] == board[r][c - 1]:
                board[r][c - 1] += board[r][c]
                board[r][c] = 0
        pack_row(board, r, False)
    return board


def moveRight(board):
    for r in range(4):
        pack_row(board, r, True)
        for c in range(0, 3):
            if board[r][c] == board[r][c + 1]:
                board[r][c + 1] += board[r][c]
                board[r][c] = 0
        pack_row(board, r, True)
    return board


def moveUp(board):
    for c in range(4):
        pack_col(board, c, False)
        for r in range(1, 4):
            if board[r][c] == board[r - 1][c]:
                board[r - 1][c] += board[r][c]
                board[r][c] = 0
        pack_col(board, c, False)
    return board


def moveDown(board):
    for c in range(4):
        pack_col(board, c, True)
        for r in range(0, 3):
            if board[r][c] == board[r + 1][c]:
                board[r + 1][c] += board[r][c]
                board[r][c] = 0
        pack_col(board, c, True)
    return board
