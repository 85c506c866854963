from collections.abc import Iterator

from coursekit.cases import Case, Dice, blank
from coursekit.products import rounding, tiled


def case(dice: Dice, n: int, k: int) -> Case:
    # A long sum of squares rounds by more than the usual bound, so those sums are kept exact.
    a = dice.reals(k, n) if 20 < k < 50 else dice.whole_numbers(k, n)
    exact = a.astype(float)
    return Case(
        f"n = {n}, k = {k}",
        {"n": n, "k": k, "a": a, "c": blank(n, n)},
        {"c": exact.T @ exact},
        tolerance=rounding(abs(exact).T @ abs(exact)),
    )


def cases(dice: Dice) -> Iterator[Case]:
    for sizes in (1, 1), (3, 5), (7, 17), (33, 9), (5, 131), (dice.size(17, 31), dice.size(33, 47)):
        yield case(dice, *sizes)
    yield case(dice, 32, 64).within(*tiled(32 * 32 * 64, inputs=32 * 64))


def timed(dice: Dice) -> Case:
    return case(dice, 1024, 1024)
