"""Lists what a file has, and makes any call of it. docs/runners.md says what passes to and fro."""

from __future__ import annotations

import enum
import functools
import inspect
import os
import re
import sys
import time
from typing import Any

from tilecheck_stand_ins import StandIn
from tilecheck_tiles import Tiles

import submission

Listed = dict[str, Any]

CONSTRUCTIONS = ["{0}()", "{0}(4)", "{0}(4, 4)"]
# The last is for a constructor that plays the game.
IMPROVISED = ["{0}(None)", "{0}(StandIn())", "{0}(StandIn(), 4)", "{0}(StandIn(), StandIn())", "object.__new__({0})"]
MODULE: Any = submission
FOLDER = os.path.dirname(MODULE.__file__)
OWN = {name: value for name, value in vars(MODULE).items() if not name.startswith("__")}
time.sleep = lambda *_: None


def is_students(value: Any) -> bool:
    return bool(getattr(value, "__module__", None) == MODULE.__name__)


def functions_of(holder: Any) -> list[Listed]:
    found = []
    for name in dir(holder):
        member = inspect.getattr_static(holder, name, None)
        function = getattr(member, "__func__", member)
        if inspect.isfunction(function) and is_students(function) and not name.endswith("__"):
            parameters = inspect.signature(function).parameters.values()
            count = sum(it.default is it.empty and it.kind is it.POSITIONAL_OR_KEYWORD for it in parameters)
            is_method = holder is not MODULE and not isinstance(member, staticmethod)
            found.append({"name": name, "types": [""] * (count - is_method)})
    return found


FLAGS = [(name, value) for name, value in OWN.items() if isinstance(value, bool)]
OWNERS: list[Listed] = [{"code": "submission", "flags": FLAGS, "functions": functions_of(MODULE)}]
CONSTANTS: list[dict[str, str]] = []
for name, value in OWN.items():
    holders = [(f"submission.{name}", value)]
    if isinstance(value, type) and issubclass(value, enum.Enum):
        CONSTANTS += [{"code": f"submission.{name}.{it}", "group": name} for it in value.__members__]
        continue
    if isinstance(value, type) and is_students(value):
        owner = {"name": name, "functions": functions_of(value), "is_made": True}
        for code in CONSTRUCTIONS + IMPROVISED:
            OWNERS.append({**owner, "code": code.format(f"submission.{name}"), "is_improvised": code in IMPROVISED})
    # A file of constants is often imported whole.
    is_near = inspect.ismodule(value) and os.path.dirname(str(vars(value).get("__file__"))) == FOLDER
    if isinstance(value, type) or is_near:
        holders += [(f"submission.{name}.{key}", it) for key, it in vars(value).items()]
    CONSTANTS += [{"code": code, "group": ""} for code, it in holders if isinstance(it, (int, str, tuple, enum.Enum))]


def with_blank(place: Listed, values: list[Any]) -> list[Listed]:
    """Most cells of a new game are blank, and the rest are numbers."""
    if not all(isinstance(it, (int, float, str, type(None))) for it in values):
        return []
    blank = max(values, key=values.count)
    if not all(isinstance(it, (int, float)) or it == blank for it in values):
        return []
    is_a_number = isinstance(blank, (int, float)) and blank >= 0
    return [{**place, "blank": None if is_a_number else repr(blank)}]


def places_in(path: str, value: Any) -> list[Listed]:
    is_array = type(value).__name__ == "ndarray" and value.ndim == 2
    rows = value.tolist() if is_array else value
    if rows is None or (isinstance(rows, list) and not rows):
        return [{"path": path}]
    if not isinstance(rows, list):
        return []
    is_nested = all(isinstance(row, list) for row in rows)
    cells = [cell for row in rows for cell in row] if is_nested else rows
    size = round(len(cells) ** 0.5)
    if size * size != len(cells) or not 0 < size < 20:
        return []
    place = {"path": path, "form": "array" if is_array else "rows" if is_nested else "flat", "size": size}
    tiles = [vars(cell) for cell in cells if hasattr(cell, "__dict__")]
    if is_array or not tiles:
        return with_blank(place, cells)
    fields = [name for name, it in tiles[0].items() if type(it) in (int, type(None))]
    if len(tiles) < len(cells):
        return [{**place, "value": name, "fields": fields} for name in fields]
    return [it for name in fields for it in with_blank({**place, "value": name}, [tile.get(name) for tile in tiles])]


def places(owner: Any) -> list[Listed]:
    # A class of its own may hold the board, and a game that has not begun has not made its global yet.
    values = {**vars(type(owner)), **getattr(owner, "__dict__", {})}
    if owner is MODULE:
        declared = re.findall(r"\bglobal ([\w, ]+)", inspect.getsource(MODULE))
        values = {**dict.fromkeys(re.findall(r"\w+", " ".join(declared))), **OWN}
    for key, inner in list(values.items()):
        if hasattr(inner, "__dict__") and not callable(inner) and not inspect.ismodule(inner):
            values.update({f"{key}.{name}": it for name, it in vars(inner).items()})
    passed: list[Listed] = [{"form": "rows"}, {"form": "flat"}, {"blank": "None"}]
    passed += [{"form": "array"}] * ("numpy" in sys.modules)
    return passed + [place for path, it in values.items() if not path.endswith("__") for place in places_in(path, it)]


def new_game(owner: Listed, set_up: str) -> dict[str, Any]:
    """The names that a call's code may use."""
    vars(MODULE).update(FLAGS)
    scope: dict[str, Any] = {"submission": MODULE, "StandIn": StandIn}
    scope["game"] = eval(owner["code"], scope)
    if set_up:
        getattr(scope["game"], owner["functions"][int(set_up)]["name"])()
    return scope


@functools.cache
def look(number: str, set_up: str) -> list[tuple[Listed, Any]]:
    """Each place, with its first tiles if they are objects."""
    scope = new_game(OWNERS[int(number)], set_up)
    found = places(scope["game"])
    return [(it, Tiles(eval(f"game.{it['path']}", scope), it["value"]) if "value" in it else None) for it in found]


def code_of(word: str) -> str:
    kind, rest = word[0], word[1:]
    return CONSTANTS[int(rest)]["code"] if kind == "c" else {"b": "board", "n": rest, "w": repr(rest)}[kind]


def attempt(board: Any, request: list[str]) -> list[Any]:
    number, set_up, where, row, column, function, *words = request
    place, tiles = look(number, set_up)[int(where)]
    scope = new_game(OWNERS[int(number)], set_up)
    blank = eval(place.get("blank") or "0")
    board = [[cell or blank for cell in row] for row in board]
    if place.get("form") == "flat":
        board = [cell for row in board for cell in row]
    elif place.get("form") == "array":
        board = sys.modules["numpy"].array(board)
    if tiles:
        tiles.fields[1:] = [row, column] if row else []
    held = f"game.{place['path']}" if "path" in place else "board"
    scope["board"] = tiles.made_of(board) if tiles else board
    exec(f"{held} = board", scope)
    name = OWNERS[int(number)]["functions"][int(function)]["name"]
    result = getattr(scope["game"], name)(*[eval(code_of(word), scope) for word in words])
    return [None, tiles.numbers(eval(held, scope))] if tiles else [result, eval(held, scope)]


def explore(board: Any, request: str) -> Any:
    verb, *words = request.split(",")
    if verb == "list":
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, 1)
        return {"owners": OWNERS, "constants": CONSTANTS}
    try:
        return [place for place, _ in look(*words)] if verb == "look" else attempt(board, words)
    except (Exception, SystemExit):  # noqa: BLE001 (most calls are wrong)
        return None
