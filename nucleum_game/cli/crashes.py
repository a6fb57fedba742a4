"""Crash reports for commands, and the `reproduce` command, which replays a report."""

import os
import tempfile
import traceback
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Final

from nucleum_game import components
from nucleum_game.cli.arguments import parse_arguments
from nucleum_game.cli.errors import CommandError
from nucleum_game.storage import crash_report
from nucleum_game.storage.crash_report import CrashReport, CrashReportedError
from nucleum_game.storage.files import get_data_directory, write_file_atomically
from nucleum_game.storage.redaction import PATH_PLACEHOLDER, redact_arguments
from nucleum_game.system_text import decode_system_text, encode_file_name
from rules.component_sets import is_component_file
lazy from nucleum_game.app.crash.reproducer import replay_recording

_UNREPLAYABLE_COMMANDS: Final = {"host", "join", "tables", "reproduce"}
"""Commands whose arguments may contain a join code or contact other hosts."""


def report_command_crash(
    error: Exception, argv: Sequence[str], args: Namespace
) -> CrashReportedError:
    """Write a crash report for an `error` outside the GUI, and return the user-facing error.

    `argv` is the command line, and `args` holds the arguments parsed so far.
    """
    report = crash_report.create_report(error)
    if _UNREPLAYABLE_COMMANDS.intersection(argv[:1]):
        report.command = list(argv[:1])
        return crash_report.report_crash(error, report)
    report.command = list(map(decode_system_text, redact_arguments(argv)))
    if getattr(args, "is_seed_generated", False):
        report.command.append(f"--seed={args.seed}")
    with suppress(Exception):  # reading the input may be what raised `error`
        if file := getattr(args, "file", None):
            report.saves = [crash_report.read_redacted_save(file)]
        elif getattr(args, "action", "") == "check":
            report.component_files = components.read_files(args.directory)
        elif directory := getattr(args, "components", None):
            report.component_files = components.read_files(directory)
    return crash_report.report_crash(error, report)


def reproduce_crash(path: Path, run_command: Callable[[Namespace], None]) -> None:
    """Replay the crash report at `path` and print the traceback if the same fingerprint recurs;
    otherwise raise `CommandError`.
    """
    report, other_error_text = crash_report.read_report(path), ""
    for attempt in _list_replay_attempts(report, run_command):
        with _isolate_environment():
            try:
                attempt()
            except Exception as error:
                if crash_report.compute_fingerprint(error) == report.fingerprint:
                    print(f"{traceback.format_exc()}The fault came back: {report.fingerprint}.")
                    return
                other_error_text = f" The replay stopped at {type(error).__name__}: {error}"
    raise CommandError(f"The fault did not come back: {report.fingerprint}.{other_error_text}")


def _list_replay_attempts(
    report: CrashReport, run_command: Callable[[Namespace], None]
) -> list[Callable[[], None]]:
    """Return callables that replay each suffix of `report.segments`, longest first, or else
    `report.command`. Raises `CommandError` if neither is replayable.
    """
    if report.segments:
        return [
            partial(
                replay_recording, report.segments[start_index:], report.saves, report.continue_index
            )
            for start_index in range(len(report.segments))
        ]
    if not report.command or _UNREPLAYABLE_COMMANDS.intersection(report.command[:1]):
        raise CommandError("This report holds only a traceback, and nothing to replay.")
    return [partial(_replay_command, report, run_command)]


def _replay_command(report: CrashReport, run_command: Callable[[Namespace], None]) -> None:
    input_path = get_data_directory() / "input"
    if report.saves:
        input_path.write_bytes(report.saves[0])
    for file_name, data in report.component_files.items():
        if is_component_file(base_name := Path(file_name).name):
            write_file_atomically(input_path / encode_file_name(base_name), data, sync=False)
    args = parse_arguments(
        [argument.replace(PATH_PLACEHOLDER, str(input_path)) for argument in report.command]
    )
    if args.command in (None, *_UNREPLAYABLE_COMMANDS):
        return
    if report.saves:
        args.file = input_path
    # The report is untrusted, so it must not control output paths.
    for name in ("out", "save", *["directory"] * (getattr(args, "action", "") == "export")):
        if getattr(args, name, None):
            setattr(args, name, get_data_directory() / name)
    if args.command == "play":
        args.command, args.move, args.size = "screenshot", None, (1280, 720)
        args.out = get_data_directory() / "out"
    run_command(args)


@contextmanager
def _isolate_environment() -> Iterator[None]:
    """Set environment variables for a temporary data directory, the dummy video driver and the
    loopback interface; restore them on exit.
    """
    original_environment = dict(os.environ)
    with tempfile.TemporaryDirectory(prefix="nucleum-") as directory:
        os.environ.update(
            NUCLEUM_HOME=directory, NUCLEUM_INTERFACE="127.0.0.1", SDL_VIDEODRIVER="dummy"
        )
        try:
            yield
        finally:
            os.environ.clear()
            os.environ.update(original_environment)
