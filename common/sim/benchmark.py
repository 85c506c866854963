"""Measures simcc in processor time on one core: python3 benchmark.py path/to/simcc [options].

Further options, such as `-ccbin clang++`, go to simcc.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent / "tests" / "programs" / "workloads.cu"
REPEATS = 3


@dataclass
class Cost:
    seconds: float
    megabytes: float


def run_once(command: list[str]) -> Cost:
    with subprocess.Popen(command) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{' '.join(command)} failed with status {process.returncode}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)


def measure(label: str, command: list[str]) -> Cost:
    costs = [run_once(command) for _ in range(REPEATS)]
    cost = Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))
    print(f"{label:<44} {cost.seconds:6.2f} s {cost.megabytes:6.0f} MB", flush=True)
    return cost


def main() -> None:
    if len(sys.argv) < 2 or not os.access(sys.argv[1], os.X_OK):
        sys.exit(__doc__)
    simcc = [*sys.argv[1:], str(PROGRAM), "-o"]
    lines = len(PROGRAM.read_text().splitlines())
    with tempfile.TemporaryDirectory() as folder:
        checked, fast = f"{folder}/checked", f"{folder}/fast"
        measure(f"compile {lines} lines", [*simcc, checked, "--strict"])
        measure(f"compile {lines} lines, --fast", [*simcc, fast, "--fast"])
        slow = measure("tiled SGEMM, 256^3", [checked, "sgemm", "256"])
        quick = measure("tiled SGEMM, 256^3, --fast", [fast, "sgemm", "256"])
        small = measure("add, a tenth of 2^24 floats", [checked, "add", str(2**24 // 10)])
        large = measure("add, 2^24 floats", [checked, "add", str(2**24)])
        measure("add, 2^24 floats, --fast", [fast, "add", str(2**24)])
    print(f"the checks make SGEMM take {slow.seconds / quick.seconds:.1f} times as long")
    print(f"ten times the elements take {large.seconds / small.seconds:.1f} times as long")


if __name__ == "__main__":
    main()
