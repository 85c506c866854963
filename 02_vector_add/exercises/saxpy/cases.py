from collections.abc import Iterator

from coursekit.cases import Budget, Case, Dice, coalesced_stores


def case(dice: Dice, count: int) -> Case:
    alpha, x, y = dice.factor(), dice.reals(count), dice.reals(count)
    return Case(
        f"count = {count}, alpha = {alpha}",
        {"count": count, "alpha": alpha, "x": x, "y": y},
        {"y": alpha * x.astype(float) + y},
        suspects={"The old y is not added.": alpha * x, "alpha is ignored.": x + y},
    )


def cases(dice: Dice) -> Iterator[Case]:
    for count in 1, 5, 256, 257, dice.size(4100, 6000):
        yield case(dice, count)
    yield case(dice, 16384).within(
        Budget("launches", "launches", at_most=1),
        Budget("threads", "threads", at_least=32, at_most=2048),
        coalesced_stores(16384),
    )


def timed(dice: Dice) -> Case:
    return case(dice, 2**22)
