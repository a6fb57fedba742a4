"""The top-level exception handler, which saves the game and writes a crash report."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

import pygame

from nucleum_game.storage import crash_report, saves
from nucleum_game.storage.crash_report import CrashReport, CrashReportedError
lazy from nucleum_game.app.application import Application

_MAX_LISTED_SAVES: Final = 100


@contextmanager
def handle_crashes(app: Application) -> Iterator[Callable[[], None]]:
    """Close `app` on exit, and convert an unhandled exception to `CrashReportedError`.

    Call the yielded function every frame to re-raise exceptions from other threads.
    """
    thread_exceptions: list[BaseException] = []

    def raise_thread_exception() -> None:
        if thread_exceptions:
            raise thread_exceptions[0]

    original_hook = threading.excepthook
    threading.excepthook = lambda args: thread_exceptions.append(args.exc_value or args.exc_type())
    try:
        yield raise_thread_exception
        app.close()
        raise_thread_exception()
    except Exception as error:
        raise _report_crash(app, error) from error
    finally:
        threading.excepthook = original_hook


def _report_crash(app: Application, error: Exception) -> CrashReportedError:
    """Close `app`, save its game, report `error` and return a `CrashReportedError`.

    Exceptions from closing and saving are suppressed.
    """
    segments, match = app.input_recorder.export_segments(), app.navigator.match
    with suppress(Exception):
        app.close()
    is_saved = None
    if match and match.autosave_path:
        is_saved = False
        with suppress(Exception):
            is_saved = match.ensure_game_saved()
    report = crash_report.create_report(error)
    report.segments = segments
    if segments and not segments[0].save_data:
        with suppress(Exception):
            _add_save_list(report, app.navigator.opened_save_path)
    crash = crash_report.report_crash(error, report, is_saved)
    crash.had_window = True
    return crash


def _add_save_list(report: CrashReport, opened_path: Path | None) -> None:
    """Set `report.saves` and `report.continue_index` from the save list.

    The entry for `opened_path` holds the redacted save; the others are empty.
    """
    summaries, latest = saves.list_saves()[:_MAX_LISTED_SAVES], saves.find_latest_unfinished_save()
    report.saves = [b""] * len(summaries)
    report.continue_index = summaries.index(latest) if latest in summaries else None
    for index, summary in enumerate(summaries):
        if summary.path == opened_path:
            report.saves[index] = crash_report.read_redacted_save(summary.path)


def show_crash_dialog(crash: CrashReportedError) -> None:
    """Show `crash` in a native message box, unless the video driver is headless."""
    with suppress(pygame.error, ValueError):  # the message is on stderr already
        if pygame.display.get_driver() not in ("dummy", "offscreen"):
            pygame.display.message_box("Nucleum", str(crash), "error")
