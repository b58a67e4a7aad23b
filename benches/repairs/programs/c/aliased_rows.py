# 2048 logic

def cover_up(mat):
    new = []
    for row in mat:
        tiles = [t for t in row if t != 0]
        new.append(tiles + [0] * (4 - len(tiles)))
    return new

def add_pairs(mat):
    points = 0
    for i in range(4):
        for j in range(3):
            if mat[i][j] == mat[i][j+1]:
                mat[i][j] *= 2
                mat[i][j+1] = 0
                points += mat[i][j]
    return points

def transpose(mat):
    new = [[0] * 4] * 4
    for i in range(4):
        for j in range(4):
            new[i][j] = mat[j][i]
    return new

def reverse(mat):
    return [row[::-1] for row in mat]

def move(board, direction):
    if direction in ("up", "down"):
        board = transpose(board)
    if direction in ("right", "down"):
        board = reverse(board)
    board = cover_up(board)
    points = add_pairs(board)
    board = cover_up(board)
    if direction in ("right", "down"):
        board = reverse(board)
    if direction in ("up", "down"):
        board = transpose(board)
    return board, points
