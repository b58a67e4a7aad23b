def next_tile(line, start):
    """Index of the first tile at or after start, or -1."""
    for k in range(start, len(line)):
        if line[k] != 0:
            return k
    return -1


def settle(line):
    for spot in range(len(line)):
        k = next_tile(line, spot)
        if k == -1:
            break
        line[spot], line[k] = line[k], line[spot]
        k = next_tile(line, spot + 1)
        if k != -1 and line[k] == line[spot]:
            line[spot] *= 2
            line[k] = 0
    return line


def move(board, direction):
    last = len(board) - 1
    for i in range(last + 1):
        if direction == "left":
            spots = [(i, j) for j in range(last + 1)]
        elif direction == "right":
            spots = [(i, last - j) for j in range(last + 1)]
        elif direction == "up":
            spots = [(j, i) for j in range(last + 1)]
        else
            spots = [(last - j, i) for j in range(last + 1)]
        line = settle([board[y][x] for y, x in spots])
        for y, x in spots:
            board[y][x] = line.pop(0)
