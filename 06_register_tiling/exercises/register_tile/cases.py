from collections.abc import Iterator

from coursekit.cases import Budget, Case, Dice
from coursekit.products import Product, tiled

PRODUCT = Product(a_transposed=True)
timed = PRODUCT.timed


def cases(dice: Dice) -> Iterator[Case]:
    yield from PRODUCT.cases(dice)
    work = 128 * 128 * 32  # whole tiles for any usual size, so that idle threads do not count
    yield PRODUCT.case(dice, 128, 128, 32).within(
        *tiled(work, inputs=2 * 128 * 32),
        Budget("bytes from shared memory per multiply-add", "shared_load_bytes", work, at_most=5),
    )
