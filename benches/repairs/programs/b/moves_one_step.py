DIRECTIONS = {
    "up": (-1, 0),
    "down": (1, 0),
    "left": (0, -1),
    "right": (0, 1),
}


def on_board(board, y, x):
    return 0 <= y < len(board) and 0 <= x < len(board)


def move(board, direction):
    dy, dx = DIRECTIONS[direction]
    order = list(range(len(board)))
    if dy == 1 or dx == 1:
        order.reverse()

    already_merged = set()
    for y in order:
        for x in order:
            tile = board[y][x]
            if tile == 0:
                continue
            # find where the tile ends up
            ny, nx = y, x
            if on_board(board, ny + dy, nx + dx) and board[ny + dy][nx + dx] == 0:
                ny += dy
                nx += dx
            board[y][x] = 0
            ahead = (ny + dy, nx + dx)
            if on_board(board, *ahead) and ahead not in already_merged and board[ahead[0]][ahead[1]] == tile:
                board[ahead[0]][ahead[1]] = tile * 2
                already_merged.add(ahead)
            else:
                board[ny][nx] = tile
