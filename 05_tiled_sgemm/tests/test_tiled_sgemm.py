import pytest

MISTAKES = ["no-first-barrier", "no-second-barrier"]


@pytest.mark.backends("cuda-sim", "metal-sim")
def test_tiles_save_sectors_and_padding_saves_conflicts(program):
    rows = program.steps("--size", 64)
    for tile in (16, 32):
        assert rows[f"tiled-{tile}"]["global_load_sectors"] == 2 * 64**3 // tile // 8
    assert rows["conflicts"]["shared_bank_conflicts"] >= 31 * 64**3 // 32
    assert rows["padded"]["shared_bank_conflicts"] == 0


@pytest.mark.backends("cuda-sim", "metal-sim")
@pytest.mark.parametrize("step", MISTAKES)
def test_a_missing_barrier_is_a_race(program, step):
    assert "one_barrier." in (finding := program.finding("--size", 32, "--step", step))
    assert ": race: " in finding


@pytest.mark.slow
@pytest.mark.backends("opencl")
@pytest.mark.parametrize("step", MISTAKES)
def test_oclgrind_sees_that_race(program, step):
    assert "data race" in program.oclgrind_log("--size", "4x4x32", "--step", step)


@pytest.mark.backends("opencl")
def test_a_device_with_small_work_groups_skips_the_wide_tiles(program):
    small = {"POCL_MAX_WORK_GROUP_SIZE": "256"}
    report = program.report("--size", 20, env=small)
    if report["device_kind"] != "cpu":
        pytest.skip("needs PoCL")
    assert [row["status"] for row in report["steps"][:4]] == ["passed", *["skipped"] * 3]
    done = program.run("--size", 20, "--step", "tiled-32", env=small)
    assert done.returncode == 1
    assert "refuses a work-group of 1024" in done.stderr


@pytest.mark.backends("metal-sim")
def test_a_kernel_that_may_have_few_threads_is_skipped(program):
    report = program.report("--size", 20, env={"SIMCC_METAL_QUIRKS": "few-threads"})
    assert [row["status"] for row in report["steps"][:4]] == ["passed", *["skipped"] * 3]
