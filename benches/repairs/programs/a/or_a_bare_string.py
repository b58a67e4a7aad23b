def combine(cells):
    tiles = list(filter(None, cells))
    out = []
    points = 0
    skip = False
    for i, t in enumerate(tiles):
        if skip:
            skip = False
        elif i + 1 < len(tiles) and tiles[i + 1] == t:
            out.append(2 * t)
            points += 2 * t
            skip = True
        else:
            out.append(t)
    out.extend([0] * (len(cells) - len(out)))
    return out, points


def move(board, direction):
    vertical = False
    if direction == "up" or "down":
        vertical = True
    backwards = direction in ("right", "down")

    lines = [list(x) for x in zip(*board)] if vertical else board
    score = 0
    new_lines = []
    for line in lines:
        if backwards:
            line = line[::-1]
        line, points = combine(line)
        score += points
        if backwards:
            line = line[::-1]
        new_lines.append(line)

    if vertical:
        new_lines = [list(x) for x in zip(*new_lines)]
    return new_lines, score
