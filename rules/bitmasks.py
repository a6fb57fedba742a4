"""Sets of indexed items, represented as integer bitmasks."""

from collections.abc import Iterable, Iterator, Sequence


def iter_members[T](mask: int, items: Sequence[T]) -> Iterator[T]:
    """Yield the elements of `items` whose index bits are set in `mask`, in index order."""
    while mask:
        lowest_bit = mask & -mask
        yield items[lowest_bit.bit_length() - 1]
        mask ^= lowest_bit


def union_masks(masks: Iterable[int]) -> int:
    combined_mask = 0
    for mask in masks:
        combined_mask |= mask
    return combined_mask
