"""Speaks the tilecheck protocol for a Python file of plain functions, or with a game object.

Requests arrive on descriptor 3 and replies leave on 4, so the file may print what it likes.
"""

from __future__ import annotations

import importlib.machinery
import importlib.util
import io
import json
import os
import sys
import threading
import traceback
from collections.abc import Mapping
from types import ModuleType
from typing import Any

Message = dict[str, Any]

MOVES = {"exam": "move_0x800", "classic": "move"}
QUERIES = ("has_moves_left", "is_full", "won")
DECLARATION = (
    'TILECHECK looks like {"sizes": [4], "max_tile": 32768, "spawns_on_move": True, '
    '"ends_at_win": True, "fours": 0.1, "game": Game}'
)
DECLARABLE = ("sizes", "max_tile", "spawns_on_move", "ends_at_win", "fours", "game")
# With the usual 8 MiB each, a thread for every cell would use up the memory limit.
THREAD_STACK_BYTES = 2 << 20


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


def declarations(module: ModuleType) -> Message:
    try:
        declared = dict(getattr(module, "TILECHECK", {}))
        declared["sizes"] = list(declared.get("sizes") or []) or None
    except (TypeError, ValueError):
        raise ContractError(DECLARATION) from None
    unknown = [key for key in declared if key not in DECLARABLE]
    if unknown:
        raise ContractError(f"{DECLARATION}, and has no {unknown}")
    if declared.get("game") is not None and not callable(declared["game"]):
        raise ContractError('TILECHECK["game"] is a class, or a function, that makes a game from a board')
    return declared


def has_function(owner: object, name: str) -> bool:
    return callable(getattr(owner, name, None))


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


def read(game: object, name: str) -> Any:
    """An attribute, or what a method of that name gives. None if the game has neither."""
    value = getattr(game, name, None)
    return value() if callable(value) else value


def board_of(game: object) -> Any:
    """A copy, since the game goes on changing its own."""
    board = read(game, "board")
    return [list(row) for row in board] if nested(board, 2) else board


def state_of(game: object) -> Message:
    state = {"board": board_of(game), "score": read(game, "score"), "moves": read(game, "moves")}
    for name in ("won", "has_moves_left"):
        if hasattr(game, name):
            state[name] = bool(read(game, name))
    return state


def play(game: Any, steps: list[str]) -> list[Message]:
    states = [state_of(game)]
    for step in steps:
        if step == "spawn":
            game.spawn()
        elif step != "reset":
            game.move(step)
        elif has_function(game, "reset"):
            game.reset()
        else:
            break
        states.append(state_of(game))
    return states


def ask_game(game: Any, request: Message) -> Message:
    op = request["op"]
    if op == "play":
        return {"states": play(game, request["steps"])}
    if op == "move":
        before = read(game, "score")
        game.move(request["direction"])
        after = read(game, "score")
        return {"board": board_of(game), "score": None if after is None else after - (before or 0)}
    if op == "spawn":
        game.spawn()
        return {"board": board_of(game)}
    return {"answer": bool(read(game, op)), "board": board_of(game)}


def ask_function(function: Any, request: Message) -> Message:
    op, board = request["op"], request["board"]
    if op == "move":
        return moved(board, function(board, request["direction"]))
    result = function(board)
    if op == "spawn":
        return {"board": result if nested(result, 2) else fields(result).get("board", board)}
    return {"answer": bool(result), "board": board}


class Engine:
    """A loaded file. A plain function answers where there is one, and otherwise a new game does."""

    def __init__(self, module: ModuleType, profile: str) -> None:
        self.declared = declarations(module)
        self.new_game: Any = self.declared.get("game") if profile == "classic" else None
        names = {"move": MOVES[profile], "spawn": "spawn", **{name: name for name in QUERIES}}
        self.functions = {op: getattr(module, name) for op, name in names.items() if has_function(module, name)}
        if "move" not in self.functions and self.new_game is None:
            advice = f"define `{MOVES[profile]}(board, direction)` at the top level of the file"
            for other, name in MOVES.items():
                if has_function(module, name):
                    advice += f"; it has `{name}`, so you probably meant --profile {other}"
            if self.declared.get("game") is not None and not has_function(module, "move"):
                advice += "; it declares a game, so you probably meant --profile classic"
            raise ContractError(f"the {profile} profile needs a function that is missing: {advice}")

    def hello(self) -> Message:
        abilities = set(self.functions)
        if self.new_game is not None:
            abilities.update(self.abilities_of_game())
        if self.declared.get("spawns_on_move"):
            abilities.add("spawns_on_move")
        passed_on = {key: self.declared.get(key) for key in ("sizes", "max_tile", "ends_at_win", "fours")}
        return {"protocol": 1, "abilities": sorted(abilities), **passed_on}

    def abilities_of_game(self) -> list[str]:
        """Attributes show only on an object, so one is made, with two tiles as at the start."""
        sizes = self.declared["sizes"] or [4]
        size = 4 if 4 in sizes else sizes[0]
        game = self.new_game([[2 if r == c and r < 2 else 0 for c in range(size)] for r in range(size)])
        if not hasattr(game, "board") or not has_function(game, "move"):
            raise ContractError('the object that TILECHECK["game"] makes needs `board` and `move(direction)`')
        abilities = ["play", *(name for name in QUERIES if hasattr(game, name))]
        if has_function(game, "spawn"):
            abilities.append("spawn")
        elif "spawn" in self.functions:
            raise ContractError("the file has `spawn(board)`, so its game needs `spawn()` too")
        return abilities

    def answer(self, request: Message) -> Message:
        if request["op"] in self.functions:
            return ask_function(self.functions[request["op"]], request)
        return ask_game(self.new_game(request["board"]), request)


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
    threading.stack_size(THREAD_STACK_BYTES)
    with open(3, "rb") as requests:
        for line in requests:
            request = decode(line.decode())[0]
            try:
                if request["id"] == 0:
                    engine = Engine(load(sys.argv[1]), request["profile"])
                    reply = engine.hello()
                else:
                    reply = engine.answer(request)
                reply["id"] = request["id"]
                text = encode(reply)
            except BaseException as error:  # noqa: BLE001 (even SystemExit is a verdict)
                text = encode({"id": request["id"], **describe(error)})
            if not log.closed:
                log.flush()
            os.write(4, f"{text}\n".encode())


if __name__ == "__main__":
    main()
