class Line:
    def __init__(self, cells):
        self.cells = cells
        self.points = 0

    def push(self):
        done = []
        previous = None
        for value in self.cells:
            if value == 0:
                continue
            if value == previous:
                done[-1] = 2 * value
                self.points += 2 * value
                previous = None
            else:
                done.append(value)
                previous = value
        self.cells = done + [0] * (len(self.cells) - len(done))


def positions(n, i, direction):
    order = range(n) if direction in ["left", "up"] else range(n - 1, -1, -1)
    if direction in ["left", "right"]:
        return [(i, j) for j in order]
    return [(j, i) for j in order]


def move(board, direction):
    before = board.copy()
    score = 0
    for i in range(len(board)):
        spots = positions(len(board), i, direction)
        line = Line([board[r][c] for r, c in spots])
        line.push()
        score = line.points
        for (r, c), value in zip(spots, line.cells):
            board[r][c] = value
    moved = board != before
    return board, score, moved
