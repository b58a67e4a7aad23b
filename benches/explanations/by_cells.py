"""A right engine that walks each tile to the wall in place, and flags those that have merged."""

from __future__ import annotations

STEPS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}


def move(board: list[list[int]], direction: str) -> list[list[int]]:
    n = len(board)
    dr, dc = STEPS[direction]
    merged = [[False] * n for _ in range(n)]
    rows = range(n - 1, -1, -1) if dr > 0 else range(0, n)
    columns = range(n - 1, -1, -1) if dc > 0 else range(0, n)
    for row in rows:
        for column in columns:
            r = row
            c = column
            for _ in range(n - 1):
                nr = r + dr
                nc = c + dc
                if board[r][c] == 0 or nr < 0 or nr >= n or nc < 0 or nc >= n:
                    break
                if board[nr][nc] == 0:
                    board[nr][nc] = board[r][c]
                    board[r][c] = 0
                    r = nr
                    c = nc
                    continue
                if board[nr][nc] == board[r][c] and not merged[nr][nc]:
                    board[nr][nc] = board[nr][nc] + board[r][c]
                    board[r][c] = 0
                    merged[nr][nc] = True
                break
    return board
