from collections.abc import Iterator

from coursekit.cases import Case, Dice, coalesced_stores, many_threads
from coursekit.products import Product

PRODUCT = Product(b_transposed=True, scaled=True)
timed = PRODUCT.timed


def cases(dice: Dice) -> Iterator[Case]:
    yield from PRODUCT.cases(dice)
    yield PRODUCT.case(dice, 64, 64, 8).within(many_threads(64 * 64), coalesced_stores(64 * 64))
