# What the runner gives an adapter. This file is only for the type checker.

from typing import Any

def __getattr__(name: str) -> Any: ...
