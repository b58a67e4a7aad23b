# slides one list to the left using recursion
def slide(lst):
  if len(lst) == 0:
    return []
  if lst[0] == 0:
    return slide(lst[1:]) + [0]
  if len(lst) > 1 and lst[1] == 0:
    return slide([lst[0]] + lst[2:]) + [0]
  if len(lst) > 1 and lst[0] == lst[1]:
    return [lst[0] * 2] + slide(lst[2:]) + [0]
  return [lst[0]] + slide(lst[1:])

def left(grid):
  for i in range(4):
    grid[i] = slide(grid[i])
  return grid

def right(grid):
  for i in range(4):
    temp = slide(grid[i][::-1])
    grid[i] = temp[::-1]
  return grid

def up(grid):
  for i in range(4):
    temp = slide([grid[0][i], grid[1][i], grid[2][i], grid[3][i]])
    for j in range(4):
      grid[j][i] = temp[j]
  return grid

def down(grid):
  for i in range(4):
    temp = slide([grid[3][i], grid[2][i], grid[1][i], grid[0][i]])
    for j in range(4):
      grid[j][i] = temp[j]
  return grid
