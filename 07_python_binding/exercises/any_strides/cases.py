from collections.abc import Iterator

import numpy as np
from coursekit.cases import Array, Case, Dice, blank


def case(label: str, view: Array) -> Case:
    return Case(
        f"{label}: shape {view.shape}, strides {view.strides}",
        {"matrix": view, "out": blank(*view.shape)},
        {"out": view.copy()},
        tolerance=0,
        passes=0,
    )


def cases(dice: Dice) -> Iterator[Case]:
    small, large = dice.reals(3, 4), dice.reals(dice.size(20, 40), dice.size(20, 40))
    yield case("m", small)
    yield case("m.T", small.T)
    yield case("m[:, 1:3]", small[:, 1:3])
    yield case("m[::-1]", small[::-1])
    yield case("one row, broadcast", np.broadcast_to(small[0], (3, 4)))
    yield case("m[1::2, ::-3]", large[1::2, ::-3])
    wrong_type = {"matrix": small.astype(np.float64), "out": blank(3, 4)}
    yield Case("a float64 matrix", wrong_type, {}, outcome="TypeError")
    yield Case("too small an out", {"matrix": small, "out": blank(3)}, {}, outcome="ValueError")
