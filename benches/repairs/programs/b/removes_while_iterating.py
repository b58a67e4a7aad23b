# 2048 assignment, part 2

def squeeze(line):
    """Get rid of the zeros and add up the pairs."""
    length = len(line)
    for number in line:
        if number == 0:
            line.remove(number)

    i = 0
    while i < len(line) - 1:
        if line[i] == line[i + 1]:
            line[i] = line[i] * 2
            del line[i + 1]
        i = i + 1

    while len(line) < length:
        line.append(0)


def move(board, direction):
    n = len(board)
    for k in range(n):
        if direction == "left" or direction == "right":
            line = list(board[k])
        else:
            line = [board[r][k] for r in range(n)]

        if direction == "right" or direction == "down":
            line.reverse()
            squeeze(line)
            line.reverse()
        else:
            squeeze(line)

        for m in range(n):
            if direction == "left" or direction == "right":
                board[k][m] = line[m]
            else:
                board[m][k] = line[m]
