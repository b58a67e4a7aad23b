#!/usr/bin/env python3
"""Mutates two right engines, grades each mutant, and checks every statement against an oracle.

Usage: benches/explanations/run.py TILECHECK

It prints each miss and each false statement, then the shares. It exits 1 if there was any.
"""

from __future__ import annotations

import collections
import itertools
import json
import random
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import oracle
from mutants import mutants
from oracle import DIRECTIONS, Board

HERE = Path(__file__).resolve().parent
OPTIONS = ["--profile", "classic", "--quick", "--format", "json"]
RANDOM_BOARDS = 600
# What a board must show for each of these faults to be named or resembled on it.
SIGNS = {
    "no-move": {"unchanged"},
    "no-merge": {"pair-unmerged"},
    "one-merge": {"pair-unmerged"},
    "chain-merge": {"merged-twice"},
    "cascade": {"merged-twice"},
    "far-pair": {"wrong-pair"},
    "gap-after-merge": {"gap-left"},
    "no-gap-merge": {"pair-unmerged", "wrong-pair"},
    "no-double": {"value-lost"},
    "merge-through": {"order-changed"},
    "merge-unequal": {"unequal-merged"},
}


class Mutant:
    def __init__(self, source: str) -> None:
        self.names: dict[str, Any] = {}
        exec(compile(source, "engine.py", "exec"), self.names)

    def ask(self, board: Board, direction: str) -> Board | int:
        """Its answer, or the line at which it throws."""
        given = [row[:] for row in board]
        try:
            answer: Board = self.names["move"](given, direction)
        except (ArithmeticError, LookupError, NameError, TypeError, ValueError) as error:
            return traceback.extract_tb(error.__traceback__)[-1].lineno or 0
        return answer


def trials() -> list[tuple[Board, str]]:
    """Every line over a blank and three tiles, in each place, and random boards."""
    chance = random.Random(1)
    rows = [list(row) for row in itertools.product([0, 2, 4, 8], repeat=4)]
    boards = [[row if r == at else [0] * 4 for r in range(4)] for row in rows for at in range(4)]
    for _ in range(RANDOM_BOARDS):
        low = chance.randrange(1, 11)
        cells = [0] * chance.randrange(5) + [1 << (low + step) for step in range(chance.randrange(2, 5))]
        boards.append([chance.choices(cells, k=4) for _ in range(4)])
    return [(oracle.board_of(board, way), way) for board in boards for way in DIRECTIONS]


Answers = list[tuple[Board, str, "Board | int"]]


def untruths(finding: dict[str, Any], mutant: Mutant, wrong: Answers) -> Iterator[str]:
    before, way = finding["before"], finding["move"]
    answer = mutant.ask(before, way)
    if not (finding["faults"] or finding["symptoms"] or finding["failure"]):
        yield "it has no fault, symptom or failure"
    if finding["expected"] != oracle.moved(before, way) or answer == finding["expected"]:
        yield "its board is not answered wrongly"
    if (near := finding["nearest_right"]) and mutant.ask(near, way) != oracle.moved(near, way):
        yield "its nearest board is not answered rightly"
    if isinstance(answer, int):
        if (finding["location"] or {}).get("line") != answer:
            yield f"the exception is at line {answer}"
    elif finding["actual"] == answer:
        yield from false_symptoms(finding, mutant, answer)
    elif max(map(max, answer)) < 1 << 63:
        yield "its answer is not the one given"
    if finding["condition"] and (example := counterexample(finding, wrong)):
        yield f"its condition does not hold of {example}"


def false_symptoms(finding: dict[str, Any], mutant: Mutant, answer: Board) -> Iterator[str]:
    before, way = finding["before"], finding["move"]
    for symptom in finding["symptoms"]:
        if symptom == "other-line-matters":
            lines = oracle.lines(before, way)
            alone = [[line if r == at else [0] * 4 for r in range(4)] for at, line in enumerate(lines) if any(line)]
            boards = [oracle.board_of(board, way) for board in alone]
            is_true = all(mutant.ask(board, way) == oracle.moved(board, way) for board in boards)
        else:
            is_true = oracle.shows(symptom, before, way, answer)
        if not is_true:
            yield f"{symptom} is not so"
    for fault in (finding["faults"] + finding["resembles"])[:1]:
        if fault in SIGNS and len(finding["faults"]) < 2 and not SIGNS[fault] & set(finding["symptoms"]):
            yield f"its board shows no sign of {fault}"


def counterexample(finding: dict[str, Any], wrong: Answers) -> tuple[Board, str] | None:
    """A move on which the finding's mistake shows although its condition is not met."""
    condition = finding["condition"]
    directions = {way for scope in finding["scope"] for way in scope["directions"]}
    for board, way, answer in wrong:
        if way not in directions or isinstance(answer, int) != bool(finding["failure"]):
            continue
        lines = oracle.lines(board, way)
        if isinstance(answer, int):
            places = [range(4)] if answer == (finding["location"] or {}).get("line") else []
        elif "such board" in condition:
            places = [range(4)] if oracle.shows(finding["symptoms"][0], board, way, answer) else []
        elif oracle.shows("wrong-shape", board, way, answer):
            continue
        else:
            pairs = enumerate(zip(lines, oracle.lines(answer, way), strict=False))
            places = [range(n, n + 1) for n, pair in pairs if oracle.line_shows(finding["symptoms"][0], *pair)]
        if any(not any(oracle.meets(condition, lines, n) for n in place) for place in places):
            return board, way
    return None


def depth(findings: list[dict[str, Any]]) -> str:
    """How much the first finding says."""
    for field, word in [("failure", "exception"), ("faults", "named"), ("resembles", "resembling")]:
        if findings[0][field]:
            return word
    return "only described"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    positions = [(board, way, oracle.moved(board, way)) for board, way in trials()]
    tally: collections.Counter[str] = collections.Counter()
    sources = [m for name in ["by_rows.py", "by_cells.py"] for m in mutants((HERE / name).read_text())]
    for number, source in enumerate(sources):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "engine.py").write_text(source)
            command = [sys.argv[1], "grade", f"{folder}/engine.py", *OPTIONS]
            findings = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)["findings"]
        mutant = Mutant(source)
        wrong = [(b, way, answer) for b, way, right in positions if (answer := mutant.ask(b, way)) != right]
        # Loaded afresh: Python 3.11 can give a line too early for code that has run many times.
        faults = [f"{f['title']}: {untruth}" for f in findings for untruth in untruths(f, Mutant(source), wrong)]
        tally["false statements"] += len(faults)
        tally["missed"] += bool(wrong and not findings)
        if wrong and not findings:
            faults.append(f"it is wrong on {wrong[0][:2]}, and passed")
        for fault in faults:
            print(f"mutant {number}: {fault}", flush=True)
        tally[depth(findings) if findings else "still right"] += 1
        tally["findings"] += len(findings)
        tally["findings with a condition"] += sum(bool(finding["condition"]) for finding in findings)
    print(f"{len(sources)} mutants")
    for what, count in sorted(tally.items()):
        print(f"{what}: {count}")
    sys.exit(1 if tally["false statements"] or tally["missed"] else 0)


if __name__ == "__main__":
    main()
