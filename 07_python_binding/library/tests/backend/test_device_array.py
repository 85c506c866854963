"""Arrays that stay on the device."""

import copy
import gc
import operator
import pickle
import runpy
import weakref
from collections import deque

import gpusteps
import numpy as np
import pytest
from gpusteps import DeviceArray, In, Out, index
from gpusteps_testing import ROOT
from numpy.testing import assert_array_equal
from python_testing import LAYOUTS, exact, laid_out, whole_numbers

A, B = whole_numbers(3, 4), whole_numbers(4, 5)


@pytest.mark.parametrize("shape", [(), (0,), (7,), (3, 0), (5, 3), (2, 3, 4)])
@pytest.mark.parametrize("dtype", [np.float32, np.uint8, np.int16, complex, "M8[s]", "u1, f8"])
def test_any_array_comes_back(engine, shape, dtype):
    values = np.arange(np.prod(shape), dtype=int).reshape(shape).astype(dtype)
    array = engine.asarray(values)
    assert (array.shape, array.dtype, array.T.shape) == (shape, values.dtype, shape[::-1])
    assert_array_equal(np.asarray(array), values, strict=True)
    assert_array_equal(np.asarray(array.T), values.T, strict=True)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_both_ways_are_copies(engine, layout):
    values = laid_out(A, layout)
    array = engine.asarray(values)
    values[...] = 0
    np.asarray(array)[...] = 0
    assert_array_equal(np.asarray(array), A, strict=True)


def test_a_large_array_crosses_in_pieces(engine):
    values = np.arange(5_000_003, dtype=np.int32)
    assert np.array_equal(engine.asarray(values), values)


def test_products_stay_on_the_device_and_copy_nothing(engine):
    a, b, c = engine.asarray(A), engine.asarray(B), engine.asarray(np.zeros((3, 5)), np.float32)
    for product in a @ b, A @ b, a @ B, gpusteps.matmul(a, B), (b.T @ a.T).T:
        assert type(product) is DeviceArray and product.engine is engine
        assert_array_equal(product, exact(A, B))
    assert engine.profile(a, b, out=c).staged_bytes == 0
    assert engine.profile(A, b, out=c).staged_bytes == A.nbytes
    assert gpusteps.asarray(a) is a


def test_a_large_host_array_times_a_device_array(engine):
    x, w = whole_numbers(40_000, 64), whole_numbers(64, 2)
    assert np.array_equal(x @ engine.asarray(w), x @ w)


def test_comparisons_are_about_the_values():
    a, row = gpusteps.asarray(A), gpusteps.asarray(A[0])
    assert (a == A).all() and (A == a).all() and not (a != A).any()  # noqa: SIM300
    assert float(row @ row) == A[0] @ A[0]
    assert not gpusteps.asarray(0)


def test_other_operators_work_on_the_host_from_either_side():
    a = gpusteps.asarray(A)
    for twice in a + A, A + a, a + a, 2 * a, a * np.float32(2), a - -a:
        assert_array_equal(twice, 2 * A, strict=True)
    assert np.sum(a, where=gpusteps.asarray(A > 0)) == A[A > 0].sum()
    assert_array_equal((a == np.ma.masked_less(A, 0)).mask, A < 0)
    assert type(np.matmul(a, B)) is DeviceArray


@pytest.mark.parametrize("write", [operator.iadd, operator.imatmul, np.negative.at])
def test_numpy_does_not_pretend_to_write_to_it(write):
    with pytest.raises(TypeError, match="cannot write to a device array"):
        write(gpusteps.asarray(A), B[:, :4])


def test_a_numpy_array_is_changed_in_place():
    x = same = A.copy()
    x += gpusteps.asarray(A)
    assert x is same and (x == 2 * A).all()


def test_a_pickle_loads_on_the_default_engine(engine):
    loaded = pickle.loads(pickle.dumps(engine.asarray(A).T))
    assert loaded.engine is gpusteps.default_engine()
    assert_array_equal(loaded, A.T)


def test_many_arrays_are_found_again_and_their_memory_is_reused(engine):
    arrays = [engine.asarray(i * A) for i in range(100)]
    del arrays[::2]
    arrays += [engine.asarray(i * A) for i in range(0, 100, 2)]
    assert_array_equal(arrays, [i * A for i in (*range(1, 100, 2), *range(0, 100, 2))])
    b, out = engine.asarray(B), engine.asarray(A @ B)
    assert not any(engine.profile(a, b, out=out).staged_bytes for a in arrays[::9])


def test_a_copy_has_its_own_memory(engine):
    a = engine.asarray(A)
    copies = copy.copy(a), copy.deepcopy(a)
    engine.matmul(A, B[:, :4], out=a)
    assert_array_equal(copies, [A, A])
    assert copies[0].engine is copies[1].engine is engine


def test_an_array_keeps_its_memory_and_its_engine():
    engine = gpusteps.Engine()
    view, alive = engine.asarray(A).T, weakref.ref(engine)
    others = [engine.asarray(-A) for _ in range(3)]
    engine.trim()
    del engine, others
    assert_array_equal(view.T @ B, exact(A, B))
    del view
    gc.collect()
    assert alive() is None


def test_mistakes_are_named(engine):
    a, other = engine.asarray(A), gpusteps.Engine()
    for error, message, call in [
        (ValueError, "another engine", lambda: other.matmul(a, B)),
        (TypeError, "b is float64", lambda: a @ engine.asarray(B, float)),
        (ValueError, r"\(3, 4\) and \(3, 4\)", lambda: a @ a),
        (TypeError, "Python objects", lambda: engine.asarray(None)),
        (MemoryError, "GB", lambda: engine.asarray(np.broadcast_to(A, (1 << 40, 3, 4)))),
        (ValueError, "only a copy", lambda: a.__array__(copy=False)),
    ]:
        with pytest.raises(error, match=message):
            call()
    assert_array_equal(other.asarray(a) @ B, exact(A, B))


def subtract(x: In, y: Out):
    y[index()] -= x[index()]


@pytest.mark.slow
def test_kernels_read_and_write_it(engine):
    kernel, values = gpusteps.kernel(subtract, engine=engine), whole_numbers(6, 6)
    x, y = engine.asarray(values), engine.asarray(3 * values)
    assert kernel.profile(x, y).staged_bytes == 0 or engine.backend == "cuda-sim"  # it uses files
    assert_array_equal(y, 2 * values)
    kernel(values, y.T)
    assert_array_equal(y, 2 * values - values.T)
    kernel(x.T, x)
    assert_array_equal(x, values - values.T)


@pytest.mark.slow
def test_the_network_agrees_with_numpy(capsys):
    with pytest.raises(SystemExit, match="False"):
        runpy.run_path(ROOT / "07_python_binding" / "network.py")
    assert capsys.readouterr().out == "0 of 960 outputs are wrong\n"


class Wrapped:
    def __array__(self, dtype=None, copy=None):
        return np.ma.masked_less(A, 0)


@pytest.mark.parametrize(
    "masked",
    [
        np.ma.masked_less(A, 0),
        list(np.ma.masked_less(A, 0)),
        deque(np.ma.masked_less(A, 0)),
        Wrapped(),
    ],
)
def test_masked_elements_are_refused(masked):
    for call in [
        lambda: gpusteps.asarray(masked),
        lambda: gpusteps.matmul(masked, B),
        lambda: gpusteps.matmul(A.T, masked),
        lambda: gpusteps.matmul(A, B[:, :4], out=masked),
        lambda: gpusteps.matmul(A, B, alpha=np.ma.masked),
        lambda: gpusteps.asarray(np.ma.array([(1, 2)], "i4, f8", mask=[(0, 1)])),
        lambda: gpusteps.asarray(A.T) @ masked,
    ]:
        with pytest.raises(TypeError, match=r"masked elements.*filled"):
            call()


@pytest.mark.slow
def test_a_kernel_refuses_masked_elements():
    masked = np.ma.masked_less(A, 0)
    for arguments in (masked, A.copy()), (A, masked):
        with pytest.raises(TypeError, match="masked elements"):
            gpusteps.kernel(subtract)(*arguments)


def test_a_mask_that_hides_nothing_is_taken():
    assert_array_equal(gpusteps.matmul(np.ma.masked_less(A, -9), np.ma.array(B)), exact(A, B))
