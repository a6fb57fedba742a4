"""Bounded field types shared by all games, and conversion of plain data to typed values."""

from functools import cache
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta, Struct

from rules.game import BadData

# These limits far exceed the printed games' values. They bound the time and memory that a corrupt
# component set can consume.
MAX_AMOUNT: Final = 200
MAX_NAME_LENGTH: Final = 40
type Amount = Annotated[int, Meta(ge=0, le=MAX_AMOUNT)]
type SmallAmount = Annotated[int, Meta(ge=0, le=20)]
"""An amount that is summed with others, where the total must still fit in an `Amount`."""
type PositiveAmount = Annotated[int, Meta(ge=1, le=MAX_AMOUNT)]
type Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
type NonEmptyTuple[T] = Annotated[tuple[T, ...], Meta(min_length=1, max_length=MAX_AMOUNT)]
type BoundedTuple[T] = Annotated[tuple[T, ...], Meta(max_length=MAX_AMOUNT)]
type ShortTuple[T] = Annotated[tuple[T, ...], Meta(max_length=20)]


def create_name_kind_metadata(kind: str) -> Meta:
    """Return metadata that marks a string as a name of `kind`, so its spellings are unified."""
    return Meta(extra={"names": kind})


def annotate_partial_struct(schema: type[Struct]) -> Meta:
    """Return metadata that marks a table as holding any subset of the fields of `schema`."""
    return Meta(extra={"part_of": schema})


class FrozenStruct(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Immutable data with named fields.

    A stored subclass declares `field(name=...)` for each field, and `tag=...` if it is tagged, so
    that renaming a Python identifier changes no stored data.
    """


@cache
def get_stored_names(struct_type: type[Struct]) -> tuple[str, ...]:
    """Return the encoded names of the fields of `struct_type`, in field order."""
    return tuple(field.encode_name for field in msgspec.structs.fields(struct_type))


def build_stored_dict(struct: Struct) -> dict[str, Any]:
    """Map each encoded field name of `struct` to its value. Nested values are not converted."""
    return dict(zip(get_stored_names(type(struct)), msgspec.structs.astuple(struct), strict=True))


def convert_data(data: object, schema: Any, error_prefix: str) -> Any:
    """Convert untrusted `data` to `schema`, or raise `BadData` starting with `error_prefix`."""
    try:
        # The msgpack round trip rejects values that a save cannot store, such as a 100-digit
        # integer.
        plain_data = msgspec.msgpack.decode(msgspec.msgpack.encode(data))
        return msgspec.convert(plain_data, schema, str_keys=True)
    except (msgspec.MsgspecError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise BadData(f"{error_prefix}: {error}") from error
