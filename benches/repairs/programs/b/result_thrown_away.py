class Board:
    def __init__(self, rows):
        self.rows = [r[:] for r in rows]
        self.n = len(rows)

    def without_gaps(self, cells):
        kept = [c for c in cells if c != 0]
        while len(kept) < self.n:
            kept.append(0)
        return kept

    def collapse(self, cells):
        cells = self.without_gaps(cells)
        for i in range(self.n - 1):
            if cells[i] == cells[i + 1]:
                cells[i] *= 2
                cells[i + 1] = 0
        self.without_gaps(cells)
        return cells

    def get_column(self, x):
        return [row[x] for row in self.rows]

    def set_column(self, x, cells):
        for y, value in enumerate(cells):
            self.rows[y][x] = value

    def shift(self, way):
        for i in range(self.n):
            if way == "left":
                self.rows[i] = self.collapse(self.rows[i])
            elif way == "right":
                self.rows[i] = self.collapse(self.rows[i][::-1])[::-1]
            elif way == "up":
                self.set_column(i, self.collapse(self.get_column(i)))
            elif way == "down":
                self.set_column(i, self.collapse(self.get_column(i)[::-1])[::-1])
            else:
                raise ValueError("bad direction: " + way)


def move(board, direction):
    b = Board(board)
    b.shift(direction)
    return b.rows
