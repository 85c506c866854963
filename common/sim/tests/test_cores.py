"""A program built with --fast spreads a long launch over the cores."""

import pytest
from simulator import TESTS, build, expectations, marked_lines, run

SOURCE = TESTS / "programs" / "cores.cu"
# The cores come in another order in each run.
ATTEMPTS = 5


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return build(tmp_path_factory.mktemp("cores"), SOURCE, "--fast")


@pytest.mark.parametrize("cores", [1, 2, pytest.param(5, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    "name",
    [
        "each_thread_runs_once",
        "blocks_keep_their_own_shared_memory",
        "blocks_wait_for_one_another",
        "large_copies_arrive_whole",
    ],
)
def test_results_do_not_depend_on_the_cores(program, name, cores):
    result = run(program, name, SIMCC_CORES=cores)
    assert (result.status, result.out, result.err) == (0, "finished\n", "")


def test_another_core_takes_part(program):
    assert run(program, "another_core_takes_part", SIMCC_CORES=2).out == "finished\n"


def test_blocks_print_in_their_order(program):
    lines = run(program, "printing", SIMCC_CORES=4).out.split()
    assert lines == [*map(str, range(4000)), "finished"]


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("late_assert", "cudaErrorAssert"),
        ("late_crash", "cudaErrorIllegalAddress"),
        ("late_surface_write", "cudaErrorIllegalAddress"),
    ],
)
def test_a_failure_on_many_cores_is_reported_once_at_its_line(program, name, error):
    line, severity, kind, words = expectations(SOURCE)[name]
    for _ in range(ATTEMPTS):
        result = run(program, name, SIMCC_CORES=4)
        found = [(each.line, each.severity, each.kind) for each in result.findings]
        assert found == [(line, severity, kind)], result.err
        assert words in result.findings[0].message
        assert (result.status, result.out.split()[0]) == (1, error)


def test_a_fatal_mistake_on_many_cores_is_reported_once_at_its_line(program):
    (line,) = marked_lines(SOURCE.read_text())
    place = f"{SOURCE}:{line}"
    for _ in range(ATTEMPTS):
        result = run(program, "late_host_call", cwd=program.parent, SIMCC_CORES=4)
        assert result.err == f"simcc: error: {place}: a kernel cannot call cudaDeviceReset\n"
        assert result.status == 1


def test_a_bad_number_of_cores_is_named(program):
    result = run(program, "each_thread_runs_once", SIMCC_CORES="many")
    assert "SIMCC_CORES=many is not a number of cores" in result.err
