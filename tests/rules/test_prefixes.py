"""Tests of the prefix comparison of sequences and move logs."""

from dataclasses import replace

import pytest

from rules import AppliedMove
from rules.game_log import count_common_moves
from rules.prefixes import count_common_prefix, is_prefix


@pytest.mark.parametrize(
    ("first", "second", "expected_count", "expected_is_prefix"),
    [
        ("", "ab", 0, True),
        ("ab", "ab", 2, True),
        ("ab", "abc", 2, True),
        ("abc", "ab", 2, False),
        ("abc", "axc", 1, False),
    ],
)
def test_common_prefix_ends_at_first_difference(first, second, expected_count, expected_is_prefix):
    assert count_common_prefix(first, second) == expected_count
    assert is_prefix(first, second) == expected_is_prefix


def test_moves_are_compared_only_after_last_shared_entry():
    class IncomparableMove:
        def __eq__(self, _other):
            raise AssertionError("a shared entry was compared")

        __hash__ = None

    shared_entries = [AppliedMove(0, IncomparableMove(), ()) for _ in range(3)]
    entry = AppliedMove(0, "pass", ())
    first_log = [*shared_entries, entry, entry]
    second_log = [*shared_entries, replace(entry), replace(entry, seat=1)]
    assert count_common_moves(first_log, second_log) == 4
