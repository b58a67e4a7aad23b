SIZE = 4


def transpose(grid):
    new = [[0] * SIZE] * SIZE
    for r in range(SIZE):
        for c in range(SIZE):
            new[c][r] = grid[r][c]
    return new


def slide_row(row):
    numbers = [n for n in row if n != 0]
    result = []
    while numbers:
        first = numbers.pop(0)
        if numbers and numbers[0] == first:
            first += numbers.pop(0)
        result.append(first)
    return result + [0] * (SIZE - len(result))


def move(board, direction):
    if direction == "left":
        return [slide_row(row) for row in board]
    if direction == "right":
        return [slide_row(row[::-1])[::-1] for row in board]
    if direction == "up":
        return transpose(move(transpose(board), "left"))
    if direction == "down":
        return transpose(move(transpose(board), "right"))
