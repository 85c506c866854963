import os
import subprocess
from itertools import product

import pytest
from gpusteps_testing import SANITIZER_TOOLS, require_tool

GPU_TILES = {"cuda": [1, 2, 3, 4, 5], "opencl": [1, 2, 3], "metal": [1, 2]}
CPU_TILES = {"cuda": [], "opencl": [4, 5, 6], "metal": []}
STREAM_UNITS = {"cuda": 7, "opencl": 11, "metal": 4}
SPLITS = ["none", "even", "stream"]
ALIGNED, UNALIGNED = "131x260x77", "131x261x77"
# Arguments of stack_test.
EVERY_THIN_FORM = ("thin", "2", "5x3x1100", "9x37x3", "1x1x0", "13x131x70", "2x33x600")
# These may be loaded in fours: the rows of B, and the rows of A with the vector.
FORMS_IN_FOURS = ("thin", "2", "5x132x70", "5x1x3100")
# The ragged step of K = 59 reaches every team, and K = 3 has no other step.
EVERY_TILE = ("tiles", "2", "19x100x70", "5x68x59", "5x7x59", "9x9x3")
PLANNED = ("planned", "2", "1x1030x70", "300x1x70", "2x3x5000", "300x7x5", "20x130x9", "75x20x520")
# On seven multiprocessors, each of CUDA's tiles for thin products has shares of two pieces here.
STREAMED = ("planned", "3", "7x15x577")
THIN_TILES = range(6, 36)
# Too large for L2, and with long rows of A or of B. The planner cuts these into waves of shares.
LARGE_A = ("1203x1x120001", "13x1x1100001", "13x1x1100004")
LARGE_B = ("3x406164x84", "7x19866x5694", "32x17258x2568")
HUGE_B = ("1x4099x30500", "2x4100x30500")
MANY_WAVES = ("planned", "1", *LARGE_A, *LARGE_B, *HUGE_B)


def forced(program, tile, split=""):
    """With this many multiprocessors, these small shapes leave tiles over to be split."""
    units = 64 if split == "even" else STREAM_UNITS[program.track]
    return {"TUNED_TILE": str(tile), "TUNED_SPLIT": split, "TUNED_UNITS": str(units)}


def paths(program, splits=SPLITS):
    gpu = [forced(program, *path) for path in product(GPU_TILES[program.track], splits)]
    return gpu + [forced(program, tile) for tile in CPU_TILES[program.track]]


def tuned(program, shape, env, beta=0):
    arguments = ["--step", "tuned", "--size", shape, "--beta", beta]
    return program.steps_without_estimates(*arguments, env=env)["tuned"]


@pytest.mark.slow
@pytest.mark.backends("cuda-sim", "metal-sim")
def test_a_forced_split_really_splits(program):
    for tile in GPU_TILES[program.track]:
        stores = [
            tuned(program, UNALIGNED, forced(program, tile, s))["global_store_sectors"]
            for s in SPLITS
        ]
        assert stores[0] < min(stores[1:])


@pytest.mark.slow
@pytest.mark.parametrize("shape", [ALIGNED, UNALIGNED])
@pytest.mark.parametrize("beta", [0, -1.5])
def test_every_path_of_tuned(program, shape, beta):
    for env in paths(program):
        assert tuned(program, shape, env, beta)["status"] == "passed"


@pytest.mark.slow
@pytest.mark.parametrize("shape", ["1x1x1", "3x4x0", "5x4x9", "7x5x2051", "550x8x16"])
def test_every_tile_of_tuned_on_degenerate_shapes(program, shape):
    for env in paths(program, ["stream"]):
        assert tuned(program, shape, env, 2)["status"] == "passed"


def test_a_split_product_gives_the_same_bits_again(program):
    # The largest rounding error is printed in full, and moves with the order of the sums.
    path = forced(program, GPU_TILES[program.track][:3][-1], "stream")
    errors = {tuned(program, "40x70x999", path)["error"] for _ in range(3)}
    assert len(errors) == 1


def test_the_thin_kernel_gives_the_same_bits_again(program):
    path = {"TUNED_THIN": "1", "TUNED_SPLIT": "even"}
    errors = {tuned(program, "2x9x3001", path)["error"] for _ in range(2)}
    assert len(errors) == 1


@pytest.mark.backends("cuda-sim")
def test_a_matrix_times_a_vector_reads_the_matrix_about_once(program):
    # A tile of 32 rows or columns would ask for the vector 32 times over.
    for shape in ("1x256x256", "256x1x256"):
        assert tuned(program, shape, {})["global_load_sectors"] < 2.5 * 256 * 256 / 8


@pytest.mark.backends("cuda-sim")
def test_a_warp_of_the_thin_kernel_stays_together_just_before_a_full_step(program):
    # The step is 1024. A warp that took both the full and the ragged path would load twice.
    path = {"TUNED_THIN": "1", "TUNED_SPLIT": "none"}
    ragged, full = (tuned(program, f"1x4x{k}", path) for k in (1020, 1024))
    assert ragged["global_load_requests"] <= full["global_load_requests"]


@pytest.mark.backends("cuda-sim")
@pytest.mark.parametrize(
    ("kernel", "aligned", "unaligned", "counter"),
    [
        ({"TUNED_THIN": "8"}, "16x1x768", "16x1x767", "global_load_requests"),
        ({"TUNED_THIN": "30"}, "2x256x64", "2x255x64", "global_load_requests"),
        ({"TUNED_TILE": "20"}, "64x64x8", "64x63x8", "shared_load_requests"),
    ],
)
def test_aligned_matrices_move_in_fours(program, kernel, aligned, unaligned, counter):
    path = {**kernel, "TUNED_SPLIT": "none"}
    assert 2 * tuned(program, aligned, path)[counter] < tuned(program, unaligned, path)[counter]


def stacks(program, *arguments, under=(), path=None):
    binary = program.path.with_name(f"stack_test-{program.backend}")
    env = {**os.environ, "SIMCC_NO_ESTIMATES": "1", **(path or {})}
    done = subprocess.run([*under, binary, *arguments], capture_output=True, text=True, env=env)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments", [EVERY_THIN_FORM, FORMS_IN_FOURS, EVERY_TILE, PLANNED], ids=" ".join
)
def test_stacks_and_thin_products(program, arguments):
    stacks(program, *arguments)


@pytest.mark.slow
@pytest.mark.backends("cuda", "cuda-sim")
@pytest.mark.parametrize("tile", THIN_TILES)
def test_the_shares_of_a_thin_product_run_on_into_the_next_tile(program, tile):
    stacks(program, *STREAMED, path=forced(program, tile, "stream"))


@pytest.mark.slow
def test_the_parts_of_a_thin_split_take_turns_along_k(program):
    # With so few multiprocessors, each part has several steps, and only one has the ragged step.
    stacks(program, "thin", "1", "2x9x2503", path={"TUNED_UNITS": "2"})


@pytest.mark.slow
def test_the_parts_of_several_tiles_in_one_column_find_their_slots(program):
    stacks(program, "thin", "1", "9x1x6203", path={"TUNED_UNITS": "9"})


@pytest.mark.slow
def test_the_parts_of_several_tiles_go_in_groups(program):
    # There are two tiles of 70 parts, which are one full group and a short one.
    path = {"TUNED_THIN": "1", "TUNED_SPLIT": "even", "TUNED_UNITS": "140"}
    stacks(program, "planned", "1", "2x1x286000", path=path)


@pytest.mark.slow
@pytest.mark.backends("cuda")
def test_waves_of_short_shares(program):
    stacks(program, *MANY_WAVES)


@pytest.mark.slow
@pytest.mark.backends("opencl")
@pytest.mark.parametrize(
    ("env", "shape"),
    [
        ({"TUNED_THIN": "5", "TUNED_SPLIT": "even"}, "5x3x1100"),
        ({"TUNED_TILE": "5"}, "3x9x70"),  # on a CPU, few rows
        ({"TUNED_TILE": "5"}, "9x3x70"),  # and few columns
    ],
)
def test_the_thin_kernels_under_oclgrind(program, env, shape):
    assert program.oclgrind_log("--step", "tuned", "--size", shape, env=env) == ""


@pytest.mark.slow
@pytest.mark.backends("cuda")
@pytest.mark.parametrize("tool", SANITIZER_TOOLS)
@pytest.mark.parametrize(
    "arguments", [EVERY_THIN_FORM, FORMS_IN_FOURS, EVERY_TILE, MANY_WAVES], ids=" ".join
)
def test_stacks_and_thin_products_under_compute_sanitizer(program, tool, arguments):
    require_tool("compute-sanitizer")
    sanitizer = ["compute-sanitizer", "--tool", tool, "--error-exitcode", "1"]
    stacks(program, *arguments, under=sanitizer)


@pytest.mark.parametrize(
    "setting",
    [{"TUNED_TILE": "99"}, {"TUNED_THIN": "99"}, {"TUNED_SPLIT": "half"}, {"TUNED_UNITS": "0"}],
)
def test_a_bad_forced_path_is_refused(program, setting):
    done = program.run("--step", "tuned", "--size", 1, env=setting)
    assert done.returncode == 2
    assert next(iter(setting)) in done.stderr


@pytest.mark.slow
@pytest.mark.backends("opencl")
@pytest.mark.parametrize("shape", ["35x68x40", "35x67x40"])
def test_every_tile_of_tuned_under_oclgrind(program, shape):
    for env in paths(program, ["stream"]):
        assert program.oclgrind_log("--step", "tuned", "--size", shape, env=env) == ""


@pytest.mark.slow
@pytest.mark.backends("cuda")
@pytest.mark.parametrize("shape", [ALIGNED, UNALIGNED])
@pytest.mark.parametrize("tool", SANITIZER_TOOLS)
def test_every_tile_of_tuned_under_compute_sanitizer(program, tool, shape):
    for env in paths(program, ["stream"]):
        program.assert_sanitizer_clean(tool, "--step", "tuned", "--size", shape, env=env)
