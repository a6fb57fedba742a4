"""Serialization of moves and states, and validation of external moves, for all games."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from hashlib import blake2b
from typing import Any

import msgspec

from rules.game import BadData, Data, IllegalMove, Move
from rules.schema import convert_data


def encode_move(move: Move) -> Data:
    """Serialize `move` to plain data with named fields."""
    data: Data = msgspec.to_builtins(move)
    return data


def find_legal_move[T](move: object, legal_moves: Sequence[T]) -> T:
    """Return the element of `legal_moves` that equals `move`, or raise `IllegalMove`.

    Callers must use the returned element, since 1 and True compare equal but serialize differently.
    """
    try:
        return legal_moves[legal_moves.index(move)]
    except ValueError:
        reason = "is not a legal move here" if legal_moves else "comes after the end of the game"
        raise IllegalMove(f"{_format_move(move)} {reason}") from None


def decode_options[T](options: Mapping[str, Any], schema: type[T], title: str) -> T:
    """Convert the stored new-game `options` to `schema`, or raise `BadData`."""
    fields = dict(options) if isinstance(options, Mapping) else options
    decoded_options: T = convert_data(fields, schema, f"not {title}'s options")
    return decoded_options


def encode_snapshot(snapshot: msgspec.Struct, components: Data | None) -> Data:
    """Serialize `snapshot` to plain data, embedding a copy of `components` unless it is None."""
    data: Data = msgspec.msgpack.decode(_encode_msgpack(snapshot))
    return data if components is None else {**data, "components": deepcopy(components)}


def decode_snapshot[T](
    data: Data, components: Data | None, schema: type[T], title: str
) -> tuple[T, Data | None]:
    """Return the snapshot and component set that `encode_snapshot` serialized to `data`.

    A component set embedded in `data` overrides `components`. Raises `BadData` if `data` does not
    match `schema`.
    """
    error_prefix = f"not a {title} position"
    if not isinstance(data, dict):
        raise BadData(f"{error_prefix}: expected a mapping, got {type(data).__name__}")
    fields = dict(data)
    components = fields.pop("components", components)
    return convert_data(fields, schema, error_prefix), components


@contextmanager
def convert_lookup_errors() -> Iterator[None]:
    """Convert a `LookupError` in the `with` block, caused by an unknown id, to `BadData`."""
    try:
        yield
    except LookupError as error:
        raise BadData(f"the position has an unknown component ID: {error}") from error


def raise_on_violation(violations: Iterable[str]) -> None:
    """Raise `BadData` for the first of the invariant `violations`, if there is one."""
    for violation in violations:
        raise BadData(f"an impossible position: {violation}")


def compute_digest(snapshot: msgspec.Struct) -> str:
    """Return the 128-bit BLAKE2b hash of the encoded `snapshot`, in hexadecimal."""
    return blake2b(_encode_msgpack(snapshot), digest_size=16).hexdigest()


def _encode_msgpack(snapshot: msgspec.Struct) -> bytes:
    return msgspec.msgpack.encode(snapshot, order="sorted")


def _format_move(move: object) -> str:
    try:
        return f"'{move}'"
    # `__str__` can fail if a field has the wrong type.
    except AttributeError, TypeError, ValueError:
        return f"a malformed {type(move).__name__}"
