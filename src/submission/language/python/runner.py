"""Speaks the tilecheck protocol for a Python file of plain functions.

Requests arrive on descriptor 3 and replies leave on 4, so the file may print what it likes.
"""

from __future__ import annotations

import importlib.machinery
import importlib.util
import io
import json
import os
import sys
import traceback
from collections.abc import Mapping
from types import ModuleType
from typing import Any

Message = dict[str, Any]

MOVES = {"exam": "move_0x800", "classic": "move"}
OPTIONAL = ("spawn", "has_moves_left", "is_full", "won")
DECLARATION = 'TILECHECK looks like {"sizes": [4], "max_tile": 32768, "spawns_on_move": True}'


class ContractError(Exception):
    """The file does not keep to the contract. A traceback would not help."""


def load(path: str) -> ModuleType:
    """Imports the file as its own folder, or its package, would."""
    folder, name = os.path.split(os.path.splitext(path)[0])
    sys.argv, sys.path[0] = [path], folder
    dotted = name
    while os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        if not package.isidentifier():
            break
        dotted = f"{package}.{dotted}"
        sys.path.insert(1, folder)
    spec = importlib.util.spec_from_loader(dotted, importlib.machinery.SourceFileLoader(dotted, path))
    assert spec is not None and spec.loader is not None
    spec.has_location, spec.origin = True, path
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(dotted, module)
    spec.loader.exec_module(module)
    return module


def greet(module: ModuleType, profile: str) -> Message:
    def defines(name: str) -> bool:
        return callable(getattr(module, name, None))

    if not defines(MOVES[profile]):
        advice = f"define `{MOVES[profile]}(board, direction)` at the top level of the file"
        for other, name in MOVES.items():
            if defines(name):
                advice += f"; it has `{name}`, so you probably meant --profile {other}"
        raise ContractError(f"the {profile} profile needs a function that is missing: {advice}")
    try:
        declared = dict(getattr(module, "TILECHECK", {}))
        sizes, max_tile = list(declared.pop("sizes", None) or []), declared.pop("max_tile", None)
        spawns = declared.pop("spawns_on_move", False)
    except (TypeError, ValueError):
        raise ContractError(DECLARATION) from None
    if declared:
        raise ContractError(f"{DECLARATION}, and has no {list(declared)}")
    abilities = [name for name in OPTIONAL if defines(name)] + ["spawns_on_move"] * bool(spawns)
    return {"protocol": 1, "abilities": abilities, "sizes": sizes or None, "max_tile": max_tile}


def nested(value: Any, depth: int) -> bool:
    """Whether `value` has lists, or the like, this many levels deep."""
    if depth == 0:
        return True
    is_list = hasattr(value, "__len__") and not isinstance(value, (str, Mapping))
    return is_list and len(value) > 0 and nested(value[0], depth - 1)


def fields(result: Any) -> Mapping[str, Any]:
    """A mapping as it is, and a record such as a dataclass or a named tuple as one."""
    if isinstance(result, Mapping):
        return result
    return {key: getattr(result, key) for key in ("board", "score", "moved") if hasattr(result, key)}


def moved(board: Any, result: Any) -> Message:
    if type(result) is list:
        return {"board": result}
    given = fields(result)
    if "board" in given or (given and set(given) <= {"score", "moved"}):
        return {"board": given.get("board", board), "score": given.get("score"), "moved": given.get("moved")}
    # A function that works in place may return None, a flag or a score.
    if result is None or (hasattr(result, "__float__") and not hasattr(result, "__len__")):
        return {"board": board}
    if nested(result, 2) and not nested(result, 3):
        return {"board": result}
    found = f"a mapping of {list(given)}" if given else f"a {type(result).__name__}"
    raise ContractError(f'return the board, or {{"board": ..., "score": ..., "moved": ...}}, not {found}')


def answer(module: ModuleType, move: str, request: Message) -> Message:
    op, board = request["op"], request["board"]
    if op == "move":
        return moved(board, getattr(module, move)(board, request["direction"]))
    result = getattr(module, op)(board)
    if op == "spawn":
        return {"board": result if nested(result, 2) else fields(result).get("board", board)}
    return {"answer": bool(result), "board": board}


def plain(value: Any) -> Any:
    """NumPy's arrays and numbers, and other sequences, as JSON can hold them."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if hasattr(value, "__len__") else repr(value)


def describe(error: BaseException) -> Message:
    """The traceback, without the frames of this runner and of the import machinery."""
    if isinstance(error, ContractError):
        return {"error": str(error), "breaks_contract": True}
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith((__file__, "<frozen")):
        frames = frames.tb_next
    return {"error": "".join(traceback.format_exception(type(error), error, frames))}


def main() -> None:
    log = sys.stdout
    if isinstance(log, io.TextIOWrapper):
        log.reconfigure(line_buffering=True, errors="backslashreplace")
    decode = json.JSONDecoder().raw_decode
    encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False, default=plain).encode
    for descriptor in (3, 4):
        os.set_inheritable(descriptor, False)
    module, move = ModuleType("unloaded"), ""
    with open(3, "rb") as requests:
        for line in requests:
            request = decode(line.decode())[0]
            try:
                if request["id"] == 0:
                    module, move = load(sys.argv[1]), MOVES[request["profile"]]
                    reply = greet(module, request["profile"])
                else:
                    reply = answer(module, move, request)
                reply["id"] = request["id"]
                text = encode(reply)
            except BaseException as error:  # noqa: BLE001 (even SystemExit is a verdict)
                text = encode({"id": request["id"], **describe(error)})
            if not log.closed:
                log.flush()
            os.write(4, f"{text}\n".encode())


if __name__ == "__main__":
    main()
