import struct

import pytest


def test_the_picture_is_a_bmp_of_the_set(program):
    side = 101  # rows are padded to 104 bytes
    program.steps("--size", side * side, "--step", "mandelbrot-device")
    picture = (program.folder / "mandelbrot.bmp").read_bytes()
    magic, size, start, width, height = struct.unpack_from("<2sI4xI4xii", picture)
    assert (magic, size, width, height) == (b"BM", len(picture), side, side)
    corner, origin = picture[start], picture[start + 50 * 104 + 75]
    assert (corner, origin) == (1, 255)


def test_a_picture_that_cannot_be_saved_is_reported(program):
    (program.folder / "mandelbrot.bmp").mkdir()
    row = program.steps("--size", 1, "--step", "mandelbrot-cpu")["mandelbrot-cpu"]
    assert "cannot save mandelbrot.bmp" in row["note"]


@pytest.mark.backends("cuda-sim", "metal-sim")
def test_early_read_is_a_missing_sync(program):
    assert ": missing-sync: " in program.finding("--step", "early-read")


@pytest.mark.backends("metal-sim")
def test_only_the_private_buffer_needs_copies(program):
    rows = program.steps("--size", 1000)
    copied = [rows[name]["bytes_copied"] for name in ("explicit", "shared", "mapped")]
    assert copied == [3 * 4000, 0, 0]
