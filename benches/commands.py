#!/usr/bin/env python3
"""Times whole tilecheck commands, beside what a user would otherwise do. docs/performance.md has the results.

It needs Linux, each language's tools, Chromium, and Catch2 2.x (Debian's `catch2`).
"""

from __future__ import annotations

import argparse
import functools
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "examples/submissions"
STARTERS = ROOT / "src/cli/init/starters"
GAMES = ROOT / "tests/outside_tools/games"
CLASSIC = ["--profile", "classic"]
# Each right file, its options, and the text to replace so that it merges wrongly.
LANGUAGES = {
    "C++": (EXAMPLES / "correct.h", [], ("2 *", "4 *")),
    "C": (STARTERS / "engine.c", CLASSIC, ("*may_merge = 2", "*may_merge = 4")),
    "Python": (STARTERS / "engine.py", CLASSIC, ("if tiles and", "while tiles and")),
    "JavaScript": (STARTERS / "engine.js", CLASSIC, ("score += after[r][c]", "score += after[r][c] *= 2")),
    "Rust": (ROOT / "examples/rust-exam/solution.rs", [], ("2 * value", "4 * value")),
    "Java": (STARTERS / "Engine.java", CLASSIC, ("+= tile;", "+= 3 * tile;")),
    "Go": (STARTERS / "engine.go", CLASSIC, ("+= tile", "+= 3 * tile")),
}

GAME = """
class Game:
    def __init__(self, board): self.board, self.score = board, 0
    def spawn(self): spawn(self.board)
    def won(self): return won(self.board)
    def has_moves_left(self): return has_moves_left(self.board)
    def move(self, direction):
        result = move(self.board, direction)
        self.board, self.score = result["board"], self.score + result["score"]
TILECHECK["game"] = Game
"""


class Cost(NamedTuple):
    cpu: float
    wall: float
    harness_mb: float
    output: str


def run(*words: str, stdin: str = "") -> Cost:
    """CPU time includes every child. The peak memory is that of the command's own process."""
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as given:
        given.write(stdin)
        given.seek(0)
        start, peak = time.monotonic(), 0.0
        child = subprocess.Popen(words, stdin=given, stdout=out, stderr=subprocess.DEVNULL)
        while (ended := os.wait4(child.pid, os.WNOHANG))[0] == 0:
            for line in Path(f"/proc/{child.pid}/status").read_text().splitlines():
                if line.startswith("VmHWM:"):
                    peak = int(line.split()[1]) / 1024
            time.sleep(min(0.25, (time.monotonic() - start) / 50))
        child.returncode = os.waitstatus_to_exitcode(ended[1])
        if child.returncode not in (0, 1):
            sys.exit(f"{' '.join(words)} exited with {child.returncode}")
        out.seek(0)
        return Cost(ended[2].ru_utime + ended[2].ru_stime, time.monotonic() - start, peak, out.read())


def cpu_seconds(*words: str) -> float:
    return run(*words).cpu


def catch2_file() -> str:
    """40 cases as a course would write them: 12 each at sizes 3, 4 and 5, and 4 at size 20."""
    text = f'#include <catch2/catch.hpp>\n#include "{EXAMPLES / "correct.h"}"\n'
    for number, size in enumerate([3, 4, 5] * 12 + [20] * 4):
        grids = []
        for start in ([hex(1 << number % 9)] * 2, [hex(2 << number % 9)]):
            rows = [json.dumps((start + [""] * size)[:size])] * size
            cells = ",".join(rows).replace("[", "{").replace("]", "}")
            grids.append(f"std::array<std::array<game::cell, {size}>, {size}>{{{{{cells}}}}}")
        text += (
            f'TEST_CASE("case {number}") {{ auto g = {grids[0]}; auto const expected = {grids[1]};\n'
            "game::move_0x800(g, game::Move::left); CHECK(g == expected); }\n"
        )
    return text


def catch2_seconds() -> float:
    """Compiles, links and runs the cases. Catch2's own main is built beforehand, and not counted."""
    if not Path("main.o").exists():
        Path("main.cpp").write_text("#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
        Path("cases.cpp").write_text(catch2_file())
        run("c++", "-std=c++20", "-c", "main.cpp")
    return run("c++", "-std=c++20", "-O0", "cases.cpp", "main.o", "-o", "cases").cpu + run("./cases").cpu


class Bench:
    def __init__(self, tilecheck: str, rounds: int, beside: str | None) -> None:
        self.tilecheck, self.rounds, self.beside = tilecheck, rounds, beside

    def time(self, what: str, words: list[str], baseline: Callable[[], float] | None = None) -> None:
        """The two take turns, so that a slow spell of the machine falls on both."""
        ours, theirs = [], []
        for _ in range(self.rounds):
            ours.append(run(self.tilecheck, *words))
            if baseline:
                theirs.append(baseline())
        cpu, wall = statistics.median(it.cpu for it in ours), statistics.median(it.wall for it in ours)
        line = f"{what}: {cpu:.2f} s CPU, {wall:.2f} s elapsed, {max(it.harness_mb for it in ours):.0f} MB"
        if theirs:
            line += f"; baseline {statistics.median(theirs):.2f} s, {cpu / statistics.median(theirs):.2f}x"
        print(line, flush=True)

    def time_beside(self, what: str, words: list[str]) -> None:
        self.time(what, words, functools.partial(cpu_seconds, self.beside, *words) if self.beside else None)

    def catch2(self) -> None:
        self.time("C++, against Catch2", ["grade", str(EXAMPLES / "correct.h")], catch2_seconds)

    def script(self) -> None:
        words = ["grade", str(STARTERS / "engine.py"), *CLASSIC]
        boards = json.loads(run(self.tilecheck, *words, "--format", "json").output)["boards"]
        plain = [sys.executable, "-B", str(ROOT / "benches/plain_test.py"), words[1], str(boards)]
        self.time(f"Python, against a script that asks {boards} boards", words, lambda: cpu_seconds(*plain))

    def verdicts(self) -> None:
        for language, (file, options, mistake) in LANGUAGES.items():
            words = ["grade", changed(file, f"right-{language}", "", ""), *options]
            self.time_beside(f"{language}, right", words)
            words[1] = changed(file, f"wrong-{language}", *mistake)
            self.time(f"{language}, wrong", [*words, "--no-repair"])
            if language in ("C++", "C", "Python"):
                self.time(f"{language}, wrong, with its repair", words)

    def games(self) -> None:
        Path("whole.py").write_text((STARTERS / "engine.py").read_text() + GAME)
        self.time_beside("Python, with whole games", ["grade", "whole.py", *CLASSIC])

    def crashes(self) -> None:
        merge = "std::ostringstream text;"
        file = changed(EXAMPLES / "correct.h", "crashes", merge, f"std::array<int, 1>{{}}[1] = 0; {merge}")
        self.time("C++ that crashes in every merge group", ["grade", file, "--no-repair"])

    def bindings(self) -> None:
        for language in ("Python", "JavaScript", "Java"):
            file = changed(LANGUAGES[language][0], f"found-{language}", "move", "tilt")
            self.time(f"{language}, through a binding", ["grade", file, *CLASSIC])

    def playtests(self) -> None:
        run("cc", "-o", "game", str(GAMES / "game.c"))
        self.time("playtest of a terminal game", ["playtest", "--", "./game"])
        self.time("playtest of a page", ["playtest", str(GAMES / "page.html")])

    def cases(self) -> None:
        for count in (1000, 10_000):
            Path("cases.yaml").write_text(case_file(count))
            for verb in ("check", "score"):
                self.time(f"cases {verb}, {count} cases", ["cases", verb, "cases.yaml"])

    def classes(self) -> None:
        """Each student has a different file, and is asked little, so that the cost of a class shows."""
        once = Bench(self.tilecheck, 1, None)
        source = (STARTERS / "engine.py").read_text()
        for size in (200, 2000):
            for number in range(size):
                text = source.replace("tiles.pop(0)", "tiles.pop()", number % 2)
                Path(f"class-{size}/s{number}").mkdir(parents=True)
                Path(f"class-{size}/s{number}/game.py").write_text(f"{text}# {number}\n")
            words = ["class", f"class-{size}", "--out", f"marks-{size}", "--sizes", "3", "--only", "slide/slide/left"]
            once.time(f"a class of {size}", [*words, "--quick", "--no-repair"])
            self.time(f"a class of {size}, again", [*words, "--quick", "--no-repair"])

    def starter(self) -> None:
        run(self.tilecheck, "init", "rust", "starter")
        for what in ("first", "second"):
            cost = run("cargo", "test", "--manifest-path", "starter/Cargo.toml")
            print(f"the Rust starter's {what} cargo test: {cost.cpu:.1f} s CPU, {cost.wall:.1f} s elapsed", flush=True)


def changed(file: Path, folder: str, old: str, new: str) -> str:
    """A copy in a folder of its own."""
    text = file.read_text()
    if old not in text:
        sys.exit(f"{file} has no {old!r} to replace")
    Path(folder).mkdir()
    Path(folder, file.name).write_text(text.replace(old, new))
    return str(Path(folder, file.name))


def case_file(count: int) -> str:
    """Each row has a pair, and one tile more."""
    chance = random.Random(count)
    text = "format: 1\ncases:\n"
    for number in range(count):
        rows = [(2 << chance.randrange(10), 2 << chance.randrange(10)) for _ in range(4)]
        before = " / ".join(f"{pair} . {pair} {other}" for pair, other in rows)
        after = " / ".join(f"{2 * pair} {other} . ." for pair, other in rows)
        text += f"  - name: case {number}\n    move: left\n    before: {before}\n    after: {after}\n"
    return text


def main() -> None:
    names = ["catch2", "script", "verdicts", "games", "crashes", "bindings"]
    names += ["playtests", "cases", "classes", "starter"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--tilecheck", type=os.path.abspath, help="the build to time [default: a new release build]")
    parser.add_argument("--beside", type=os.path.abspath, help="another build, as the baseline for right verdicts")
    options = parser.parse_args()
    if not options.tilecheck:
        subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
    bench = Bench(options.tilecheck or str(ROOT / "target/release/tilecheck"), options.rounds, options.beside)
    os.environ["PYTHON"] = sys.executable
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in options.only:
            getattr(bench, name)()


if __name__ == "__main__":
    main()
