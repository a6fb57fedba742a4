"""Prefix comparison of sequences, such as two versions of a log."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from operator import eq


def count_common_prefix[T](first: Iterable[T], second: Iterable[T]) -> int:
    """Return the number of leading items that are equal in `first` and `second`."""
    return sum(takewhile(bool, map(eq, first, second, strict=False)))


def is_prefix[T](prefix: Sequence[T], items: Iterable[T]) -> bool:
    """Return whether `items` starts with `prefix`."""
    return count_common_prefix(prefix, items) == len(prefix)
