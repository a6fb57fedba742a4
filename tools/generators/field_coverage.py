"""Coverage analysis of the stored struct types and fields in a set of values."""

from annotationlib import Format, get_annotations
from collections.abc import Iterator
from functools import cache

from msgspec import Struct
from msgspec.structs import fields

from tools.generators.stored_schema import get_default

type CoverageItem = tuple[type, str | None]
"""A struct class with `None`, or the class that declares a field with the field's attribute."""


@cache
def _list_fields(struct_type: type[Struct]) -> list[tuple[type, str, object]]:
    """Return the declaring class, attribute name and default of each field of `struct_type`."""
    declared_in = {
        name: base
        for base in reversed(struct_type.__mro__)
        for name in get_annotations(base, format=Format.FORWARDREF)
    }
    return [
        (declared_in[field.name], field.name, get_default(field)) for field in fields(struct_type)
    ]


def list_required_items(struct_type: type[Struct]) -> list[CoverageItem]:
    """Return the coverage items of `struct_type`: `(struct_type, None)`, and `(declaring class,
    name)` for each field.
    """
    return [(struct_type, None), *((base, name) for base, name, _ in _list_fields(struct_type))]


def find_covered_items(value: object) -> Iterator[CoverageItem]:
    """Yield each struct class nested in `value`, and each field that differs from its default."""
    if isinstance(value, Struct):
        yield type(value), None
        for base, name, default in _list_fields(type(value)):
            if (child := getattr(value, name)) != default:
                yield base, name
                yield from find_covered_items(child)
    elif isinstance(value, dict | list | tuple):
        for child in value.values() if isinstance(value, dict) else value:
            if not isinstance(child, str | int):
                yield from find_covered_items(child)
