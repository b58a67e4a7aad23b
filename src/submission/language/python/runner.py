"""Lists and calls what a Python file defines. docs/runners.md says what passes to and fro.

Requests arrive on descriptor 3 and replies leave on 4, so the file may print what it likes.
The arguments are the file, its submission's folder, and any adapter.
"""

from __future__ import annotations

import contextlib
import functools
import io
import json
import os
import signal
import sys
import threading
from collections.abc import Mapping
from typing import Any

from tilecheck_failures import Message, describe, find_loop, passes_on_everything
from tilecheck_loading import Loader

# With the usual 8 MiB each, a thread for every cell would use up the memory limit.
THREAD_STACK_BYTES = 2 << 20
TAKES_ANY_NUMBER = 0x04
AS_THEY_ARE = (list, dict, tuple, int, bool, float, str, type(None))


def listed(name: str, function: Any) -> Message:
    """Whatever is not a plain function or method may take anything, for all that is known."""
    code = getattr(function, "__code__", None)
    names, optional = ["", ""], 2
    if isinstance(code, type(listed.__code__)):
        names = list(code.co_varnames[hasattr(function, "__self__") : code.co_argcount])
        more = 2 if code.co_flags & TAKES_ANY_NUMBER else 0
        names, optional = names + [""] * more, len(function.__defaults__ or ()) + more
    return {"key": name, "name": name, "parameters": [{"named": it} for it in names], "optional": optional}


def listing(module: object, loader: Loader) -> Message:
    members = vars(module).items()
    declared = getattr(module, "TILECHECK", None)
    if isinstance(declared, Mapping) and callable(declared.get("game")):
        declared = {**declared, "game": True}
    return {
        "functions": [listed(name, it) for name, it in members if callable(it) and not isinstance(it, type)],
        "declared": declared,
        "notes": loader.notes(),
        "cut_short": loader.explain_lack(),
        "passes_on": passes_on_everything(),
    }


def member_listed(game: object, name: str) -> Message | None:
    # A property is not run, since it may throw.
    is_property = isinstance(getattr(type(game), name, None), property)
    if not is_property and not hasattr(game, name):
        return None
    if is_property or not callable(getattr(game, name)):
        return {"key": name, "name": name, "is_value": True}
    return listed(name, getattr(game, name))


def plain(value: Any) -> Any:
    """NumPy's arrays and numbers, and other collections, as JSON can hold them."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if hasattr(value, "__len__") else f"<{type(value).__name__}>"


def with_fields(result: Any) -> Any:
    """An object, such as a dataclass or a named tuple, as its attributes."""
    if hasattr(result, "_asdict"):
        return result._asdict()
    if isinstance(result, AS_THEY_ARE) or hasattr(result, "tolist") or hasattr(result, "__len__"):
        return result
    fields = {"#type": type(result).__name__}
    for name in dir(result):
        with contextlib.suppress(Exception):
            if not name.startswith("_") and not callable(value := getattr(result, name)):
                fields[name] = value
    return fields


encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False, default=plain).encode


@functools.lru_cache(typed=True)
def encode_alone(result: int | None) -> str:
    """A game gives the same few values over and over."""
    return encode([result, None])


@functools.lru_cache
def actions(text: str) -> list[tuple[str, str, list[str]]]:
    """Each has a verb, perhaps a name, and its arguments."""
    return [(words[0], "".join(words[1:2]), words[2:]) for words in map(str.split, text.split(";")[:-1])]


class Runner:
    def __init__(self, module: Any) -> None:
        self.module = module
        self.game: object = None

    def perform(self, verb: str, name: str, words: list[str], board: object) -> str:
        """The values are encoded at once, since a game goes on changing its board."""
        result = given = None
        if verb == "call":
            arguments: list[object] = [*words]
            if "board" in words:
                given = arguments[words.index("board")] = board
            result = getattr(self.module, name)(*arguments)
            if type(result) not in AS_THEY_ARE:
                result = with_fields(result)
        elif verb == "member":
            result = getattr(self.game, name)
            result = result(*words) if callable(result) else result
        elif verb == "has":
            result = member_listed(self.game, name)
        else:
            self.game = self.module.TILECHECK["game"](board)
        try:
            if given is None and (result is None or isinstance(result, int)):
                return encode_alone(result)
            return encode([result, given])
        except (TypeError, ValueError, RecursionError):
            return encode([{"#type": type(result).__name__}, given])


def failure(error: BaseException, loader: Loader, is_loading: bool) -> Message:
    reply = describe(error, is_loading)
    if loader.stopped and (is_loading or isinstance(error, NameError)) and not reply.get("blames_adapter"):
        reply["lacks_a_part"] = True
    if loader.is_from_a_missing_library(error):
        reply["lacks_a_part"] = True
    if reply.get("lacks_a_part"):
        reply["error"] += loader.explain_lack()
    return reply


def main() -> None:
    log = sys.stdout
    if isinstance(log, io.TextIOWrapper):
        log.reconfigure(line_buffering=True, errors="backslashreplace")
    decode = json.JSONDecoder().raw_decode
    for descriptor in (3, 4):
        os.set_inheritable(descriptor, False)
    threading.stack_size(THREAD_STACK_BYTES)
    loader = Loader()
    is_trial = False
    with open(3, encoding="ascii") as requests:
        for line in requests:
            if line.startswith("edit "):
                import tilecheck_trial

                tilecheck_trial.choose_edits(line)
                is_trial = True
                continue
            request = decode(line)[0]
            number = request["id"]
            try:
                if number == 0:
                    runner = Runner(loader.load())
                    text = encode({"id": 0, **listing(runner.module, loader)})
                    signal.signal(signal.SIGPROF, find_loop)
                else:
                    values = []
                    for verb, name, words in actions(request["do"]):
                        values.append(runner.perform(verb, name, words, request["board"]))
                    text = f'{{"id":{number},"values":[{",".join(values)}]}}'
            except BaseException as error:  # noqa: BLE001 (even SystemExit is a verdict)
                # An edit that goes wrong has no values.
                reply = {"values": []} if is_trial and number else failure(error, loader, is_loading=number == 0)
                text = encode({"id": number, **reply})
            if not log.closed:
                log.flush()
            os.write(4, f"{text}\n".encode())


if __name__ == "__main__":
    main()
