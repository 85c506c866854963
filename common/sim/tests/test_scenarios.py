"""Many small scenarios to a program, so that one build serves them all. Model-labelled."""

import re
import resource
import subprocess
import sys

import pytest
from gpusteps_testing import first_is_quick
from simulator import COMPILERS, SIMCC, TESTS, build, expectations, lacks, run

PROGRAMS = TESTS / "programs"


def scenarios(path):
    return re.findall(r"^SCENARIO\((\w+)\)", path.read_text(), re.MULTILINE)


def check(subtests, program, path):
    """A scenario that is marked draws that one finding. Any other runs in silence."""
    expected = expectations(path)
    assert set(expected) <= set(scenarios(path))
    for name in scenarios(path):
        with subtests.test(name):
            result = run(program, name)
            if name not in expected:
                err = re.sub(r"simcc: .*GPU times.*\n", "", result.err, count=1)
                assert (err, result.out, result.status) == ("", "finished\n", 0)
                continue
            line, severity, kind, words = expected[name]
            found = [(each.line, each.severity, each.kind) for each in result.findings]
            assert found == [(line, severity, kind)], result.err
            assert words in re.sub(r"(?m)^ *\d+ \| .*", "", result.err)
            assert "is false" not in result.out
            assert result.status == (severity == "error")


def correct_builds():
    """Optimising is slow, so --fast is tried with clang only where the optimiser matters most."""
    for path in sorted(PROGRAMS.glob("correct_*.cu")):
        name = path.stem.removeprefix("correct_")
        for mode, compiler, is_quick in (
            ("--strict", "g++", name in ("kernels", "runtime", "libraries", "habits", "waiting")),
            ("--strict", "clang++", False),
            ("--fast", "g++", False),
            ("--fast", "clang++", False),
        ):
            if (mode, compiler) != ("--fast", "clang++") or name in ("kernels", "language"):
                marks = [] if is_quick else [pytest.mark.slow]
                yield pytest.param(path, mode, compiler, id=f"{name}{mode}-{compiler}", marks=marks)


@pytest.mark.parametrize(("path", "mode", "compiler"), list(correct_builds()))
def test_correct_programs_run_in_silence(tmp_path, subtests, path, mode, compiler):
    check(subtests, build(tmp_path, path, mode, compiler=compiler), path)


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("path", sorted(PROGRAMS.glob("wrong_*.cu")), ids=lambda path: path.stem)
def test_each_mistake_is_named_once(tmp_path, subtests, path, compiler):
    assert sorted(expectations(path)) == sorted(scenarios(path))
    check(subtests, build(tmp_path, path, "-w", compiler=compiler), path)


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("name", first_is_quick(["fourier", "cub"]))
def test_a_library_used_rightly_and_wrongly(tmp_path, subtests, name, compiler):
    path = PROGRAMS / f"{name}.cu"
    check(subtests, build(tmp_path, path, compiler=compiler), path)


@pytest.mark.slow
@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_thrust(tmp_path, subtests, compiler):
    if not (SIMCC.parents[1] / "lib/simcc/cccl").exists():
        lacks("nvidia-cuda-cccl-cu12")
    path = PROGRAMS / "thrust.cu"
    check(subtests, build(tmp_path, path, compiler=compiler), path)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS refuses to limit the address space")
def test_gigabyte_buffers_fit_in_four_gigabytes_of_address_space(tmp_path):
    program = build(tmp_path, PROGRAMS / "correct_runtime.cu", "--strict")
    done = subprocess.run(
        [program, "gigabyte_buffers"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30)),
        capture_output=True,
        check=False,
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, b"finished\n", b"")
