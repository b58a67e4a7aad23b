"""Says where in the student's own files an exception or an endless loop is."""

from __future__ import annotations

import collections
import json
import linecache
import os
import re
import signal
import sys
import traceback
from collections.abc import Iterable
from types import FrameType, ModuleType
from typing import Any, NamedTuple

Message = dict[str, Any]

MAIN, ROOT = sys.argv[1:3]
ADAPTER = sys.argv[3] if len(sys.argv) > 3 else None
RUNNER_FOLDER = os.path.dirname(__file__)
STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep

FRAMES_SHOWN = 3
WRONG_ARGUMENTS = re.compile(r"\(\) (takes|missing|got an unexpected)")
SECONDS_SAMPLED = 0.1
LINES_SAMPLED = 20_000


class AdapterError(Exception):
    """The adapter is at fault, whatever the submission is like."""


class Place(NamedTuple):
    path: str
    line: int
    function: str

    @property
    def file(self) -> str:
        is_within = self.path.startswith(os.path.join(ROOT, "")) and is_students(self.path)
        return os.path.relpath(self.path, ROOT) if is_within else os.path.basename(self.path)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"

    def source(self) -> str:
        return linecache.getline(self.path, self.line).strip()[:200]

    def location(self) -> Message:
        return {"file": self.file, "line": self.line, "source": self.source() or None}


def is_students(path: str) -> bool:
    """Libraries, the adapter and this runner may all lie below the submission's folder."""
    if path == MAIN:
        return True
    if path == ADAPTER or os.path.dirname(path) == RUNNER_FOLDER or path.startswith(STANDARD_LIBRARY):
        return False
    is_package = "/site-packages/" in path or "/dist-packages/" in path
    return path.startswith(os.path.join(ROOT, "")) and not is_package


def places(frames: Iterable[tuple[FrameType, int]]) -> list[Place]:
    return [Place(frame.f_code.co_filename, line or 0, frame.f_code.co_name) for frame, line in frames]


def student_places(error: BaseException) -> list[Place]:
    """The outermost first."""
    return [place for place in places(traceback.walk_tb(error.__traceback__)) if is_students(place.path)]


def student_frames(frame: FrameType | None) -> list[FrameType]:
    """The outermost first."""
    return [it for it, _ in traceback.walk_stack(frame) if is_students(it.f_code.co_filename)][::-1]


def summary(error: BaseException) -> str:
    """The exception's own lines. For a syntax error, they show the place."""
    text = "".join(traceback.format_exception_only(type(error), error)).rstrip()
    return text.replace(os.path.join(ROOT, ""), "").replace(os.path.join(RUNNER_FOLDER, "adapter", ""), "")


def short_traceback(error: BaseException, frames: list[Place], with_source: bool) -> str:
    lines = []
    for place in list(dict.fromkeys(frames))[-FRAMES_SHOWN:]:
        lines.append(f'File "{place.file}", line {place.line}, in {place.function}')
        if with_source and place.source():
            lines.append(f"    {place.source()}")
    return "\n".join([*lines, summary(error)])


def passes_on_everything() -> bool:
    """Whether the adapter takes in all of the submission's names, so that any missing one may be its."""
    return ADAPTER is not None and "from submission import *" in "".join(linecache.getlines(ADAPTER))


def is_raised_by_adapter(error: BaseException) -> bool:
    frames = places(traceback.walk_tb(error.__traceback__))
    return bool(frames) and frames[-1].path == ADAPTER and not student_places(error)


def is_lacking(error: BaseException) -> bool:
    """Whether the adapter asked the submission for something that it does not have."""
    if ADAPTER is None or student_places(error):
        return False
    if isinstance(error, AttributeError):
        # Python 3.9 does not say whose attribute it was.
        owner = getattr(error, "obj", None)
        if not isinstance(owner, ModuleType):
            owner = sys.modules.get((owner if isinstance(owner, type) else type(owner)).__module__, owner)
        is_known = getattr(error, "obj", None) is not None and isinstance(owner, ModuleType)
        return not is_known or is_students(vars(owner).get("__file__") or "")
    if isinstance(error, TypeError):
        return is_raised_by_adapter(error) and WRONG_ARGUMENTS.search(str(error)) is not None
    if isinstance(error, ImportError):
        return error.path == MAIN
    return type(error) is NameError and passes_on_everything()


def describe(error: BaseException, is_loading: bool) -> Message:
    if isinstance(error, AdapterError):
        return {"error": str(error), "blames_adapter": True}
    if is_lacking(error):
        cause = str(error).replace(f" ({MAIN})", "")
        return {"error": f"{os.path.basename(MAIN)} lacks what the adapter calls: {cause}", "lacks_a_part": True}
    own = student_places(error)
    if not own:
        adapters = [place for place in places(traceback.walk_tb(error.__traceback__)) if place.path == ADAPTER]
        is_syntax = isinstance(error, SyntaxError)
        text = short_traceback(error, [] if is_syntax else adapters, with_source=True)
        # No submission could mend a name that the adapter has not defined.
        return {"error": text, "blames_adapter": type(error) is NameError and is_raised_by_adapter(error)}
    blamed = own[-1]
    if isinstance(error, RecursionError):
        # Which call finds the stack full is chance. The call that filled it is not.
        counts = collections.Counter(own)
        often = [place for place, count in counts.items() if 2 * count > max(counts.values())]
        blamed = min(often)
        own = [blamed]
    return {"error": short_traceback(error, own, with_source=is_loading), "location": blamed.location()}


def find_loop(_signal: int, frame: FrameType | None) -> None:
    """Says which loop is running. tilecheck asks once the time is up, and then ends the process.

    Of the frames that go on running lines, the outermost has the loop, and its first line is the
    loop's head. So the answer does not depend on when the signal came."""
    frames = student_frames(frame)
    seen: set[tuple[int, int]] = set()
    lines_left = LINES_SAMPLED

    def report(*_: object) -> None:
        location = None
        if seen:
            depth, line = min(seen)
            location = places([(frames[depth], line)])[0].location()
        os.write(4, f"{json.dumps({'id': None, 'loop': location})}\n".encode())
        os._exit(1)

    def trace(frame: FrameType, event: str, _value: object) -> Any:
        nonlocal lines_left
        if event == "line":
            seen.add((frames.index(frame), frame.f_lineno))
            lines_left -= 1
        if lines_left == 0:
            report()
        return trace

    signal.signal(signal.SIGPROF, report)
    signal.setitimer(signal.ITIMER_PROF, SECONDS_SAMPLED)
    for each in frames:
        each.f_trace = trace
    sys.settrace(lambda *_: None)
