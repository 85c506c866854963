from collections.abc import Iterator

from coursekit.cases import Budget, Case, Dice, blank, padded


def case(dice: Dice, m: int, n: int) -> Case:
    ldc = (n + 3) // 4 * 4
    bias, c = dice.whole_numbers(n), dice.whole_numbers(m, ldc)
    expected = blank(m, ldc)
    expected[:, :n] = c[:, :n] + bias
    arguments = {"m": m, "n": n, "bias": bias, "c": padded(c[:, :n], ldc), "ldc": ldc}
    return Case(f"m = {m}, n = {n}, ldc = {ldc}", arguments, {"c": expected})


def cases(dice: Dice) -> Iterator[Case]:
    for sizes in (1, 4), (2, 5), (1, 1), (3, 6), (9, 131), (dice.size(9, 20), dice.size(20, 200)):
        yield case(dice, *sizes)
    count = 8 * 1021
    yield case(dice, 8, 1021).within(
        Budget("load requests per 128 floats", "global_load_requests", count / 128, at_most=5),
        Budget("loads per 4 floats", "global_loads", count / 4, at_most=4),
    )


def timed(dice: Dice) -> Case:
    return case(dice, 2048, 4093)
