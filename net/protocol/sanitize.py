"""Sanitization of user-entered names, chat text and join codes."""

import unicodedata
from random import Random
from typing import Final

from net.protocol import limits

_CODE_ALPHABET: Final = "ABCDEFGHJKMNPQRSTUVWXYZ"  # omits I, L and O, which resemble digits
_CODE_LENGTH: Final = 5


def sanitize_text(text: str) -> str:
    """Return `text` as one NFC line without control characters; empty if none is visible."""
    printable_text = "".join(
        char
        for char in text
        if char.isspace() or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    line = unicodedata.normalize("NFC", " ".join(printable_text.split()))
    # A leading combining mark or variation selector has zero width.
    for index, char in enumerate(line):
        if unicodedata.category(char)[0] not in "MZ":
            return line[index:]
    return ""


def sanitize_name(text: str) -> str:
    """Return `sanitize_text(text)` truncated to `MAX_NAME_LENGTH`."""
    return sanitize_text(text)[: limits.MAX_NAME_LENGTH].rstrip()


def normalize_join_code(text: str) -> str:
    """Return the alphanumeric characters of `text`, after NFKC normalization and conversion to
    upper case.
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).upper()))


def generate_join_code(rng: Random) -> str:
    """Return `_CODE_LENGTH` characters chosen by `rng` from the visually unambiguous
    `_CODE_ALPHABET`.
    """
    return "".join(rng.choice(_CODE_ALPHABET) for _ in range(_CODE_LENGTH))
