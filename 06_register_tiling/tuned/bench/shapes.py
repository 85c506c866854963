"""`tuned` beside its peer, shape by shape. `make bench` runs this with BUILD and BACKEND."""

import math
import random
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean

from programs import program, quiet_report, row

NAMED = [
    *(f"{side}x{side}x{side}" for side in (256, 512, 1024, 2048, 4096, 8192, 1000)),
    *("4095x4097x4093", "8192x768x3072", "128x8192x8192", "512x512x32768"),
]
SIDES = random.Random(1)
RANDOM = ["x".join(str(SIDES.randint(200, 6000)) for _ in range(3)) for _ in range(20)]
THIN = [
    *("1x8192x8192", "8192x1x8192", "1x4096x4096", "4095x1x4097", "8x4096x4096", "4096x16x4096"),
    *("17x4001x4003", "4096x4096x8", "3001x2999x33", "64x64x65536", "100000x64x64", "3x3x1000000"),
]


def random_thin_shape() -> str:
    """One side up to 64 and two long ones, or two such sides and a very long one."""

    def side(least: int, most: int) -> int:
        return round(least * math.exp(SIDES.random() * math.log(most / least)))

    one_short = SIDES.random() < 0.6
    rest = (
        [side(200, 10_000), side(200, 10_000)] if one_short else [side(1, 64), side(1000, 500_000)]
    )
    return "x".join(map(str, SIDES.sample([side(1, 64), *rest], 3)))


RANDOM_THIN = [random_thin_shape() for _ in range(500)]
STACKS = ["1000:64x64x64", "200:128x128x128", "4000:32x32x32"]
OPENCL_GPU = ["1024x1024x1024", "4096x4096x4096"]
OPENCL_CPU = ["1024x1024x1024", "2048x2048x2048", "1000x1777x1333"]


def table(path: Path, peer: str, shapes: list[str], repeats: int = 1) -> None:
    print(f"| MxNxK | tuned, GFLOP/s | {peer}, GFLOP/s | Ratio |\n|---|--:|--:|--:|")
    ratios = []
    for shape in shapes:
        arguments = ["--size", shape, "--step", "tuned", "--step", peer]
        runs = [quiet_report(path, *arguments) for _ in range(repeats)]
        runs.sort(key=lambda run: row(run, "tuned")["vs_vendor"])
        ours, theirs = (row(runs[repeats // 2], name)["gflops"] for name in ("tuned", peer))
        ratios.append(ours / theirs)
        print(f"| {shape} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.3f} |")
    print(f"| Geometric mean | | | {geometric_mean(ratios):.3f} |")
    print(f"| Worst | | | {min(ratios):.3f} |\n")


def main(build: Path, backend: str) -> None:
    path = program(build, Path(__file__).resolve().parents[2].name, backend)
    report = quiet_report(path, "--size", "0")
    print(f"{backend} on {report['device']}\n")
    if backend == "cuda":
        table(path, "cublas", NAMED)
        table(path, "cublas", RANDOM)
        for shapes in (NAMED, THIN, RANDOM_THIN, STACKS):
            print(subprocess.check_output([path.with_name("replay"), *shapes], text=True), end="")
    elif report["device_kind"] == "cpu":
        table(path, "openblas", OPENCL_CPU, repeats=5)  # a CPU is shared, and so noisy
    elif b"clblast" in subprocess.check_output([path, "--list"]):
        table(path, "clblast", OPENCL_GPU)
    else:
        table(path, "openblas", OPENCL_GPU)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
