"""Case and accent folding, escaping of unprintable characters, and translation markers."""

import unicodedata
from collections.abc import Callable, Sequence
from typing import Final

_STROKED_LETTERS: Final = str.maketrans(
    dict(zip("łøđðħŧ’‘", "loddht''", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)
"""Characters that Unicode does not decompose, with their ASCII equivalents."""


def fold_case(text: str) -> str:
    """Return `text` case-folded and in NFC. The Turkish dotted and dotless I both map to "i"."""
    decomposed = unicodedata.normalize("NFD", text).casefold()
    undotted = decomposed.replace("\N{LATIN SMALL LETTER DOTLESS I}", "i").replace("i\u0307", "i")
    return unicodedata.normalize("NFC", undotted)


def fold_text(text: str) -> str:
    """Return `text` case-folded and with diacritics removed, so that "blazej" matches "Błażej"."""
    letters = unicodedata.normalize("NFKD", fold_case(unicodedata.normalize("NFKC", text)))
    return "".join(
        char for char in letters.translate(_STROKED_LETTERS) if not unicodedata.combining(char)
    )


def filter_by_name[T](items: Sequence[T], name: str, get_name: Callable[[T], str]) -> list[T]:
    """Return the `items` whose `get_name` result matches `name` case-insensitively or, if none
    does, also ignoring diacritics.
    """
    for fold in (fold_case, fold_text):
        if matches := [item for item in items if fold(get_name(item)) == fold(name)]:
            return matches
    return []


def replace_unprintable(text: str, replacement: str = "?") -> str:
    """Return `text` with `replacement` substituted for each unprintable character."""
    return "".join(char if char.isprintable() else replacement for char in text)


def N_(message: str) -> str:
    """Return `message` unchanged, marking it for extraction into the translation catalogue."""
    return message
