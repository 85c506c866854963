import pytest


@pytest.mark.backends("cuda-sim", "metal-sim")
def test_requests_follow_the_warps(program):
    loads = 2 * 4096
    rows = program.steps("--size", 4096)
    requests = {name: row.get("global_load_requests") for name, row in rows.items()}
    assert requests["one-thread"] == requests["block-each"] == loads
    assert requests["one-block"] == requests["grid"] == requests["grid-stride"] == loads // 32
    assert requests["float4"] == loads // 128


@pytest.mark.backends("cuda-sim", "metal-sim")
def test_changing_only_the_launch_is_a_race(program):
    assert ": race: " in program.finding("--size", 64, "--step", "same-loop")


@pytest.mark.slow
@pytest.mark.backends("opencl")
def test_oclgrind_sees_that_race(program):
    assert "data race" in program.oclgrind_log("--size", 4, "--step", "same-loop")


@pytest.mark.backends("cuda", "opencl", "metal")
def test_a_slow_step_runs_smaller_and_says_so(program):
    row = program.steps("--size", "2M", "--step", "one-thread")["one-thread"]
    assert row["note"] == "slow, so run at 1048576"
