"""Validation issues of a component set, with their key paths and error messages."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from typing import Any, Final

from rules.game import BadData, Data
from rules.text import fold_case, fold_text, replace_unprintable

MAX_ISSUES: Final = 20
_MAX_QUOTE_LENGTH: Final = 60
_MAX_LISTED_CHOICES: Final = 12

type KeyPath = tuple[str | int, ...]
"""A file stem, followed by the keys and list indices that locate a value."""


@dataclass(frozen=True, slots=True)
class ValidationIssue:
    """An issue at `key_path`. `cause` is an uncapitalized sentence, which may end in a question."""

    key_path: KeyPath
    cause: str

    def format_message(self, data: Data) -> str:
        """Return one line with the file name, the entry's labels in `data`, and the cause."""
        file, *segments = self.key_path
        node: Any = data.get(str(file))
        labels = []
        for segment in segments:
            if isinstance(segment, int):
                node = (
                    node[segment]
                    if isinstance(node, list | tuple) and segment < len(node)
                    else None
                )
                labels.append(f"entry {segment + 1}{_format_entry_label(node)}")
            else:
                items = node.items() if isinstance(node, dict) else ()
                node = next(
                    (value for key, value in items if normalize_key(key) == normalize_key(segment)),
                    None,
                )
                labels.append(truncate_text(segment))
        cause = self.cause if self.cause.endswith("?") else f"{self.cause}."
        return ": ".join(filter(None, (f"{truncate_text(file)}.toml", " > ".join(labels), cause)))


class InvalidComponentsError(BadData):
    """A component set failed validation. `lines` has a message per issue, up to `MAX_ISSUES`."""

    def __init__(self, *lines: str) -> None:
        super().__init__(*lines)
        self.lines = lines

    def __str__(self) -> str:
        return self.lines[0]


def raise_on_issues(issues: Iterable[ValidationIssue], data: Data) -> None:
    """Raise `InvalidComponentsError` for the first `MAX_ISSUES` of `issues`, if any, with entry
    labels from `data`.
    """
    if lines := dict.fromkeys(issue.format_message(data) for issue in islice(issues, MAX_ISSUES)):
        raise InvalidComponentsError(*lines)


def find_duplicates(
    kind: str, entries: Iterable[tuple[KeyPath, object]]
) -> Iterator[ValidationIssue]:
    """Yield an issue for each `(key_path, name)` in `entries` whose name is a duplicate."""
    seen = set()
    for key_path, name in entries:
        if name in seen:
            yield ValidationIssue(key_path, f"{kind} {name} is listed twice")
        seen.add(name)


def enumerate_with_paths(key_path: KeyPath, items: Iterable[Any]) -> list[tuple[KeyPath, Any]]:
    """Pair each of `items` with its key path: `key_path` followed by its index."""
    return [((*key_path, index), item) for index, item in enumerate(items)]


def format_unknown_name(kind: str, name: str, known_names: Iterable[str]) -> str:
    """Return the error text for an unknown `name` of `kind`.

    It suggests the closest of `known_names`, or else lists up to `_MAX_LISTED_CHOICES` choices.
    """
    choices, cause = list(known_names), f'unknown {kind} "{truncate_text(name)}"'
    if suggestion := find_closest_name(name, choices):
        return f'{cause}. Did you mean "{suggestion}"?'
    if 0 < len(choices) <= _MAX_LISTED_CHOICES:
        return f"{cause}. Choose from: {', '.join(choices)}"
    return cause


def find_closest_name(query: str, known_names: Iterable[str]) -> str | None:
    """Return the element of `known_names` most similar to `query`, or None if none is close."""
    names_by_key = {_fold_key(name): name for name in known_names}
    matches = get_close_matches(_fold_key(truncate_text(query)), names_by_key, 1)
    return names_by_key[matches[0]] if matches else None


def normalize_text(text: str) -> str:
    """Return `text` in NFC, with whitespace collapsed and format characters removed."""
    visible_text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFC", visible_text).split())


def normalize_key(text: object) -> str:
    """Return the lower snake case form of `text`, for comparing keys, keywords and file stems."""
    return "_".join(
        fold_case(normalize_text(str(text).replace("-", " ").replace("_", " "))).split()
    )


def truncate_text(text: object) -> str:
    """Return `text` as one printable line, with "..." replacing any characters beyond
    `_MAX_QUOTE_LENGTH`.
    """
    full_text = str(text)
    return replace_unprintable(full_text[:_MAX_QUOTE_LENGTH]) + "..." * (
        len(full_text) > _MAX_QUOTE_LENGTH
    )


def _fold_key(text: str) -> str:
    return fold_text(normalize_key(text))


def _format_entry_label(entry: object) -> str:
    """Return the identifying field of the table `entry` in parentheses, or an empty string."""
    fields = (
        {normalize_key(key): item for key, item in entry.items()} if isinstance(entry, dict) else {}
    )
    if "a" in fields and "b" in fields:
        fields["between"] = [fields["a"], fields["b"]]
    for key in ("name", "id", "between", "number"):
        value = fields.get(key)
        parts = value if isinstance(value, list | tuple) else [value]
        if parts and all(
            type(item) is str or (type(item) is int and abs(item) < 10**9) for item in parts
        ):
            return f" ({truncate_text('-'.join(map(str, parts)))})"
    return ""
