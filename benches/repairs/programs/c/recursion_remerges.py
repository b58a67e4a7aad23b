# name: 2048 part 1
# I used recursion for the merging like in lecture 9

def merge_list(lst):
    if len(lst) <= 1:
        return lst
    if lst[0] == lst[1]:
        return merge_list([lst[0] * 2] + lst[2:])
    return [lst[0]] + merge_list(lst[1:])

def slide(lst):
    merged = merge_list(list(filter(lambda t: t != 0, lst)))
    padding = [0 for i in range(len(lst) - len(merged))]
    return merged + padding

def flip(board):
    return list(map(list, zip(*board)))

def move(board, direction):
    result = []
    if direction == "left":
        for row in board:
            result.append(slide(row))
    if direction == "right":
        for row in board:
            result.append(slide(row[::-1])[::-1])
    if direction == "up":
        for col in flip(board):
            result.append(slide(col))
        result = flip(result)
    if direction == "down":
        for col in flip(board):
            result.append(slide(col[::-1])[::-1])
        result = flip(result)
    return result

if __name__ == "__main__":
    print(slide([2, 0, 2, 0]))
    print(slide([2, 2, 2, 2]))
