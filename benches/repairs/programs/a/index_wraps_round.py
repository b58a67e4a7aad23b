def push(b, direction):
    for repeat in range(3):
        for i in range(4):
            for j in range(3):
                if direction == 'left' and b[i][j] == 0:
                    b[i][j], b[i][j+1] = b[i][j+1], 0
                if direction == 'right' and b[i][j+1] == 0:
                    b[i][j+1], b[i][j] = b[i][j], 0
                if direction == 'up' and b[j][i] == 0:
                    b[j][i], b[j+1][i] = b[j+1][i], 0
                if direction == 'down' and b[j+1][i] == 0:
                    b[j+1][i], b[j][i] = b[j][i], 0

def move(board, direction):
    push(board, direction)
    if direction == 'left':
        for row in range(4):
            for col in range(4):
                if board[row][col] == board[row][col-1]:
                    board[row][col-1] *= 2
                    board[row][col] = 0
    elif direction == 'right':
        for row in range(4):
            for col in range(2, -1, -1):
                if board[row][col] == board[row][col+1]:
                    board[row][col+1] *= 2
                    board[row][col] = 0
    elif direction == 'up':
        for col in range(4):
            for row in range(4):
                if board[row][col] == board[row-1][col]:
                    board[row-1][col] *= 2
                    board[row][col] = 0
    elif direction == 'down':
        for col in range(4):
            for row in range(2, -1, -1):
                if board[row][col] == board[row+1][col]:
                    board[row+1][col] *= 2
                    board[row][col] = 0
    push(board, direction)
    return board
