"""The race: two host arrays in, one host array out, by every library at hand."""

import contextlib
import functools
import importlib
import os
from collections.abc import Callable

import gpusteps
import numpy as np
from numpy.typing import NDArray

from .options import Options, Shape
from .report import Result, Row, wrong
from .timing import kernel_and_copies, race, speedup

Matrix = NDArray[np.float32]
Multiply = Callable[[Matrix, Matrix], Matrix]

SIDES = {"gpu": (128, 512, 1024, 2048, 4096), "cpu": (128, 512, 1024, 2048), "simulated": (128,)}
PATIENCE_MS = 60  # the next size takes eight times as long
ERROR_LIMIT = 16  # in units of 2^-24 * |A||B|, as in the C chapters
CHECKED_LINES = 64


def shapes(device: gpusteps.Device, options: Options) -> list[Shape]:
    return [options.size] if options.size else [(n, n, n) for n in SIDES[device.kind]]


def gpu_libraries(index: int) -> dict[str, Multiply]:
    """The same round trip, as each library's users write it. One that cannot run is left out."""
    found: dict[str, Multiply] = {}
    with contextlib.suppress(ImportError, RuntimeError):
        cupy = importlib.import_module("cupy")
        cupy.cuda.Device(index).use()
        found["cupy"] = lambda a, b: (cupy.asarray(a) @ cupy.asarray(b)).get()
    with contextlib.suppress(ImportError):
        torch = importlib.import_module("torch")
        if torch.cuda.is_available():
            found["pytorch"] = lambda a, b: (
                (torch.from_numpy(a).cuda(index) @ torch.from_numpy(b).cuda(index)).cpu().numpy()
            )
    return found


def is_right(a: Matrix, b: Matrix, c: Matrix, limit: float, random: np.random.Generator) -> bool:
    """Against float64, on seeded rows and columns with the edges among them. NaN never passes."""
    for left, right, product in (a, b, c), (b.T, a.T, c.T):
        count = len(left)
        lines = [0, count - 1, *random.permutation(count)[:CHECKED_LINES]] if count else []
        some, other = left[lines].astype(np.float64), right.astype(np.float64)
        bound = limit * 2.0**-24 * (abs(some) @ abs(other))
        if not (abs(product[lines] - some @ other) <= bound).all():
            return False
    return bool(np.isfinite(c).all())


def is_exact(engine: gpusteps.Engine, shape: Shape, random: np.random.Generator) -> bool:
    """Sums of small whole numbers are exact in any order, so one dropped term shows."""
    m, n, k = shape
    a, b = (random.choice(np.array([-1, 1], np.float32), sides) for sides in [(m, k), (k, n)])
    poisoned = np.full((m, n), np.nan, np.float32)
    return is_right(a, b, engine.matmul(a, b, out=poisoned), 0, random)


def require_memory(shape: Shape) -> None:
    m, n, k = shape
    needed = 32 * (m * k + k * n) + 16 * m * n  # the checks make float64 copies
    if needed > os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"):
        raise MemoryError(f"{m}x{n}x{k} needs about {needed / 1e9:.0f} GB on the host")


def race_numpy(engine: gpusteps.Engine, options: Options) -> Result:
    random = np.random.default_rng(options.seed)
    peers = gpu_libraries(engine.device.index) if engine.backend == "cuda" else {}
    libraries: dict[str, Multiply] = {"numpy": np.matmul, **peers, "gpusteps": engine.matmul}
    result = Result()
    for shape in shapes(engine.device, options):
        if result.rows and float(result.rows[-1].get("gpusteps_ms", 0)) > PATIENCE_MS:
            result.note = "larger sizes would be slow here: ask for one with --size. "
            break
        require_memory(shape)
        m, n, k = shape
        row: Row = {"size": m if m == n == k else f"{m}x{n}x{k}"}
        a, b = (random.standard_normal(sides, np.float32) for sides in [(m, k), (k, n)])
        if not is_exact(engine, shape, random):
            return wrong(f"at {row['size']}, a product of whole numbers is not exact")
        if not is_right(a, b, engine.matmul(a, b), ERROR_LIMIT, random):
            return wrong(
                f"at {row['size']}, the product is further from float64 than rounding explains"
            )
        if engine.device.kind != "simulated":
            row |= race({name: functools.partial(f, a, b) for name, f in libraries.items()}, 0.08)
            row |= kernel_and_copies(functools.partial(engine.profile, a, b))
            row["x_numpy"] = speedup(row, "numpy")
            row |= {"x_best_peer": speedup(row, *peers)} if peers else {}
        result.rows.append(row)
    result.note += (
        "the simulator shows no speed: its time says nothing about a GPU"
        if engine.device.kind == "simulated"
        else "x numpy above 1 is a win. Kernel and copies are timed apart, with no overlap"
    )
    return result
