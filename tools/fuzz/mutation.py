"""Seeded mutation of plain data and bytes."""

import copy
from collections.abc import Iterator
from random import Random
from typing import Any, Final

import msgpack

_EDGE_CASE_VALUES: Final[list[Any]] = [
    *(None, True, -1, 0, 1, 7, 201, 2**31, 2**63 - 1, -(2**63), 2**64 - 1, 1.5, 1e308),
    *("", " ", "x", "W" * 40, "W" * 5000, "{0}%s{x}", "\0", "\x1b[2J\n", "\u202e", "李🙂"),
    *([], {}, [[]], [None], {"": {}}),
]
_MSGPACK_ONLY_VALUES: Final = [
    b"\xff",
    float("nan"),
    {b"k": 1},
    msgpack.Timestamp(1),
    msgpack.ExtType(1, b""),
]
type _Slot = tuple[Any, Any]


def _walk_slots(
    node: Any, path: tuple[object, ...] = ()
) -> Iterator[tuple[tuple[object, ...], _Slot]]:
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        child_path = (*path, key if isinstance(node, dict) else "*")
        yield child_path, (node, key)
        if isinstance(node[key], dict | list):
            yield from _walk_slots(node[key], child_path)


def mutate_data(original: Any, rng: Random, allow_msgpack_types: bool = True) -> Any:
    """Return a copy of `original` with one or two random mutations.

    Key paths are sampled uniformly, regardless of how many values each has. The result holds only
    JSON types unless `allow_msgpack_types`.
    """
    data = msgpack.unpackb(msgpack.packb(original))
    for _ in range(rng.choice((1, 1, 1, 2))):
        slots_by_path: dict[object, list[_Slot]] = {}
        for path, slot in _walk_slots(data):
            slots_by_path.setdefault(path, []).append(slot)
        if not slots_by_path:
            break
        sibling_slots = slots_by_path[rng.choice(list(slots_by_path))]
        node, key = rng.choice(sibling_slots)
        sample = rng.random()
        if sample < 0.1:
            del node[key]
        elif sample < 0.3:
            node[key] = copy.deepcopy(
                rng.choice(_EDGE_CASE_VALUES + _MSGPACK_ONLY_VALUES * allow_msgpack_types)
            )
        elif sample < 0.32:
            for _level in range(rng.choice((1, 30, 200))):
                node[key] = [node[key]]
        else:
            sibling_node, sibling_key = rng.choice(sibling_slots)
            node[key] = _choose_similar_value(
                node[key], copy.deepcopy(sibling_node[sibling_key]), rng
            )
    return data


def _choose_similar_value(value: Any, sibling: Any, rng: Random) -> Any:
    """Return a replacement for `value`, usually of the same type so that it passes the schema."""
    choices = [sibling, type(value)()] if isinstance(value, str | list | dict | int) else [sibling]
    if isinstance(value, bool):
        choices = [not value]
    elif isinstance(value, int) and abs(value) < 2**60:
        choices += [value - 1, value + 1, 2 * value, 1, 5, 20, 200, 1_000_000]
    elif isinstance(value, str):
        edge_case = rng.choice(
            [candidate for candidate in _EDGE_CASE_VALUES if isinstance(candidate, str)]
        )
        choices += [rng.choice((edge_case, value + edge_case))]
    elif isinstance(value, list):
        choices += [value[:1], value[1:], value[:-1], value[::-1], value * 2, value[:5] * 40]
    elif isinstance(value, dict) and value:
        choices += [value | {rng.choice(("x", "1", "")): rng.choice(list(value.values()))}]
    return rng.choice(choices)


def corrupt_bytes(original: bytes, rng: Random) -> bytes:
    """Return `original` with one range replaced, deleted, repeated or truncated."""
    start = rng.randrange(len(original))
    end = start + rng.choice((0, 1, 1, 9, 200, len(original)))
    replacement = rng.choice(
        (b"", rng.randbytes(1), rng.randbytes(5), original[start : start + 60] * 2, b"[" * 99)
    )
    return original[:start] + replacement + original[end:]
