#!/usr/bin/env python3
"""Measures how many wrong programs get a repair and what the search costs, and checks each repair.

Usage: benches/repairs/run.py TILECHECK [LIST] [--only PATTERN]

LIST is tab-separated, with a header; its files are relative to it. The default is
programs/mistakes.tsv, whose programs were written and labelled by a language model, not by students.
PATTERN is a glob for the list's `file` column, such as 'a/*'. Exits 1 if a repair misses its mark.
"""

from __future__ import annotations

import argparse
import csv
import fnmatch
import json
import resource
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def grade(binary: str, file: Path, *options: str) -> tuple[Any, float]:
    """The report, and the CPU time that it took."""
    words = [binary, "grade", str(file), "--format", "json", *options]
    before = children_cpu()
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"{shlex.join(words)} exited with {done.returncode}\n{done.stderr}")
    return json.loads(done.stdout), children_cpu() - before


def mark_after(binary: str, file: Path, options: list[str], edits: list[Any]) -> Any:
    """Grades an edited copy. The whole folder is copied, since a file may need its siblings."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = shutil.copytree(file.parent, Path(temporary) / "copy")
        # Last line first, so that an edit does not move the lines of those still to come.
        for edit in sorted(edits, key=lambda edit: -edit["line"]):
            target = folder / (file.parent / edit["file"]).relative_to(file.parent)
            lines = target.read_bytes().split(b"\n")
            lines[edit["line"] - 1 : edit["line"]] = edit["now"].encode().splitlines()
            target.write_bytes(b"\n".join(lines))
        return grade(binary, folder / file.name, *options, "--no-repair")[0]["mark"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tilecheck")
    parser.add_argument("list", nargs="?", type=Path, default=Path(__file__).parent / "programs/mistakes.tsv")
    parser.add_argument("--only", default="*", metavar="PATTERN")
    args = parser.parse_args()
    with args.list.open(encoding="utf-8", newline="") as text:
        rows = [row for row in csv.DictReader(text, delimiter="\t") if fnmatch.fnmatch(row["file"], args.only)]
    if not rows:
        sys.exit(f"no file in {args.list} matches {args.only}")

    repaired, agreed, failed = 0, 0, 0
    seconds, multiples = [], []
    print(f"{'file':48} {'mark':>5} {'CPU added':>15}  reader  repair")
    for row in rows:
        file, options = (args.list.parent / row["file"]).resolve(), shlex.split(row["options"])
        _, verdict_cpu = grade(args.tilecheck, file, *options, "--no-repair")
        report, cpu = grade(args.tilecheck, file, *options, "--show-repair")
        seconds.append(cpu - verdict_cpu)
        multiples.append(seconds[-1] / verdict_cpu)
        outcome = "-       none"
        if repair := report["repair"]:
            lines = [str(edit["line"]) for edit in repair["edits"]]
            kinds = sorted({edit["kind"] for edit in repair["edits"]})
            is_marked = not set(lines).isdisjoint(row["lines"].split(","))
            outcome = f"{'yes' if is_marked else 'no':7} {','.join(lines)}: {'; '.join(kinds)}"
            mark = mark_after(args.tilecheck, file, options, repair["edits"])
            if mark != repair["mark"]:
                failed += 1
                outcome += f"  FAILED: gets {mark}, not {repair['mark']}"
            elif mark == report["max"]:
                repaired += 1
                agreed += is_marked
            else:
                outcome += f"  (only to {mark})"
        cost = f"{seconds[-1]:6.2f} s {multiples[-1]:5.1f}x"
        print(f"{row['file']:48} {report['mark']!s:>5} {cost}  {outcome}", flush=True)

    print(f"repaired: {repaired} of {len(rows)}, {repaired / len(rows):.0%}; {agreed} at a line that the reader marked")
    print(f"CPU added, median: {statistics.median(seconds):.2f} s, {statistics.median(multiples):.1f}x")
    print(f"CPU added, worst: {max(seconds):.2f} s, {max(multiples):.1f}x")
    if failed:
        sys.exit(f"repairs that did not get their stated mark: {failed}")


if __name__ == "__main__":
    main()
