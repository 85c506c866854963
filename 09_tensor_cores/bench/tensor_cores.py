"""The best steps beside cuBLAS: speed and error. `make bench` runs this with BUILD and BACKEND."""

import sys
from pathlib import Path

from programs import Report, program, quiet_report, row

SHAPES = [
    "4096x4096x4096",
    "8192x8192x8192",
    "3000x3000x3000",
    "3001x2999x3003",
    "8192x768x3072",
    "768x3072x8192",
    "3072x8192x768",
    "2048x2048x2048",
    "1024x1024x1024",
    "1024x1024x24000",
    "512x512x32768",
]
DATA = ["signed", "positive", "wide"]


def table(heading: list[str], rows: list[list[str]]) -> None:
    print(f"| {' | '.join(heading)} |\n|---|{'--:|' * (len(heading) - 1)}")
    print(*(f"| {' | '.join(cells)} |" for cells in rows), "", sep="\n")


def speeds(report: Report, steps: list[str]) -> list[str]:
    ours = [row(report, step) for step in steps]
    cells = [f"{step['gflops']:,.0f} ({step['vs_vendor']:.2f}x)" for step in ours]
    return [report["size"], *cells, f"{row(report, 'cublas')['gflops']:,.0f}"]


def errors(report: Report, steps: list[str]) -> str:
    return " / ".join(f"{row(report, step)['error']:.1f}" for step in [*steps, "cublas"])


def main(build: Path, backend: str) -> None:
    path = program(build, Path(__file__).resolve().parents[1].name, backend)
    trial = quiet_report(path, "--size=1")
    steps = [step for step in ("hopper", "wmma") if row(trial, step)["status"] == "passed"]
    chosen = [f"--step={step}" for step in steps]
    reports = [
        [quiet_report(path, f"--size={shape}", f"--data={data}", *chosen) for data in DATA]
        for shape in SHAPES
    ]
    print(f"{backend} on {trial['device']}\n\nGFLOP/s:\n")
    table(["MxNxK", *steps, "cublas"], [speeds(runs[0], steps) for runs in reports])
    print(f"The errors of {' / '.join(steps)} / cublas:\n")
    table(
        ["MxNxK", *DATA],
        [[runs[0]["size"], *(errors(run, steps) for run in runs)] for runs in reports],
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
