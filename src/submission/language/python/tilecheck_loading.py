"""Imports the submission, even one that starts a game as it is imported, and then its adapter."""

from __future__ import annotations

import builtins
import importlib.machinery
import importlib.util
import linecache
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from types import FrameType, ModuleType
from typing import Any, NoReturn

import tilecheck_failures as failures
import tilecheck_stand_ins as stand_ins
from tilecheck_failures import ADAPTER, MAIN, ROOT, AdapterError, Place

# A `while` at the top level is a game by then. Anything else may be filling a table.
LOOP_SECONDS = 2
LOADING_SECONDS = 25
SLEEPS_ALLOWED = 50
NAMES_SHOWN = 12
# A move may well be made of these, so nothing stands in for them.
COMPUTING = ["", "numpy", "numba", "scipy"]
MOST_LACKING = 12


class Stop(BaseException):
    """Ends the import of a file that has begun to play."""


def new_module(name: str, path: str) -> ModuleType:
    spec = importlib.util.spec_from_loader(name, importlib.machinery.SourceFileLoader(name, path))
    assert spec is not None
    spec.has_location = True
    spec.origin = path
    return importlib.util.module_from_spec(spec)


def run(module: ModuleType) -> None:
    loader: Any = module.__loader__
    loader.exec_module(module)


def whereabouts(places: list[Place]) -> str:
    """The deepest line, and the line at the top level that led there."""
    if not places:
        return os.path.basename(MAIN)
    caller = f", reached from {places[0]}," if len(places) > 1 else ""
    return f"{places[-1]} (`{places[-1].source()}`){caller}"


class Loader:
    def __init__(self) -> None:
        self.submission: ModuleType | None = None
        self.is_loading = False
        # Where and why the import was cut short, if it was.
        self.stopped: str | None = None
        self.window: str | None = None
        # The libraries that are not installed, and are stood in for.
        self.lacking: list[str] = []
        self.sleeps = 0
        self.seconds = 0

    def notes(self) -> list[str]:
        notes = [self.window] if self.window else []
        for library in self.lacking:
            notes.append(
                f"{library} was not found, and is replaced by a stand-in that does nothing; "
                "if it is a part of this project, grade the project's whole folder"
            )
        if self.stopped:
            notes.append(f"{self.stopped}, so only what was defined by then is graded")
        return notes

    def explain_lack(self) -> str:
        """What to add to the news that a function is missing."""
        text = ""
        for library in self.lacking:
            text += f"\n{library} was not found; install it, or if it is a part of this project, grade the whole folder"
        if self.stopped:
            text += f"\n{self.stopped}, so nothing after that was defined; "
            text += 'put the code that plays under `if __name__ == "__main__":`'
        return text

    def is_from_a_missing_library(self, error: BaseException) -> bool:
        if isinstance(error, NameError):
            # Only the libraries that we know bring their names with `import *`.
            return any(it in stand_ins.Library.starred and not stand_ins.LIBRARIES.fullmatch(it) for it in self.lacking)
        return isinstance(error, ModuleNotFoundError) and error.name in self.lacking

    def load(self) -> ModuleType:
        """The module that offers the contract's functions."""
        if ADAPTER is None:
            return self.load_submission()
        folder = os.path.dirname(MAIN)

        def is_a_window(name: str) -> bool:
            # The course's own window is a stand-in even where a student has handed in a copy of it.
            is_students = name != "poc_2048_gui" and os.path.exists(os.path.join(folder, f"{name}.py"))
            return stand_ins.LIBRARIES.fullmatch(name) is not None and not is_students

        self.stand_in_for(is_a_window)
        this: Any = self
        sys.meta_path.insert(0, this)
        sys.path.append(folder)
        adapter = sys.modules["tilecheck_adapter"] = new_module("tilecheck_adapter", ADAPTER)
        try:
            run(adapter)
        except BaseException as error:
            if self.is_students_fault(error):
                raise
            message = failures.describe(error, is_loading=True)["error"]
            raise AdapterError(f"{os.path.basename(ADAPTER)} cannot be loaded:\n{message}") from None
        if self.submission is None:
            self.load_submission()
        if getattr(adapter, "TILECHECK", None) is vars(self.submission).get("TILECHECK"):
            # It came with `from submission import *`, and so is not the adapter's word.
            vars(adapter).pop("TILECHECK", None)
        return adapter

    def stand_in_for(self, is_it: Callable[[str], bool]) -> None:
        stand_ins.StandIn.on_call = self.on_stand_in_call
        finder: Any = stand_ins.Finder(is_it)
        sys.meta_path.insert(0, finder)

    def is_students_fault(self, error: BaseException) -> bool:
        if self.submission is None:
            return False
        frames = failures.places(traceback.walk_tb(error.__traceback__))
        while_importing = any(place.path == __file__ and place.function == "load_submission" for place in frames)
        return while_importing or bool(failures.student_places(error)) or failures.is_lacking(error)

    # These three serve `import submission`. It is loaded no sooner, so that an adapter can prepare.
    def find_spec(self, name: str, _path: object = None, _target: object = None) -> Any:
        this: Any = self
        return importlib.machinery.ModuleSpec(name, this) if name == "submission" else None

    def create_module(self, _spec: object) -> None:
        return None

    def exec_module(self, _placeholder: ModuleType) -> None:
        sys.modules["submission"] = self.submission or self.load_submission()

    def load_submission(self) -> ModuleType:
        """Imports the file as its own folder, its package, or the top of the project would."""
        folder, dotted = os.path.split(os.path.splitext(MAIN)[0])
        sys.argv = [MAIN]
        sys.path[0] = folder
        while os.path.exists(os.path.join(folder, "__init__.py")):
            folder, package = os.path.split(folder)
            if not package.isidentifier():
                break
            dotted = f"{package}.{dotted}"
            sys.path.insert(1, folder)
        if "." in dotted:
            # A package's own `types.py` must not hide the standard library's.
            sys.path.append(sys.path.pop(0))
        sys.path.append(ROOT)
        # What only this runner has imported must not hide a file of the same name.
        for name, loaded in list(sys.modules.items()):
            is_a_file = getattr(getattr(loaded, "__spec__", None), "has_location", False)
            if is_a_file and "." not in name and os.path.exists(os.path.join(sys.path[0], f"{name}.py")):
                del sys.modules[name]
        while True:
            module = self.submission = new_module(dotted, MAIN)
            sys.modules.setdefault(dotted, module)
            try:
                self.run_until_it_plays(module)
                break
            except ModuleNotFoundError as error:
                library = (error.name or "").partition(".")[0]
                if library in [*self.lacking, *COMPUTING, *sys.modules] or len(self.lacking) == MOST_LACKING:
                    raise
                self.lacking.append(library)
                self.stand_in_for(library.__eq__)
                if sys.modules[dotted] is module:
                    del sys.modules[dotted]
        if ADAPTER is not None:
            vars(module).setdefault("__getattr__", self.missing)
        return module

    def missing(self, name: str) -> NoReturn:
        defined = []
        for key, value in vars(self.submission).items():
            if callable(value) and getattr(value, "__module__", None) == getattr(self.submission, "__name__", ""):
                defined.append(key)
        found = ", ".join(defined[:NAMES_SHOWN]) or "no function or class"
        raise AttributeError(f"there is no `{name}`; it defines {found}")

    def run_until_it_plays(self, module: ModuleType) -> None:
        real_input = builtins.input
        real_sleep = time.sleep

        # The file may keep these under names of its own, so they give way once it is loaded.
        def no_input(*prompt: object) -> str:
            return self.stop("reads input") if self.is_loading else real_input(*prompt)

        def no_sleep(seconds: Any) -> None:
            self.sleeps += 1
            if not self.is_loading:
                real_sleep(seconds)
            elif self.sleeps > SLEEPS_ALLOWED:
                self.stop("keeps waiting")

        builtins.input = no_input
        if ADAPTER is not None:
            time.sleep = no_sleep
        signal.signal(signal.SIGPROF, self.each_second)
        signal.setitimer(signal.ITIMER_PROF, 1, 1)
        self.is_loading = True
        try:
            run(module)
        except BaseException as error:
            sys.settrace(None)
            where = whereabouts(failures.student_places(error))
            if isinstance(error, ModuleNotFoundError):
                raise
            is_for_want_of_a_file = ADAPTER is not None and isinstance(error, FileNotFoundError)
            if isinstance(error, SystemExit):
                self.stopped = self.stopped or f"{where} exits as the file is imported"
            elif type(error).__name__ == "TclError":
                self.stopped = f"{where} opens a window as the file is imported"
            elif (self.window or self.lacking or is_for_want_of_a_file) and not self.stopped:
                # A stand-in may be the cause, or a file that is only on the author's machine.
                self.stopped = f"{where} fails as the file is imported ({failures.summary(error):.200})"
            elif not self.stopped:
                raise
        finally:
            self.is_loading = False
            sys.settrace(None)
            signal.setitimer(signal.ITIMER_PROF, 0)

    def here(self) -> list[Place]:
        return failures.places((frame, frame.f_lineno) for frame in failures.student_frames(sys._getframe()))

    def stop(self, deed: str, places: list[Place] | None = None) -> NoReturn:
        self.stopped = self.stopped or f"{whereabouts(places or self.here())} {deed} as the file is imported"

        # A bare `except:` in the game's loop would catch Stop, so its first line raises it again.
        def stop_again(_frame: FrameType, event: str, _value: object) -> Any:
            if event == "line":
                raise Stop
            return stop_again

        for frame in failures.student_frames(sys._getframe()):
            frame.f_trace = stop_again
        sys.settrace(lambda *_: None)
        raise Stop

    def each_second(self, _signal: int, _frame: FrameType | None) -> None:
        self.seconds += 1
        for top in self.here()[:1]:
            lines = linecache.getlines(top.path)
            head = top.line
            while head > 1 and (not lines[head - 1].strip() or lines[head - 1][0] in " \t#"):
                head -= 1
            is_game_loop = ADAPTER is not None and lines[head - 1].startswith("while")
            if self.seconds >= (LOOP_SECONDS if is_game_loop else LOADING_SECONDS):
                self.stop("runs on and on", [top._replace(line=head)])

    def on_stand_in_call(self, library: str, waits: bool) -> None:
        if not self.is_loading:
            # A move that is written for the contract draws nothing, so it really needs this.
            if ADAPTER is None:
                raise ModuleNotFoundError(f"No module named {library!r}", name=library)
            return
        if waits:
            self.stop("waits for the player")
        if self.window is None and library not in self.lacking:
            where = whereabouts(self.here())
            self.window = f"{where} uses {library}, which is replaced by a stand-in that does nothing"
