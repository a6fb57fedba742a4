"""The crash report's schema, file I/O and user-facing message. See docs/crashes.md."""

import platform
import re
import secrets
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Final

import msgspec
from msgspec.structs import replace

from nucleum_game.i18n import _
from nucleum_game.storage.files import get_data_directory, write_file_atomically
from nucleum_game.storage.redaction import format_traceback, mask_text, redact_seats
from nucleum_game.storage.saves import format as save_format
from nucleum_game.storage.settings import Settings
from nucleum_game.system_text import decode_system_text
from rules import BadData, Data

MAX_FILE_SIZE: Final = 8 * 2**20
MAX_REPORT_COUNT: Final = 10
_MAX_TRACEBACK_LENGTH: Final = 20_000
_MAX_CAUSE_LENGTH: Final = 160
_FILE_NAME_PATTERN: Final = re.compile(r"nucleum-crash-\d{8}-\d{6}-[0-9a-f]{4}\.json")

type _Dimension = Annotated[int, msgspec.Meta(ge=1, le=16_384)]


class CrashReportedError(RuntimeError):
    """An unhandled exception that has been reported, with a user-facing message."""

    had_window = False


class WindowGeometry(msgspec.Struct, frozen=True):
    """The window size in pixels, and the number of pixels per mouse coordinate unit."""

    size: tuple[_Dimension, _Dimension] = msgspec.field(name="size")
    pixel_ratio: Annotated[float, msgspec.Meta(ge=0.1, le=10)] = msgspec.field(name="ratio")


class RecordedInput(msgspec.Struct, omit_defaults=True):
    """One event or one resize, or one frame if both `event` and `geometry` are None."""

    timestamp: float = msgspec.field(name="at")
    is_busy: bool = msgspec.field(name="busy", default=False)
    """Whether the scene was waiting for background work, such as a hint."""
    event: tuple[int, dict[str, Any]] | None = msgspec.field(name="event", default=None)
    geometry: WindowGeometry | None = msgspec.field(name="shape", default=None)
    moves: tuple[int, list[Data]] | None = msgspec.field(name="moves", default=None)
    """If the game changed: the number of unchanged moves, and the moves after them."""


class RecordingSegment(msgspec.Struct, kw_only=True):
    """A restorable initial screen and all input recorded after it."""

    start_time: float = msgspec.field(name="at")
    settings: Settings = msgspec.field(name="settings")
    geometry: WindowGeometry = msgspec.field(name="shape")
    uses_keyboard: bool = msgspec.field(name="by_keyboard", default=False)
    save_data: bytes = msgspec.field(name="save", default=b"")
    """The encoded save of the displayed game, or empty for the title screen."""
    local_seats: list[int] = msgspec.field(name="here", default_factory=list)
    """The indices of the seats played by local humans."""
    lesson: str = msgspec.field(name="lesson", default="")
    replay_index: int | None = msgspec.field(name="replay_place", default=None)
    inputs: list[RecordedInput] = msgspec.field(name="beats", default_factory=list)


class CrashReport(msgspec.Struct, kw_only=True):
    """A crash report. Either `command` or `segments` reproduces the exception."""

    fingerprint: str = msgspec.field(name="fault")
    """The exception's type, and the function and file that raised it."""
    traceback: list[str] = msgspec.field(name="traceback")
    system: str = msgspec.field(name="system")
    command: list[str] = msgspec.field(name="command", default_factory=list)
    saves: list[bytes] = msgspec.field(name="saves", default_factory=list)
    """The command's file, or the list of saves, with empty bytes for each that was not opened."""
    continue_index: int | None = msgspec.field(name="continue_index", default=None)
    """The index in `saves` of the one that Continue offered."""
    component_files: dict[str, bytes] = msgspec.field(name="component_files", default_factory=dict)
    """The component set that the command read, by file name."""
    segments: list[RecordingSegment] = msgspec.field(name="takes", default_factory=list)


def compute_fingerprint(error: BaseException) -> str:
    """Return the type and origin of `error`, which identify a crash."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {frame.name}, {Path(frame.filename).name}"


def create_report(error: BaseException) -> CrashReport:
    """Return a report with the fingerprint and traceback of `error`, and no replay data."""
    return CrashReport(
        fingerprint=compute_fingerprint(error),
        traceback="\n".join(format_traceback(error))[-_MAX_TRACEBACK_LENGTH:].splitlines(),
        system=f"Python {platform.python_version()} on {platform.platform()}",
    )


def read_redacted_save(path: Path) -> bytes:
    """Return the encoded save at `path`, with no LAN state and user-entered names masked.

    Raises `SaveError`.
    """
    content = save_format.read_save(path)
    name = content.name and mask_text(content.name)
    seats = redact_seats(content.seats)
    return save_format.encode_save(replace(content, lan=None, name=name, seats=seats))


def write_report(report: CrashReport) -> Path | None:
    """Write `report` to the data directory, or else the temporary directory, and prune old reports.

    Drops attachments, then the oldest segments, to fit `MAX_FILE_SIZE`. Returns the path, or None
    if both writes fail.
    """
    while len(data := msgspec.json.encode(report)) > MAX_FILE_SIZE:
        report = replace(
            report, saves=[], component_files={}, segments=report.segments[not report.saves :]
        )
    name = f"nucleum-crash-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.json"
    for directory in (get_data_directory() / "crashes", None):
        with suppress(OSError):  # `gettempdir` itself can fail on a full disk
            path = (directory or Path(tempfile.gettempdir())) / name
            write_file_atomically(path, data)
            _prune_old_reports(path)
            return path
    return None


def _prune_old_reports(newest_path: Path) -> None:
    reports = {
        path for path in newest_path.parent.iterdir() if _FILE_NAME_PATTERN.fullmatch(path.name)
    }
    older_paths = sorted(reports - {newest_path}, reverse=True)
    for path in older_paths[MAX_REPORT_COUNT - 1 :]:
        with suppress(OSError):
            path.unlink()


def read_report(path: Path) -> CrashReport:
    """Decode the crash report at `path`. Raises `OSError` or `BadData`."""
    if path.stat().st_size > MAX_FILE_SIZE or not path.is_file():
        raise BadData(f"{path.name} is not a crash report: one is a file of at most 8 MiB")
    try:
        return msgspec.json.decode(path.read_bytes(), type=CrashReport)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise BadData(f"{path.name} is not a crash report: {error}") from error


def report_crash(
    error: BaseException, report: CrashReport, is_saved: bool | None = None
) -> CrashReportedError:
    """Write `report` and return the user-facing error for `error`.

    `is_saved` is whether the open game is saved, or None if there is none.
    """
    cause = f"{type(error).__name__}: {error}"[:_MAX_CAUSE_LENGTH].encode(errors="replace").decode()
    lines = [_("The program stopped because of a fault of its own ({cause}).").format(cause=cause)]
    if is_saved is not None:
        lines.append(_("Your game is saved.") if is_saved else _("The last moves were not saved."))
    if path := write_report(report):
        lines.append(_("Please send this report, which replays the fault:"))
        lines.append(decode_system_text(str(path)))
    else:
        lines.append(_("No report could be written."))
    return CrashReportedError("\n".join(lines))
