"""What each technique in CUDA's `tuned` is worth: a copy is built without it, and both are timed.

`make bench` runs this with BUILD and BACKEND.
"""

import functools
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from programs import ROOT

CHAPTER = Path(__file__).resolve().parents[2]


class Removal(NamedTuple):
    technique: str
    shape: str
    file: str
    old: str
    new: str


SPLITS = ("plan.c", "split <= SPLIT_STREAM", "split <= SPLIT_NONE")
READ = "read_fragment(fragments[(i + 1) % 2], reader, now, i + 1);"
READ_WHEN_NEEDED = "if (i > 0) read_fragment(fragments[i % 2], reader, now, i); if (i < BK - 1) {"
READ_AHEAD = "if (i < BK - 1) {\n            " + READ
STORE_DIRECTLY = """if constexpr (T::SLICES == 1) {
#pragma unroll
        for (int r = 0; r < T::TM; r++)
            for (int j = 0; j < T::TN; j++)
                store_c(out, row + thread_row<T>() + r / 4 * 4 * T::LANES_M + r % 4,
                        column + thread_column<T>() + j / 4 * 4 * T::LANES_N + j % 4, sums[r][j]);
        __syncthreads();
        return;
    }
    int line = thread_row"""
SMALLER_ONLY = "return tile->speed > 0 && tile->columns < 256"
ONE_TEAM = "SLICES = SLICES_ == 2 ? 1 : SLICES_"
REMOVALS = [
    Removal("Splitting the last wave along K", "4096", *SPLITS),
    Removal("Splitting a few deep tiles along K", "512x512x32768", *SPLITS),
    Removal("Small tiles", "512", "plan.c", "t < machine.tile_count", "t < 1"),
    Removal("Two teams in a block", "1024", "cuda/tuned_tile.cuh", "SLICES = SLICES_", ONE_TEAM),
    Removal("A thread tile of 16 x 8", "4096", "plan.c", "return tile->speed > 0", SMALLER_ONLY),
    Removal("The assembler at -O1", "4096", "cuda/sources.cmake", "-O1", "-O3"),
    Removal("Starting early", "256", "cuda/tuned_launch.cuh", "code.ptxVersion >= 90", "0"),
    Removal("No guards in the loop", "4096", "cuda/tuned_copy.cuh", "!RAGGED || ", "i < p.k && "),
    Removal("Reading one k ahead", "4096", "cuda/tuned.cuh", READ_AHEAD, READ_WHEN_NEEDED),
    Removal(
        "Stores through shared memory",
        "4096",
        "cuda/tuned_store.cuh",
        "int line = thread_row",
        STORE_DIRECTLY,
    ),
    Removal("FMAs in zigzag", "4096", "cuda/tuned.cuh", "r % 2 ? step", "true ? step"),
    Removal("Copies in two halves", "4096", "cuda/tuned.cuh", "i == BK / 2", "i == 0"),
    Removal("A third stage", "4096", "cuda/tuned_tile.cuh", "STAGES_ = 3", "STAGES_ = 2"),
    Removal("16-byte copies of B", "4096", "cuda/tuned_alignment.cuh", "!is_narrow", "false"),
    Removal("Tiles ordered for L2", "4096", "schedule.h", "BAND = 32", "BAND = 1"),
]


def build_without(removal: Removal, folder: Path) -> Path:
    for part in (CHAPTER, ROOT / "common"):
        shutil.copytree(part, folder / part.name)
    source = folder / CHAPTER.name / "tuned" / removal.file
    text = source.read_text()
    if removal.old not in text:
        sys.exit(f"error: {removal.file} no longer has '{removal.old}'. Update {__file__}.")
    source.write_text(text.replace(removal.old, removal.new))
    build = folder / "build"
    for command in (
        ["-S", str(folder / CHAPTER.name), "-B", str(build), "-DGPUSTEPS_BACKENDS=cuda"],
        ["--build", str(build), "--parallel", "2", "--target", "replay"],
    ):
        subprocess.run(["cmake", *command], check=True, stdout=subprocess.DEVNULL)
    return build


@functools.cache
def against_cublas(build: Path, shape: str) -> float:
    table = subprocess.check_output([build / "bin" / "replay", shape], text=True)
    row = next(line for line in table.splitlines() if line.startswith(f"| {shape} |"))
    return float(row.split("|")[5])


def main(build: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        folders = [Path(scratch, str(i)) for i in range(len(REMOVALS))]
        copies = list(pool.map(build_without, REMOVALS, folders))
        print("| Technique | Size | x cuBLAS without | With | Worth |\n|---|---|--:|--:|--:|")
        for removal, copy in zip(REMOVALS, copies, strict=True):
            without = against_cublas(copy, removal.shape)
            whole = against_cublas(build, removal.shape)
            print(
                f"| {removal.technique} | {removal.shape} | {without:.3f} | {whole:.3f} "
                f"| {whole / without - 1:+.1%} |"
            )


if __name__ == "__main__" and sys.argv[2] == "cuda":
    main(Path(sys.argv[1]))
