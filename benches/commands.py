#!/usr/bin/env python3
"""Times whole tilecheck commands against their baselines, all in one run.

Usage: benches/commands.py [cpp] [python] [class]      (default: all three)

It builds the release binary first. It needs Linux, g++ and Catch2 2.x (Debian's `catch2`).
"""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
TILECHECK = str(ROOT / "target/release/tilecheck")
EXAMPLES = ROOT / "examples/submissions"
CLASS_SIZE = 200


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
        if child.returncode != 0:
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


def catch2_seconds(program: str = "cases") -> float:
    """Compiles, links and runs the cases. Catch2's own main is built beforehand, and not counted."""
    if not Path("main.o").exists():
        Path("main.cpp").write_text("#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
        Path("cases.cpp").write_text(catch2_file())
        run("c++", "-std=c++20", "-c", "main.cpp")
    return run("c++", "-std=c++20", "-O0", "cases.cpp", "main.o", "-o", program).cpu + run(f"./{program}").cpu


def catch2_on_both_cores() -> list[float]:
    """The same twice at once. Where cores slow each other down, this is what two jobs compare with."""
    with ThreadPoolExecutor() as pool:
        return list(pool.map(catch2_seconds, ["first", "second"]))


def cpp() -> None:
    pairs = [(run(TILECHECK, "grade", str(EXAMPLES / "correct.h")).cpu, catch2_seconds()) for _ in range(5)]
    ours, theirs = (statistics.median(column) for column in zip(*pairs))
    print(f"standard run {ours:.2f} s, Catch2 {theirs:.2f} s: {ours / theirs:.2f}x")


def python() -> None:
    run(TILECHECK, "init", "python")
    os.environ["PYTHON"] = sys.executable
    options = ["--profile", "classic", "--exhaustive", "8", "--only", "slide", "--only", "merge"]
    graded = run(TILECHECK, "grade", "engine.py", "--format", "json", *options)
    ours = json.loads(graded.output)["boards"] / graded.cpu
    one_case = "import engine, json, sys; print(json.dumps(engine.move(json.load(sys.stdin), 'left')))"
    board = json.dumps([[2, 2, 0, 4]] * 4)
    theirs = 1 / statistics.mean(run(sys.executable, "-c", one_case, stdin=board).cpu for _ in range(100))
    print(f"Python engine {ours:,.0f} boards/s, a process for each case {theirs:.1f}/s: {ours / theirs:.0f}x")


def mark_class(size: int, jobs: int) -> Cost:
    """Distinct submissions: half of them right, and the rest with the examples' mistakes."""
    folder = Path(f"class-{size}-{jobs}")
    folder.mkdir()
    wrong = sorted(path for path in EXAMPLES.iterdir() if path.name != "correct.h")
    for number in range(size):
        source = wrong[number // 2 % len(wrong)] if number % 2 else EXAMPLES / "correct.h"
        (folder / f"s{number}.h").write_text(f"{source.read_text()}\nint student_{number};\n")
    return run(TILECHECK, "class", str(folder), "--out", f"{folder}-out", "--jobs", str(jobs))


def whole_class() -> None:
    tenth = CLASS_SIZE // 10
    baselines = [catch2_seconds() for _ in range(2)]
    paired = catch2_on_both_cores() + catch2_on_both_cores()
    alone, small, large = mark_class(tenth, 1), mark_class(tenth, 2), mark_class(CLASS_SIZE, 2)
    baseline = statistics.median(baselines + [catch2_seconds() for _ in range(3)])
    both = statistics.median(paired + catch2_on_both_cores() + catch2_on_both_cores())
    each = large.cpu / CLASS_SIZE
    print(f"each of {CLASS_SIZE} submissions {each:.2f} s, Catch2 {baseline:.2f} s: {each / baseline:.2f}x")
    print(f"the same against Catch2 on both cores at once, {both:.2f} s: {each / both:.2f}x")
    print(f"{tenth} with one job {alone.wall:.1f} s, with two {small.wall:.1f} s: {alone.wall / small.wall:.2f}x")
    print(f"ten times the class: {large.cpu / small.cpu:.1f}x the CPU time, {large.wall:.0f} s on the clock")
    print(f"harness memory: {small.harness_mb:.0f} MB for {tenth}, {large.harness_mb:.0f} MB for {CLASS_SIZE}")


def main() -> None:
    benchmarks = {"cpp": cpp, "python": python, "class": whole_class}
    if not set(sys.argv[1:]) <= set(benchmarks):
        sys.exit(__doc__)
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[1:] or benchmarks:
            benchmarks[name]()


if __name__ == "__main__":
    main()
