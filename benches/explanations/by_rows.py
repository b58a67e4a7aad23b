"""A right engine that turns the board, and builds each row anew."""

from __future__ import annotations


def squeeze(row: list[int]) -> list[int]:
    tiles = [cell for cell in row if cell != 0]
    return tiles + [0] * (len(row) - len(tiles))


def combine(row: list[int]) -> list[int]:
    for i in range(len(row) - 1):
        if row[i] != 0 and row[i] == row[i + 1]:
            row[i] = row[i] * 2
            row[i + 1] = 0
    return row


def flip(board: list[list[int]]) -> list[list[int]]:
    return [row[::-1] for row in board]


def transpose(board: list[list[int]]) -> list[list[int]]:
    return [[board[c][r] for c in range(len(board))] for r in range(len(board))]


def move(board: list[list[int]], direction: str) -> list[list[int]]:
    vertical = direction == "up" or direction == "down"
    backward = direction == "right" or direction == "down"
    if vertical:
        board = transpose(board)
    if backward:
        board = flip(board)
    for r in range(len(board)):
        row = board[r]
        row = squeeze(row)
        row = combine(row)
        row = squeeze(row)
        board[r] = row
    if backward:
        board = flip(board)
    if vertical:
        board = transpose(board)
    return board
