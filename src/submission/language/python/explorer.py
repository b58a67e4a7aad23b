"""Lists what a file has, and makes any call of it. docs/runners.md says what passes to and fro."""

from __future__ import annotations

import enum
import inspect
import os
import re
import sys
import time
from typing import Any

import submission

CONSTRUCTIONS: list[tuple[Any, ...]] = [(), (4,), (4, 4), (None,)]
MODULE: Any = submission
OWN = {name: value for name, value in vars(MODULE).items() if not name.startswith("__")}
time.sleep = lambda *_: None


def is_students(value: Any) -> bool:
    return bool(getattr(value, "__module__", None) == MODULE.__name__)


def functions_of(holder: Any) -> list[dict[str, Any]]:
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
OWNERS: list[dict[str, Any]] = [{"code": "submission", "flags": FLAGS, "functions": functions_of(MODULE)}]
CONSTANTS: list[dict[str, str]] = []
for name, value in OWN.items():
    holders = [(f"submission.{name}", value)]
    if isinstance(value, type) and issubclass(value, enum.Enum):
        CONSTANTS += [{"code": f"submission.{name}.{it}", "group": name} for it in value.__members__]
        continue
    if isinstance(value, type) and is_students(value):
        for arguments in CONSTRUCTIONS:
            code = f"submission.{name}({', '.join(map(repr, arguments))})"
            OWNERS.append({"code": code, "name": name, "is_made": True, "functions": functions_of(value)})
    # A file of constants is often imported whole.
    is_near = os.path.dirname(str(vars(value).get("__file__"))) == sys.path[0] if inspect.ismodule(value) else False
    if isinstance(value, type) or is_near:
        holders += [(f"submission.{name}.{key}", it) for key, it in vars(value).items()]
    CONSTANTS += [{"code": code, "group": ""} for code, it in holders if isinstance(it, (int, str, tuple, enum.Enum))]


def place(path: str, value: Any) -> dict[str, Any] | None:
    form = "array" if type(value).__name__ == "ndarray" and value.ndim == 2 else "rows"
    rows = value.tolist() if form == "array" else value
    if rows is None or (isinstance(rows, list) and not rows):
        return {"path": path}
    if not isinstance(rows, list):
        return None
    is_nested = all(isinstance(row, list) for row in rows)
    cells = [cell for row in rows for cell in row] if is_nested else rows
    size = round(len(cells) ** 0.5)
    if size * size != len(cells) or not all(isinstance(it, (int, float, type(None))) or it == "" for it in cells):
        return None
    blank = next((repr(it) for it in cells if it in (None, "")), None)
    return {"path": path, "form": form if is_nested else "flat", "size": size, "blank": blank}


def places(owner: Any) -> list[dict[str, Any]]:
    # A class of its own may hold the board, and a game that has not begun has not made its global yet.
    values = {**vars(type(owner)), **getattr(owner, "__dict__", {})}
    if owner is MODULE:
        declared = re.findall(r"\bglobal ([\w, ]+)", inspect.getsource(MODULE))
        values = {**dict.fromkeys(re.findall(r"\w+", " ".join(declared))), **OWN}
    for key, inner in list(values.items()):
        if hasattr(inner, "__dict__") and not callable(inner) and not inspect.ismodule(inner):
            values.update({f"{key}.{name}": it for name, it in vars(inner).items()})
    return [found for path, it in values.items() if not path.endswith("__") and (found := place(path, it))]


PLACES: dict[int, list[dict[str, Any]]] = {}


def code_of(word: str) -> str:
    kind, rest = word[0], word[1:]
    return CONSTANTS[int(rest)]["code"] if kind == "c" else {"b": "board", "n": rest, "w": repr(rest)}[kind]


def attempt(board: Any, number: int, where: str, form: str, function: str, words: list[str]) -> list[Any]:
    vars(MODULE).update(FLAGS)
    scope = {"submission": MODULE, "game": eval(OWNERS[number]["code"])}
    held = PLACES.setdefault(number, places(scope["game"]))[int(where)] if where != "-" else {}
    board = [[cell or eval(held.get("blank") or "0") for cell in row] for row in board]
    if form == "flat":
        board = [cell for row in board for cell in row]
    scope["board"] = sys.modules["numpy"].array(board) if form == "array" else board
    if held:
        exec(f"game.{held['path']} = board", scope)
    name = OWNERS[number]["functions"][int(function)]["name"]
    result = getattr(scope["game"], name)(*[eval(code_of(word), scope) for word in words])
    return [result, eval(f"game.{held['path']}" if held else "board", scope)]


def explore(board: Any, request: str) -> Any:
    verb, *words = request.split(",")
    if verb == "list":
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, 1)
        forms = ["rows", "flat", *["array"] * ("numpy" in sys.modules)]
        return {"owners": OWNERS, "constants": CONSTANTS, "forms": forms}
    try:
        if verb == "look":
            return PLACES.setdefault(int(words[0]), places(eval(OWNERS[int(words[0])]["code"])))
        return attempt(board, int(words[0]), words[1], words[2], words[3], words[4:])
    except (Exception, SystemExit):  # noqa: BLE001 (most calls are wrong)
        return None
