"""TOML parser with size and depth limits, tolerant of byte-order marks and line endings."""

import codecs
import re
import tomllib
from typing import Final

from rules.component_sets.errors import truncate_text
from rules.game import BadData, Data

MAX_FILE_SIZE: Final = 256 * 2**10
MAX_NESTING_DEPTH: Final = 8
"""Limit on nested brackets, and on the segments of a dotted key."""

# String patterns also match unterminated strings, so a failed match never causes a rescan.
_TOKEN_PATTERN: Final = re.compile(
    r'''"""(?:\\.|.)*?(?:"""|\Z)|\'\'\'.*?(?:\'\'\'|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'?'''
    r"|#[^\n]*|[][{}.,=\n]",
    re.DOTALL,
)


def parse_toml(content: bytes) -> Data:
    """Parse `content` as TOML, or raise `BadData` with the line number and the cause."""
    if len(content) > MAX_FILE_SIZE:
        raise BadData(f"the file is larger than the limit of {MAX_FILE_SIZE // 2**10} KiB")
    text = re.sub(r"\r+\n?", "\n", _decode_text(content))
    _check_depth(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadData(_format_syntax_error(error)) from None
    except ValueError:
        raise BadData("a number has far too many digits") from None


def _decode_text(content: bytes) -> str:
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return content.decode("utf-16" if is_utf16 else "utf-8").removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line_number = content.count(b"\n", 0, error.start) + 1
        raise BadData(
            f"line {line_number}: this is not UTF-8 text. Save the file as UTF-8"
        ) from None


def _check_depth(text: str) -> None:
    """Raise `BadData` if `text` exceeds `MAX_NESTING_DEPTH`.

    tomllib recurses on brackets, and takes quadratic time in the segments of a dotted key.
    """
    depth = dot_count = 0
    for match in _TOKEN_PATTERN.finditer(text):
        token = match[0]
        if token[0] not in "\"'#":
            depth = max(0, depth + (token in "[{") - (token in "]}"))
            dot_count = dot_count + 1 if token == "." else 0
        if depth > MAX_NESTING_DEPTH or dot_count >= MAX_NESTING_DEPTH:
            line_number = text.count("\n", 0, match.start()) + 1
            raise BadData(
                f"line {line_number}: this is nested deeper than the limit of {MAX_NESTING_DEPTH}. "
                "Is a closing bracket missing?"
            )


def _format_syntax_error(error: tomllib.TOMLDecodeError) -> str:
    message = error.msg
    cause = truncate_text(message)
    cause = f"not valid TOML ({cause[:1].lower()}{cause[1:]})"
    if error.pos >= len(error.doc):
        return f"line {error.lineno}, the last: {cause}. Is a closing bracket or quote missing?"
    line, column = error.doc.split("\n")[error.lineno - 1], error.colno
    remainder, hint = line[column - 1 :], ""
    if remainder[:1] in tuple("“”„‘’"):
        hint = '. Text needs straight quotes, as in "this"'
    elif remainder[:1].isspace() and not remainder[:1].isascii():
        hint = ". There is a special space there, as web pages have. Type an ordinary one"
    elif re.match(r"(?i)(true|false)\b", remainder):
        hint = ". Write true and false in small letters"
    elif "Invalid value" in message and remainder[:1].isalpha():
        hint = '. Text needs quotes, as in "this"'
    elif "Unclosed" in message:
        hint = ". Is a comma or a closing bracket missing before it?"
    elif remainder[:1].isalpha() and "key" in message:
        hint = ". A key with spaces or accents needs quotes"
    excerpt = (
        f" near `{truncate_text(line[max(0, column - 25) :].strip())}`" if line.strip() else ""
    )
    return f"line {error.lineno}, column {column}: {cause}{excerpt}{hint}"
