"""Lets one process try many edits. The text under trial finds its two names among the built-ins."""

from __future__ import annotations

import builtins
import collections
import itertools
import os


def choose_edits(line: str) -> None:
    """The numbers are the steps allowed, and then each place that is edited with its edit."""
    names = vars(builtins)
    if "tilecheck_edits" not in names:
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, 1)
        os.dup2(nowhere, 2)
    steps, *numbers = map(int, line.split()[1:])
    names["tilecheck_edits"] = collections.defaultdict(int, zip(numbers[::2], numbers[1::2]))
    names["tilecheck_step"] = itertools.repeat(True, steps).__next__
