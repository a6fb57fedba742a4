"""Conversion between Unicode text and the operating system's file names and arguments."""

import os


def encode_file_name(text: str) -> str:
    """Return the file name that encodes to the UTF-8 bytes of `text` in the current locale."""
    return os.fsdecode(text.encode(errors="surrogateescape"))


def decode_system_text(text: str) -> str:
    """Return a file name or argument without surrogates, by decoding escaped bytes as UTF-8."""
    return text.encode(errors="surrogateescape").decode(errors="replace")
