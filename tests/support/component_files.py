"""Helpers that write, edit and validate component set directories."""

import json
from functools import reduce

import pytest

from nucleum_game import components
from rules.component_sets import InvalidComponentsError


def format_toml(data, format_key=json.dumps, format_string=json.dumps):
    """Return `data` as TOML, formatting keys with `format_key` and strings with `format_string`."""

    def format_value(value):
        if isinstance(value, dict):
            return (
                "{ "
                + ", ".join(
                    f"{format_key(str(name))} = {format_value(item)}"
                    for name, item in value.items()
                )
                + " }"
            )
        if isinstance(value, list):
            return "[" + ", ".join(map(format_value, value)) + "]"
        if isinstance(value, str):
            return format_string(value)
        return str(value).lower()

    return "".join(
        f"{format_key(str(name))} = {format_value(item)}\n" for name, item in data.items()
    )


def write_component_set(directory, data):
    """Replace the files in `directory` with one TOML file per key of `data`, and return
    `directory`.
    """
    directory.mkdir(parents=True, exist_ok=True)
    for old_path in directory.iterdir():
        old_path.unlink()
    for name, content in data.items():
        (directory / f"{name}.toml").write_text(format_toml(content), "utf-8")
    return directory


def edit_component_file(directory, file_stem, *replacements):
    """Edit `file_stem`.toml in `directory`, and return `directory`.

    `replacements` alternates old and new strings. The first occurrence of each old string is
    replaced.
    """
    path = directory / f"{file_stem}.toml"
    pairs, text = (
        list(zip(replacements[::2], replacements[1::2], strict=True)),
        path.read_text("utf-8"),
    )
    assert all(old in text for old, _ in pairs)
    path.write_text(reduce(lambda content, pair: content.replace(*pair, 1), pairs, text), "utf-8")
    return directory


def export_component_set(directory, game="nucleum"):
    components.export_standard_set(game, directory)
    return directory


def export_high_thaler_set(directory):
    """Export Nucleum's component set to `directory` with 9 starting Thaler instead of 4."""
    return edit_component_file(
        export_component_set(directory), "boards", "thaler = 4", "thaler = 9"
    )


def collect_validation_errors(directory):
    with pytest.raises(InvalidComponentsError) as exception_info:
        components.load(directory, components.detect_game(directory))
    return exception_info.value.lines
