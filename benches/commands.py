#!/usr/bin/env python3
"""Times whole tilecheck commands against their baselines, all in one run.

Usage: benches/commands.py OLD [cpp] [crash] [python] [reference] [class]      (default: all)

OLD is a release build of tilecheck 0.1.0. This builds the new one first. It needs Linux, g++ and
Catch2 2.x (Debian's `catch2`).
"""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
TILECHECK = str(ROOT / "target/release/tilecheck")
EXAMPLES = ROOT / "examples/submissions"
# With five, a ratio moves by a tenth from one run to the next.
ROUNDS = 15
CLASS_ROUNDS = 5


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


def compare(what: str, ours: Callable[[], float], baseline: Callable[[], float]) -> None:
    """The two take turns, so that a slow spell of the machine falls on both."""
    pairs = [(ours(), baseline()) for _ in range(ROUNDS)]
    mine, theirs = (statistics.median(column) for column in zip(*pairs))
    print(f"{what}: {mine:.2f} s against {theirs:.2f} s, {mine / theirs:.2f}x", flush=True)


def right_cpp() -> float:
    return run(TILECHECK, "grade", str(EXAMPLES / "correct.h")).cpu


def cpp(_old: str) -> None:
    compare("C++ standard run, against Catch2", right_cpp, catch2_seconds)


def crash(_old: str) -> None:
    merge = "std::ostringstream text;"
    source = (EXAMPLES / "correct.h").read_text()
    Path("crashes.h").write_text(source.replace(merge, f"std::array<int, 1>{{}}[1] = 0; {merge}"))
    compare("a crash in every merge group, against none", lambda: run(TILECHECK, "grade", "crashes.h").cpu, right_cpp)


def python(old: str) -> None:
    os.environ["PYTHON"] = sys.executable
    run(TILECHECK, "init", "python", "new")
    run(old, "init", "python", "old")
    compare(
        "the Python starter's classic run, against 0.1.0's",
        lambda: run(TILECHECK, "grade", "new/engine.py", "--profile", "classic").cpu,
        lambda: run(old, "grade", "old/engine.py", "--profile", "classic").cpu,
    )


def reference(old: str) -> None:
    def per_million(binary: str) -> float:
        cost = run(binary, "grade", "--builtin", "reference", "--sizes", "4", "--exhaustive", "10", "--format", "json")
        return cost.cpu * 1e6 / float(json.loads(cost.output)["boards"])

    compare("a million boards in process, against 0.1.0", lambda: per_million(TILECHECK), lambda: per_million(old))


def mark_class(binary: str, size: int) -> Cost:
    """Copies of the examples, whose results are stored already, so that all the cost is tilecheck's."""
    folder = Path(f"class-{size}")
    folder.mkdir(exist_ok=True)
    sources = sorted(EXAMPLES.glob("*.h"))
    for number in range(size):
        (folder / f"s{number}").mkdir(exist_ok=True)
        (folder / f"s{number}" / "game.h").write_text(sources[number % len(sources)].read_text())
    # A folder of its own, so that no run pays for removing another's pages.
    return run(binary, "class", str(folder), "--out", f"marks-{size}-{'new' if binary == TILECHECK else 'old'}")


def whole_class(old: str) -> None:
    runs = [(binary, size) for size in (200, 2000) for binary in (TILECHECK, old)]
    # The first round grades the examples, and is not counted.
    rounds = [{it: mark_class(*it) for it in runs} for _ in range(1 + CLASS_ROUNDS)][1:]
    for name, binary in [("now", TILECHECK), ("0.1.0", old)]:
        cpu = [statistics.median(costs[binary, size].cpu for costs in rounds) for size in (200, 2000)]
        memory = [max(costs[binary, size].harness_mb for costs in rounds) for size in (200, 2000)]
        print(
            f"classes of 200 and 2,000, {name}: {cpu[0]:.2f} s and {cpu[1]:.2f} s, {cpu[1] / cpu[0]:.1f}x; "
            f"{memory[0]:.1f} MB and {memory[1]:.1f} MB",
            flush=True,
        )


def main() -> None:
    benchmarks = {"cpp": cpp, "crash": crash, "python": python, "reference": reference, "class": whole_class}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(benchmarks):
        sys.exit(__doc__)
    old = str(Path(sys.argv[1]).resolve())
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[2:] or benchmarks:
            benchmarks[name](old)


if __name__ == "__main__":
    main()
