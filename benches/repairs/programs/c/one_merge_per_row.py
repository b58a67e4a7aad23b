def rotate(board):
  return [list(x) for x in zip(*board[::-1])]

def remove_gaps(row):
  zeros = row.count(0)
  return [x for x in row if x != 0] + [0] * zeros

def play_row(row):
  a, b, c, d = remove_gaps(row)
  # only merge once
  if a == b and a != 0:
    return [a + b, c, d, 0], a + b
  elif b == c and b != 0:
    return [a, b + c, d, 0], b + c
  elif c == d and c != 0:
    return [a, b, c + d, 0], c + d
  return [a, b, c, d], 0

TILECHECK = {"sizes": [4]}
TURNS = {"left": 0, "down": 1, "right": 2, "up": 3}

def move(board, direction):
  for _ in range(TURNS[direction]):
    board = rotate(board)
  total = 0
  rows = []
  for row in board:
    new_row, points = play_row(row)
    rows.append(new_row)
    total += points
  for _ in range(4 - TURNS[direction]):
    rows = rotate(rows)
  return rows, total
