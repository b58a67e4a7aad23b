import copy


def compress(mat):
    new_mat = []
    for row in mat:
        new_row = [x for x in row if x != 0]
        new_mat.append(new_row + [0] * row.count(0))
    return new_mat


def add_tiles(mat):
    for i in range(len(mat)):
        for j in range(len(mat) - 1):
            if mat[i][j] == mat[i][j + 1] and mat[i][j] != 0:
                mat[i][j] = mat[i][j] * 2
                mat[i][j + 1] = 0
        return mat


def rotate(mat):
    # anticlockwise
    return [list(r) for r in zip(*mat)][::-1]


TURNS = {"left": 0, "up": 1, "right": 2, "down": 3}


def move(board, direction):
    mat = copy.deepcopy(board)
    for _ in range(TURNS[direction]):
        mat = rotate(mat)
    mat = compress(mat)
    mat = add_tiles(mat)
    mat = compress(mat)
    for _ in range(4 - TURNS[direction]):
        mat = rotate(mat)
    return mat
