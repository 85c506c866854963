import subprocess
from pathlib import Path

import pytest
from gpusteps_testing import BUILD, require_tool


@pytest.mark.backends("cuda", "cuda-sim")
def test_first_program_needs_nothing_but_a_compiler(program):
    compiler = (
        [BUILD / "bin" / "simcc", "--strict"] if program.simulated else [require_tool("nvcc")]
    )
    source = Path(__file__).parents[1] / "first.cu"
    subprocess.run([*compiler, source], cwd=program.folder, check=True)
    done = subprocess.run([program.folder / "a.out"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "0 of 1000 are wrong\n")


@pytest.mark.backends("cuda", "cuda-sim", "opencl")
def test_a_blocking_copy_needs_no_wait(program):
    rows = program.steps("--size", "4k", "--step", "blocking-copy", "--step", "async-copy")
    assert [row["wrong_tries"] for row in rows.values()] == [0, 0]


@pytest.mark.backends("metal", "metal-sim")
def test_a_wait_is_enough_with_or_without_blits(program):
    rows = program.steps("--size", "4k", "--step", "async-copy", "--step", "no-copy")
    assert [row["wrong_tries"] for row in rows.values()] == [0, 0]


@pytest.mark.backends("cuda-sim", "metal-sim")
def test_early_read_is_a_missing_sync(program):
    assert "waits.c" in (finding := program.finding("--step", "early-read"))
    assert ": missing-sync: " in finding


@pytest.mark.backends("cuda-sim", "metal-sim")
def test_each_copy_moves_the_whole_vector(program):
    rows = program.steps("--size", "1M", "--step", "pinned-in", "--step", "device-copy")
    assert [row["bytes_copied"] for row in rows.values()] == [4 << 20, 4 << 20]
