"""`make bench`: the ladder as a table and a plot, then each chapter's own bench/*.py."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from ladder import ladder, rungs
from programs import (
    EXIT_NO_DEVICE,
    ROOT,
    Report,
    all_chapters,
    built_backends,
    fail,
    has_device,
    program,
    quiet_report,
)

OURS, VENDOR, INK = "#2a78d6", "#d9822b", "#808080"  # legible on light and dark pages


def plot_ladder(reports: list[Report], path: Path) -> None:
    try:
        import matplotlib
        from matplotlib.figure import Figure
    except ImportError:
        print("Left out: the plot, which needs matplotlib")
        return
    rows, last = rungs(reports, "gflops"), reports[-1]
    with matplotlib.rc_context({"text.color": INK, "axes.edgecolor": INK, "svg.fonttype": "none"}):
        figure = Figure(figsize=(7, 0.8 + 0.25 * len(rows)), layout="constrained")
        axes = figure.subplots()
        bars = axes.barh(
            [f"{row.chapter} {row.name}" for row in rows],
            [row.figure for row in rows],
            color=[OURS if row.chapter else VENDOR for row in rows],
        )
        axes.bar_label(bars, [f"{row.figure:,.0f}" for row in rows], padding=3)
        axes.invert_yaxis()
        axes.tick_params(colors=INK)
        axes.xaxis.label.set_color(INK)
        axes.margins(x=0.1, y=0.02)
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_xlabel(f"FP32 GFLOP/s at {last['size']}: {last['backend']} on {last['device']}")
        figure.savefig(path, transparent=True, metadata={"Date": None})


def bench_ladder(build: Path, backend: str, out: Path) -> None:
    def is_sgemm_program(chapter: str) -> bool:
        path = program(build, chapter, backend)
        return path.exists() and b"--alpha" in subprocess.check_output([path, "--help"])

    reports = [
        quiet_report(program(build, chapter, backend))
        for chapter in filter(is_sgemm_program, all_chapters())
    ]
    print(text := ladder(reports) + "\n", flush=True)
    (out / f"ladder-{backend}.txt").write_text(text)
    plot_ladder(reports, out / f"ladder-{backend}.svg")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--backend", default="", help="default: every one with a real device")
    options = parser.parse_args()
    build = options.build.resolve()
    backends = [
        backend
        for backend in built_backends(build)
        if options.backend in ("", backend)
        and not backend.endswith("-sim")
        and has_device(build, all_chapters()[0], backend)
    ]
    if not backends:
        fail(EXIT_NO_DEVICE, "there is no real device to time. A simulator shows no speed.")

    out = build / "bench"
    out.mkdir(exist_ok=True)
    for backend in backends:
        bench_ladder(build, backend, out)
        for script in sorted(ROOT.glob("[0-9][0-9]_*/bench/*.py")):
            done = subprocess.run(
                [sys.executable, "-m", script.stem, build, backend],
                env={**os.environ, "PYTHONPATH": f"{script.parent}:{Path(__file__).parent}"},
                stdout=subprocess.PIPE,
                text=True,
            )
            if done.returncode != 0:
                fail(1, f"{script} failed on {backend}.")
            if done.stdout:
                print(done.stdout, flush=True)
                (out / f"{script.stem}-{backend}.md").write_text(done.stdout)
    print(f"The tables and plots are in {out}")


if __name__ == "__main__":
    main()
