import json

import pytest
from gpusteps_testing import SANITIZER_TOOLS


def errors(program, *arguments):
    rows = program.steps_without_estimates(*arguments)
    return {name: row["error"] for name, row in rows.items() if row["status"] == "passed"}


def needs_hopper(program):
    if "hopper" not in errors(program, "--size", 1):
        pytest.skip("needs a Hopper GPU")


def test_each_step_gives_the_accuracy_that_the_lesson_says(program):
    error = errors(program, "--size", "16x16x512", "--data", "positive")
    assert error["halves"] == error["shared"] > 50 * error["outside"]
    assert error["split"] > 5 * error["outside"]
    assert error["wmma"] < 16


@pytest.mark.slow
def test_the_error_of_wmma_does_not_grow_with_a_long_k(program):
    arguments = "--size", "8x8x16500", "--data", "positive", "--beta", 0.5, "--step", "wmma"
    assert errors(program, *arguments)["wmma"] < 8


def test_only_the_inexact_steps_have_a_wider_limit(program):
    rows = program.steps_without_estimates("--size", 1)
    wider = {name for name, row in rows.items() if row["extra_error"]} - {"cublas-tf32"}
    assert wider == {"halves", "shared", "split"}


def test_an_element_far_below_its_lines_largest_is_lost(program):
    done = program.run("--json", "--size", "40x40x16", "--data", "extreme", "--step", "wmma")
    wmma, *vendors = json.loads(done.stdout)["steps"]
    assert (done.returncode, wmma["status"]) == (1, "failed")
    assert "failed" not in {vendor["status"] for vendor in vendors}


@pytest.mark.backends("cuda-sim")
def test_hopper_is_skipped_with_the_reason(program):
    hopper = program.steps_without_estimates("--size", 1)["hopper"]
    assert hopper["status"] == "skipped" and "Hopper" in hopper["note"]
    done = program.run("--size", 1, "--step", "hopper")
    assert done.returncode == 1 and "cannot run" in done.stderr


@pytest.mark.slow
@pytest.mark.gpu
@pytest.mark.parametrize("data", ["signed", "positive", "wide"])
@pytest.mark.parametrize("shape", ["3001x2999x3003", "768x3072x8192"])
def test_no_less_exact_than_cublas(program, shape, data):
    error = errors(program, "--size", shape, "--data", data)
    assert all(error[name] <= error["cublas"] for name in ("wmma", "hopper") if name in error)


# One tile in many pieces; whole tiles and cut ones; several rounds of pieces; a short last band
CUT_SHAPES = ["100x90x3000", "1500x1501x1000", "1200x2600x2500", "1100x300x700"]


@pytest.mark.slow
@pytest.mark.gpu
@pytest.mark.parametrize("shape", CUT_SHAPES)
def test_hopper_on_tiles_that_are_cut_along_k(program, shape):
    needs_hopper(program)
    assert "hopper" in errors(program, "--size", shape, "--step", "hopper", "--beta", -1.5)


@pytest.mark.slow
@pytest.mark.gpu
@pytest.mark.parametrize("tool", SANITIZER_TOOLS)
def test_hopper_with_several_jobs_under_compute_sanitizer(program, tool):
    needs_hopper(program)
    program.assert_sanitizer_clean(tool, "--step", "hopper", "--size", "1500x1501x1000")
