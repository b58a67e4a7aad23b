def step(b, r, c, dr, dc, locked):
    # move a single tile as far as it goes
    size = len(b)
    while 0 <= r + dr < size and 0 <= c + dc < size:
        if b[r + dr][c + dc] == 0:
            b[r + dr][c + dc] = b[r][c]
            b[r][c] = 0
            r += dr
            c += dc
        elif b[r + dr][c + dc] == b[r][c] and (r + dr, c + dc) not in locked:
            b[r + dr][c + dc] *= 2
            b[r][c] = 0
            locked.append((r + dr, c + dc))
            return
        else:
            return


def move(board, direction):
    size = len(board)
    locked = []
    if direction == 'up':
        for r in range(1, size):
            for c in range(size):
                if board[r][c] != 0:
                    step(board, r, c, -1, 0, locked)
    elif direction == 'down':
        for r in range(size - 2, 0, -1):
            for c in range(size):
                if board[r][c] != 0:
                    step(board, r, c, 1, 0, locked)
    elif direction == 'left':
        for c in range(1, size):
            for r in range(size):
                if board[r][c] != 0:
                    step(board, r, c, 0, -1, locked)
    elif direction == 'right':
        for c in range(size - 2, 0, -1):
            for r in range(size):
                if board[r][c] != 0:
                    step(board, r, c, 0, 1, locked)
    return board
