SIZE = 4

def join(nums):
    nums = [n for n in nums if n]
    pos = 0
    while pos < len(nums) - 1:
        if nums[pos] == nums[pos + 1]:
            nums[pos] = nums[pos] * 2
            del nums[pos + 1]
        pos += 1
    return nums

def move_left(grid):
    for r in range(SIZE):
        nums = join(grid[r])
        grid[r] = nums + [0] * (SIZE - len(nums))
    return grid

def move_right(grid):
    for r in range(SIZE):
        nums = join(grid[r])
        grid[r] = [0] * (SIZE - len(nums)) + nums   # zeros go in front
    return grid

def move_up(grid):
    for c in range(SIZE):
        nums = join([grid[r][c] for r in range(SIZE)])
        nums = nums + [0] * (SIZE - len(nums))
        for r in range(SIZE):
            grid[r][c] = nums[r]
    return grid

def move_down(grid):
    for c in range(SIZE):
        nums = join([grid[r][c] for r in range(SIZE)])
        nums = [0] * (SIZE - len(nums)) + nums
        for r in range(SIZE):
            grid[r][c] = nums[r]
    return grid
