"""Speaks the tilecheck protocol for a Python file of plain functions, or with a game object.

Requests arrive on descriptor 3 and replies leave on 4, so the file may print what it likes.
The arguments are the file, its submission's folder, and any adapter.
"""

from __future__ import annotations

import io
import json
import os
import signal
import sys
import threading
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from tilecheck_failures import ADAPTER, AdapterError, ContractError, Message, describe, find_loop, passes_on_everything
from tilecheck_loading import Loader

MOVES = {"exam": "move_0x800", "classic": "move"}
QUERIES = ("has_moves_left", "is_full", "won")
# The queries that have thrown or changed the board. They would spoil a game, so it is played without them.
harmful: set[str] = set()
DECLARATION = (
    'TILECHECK looks like {"sizes": [4], "max_tile": 32768, "spawns_on_move": True, '
    '"ends_at_win": True, "fours": 0.1, "game": Game}'
)
DECLARABLE = ("sizes", "max_tile", "spawns_on_move", "goal", "ends_at_win", "fours", "game")
# With the usual 8 MiB each, a thread for every cell would use up the memory limit.
THREAD_STACK_BYTES = 2 << 20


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
    if type(result) is dict and "board" in result:
        return {"board": result["board"], "score": result.get("score"), "moved": result.get("moved")}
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
        if hasattr(game, name) and name not in harmful:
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
    was_harmful, before = op in harmful, repr(board_of(game))
    harmful.add(op)
    reply = {"answer": bool(read(game, op)), "board": board_of(game)}
    if not was_harmful and repr(reply["board"]) == before:
        harmful.remove(op)
    return reply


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
        spawns = self.declared.get("spawns_on_move")
        if spawns and spawns != "detect":
            abilities.add("spawns_on_move")
        passed_on = {key: self.declared.get(key) for key in ("sizes", "max_tile", "goal", "ends_at_win", "fours")}
        return {"protocol": 1, "abilities": sorted(abilities), "may_spawn": spawns == "detect", **passed_on}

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


def start(loader: Loader, profile: str) -> tuple[Engine, Message]:
    module = loader.load()
    try:
        engine = Engine(module, profile)
    except ContractError as error:
        # An adapter that only passes on the submission's functions lacks what the submission lacks.
        if ADAPTER is not None and not passes_on_everything():
            raise AdapterError(f"in {os.path.basename(ADAPTER)}, {error}") from None
        raise
    return engine, {**engine.hello(), "runner_notes": loader.notes()}


def failure(error: BaseException, loader: Loader, is_loading: bool) -> Message:
    reply = describe(error, is_loading)
    if loader.stopped and (is_loading or isinstance(error, NameError)) and not reply.get("blames_adapter"):
        reply["lacks_a_part"] = True
    if reply.get("lacks_a_part"):
        reply["error"] += loader.explain_lack()
    return reply


def quick_encoder() -> Callable[[Message], str]:
    """`JSONEncoder.encode` sets up anew for each call, which takes longer than encoding a board."""
    encoder = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False, default=plain)
    make_encoder = getattr(json.encoder, "c_make_encoder", None)
    if make_encoder is None:
        return encoder.encode
    pieces = make_encoder(None, plain, json.encoder.encode_basestring_ascii, None, ":", ",", False, False, False)
    return lambda reply: "".join(pieces(reply, 0))


def main() -> None:
    log = sys.stdout
    if isinstance(log, io.TextIOWrapper):
        log.reconfigure(line_buffering=True, errors="backslashreplace")
    decode = json.JSONDecoder().raw_decode
    encode = quick_encoder()
    for descriptor in (3, 4):
        os.set_inheritable(descriptor, False)
    threading.stack_size(THREAD_STACK_BYTES)
    loader = Loader()
    with open(3, encoding="ascii") as requests:
        for line in requests:
            request = decode(line)[0]
            number = request["id"]
            try:
                if number == 0:
                    engine, reply = start(loader, request["profile"])
                    signal.signal(signal.SIGPROF, find_loop)
                else:
                    reply = engine.answer(request)
                reply["id"] = number
                text = encode(reply)
            except BaseException as error:  # noqa: BLE001 (even SystemExit is a verdict)
                text = encode({"id": number, **failure(error, loader, is_loading=number == 0)})
            if not log.closed:
                log.flush()
            os.write(4, f"{text}\n".encode())


if __name__ == "__main__":
    main()
