def getLine(board, index, direction):
    if direction == "left" or direction == "right":
        line = list(board[index])
    else:
        line = [row[index] for row in board]
    if direction == "right" or "down":
        line.reverse()
    return line

def putLine(board, index, direction, line):
    if direction == "right" or "down":
        line.reverse()
    for x in range(len(line)):
        if direction == "left" or direction == "right":
            board[index][x] = line[x]
        else:
            board[x][index] = line[x]

def move(board, direction):
    score = 0
    for index in range(len(board)):
        line = getLine(board, index, direction)
        while 0 in line:
            line.remove(0)
        newLine = []
        while len(line) > 0:
            tile = line.pop(0)
            if len(line) > 0 and line[0] == tile:
                tile = tile + line.pop(0)
                score = score + tile
            newLine.append(tile)
        newLine = newLine + [0] * (len(board) - len(newLine))
        putLine(board, index, direction, newLine)
    return score
