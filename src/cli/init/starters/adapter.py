"""The tilecheck line protocol. Run: tilecheck grade --profile classic -- python3 adapter.py"""

import json
import sys


def move(board: list[list[int]], direction: str) -> list[list[int]]:
    """Replace this with a call into your engine."""
    if direction in ("up", "down"):
        columns = move([list(c) for c in zip(*board)], "left" if direction == "up" else "right")
        return [list(row) for row in zip(*columns)]
    if direction == "right":
        return [row[::-1] for row in move([row[::-1] for row in board], "left")]
    rows = [[cell for cell in row if cell] for row in board]
    for row in rows:
        for at in range(len(row)):
            if at + 1 < len(row) and row[at] == row[at + 1]:
                row[at] += row.pop(at + 1)
    return [row + [0] * (len(board) - len(row)) for row in rows]


for line in sys.stdin:
    request = json.loads(line)
    reply = {"id": request["id"]}
    if request["op"] == "hello":
        exam = request["profile"] == "exam"
        reply.update(protocol=1, abilities=[])
    elif exam:  # Its cells are "", "0x1", "0x2" and so on.
        numbers = [[int(cell or "0", 16) for cell in row] for row in request["board"]]
        reply["board"] = [[hex(n) if n else "" for n in row] for row in move(numbers, request["direction"])]
    else:
        reply["board"] = move(request["board"], request["direction"])
    print(json.dumps(reply), flush=True)
