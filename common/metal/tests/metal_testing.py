"""Runs this folder's two C programs."""

from pathlib import Path

import pytest
import simulator
from gpusteps_testing import BUILD

HERE = Path(__file__).parent
PROGRAMS = BUILD / "metal-tests"
run = simulator.run

# Kernels of the tests are named for what they show, and take these parameters.
PRELUDE = """#include <metal_stdlib>
using namespace metal;
#define KERNEL(name) kernel void name(device const float *in [[buffer(0)]], \\
    device float *out [[buffer(1)]], constant uint &count [[buffer(2)]], \\
    device float *scratch [[buffer(3)]], threadgroup float *dynamic [[threadgroup(0)]], \\
    uint i [[thread_position_in_grid]], uint t [[thread_position_in_threadgroup]], \\
    uint size [[threads_per_threadgroup]])
#line 1 "test.metal"
"""


def run_kernel(source, name, threads=128, group=64, backend="metal-sim", **variables):
    program = PROGRAMS / f"run_kernel-{backend}"
    if backend == "metal" and not program.exists():
        pytest.skip("needs macOS")
    done = run(program, PRELUDE + source, name, threads, group, **variables)
    if done.status == 77 and backend == "metal":
        pytest.skip("needs a GPU")
    return done


def line_with(text, words):
    (number,) = [n for n, line in enumerate(text.splitlines(), 1) if words in line]
    return number
