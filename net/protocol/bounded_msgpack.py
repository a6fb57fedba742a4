"""Decoding of untrusted msgpack with size and depth limits, for frames and saves."""

from collections.abc import Sized
from typing import Any

import msgpack

from net.protocol import limits


class LimitExceededError(ValueError):
    """Well-formed msgpack that exceeds the limit on value count or nesting depth."""


class TruncatedDataError(ValueError):
    """Data that ends before its msgpack value is complete."""


class TrailingDataError(ValueError):
    """Data with extra bytes after its msgpack value."""


def decode_msgpack(data: bytes) -> Any:
    """Decode `data` to built-in types. Raises `ValueError` if invalid or over a limit.

    One input byte can allocate about 60 bytes, so values are counted during decoding.
    """
    remaining_values = limits.MAX_DECODED_VALUES

    def count_values[T: Sized](container: T) -> T:
        nonlocal remaining_values
        remaining_values -= 1 + len(container)
        if remaining_values < 0:
            raise LimitExceededError(f"value count exceeds {limits.MAX_DECODED_VALUES}")
        return container

    _validate_length(data)
    value = msgpack.unpackb(
        data,
        list_hook=count_values,
        object_hook=count_values,
        max_array_len=limits.MAX_CONTAINER_ITEMS,
        max_map_len=limits.MAX_CONTAINER_ITEMS,
    )
    _validate_types_and_depth(value)
    return value


def _validate_length(data: bytes) -> None:
    """Raise `ValueError` unless `data` is exactly one complete msgpack value.

    This precedes decoding, which preallocates declared lengths.
    """
    unpacker = msgpack.Unpacker(max_buffer_size=len(data) + 1)
    unpacker.feed(data)
    try:
        unpacker.skip()
    except msgpack.OutOfData as error:
        raise TruncatedDataError(f"msgpack data is truncated at {len(data)} bytes") from error
    except msgpack.StackError as error:
        raise LimitExceededError(f"nesting depth exceeds {limits.MAX_NESTING_DEPTH}") from error
    if unpacker.tell() != len(data):
        raise TrailingDataError(f"msgpack data has {len(data) - unpacker.tell()} trailing bytes")


def _validate_types_and_depth(value: object) -> None:
    current_level: list[Any] = [value]
    for _ in range(limits.MAX_NESTING_DEPTH + 1):
        next_level: list[Any] = []
        for item in current_level:
            item_type = type(item)
            if item_type is dict:
                next_level += item.values()
            elif item_type is list:
                next_level += item
            elif item_type in (msgpack.ExtType, msgpack.Timestamp):
                raise ValueError(f"msgpack extension type {item_type.__name__} is not allowed")
        if not next_level:
            return
        current_level = next_level
    raise LimitExceededError(f"nesting depth exceeds {limits.MAX_NESTING_DEPTH}")
