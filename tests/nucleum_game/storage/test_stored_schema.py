"""Tests that stored names, tags, types and defaults match the checked-in schema file."""

from difflib import unified_diff

import msgspec

from tools.generators.stored_schema import SCHEMA_PATH, Schema, format_schema


def test_stored_types_match_schema_file():
    expected, actual = SCHEMA_PATH.read_text("utf-8").splitlines(), format_schema().splitlines()
    diff = "\n".join(unified_diff(expected, actual, SCHEMA_PATH.name, "code", lineterm=""))
    assert not diff, (
        f"If old data still opens, run `python -m tools.generators.stored_schema`.\n{diff}"
    )


def test_schema_depends_on_stored_names_and_not_on_python_identifiers():
    def format_struct(class_name, attribute, tag="played", name="ms", default=0):
        fields = [(attribute, int, msgspec.field(name=name, default=default))]
        return Schema({"entry": msgspec.defstruct(class_name, fields, tag=tag)}).sections

    expected = ["<entry:played> type=played\n  ms: int = 0"]
    assert format_struct("Played", "ms") == format_struct("MoveEntry", "duration") == expected
    for change in ({"tag": "move"}, {"name": "duration"}, {"default": 1}):
        assert format_struct("Played", "ms", **change) != expected
