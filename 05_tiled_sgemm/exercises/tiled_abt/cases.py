from collections.abc import Iterator

from coursekit.cases import Case, Dice
from coursekit.products import Product, tiled

PRODUCT = Product(b_transposed=True, scaled=True)
timed = PRODUCT.timed


def cases(dice: Dice) -> Iterator[Case]:
    yield from PRODUCT.cases(dice)
    yield PRODUCT.case(dice, 32, 64, 32).within(*tiled(32 * 64 * 32, inputs=(32 + 64) * 32))
