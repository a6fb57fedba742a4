"""Loading and validation of user-edited TOML component sets, for all games.

The caller supplies the file contents. Only a game's packaged standard set is read here.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any, Final

from msgspec.structs import fields

from rules.component_sets import toml_parser
from rules.component_sets.errors import (
    InvalidComponentsError,
    KeyPath,
    ValidationIssue,
    find_closest_name,
    format_unknown_name,
    normalize_key,
    raise_on_issues,
)
from rules.component_sets.normalizer import normalize_components
from rules.game import BadData, Data
from rules.schema import MAX_NAME_LENGTH
from rules.text import replace_unprintable

__all__ = [
    "ComponentSetLoader",
    "InvalidComponentsError",
    "KeyPath",
    "ValidationIssue",
    "is_component_file",
    "load_standard_set",
    "normalize_file_stem",
    "select_component_files",
]

_FILE_EXTENSION: Final = "toml"
_COPY_PATTERN: Final = re.compile(
    r"copy-of-(.+)|(.+?)(?:"
    r"-(?:[–—]-)?(?:copy|kopia|kopie|copie|copia)(?:-\d+|-?\(\d+\))?"
    r"|-?\(\d+\)|-?\(.*(?:copy|conflict|kopia).*\)|[.-](?:sync-)?conflict-\d.*)"
)
"""The stem that a file manager or sync tool gives a copy. Its group is the original's stem."""


def is_component_file(file_name: str) -> bool:
    """Return whether `file_name` is a TOML file, excluding hidden and editor temporary files."""
    stem, _, extension = file_name.rpartition(".")
    is_ignored = stem.strip()[:1] in ("", ".", "~", "#")
    return normalize_key(extension) == _FILE_EXTENSION and not is_ignored


def normalize_file_stem(file_name: str) -> str:
    """Return the key of `file_name` in a component set: its stem in lower kebab case."""
    return normalize_key(file_name.rpartition(".")[0]).replace("_", "-")


def select_component_files(file_names: Iterable[str]) -> list[str]:
    """Return the TOML files in `file_names`, excluding hidden or temporary files and copies of
    another listed file.
    """
    stems = {name: normalize_file_stem(name) for name in file_names if is_component_file(name)}
    present_stems = set(stems.values())

    def is_copy(stem: str) -> bool:
        match = _COPY_PATTERN.fullmatch(stem)
        return match is not None and (match[1] or match[2]) in present_stems

    return [name for name, stem in stems.items() if not is_copy(stem)]


def _restore_file_name(line: str, file_names: Iterable[str]) -> str:
    """Return `line` with its leading normalized file name replaced by the original in
    `file_names`.
    """
    for name in file_names:
        if line.startswith(prefix := f"{normalize_file_stem(name)}.{_FILE_EXTENSION}:"):
            return f"{replace_unprintable(name)}:{line.removeprefix(prefix)}"
    return line


def _read_packaged_files(package: str) -> dict[str, bytes]:
    """Return the contents of the standard component files of `package`, by file name."""
    resources = (files(package) / "data").iterdir()
    return dict(
        sorted(
            (resource.name, resource.read_bytes())
            for resource in resources
            if is_component_file(resource.name)
        )
    )


def load_standard_set(package: str) -> Data:
    """Parse the standard component set of `package` into plain data."""
    return {
        normalize_file_stem(name): toml_parser.parse_toml(content)
        for name, content in _read_packaged_files(package).items()
    }


@dataclass(frozen=True)
class ComponentSetLoader:
    """The schema, standard files and validators of one game's component sets."""

    package: str
    schema: Any
    """A struct type with one field for each required file."""
    load_standard_set: Callable[[], Data]
    find_issues: Callable[[Data], Iterable[ValidationIssue]]
    """Validator of a set that matches `schema`: finds rule and layout issues. May raise `BadData`.
    """
    list_test_game_options: Callable[[Data], Iterable[Data]]
    """Returns the options of test games that together exercise the whole set."""
    end_condition_path: KeyPath
    """The key path to report if a test game does not terminate."""
    extra_file_schema: Any = None
    """The type of each additional file, or None if the game allows none."""

    @cached_property
    def standard_files(self) -> dict[str, bytes]:
        """The contents of the packaged files by name, comments included."""
        return _read_packaged_files(self.package)

    def read(self, files: Mapping[str, bytes]) -> Data:
        """Parse, normalize and validate a component set from `files`, the contents by file name.

        Raises `InvalidComponentsError` if the set has any issue.
        """
        data: Data = {}
        raise_on_issues(self._parse_files(files, data), data)
        schemas = {field.encode_name: field.type for field in fields(self.schema)}
        try:
            data = normalize_components(
                data,
                dict.fromkeys(data, self.extra_file_schema) | schemas,
                self.load_standard_set(),
            )
            raise_on_issues(self.find_issues(data), data)
        except InvalidComponentsError as error:
            raise InvalidComponentsError(
                *(_restore_file_name(line, files) for line in error.lines)
            ) from error
        return data

    def _parse_files(
        self, file_contents: Mapping[str, bytes], data: Data
    ) -> Iterable[ValidationIssue]:
        known_stems = list(map(normalize_file_stem, self.standard_files))
        missing_stems = [
            stem for stem in known_stems if stem not in map(normalize_file_stem, file_contents)
        ]
        for name, content in sorted(file_contents.items()):
            stem, key_path = normalize_file_stem(name), (name.rpartition(".")[0],)
            if stem not in known_stems and (
                not self.extra_file_schema or find_closest_name(stem, missing_stems)
            ):
                yield ValidationIssue(
                    key_path, format_unknown_name("file", key_path[0], missing_stems or known_stems)
                )
            elif not (0 < len(stem) <= MAX_NAME_LENGTH and stem.isprintable()):
                yield ValidationIssue(
                    key_path, f"a file's name must have 1 to {MAX_NAME_LENGTH} characters"
                )
            elif stem in data:
                yield ValidationIssue(
                    key_path, f"another file here also counts as {stem}.{_FILE_EXTENSION}"
                )
            else:
                try:
                    data[stem] = toml_parser.parse_toml(content)
                except BadData as error:
                    yield ValidationIssue(key_path, str(error))
        for stem in missing_stems:
            yield ValidationIssue(
                (stem,), "the file is missing. Exporting to this folder restores it"
            )
