"""Redaction of personal data in crash reports. See docs/crashes.md."""

import re
import traceback
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from nucleum_game.seats import Seat, is_default_name
from nucleum_game.storage.settings import Settings

PATH_PLACEHOLDER: Final = "<path>"

_PUBLIC_OPTIONS: Final = (
    *("--seats", "--seed", "--games", "--think", "--move", "--size"),
    *("--game", "--map", "--challenges"),
)
"""The options whose values a report keeps."""
_FRAME_PATTERN: Final = re.compile(r'^  File "(.+)", line (\d+), in (\S+)$', re.MULTILINE)


def mask_text(text: str) -> str:
    """Return one asterisk per character of `text`, preserving caret positions and limits."""
    return "*" * len(text)


def redact_seats(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """Return `seats` with each custom name replaced by a distinct one of equal length.

    The replacements are "AAA", "BBBBB" and so on.
    """
    return tuple(
        seat
        if is_default_name(seat.name)
        else replace(seat, name=chr(ord("A") + index) * len(seat.name))
        for index, seat in enumerate(seats)
    )


def redact_settings(settings: Settings) -> Settings:
    """Return a copy of `settings` with player names masked and `component_sets` empty."""
    return replace(
        settings,
        name=mask_text(settings.name),
        last_table=redact_seats(settings.last_table),
        component_sets={},
    )


def redact_arguments(argv: Sequence[str]) -> list[str]:
    """Return `argv` redacted, except the command, option names and `_PUBLIC_OPTIONS` values."""
    command_length = 2 if argv and argv[0] == "components" else 1
    redacted = []
    for index, argument in enumerate(argv):
        option, separator, value = argument.partition("=")
        if index < command_length and re.fullmatch(r"[a-z]+", argument):
            redacted.append(argument)
        elif re.fullmatch(r"--[a-z-]*", option):
            redacted.append(option + separator + (value and _redact_value(option, value)))
        else:
            redacted.append(_redact_value(argv[index - 1] if index else "", argument))
    return redacted


def _redact_value(option: str, value: str) -> str:
    # argparse accepts any prefix of an option that is unambiguous within its subcommand. One letter
    # does not identify a public option: `--c` is `--challenges` for `play`, `--code` for `join`.
    if len(option.strip("-")) > 1 and any(name.startswith(option) for name in _PUBLIC_OPTIONS):
        return value
    return PATH_PLACEHOLDER + ".png" * value.lower().endswith(".png")


def format_traceback(error: BaseException) -> list[str]:
    """Return the frames and types of `error` and its causes, the root cause first.

    Messages and notes are omitted, because they can quote any path or typed text.
    """
    chain: list[BaseException] = []
    current: BaseException | None = error
    while current is not None and current not in chain:
        chain.append(current)
        current = current.__cause__ or current.__context__
    return [line for exception in reversed(chain) for line in _format_exception(exception)]


def _format_exception(error: BaseException) -> Iterator[str]:
    yield "Traceback (most recent call last):"
    frames = traceback.extract_tb(error.__traceback__)
    if type(error).__name__ == "_RemoteTraceback":  # a worker process's frames arrive as text
        for file_name, line_number, function in _FRAME_PATTERN.findall(str(error)):
            frames.append(traceback.FrameSummary(file_name, int(line_number), function))
    for frame in frames:
        yield f'  File "{_get_module_path(frame.filename)}", line {frame.lineno}, in {frame.name}'
        if frame.line:
            yield f"    {frame.line}"
    match error:
        case OSError(errno=int(number)):
            yield f"{type(error).__name__}: errno {number}"
        case AttributeError(name=str(name)) | NameError(name=str(name)):
            yield f"{type(error).__name__}: {name}"
        case _:
            yield type(error).__name__


def _get_module_path(file_name: str) -> str:
    """Return the path of `file_name`, starting at its top-level package."""
    path = Path(file_name)
    packages = takewhile(lambda parent: (parent / "__init__.py").is_file(), path.parents)
    return "/".join([*reversed([package.name for package in packages]), path.name])
