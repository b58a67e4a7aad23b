"""Stand-ins for the libraries that draw a game, so that no window opens and none need be installed."""

from __future__ import annotations

import builtins
import linecache
import re
import sys
from collections.abc import Callable, Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# The last line has what Coursera's students import on CodeSkulptor.
LIBRARIES = re.compile(
    r"tkinter|Tkinter|tkMessageBox|customtkinter|turtle|pygame|pyglet|curses|msvcrt|keyboard|pynput|getch|readchar"
    r"|termcolor|colorama|tabulate|prettytable"
    r"|simplegui|SimpleGUICS2Pygame|codeskulptor|poc_2048_gui|poc_simpletest|user\d+_\w+"
)
# Calls that would not return until the player has done something.
WAITING = re.compile(r"mainloop|run_gui|exitonclick|done|get(w?ch|key|_pressed)|read_?(key|char|event)|wait\w*|poll")
# What `import *` brings: classes, constants and the libraries' usual functions. Any other unknown
# name must stay an error, since it may be the student's slip.
EXPORTED = re.compile(r"\b(?:[A-Z]\w*|mainloop|colored|cprint|init|tabulate)\b")


class StandIn:
    """Has every attribute, and does nothing when it is called."""

    on_call: Callable[[str, bool], None]
    _library = "the window"
    _name = ""

    def __init__(self, *_arguments: object, **_keywords: object) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        member = StandIn()
        member._library = self._library
        member._name = name
        return member

    def __call__(self, *_arguments: object, **_keywords: object) -> StandIn:
        StandIn.on_call(self._library, WAITING.fullmatch(self._name) is not None)
        return self

    def __iter__(self) -> Iterator[None]:
        # As in `for event in pygame.event.get()`.
        StandIn.on_call(self._library, self._name == "get")
        return iter(())

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        return (Widget,)

    def __index__(self) -> int:
        StandIn.on_call(self._library, False)
        raise TypeError(f"{self._library} is only a stand-in, and has no numbers")

    def _itself(self, *_others: object) -> StandIn:
        return self

    __getitem__ = __setitem__ = __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _itself
    __truediv__ = __floordiv__ = __or__ = __ror__ = _itself


class Widget:
    """The base of a student's class that derives from a stand-in, such as `tkinter.Frame`."""

    def __init__(self, *_arguments: object, **_keywords: object) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        return getattr(StandIn(), name)


class Library(ModuleType):
    starred: set[str] = set()

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            Library.starred.add(self.__name__.partition(".")[0])
            importer = sys._getframe(1)
            words = EXPORTED.findall("".join(linecache.getlines(importer.f_code.co_filename)))
            return [word for word in words if word not in importer.f_globals and not hasattr(builtins, word)]
        library = StandIn()
        library._library = self.__name__.partition(".")[0]
        return getattr(library, name)


class Finder:
    """For `sys.meta_path`."""

    def __init__(self, is_stood_in_for: Callable[[str], bool]) -> None:
        self.is_stood_in_for = is_stood_in_for

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        if not self.is_stood_in_for(name.partition(".")[0]):
            return None
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True)

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return Library(spec.name)

    def exec_module(self, _module: ModuleType) -> None:
        pass
