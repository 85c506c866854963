import pytest


@pytest.mark.backends("cuda-sim", "metal-sim")
def test_coalescing_saves_sectors_not_requests(program):
    rows = program.steps("--size", 64)
    pairs = 64**3 // 32  # of requests: one for A and one for B
    assert rows["uncoalesced"]["global_load_requests"] == 2 * pairs
    assert rows["coalesced"]["global_load_requests"] == 2 * pairs
    assert rows["uncoalesced"]["global_load_sectors"] == (32 + 1) * pairs
    assert rows["coalesced"]["global_load_sectors"] == (1 + 4) * pairs


@pytest.mark.slow
@pytest.mark.backends("cuda", "opencl")
def test_c_is_cut_into_pieces_at_the_limit_of_the_grid(program):
    for shape in ("524289x2x3", "2x524289x3"):
        assert program.steps("--size", shape, "--step", "coalesced", "--step", "uncoalesced")
