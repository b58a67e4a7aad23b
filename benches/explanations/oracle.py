"""The rules, the symptoms and the conditions, written apart from tilecheck's own."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable

Line = list[int]
Board = list[Line]
DIRECTIONS = ["left", "right", "up", "down"]


def lines(board: Board, direction: str) -> Board:
    """Each line from the wall."""
    rows = board if direction in ("left", "right") else [list(column) for column in zip(*board, strict=False)]
    return [row[::-1] if direction in ("right", "down") else row[:] for row in rows]


def board_of(all_lines: Board, direction: str) -> Board:
    rows = [line[::-1] if direction in ("right", "down") else line for line in all_lines]
    return rows if direction in ("left", "right") else [list(row) for row in zip(*rows, strict=False)]


def tiles(line: Line) -> Line:
    return [cell for cell in line if cell != 0]


def runs(line: Line) -> list[tuple[int, int]]:
    return [(tile, len(list(run))) for tile, run in itertools.groupby(tiles(line))]


def pushed(line: Line) -> Line:
    result = [t for tile, n in runs(line) for t in [2 * tile] * (n // 2) + [tile] * (n % 2)]
    return result + [0] * (len(line) - len(result))


def moved(board: Board, direction: str) -> Board:
    return board_of([pushed(line) for line in lines(board, direction)], direction)


def images(board: Board) -> list[Board]:
    """The board turned or mirrored in each of the seven ways."""
    return [b for way in DIRECTIONS for b in (lines(board, way), lines(board, way)[::-1])][1:]


def sources(before: Line, after: Line) -> list[Line] | None:
    """The consecutive tiles that add up to each tile after, if they do."""
    totals = [0, *itertools.accumulate(tiles(before))]
    cuts = [0, *itertools.accumulate(tiles(after))]
    if not set(cuts) <= set(totals) or cuts[-1] != totals[-1] or min(after) < 0:
        return None
    return [tiles(before)[totals.index(a) : totals.index(b)] for a, b in itertools.pairwise(cuts)]


def line_shows(symptom: str, before: Line, after: Line) -> bool:
    parts = sources(before, after)
    neighbours = list(itertools.pairwise(parts or []))
    return {
        "gap-left": 0 in after[: len(tiles(after))],
        "not-a-tile": any(cell < 0 or cell & (cell - 1) for cell in after),
        "value-lost": sum(after) < sum(before),
        "value-gained": sum(after) > sum(before),
        "tile-split": sum(after) == sum(before) and len(tiles(after)) > len(tiles(before)),
        "order-changed": sum(after) == sum(before) and parts is None,
        "unequal-merged": any(len(part) == 2 and part[0] != part[1] for part in parts or []),
        "merged-twice": any(len(part) > 2 for part in parts or []),
        "pair-unmerged": any(len(a) == 1 and a == b for a, b in neighbours),
        "wrong-pair": any(len(a) == 1 and 2 * a == b for a, b in neighbours),
    }[symptom]


def shows(symptom: str, before: Board, direction: str, after: Board) -> bool:
    if len(after) != len(before) or any(len(row) != len(before) for row in after):
        return symptom == "wrong-shape"
    pairs = list(zip(lines(before, direction), lines(after, direction), strict=True))
    keeps_total = sum(map(sum, before)) == sum(map(sum, after))
    of_board = {
        "wrong-shape": False,
        "unchanged": after == before,
        "wrong-wall": any(after == moved(before, way) for way in DIRECTIONS if way != direction),
        "turned": any(after in images(moved(before, way)) for way in DIRECTIONS),
        "left-its-line": keeps_total and any(sum(a) != sum(b) for a, b in pairs),
    }
    return of_board[symptom] if symptom in of_board else any(line_shows(symptom, *pair) for pair in pairs)


def pairs(line: Line) -> list[tuple[int, int]]:
    """The places of the tiles that merge."""
    places = [at for at, cell in enumerate(line) if cell]
    stretches = [list(run) for _, run in itertools.groupby(places, key=lambda at: line[at])]
    return [pair for run in stretches for pair in zip(run[::2], run[1::2], strict=False)]


def gaps(line: Line) -> int:
    return max((line[:at].count(0) for at, cell in enumerate(line) if cell), default=0)


def makes_equal_neighbours(line: Line) -> bool:
    for _, second in pairs(line):
        *earlier, made = tiles(pushed(line[: second + 1]))
        if made in earlier[-1:] + tiles(line[second + 1 :])[:1]:
            return True
    return False


Fact = Callable[[Board, int, str], bool]
"""Takes a board's lines, the number of one of them, and the value that the words hold."""

FACTS: dict[str, Fact] = {
    r"L, read from the wall, is `(.*)`": lambda b, i, v: b[i] == [int(c) for c in v.replace(".", "0").split()],
    r"L is empty()": lambda b, i, v: not tiles(b[i]),
    r"L has a pair to merge()": lambda b, i, v: bool(pairs(b[i])),
    r"L has a pair of (\d+) to merge": lambda b, i, v: any(b[i][a] == int(v) for a, _ in pairs(b[i])),
    r"L has a pair of (\d+) or more to merge": lambda b, i, v: any(b[i][a] >= int(v) for a, _ in pairs(b[i])),
    r"L has two or more pairs to merge()": lambda b, i, v: len(pairs(b[i])) > 1,
    r"L has nothing to merge()": lambda b, i, v: not pairs(b[i]),
    r"L has a pair with a blank between its tiles()": lambda b, i, v: any(y > x + 1 for x, y in pairs(b[i])),
    r"L has a pair with a blank between it and the wall()": lambda b, i, v: any(0 in b[i][:x] for x, _ in pairs(b[i])),
    r"a merge in L makes a tile equal to its neighbour()": lambda b, i, v: makes_equal_neighbours(b[i]),
    r"L has (\d+) equal tiles in a row": lambda b, i, v: any(n >= int(v) for _, n in runs(b[i])),
    r"L holds (\d+)": lambda b, i, v: int(v) in b[i],
    r"L holds (\d+) or more": lambda b, i, v: max(b[i]) >= int(v),
    r"L has a blank between a tile and the wall()": lambda b, i, v: gaps(b[i]) > 0,
    r"L has (\d+) or more blanks between a tile and the wall": lambda b, i, v: gaps(b[i]) >= int(v),
    r"L has no blank between a tile and the wall()": lambda b, i, v: gaps(b[i]) == 0,
    r"L is full()": lambda b, i, v: 0 not in b[i],
    r"the cell of L furthest from the wall (.*)": lambda b, i, v: (b[i][-1] == 0) == (v == "is blank"),
    r"the cell of L at the wall (.*)": lambda b, i, v: (b[i][0] == 0) == (v == "is blank"),
    r"L holds (\d+) or more tiles": lambda b, i, v: len(tiles(b[i])) >= int(v),
    r"L is (not )?the top row or the leftmost column": lambda b, i, v: (i == 0) != bool(v),
    r"L is the bottom row or the rightmost column()": lambda b, i, v: i == len(b) - 1,
    r"another line has a pair to merge()": lambda b, i, v: any(map(pairs, b[:i] + b[i + 1 :])),
    r"another line has a pair to merge, above it or to its left()": lambda b, i, v: any(map(pairs, b[:i])),
    r"another line has a tile to slide()": lambda b, i, v: any(map(gaps, b[:i] + b[i + 1 :])),
    r"another line holds a tile()": lambda b, i, v: any(map(tiles, b[:i] + b[i + 1 :])),
    r"the board has a tile to slide()": lambda b, i, v: any(map(gaps, b)),
    r"the board holds (\d+) or more tiles": lambda b, i, v: sum(len(tiles(line)) for line in b) >= int(v),
}


def meets(condition: str, all_lines: Board, number: int) -> bool:
    """Whether a line meets a condition, as a report words it."""
    clauses = re.sub(r"(the|some) line", "L", condition.removeprefix("only when ").rsplit(" (", 1)[0])
    for clause in clauses.split(", and when "):
        [holds] = [
            fact(all_lines, number, found[1])
            for words, fact in FACTS.items()
            if (found := re.fullmatch(words, clause))
        ]
        if not holds:
            return False
    return True
