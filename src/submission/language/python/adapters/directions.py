"""An adapter for a function for each direction, such as move_left(board).

A function may work in place, or return the board. It may also return a bool, which is taken to say
whether anything moved, and a number, which is taken to be the move's score.
"""

from __future__ import annotations

import inspect
import re
from typing import Any

import submission

TILECHECK = {"spawns_on_move": "detect", "result": "detect"}

# A name is matched in lower case, and without its underscores.
LEFT = re.compile(r"(move|merge|slide|shift|push|swipe|tilt)?(board|grid|tiles)?left(move)?")
DIRECTIONS = ("left", "right", "up", "down")


def required(function: Any) -> list[str]:
    parameters = inspect.signature(function).parameters.values()
    return [it.name for it in parameters if it.default is it.empty and it.kind is it.POSITIONAL_OR_KEYWORD]


def find_functions() -> dict[str, Any]:
    by_name = {}
    for name, value in vars(submission).items():
        if callable(value) and inspect.isfunction(inspect.unwrap(value)):
            parameters = required(value)
            if parameters and parameters[1:] in ([], ["score"]):
                by_name[name.lower().replace("_", "")] = value
    families = []
    for left in filter(LEFT.fullmatch, by_name):
        family = {direction: by_name.get(left.replace("left", direction)) for direction in DIRECTIONS}
        if all(family.values()):
            families.append(family)
    # Where move_left calls slide_left, the former is the whole move.
    lefts: list[Any] = [family["left"] for family in families]
    called = "".join(inspect.getsource(left).partition(":")[2] for left in lefts) if len(lefts) > 1 else ""
    whole = [it for it, left in zip(families, lefts) if not re.search(rf"\b{left.__name__}\s*[(,]", called)]
    if len(whole) == 1:
        return whole[0]
    if not families:
        raise AttributeError("four functions such as move_left(board), move_right, move_up and move_down")
    names = " or ".join(left.__name__ for left in lefts)
    raise AttributeError(f"one function for a whole move; it could be {names}, so write an adapter that says")


FUNCTIONS = find_functions()
SCORE_SO_FAR = {direction: [0] * (len(required(function)) - 1) for direction, function in FUNCTIONS.items()}


def needs_arrays() -> bool:
    """Whether the file uses NumPy, and its functions cannot take lists."""
    if not any(getattr(value, "__name__", "") == "numpy" for value in vars(submission).values()):
        return False
    for direction, function in FUNCTIONS.items():
        try:
            function([[0, 0, 0, 0], [0, 2, 2, 0], [0, 2, 4, 0], [0, 0, 0, 0]], *SCORE_SO_FAR[direction])
        except (TypeError, AttributeError):
            return True
        except Exception:  # noqa: BLE001 (grading will show it)
            continue
    return False


NEEDS_ARRAYS = needs_arrays()


def move(board: Any, direction: str) -> Any:
    if NEEDS_ARRAYS:
        board = __import__("numpy").array(board)
    result = FUNCTIONS[direction](board, *SCORE_SO_FAR[direction])
    # An array that was changed in place is not the list that was given, so it is returned too.
    return (result, board) if NEEDS_ARRAYS else result
