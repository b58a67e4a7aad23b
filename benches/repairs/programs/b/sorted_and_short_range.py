def tidy(line):
    # zeros go to the end
    return sorted(line, reverse=True)


def play_line(line):
    line = tidy(line)
    for i in range(0, len(line) - 2):
        if line[i] == line[i + 1]:
            line[i] *= 2
            line[i + 1] = 0
    return tidy(line)


def move(board, direction):
    size = len(board)
    result = [[0 for x in range(size)] for y in range(size)]

    for a in range(size):
        if direction == "left":
            result[a] = play_line(board[a])
        elif direction == "right":
            result[a] = play_line(board[a][::-1])[::-1]
        else:
            column = [board[b][a] for b in range(size)]
            if direction == "up":
                column = play_line(column)
            else:
                column = play_line(column[::-1])[::-1]
            for b in range(size):
                result[b][a] = column[b]

    return result
