"""The `nucleum` command. Every error is reported as one line, without a traceback."""

import errno
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from nucleum_game.cli import components, crashes
from nucleum_game.cli.arguments import parse_arguments
from nucleum_game.cli.errors import CommandError, UsageError
from nucleum_game.cli.verify import verify_save
from nucleum_game.match import Match
from nucleum_game.seats import SeatError
from nucleum_game.storage.crash_report import CrashReportedError
from nucleum_game.storage.saves import SaveError, generate_seed
from rules import BadData
from rules.text import replace_unprintable
lazy from nucleum_game.app.crash.exception_handler import show_crash_dialog
lazy from nucleum_game.app.main_loop import run_application, save_screenshot
lazy from nucleum_game.cli.lan import run_lan_command
lazy from nucleum_game.cli.simulate import SimulationJob, run_simulation


def main(argv: Sequence[str] | None = None) -> int:
    """Parse `argv`, run its command, report any error, and return the exit status."""
    # The standard streams are None without a console, as after a double click on Windows.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # names may not be encodable
    args = Namespace()
    try:
        _run_command(args := parse_arguments(argv))
        sys.stdout.flush()
    except CrashReportedError as crash:
        return _handle_crash(crash)
    except UsageError as error:
        return _report_error(str(error), 2)
    except (CommandError, SaveError, SeatError, BadData) as error:
        return _report_error(str(error), 1)
    except KeyboardInterrupt:
        return _report_error("interrupted", 130)
    except OSError as error:
        if _is_broken_pipe(error):
            # The reader closed the pipe. Redirect stdout so that the flush at exit cannot fail.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141
        return _report_error(
            f"{error.filename}: {error.strerror}" if error.filename else str(error), 1
        )
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        return _handle_crash(
            crashes.report_command_crash(error, sys.argv[1:] if argv is None else argv, args)
        )
    return 0


def _handle_crash(crash: CrashReportedError) -> int:
    if sys.flags.dev_mode:
        raise crash
    _report_error(str(crash), 1)
    if crash.had_window:
        show_crash_dialog(crash)
    return 1


def _is_broken_pipe(error: OSError) -> bool:
    is_windows_broken_pipe = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return is_windows_broken_pipe or isinstance(error, BrokenPipeError)


def _report_error(message: str, exit_status: int) -> int:
    print(f"nucleum: {replace_unprintable(message, ' ')}", file=sys.stderr)
    return exit_status


def _run_command(args: Namespace) -> None:
    match args.command:
        case "simulate":
            job = SimulationJob(
                args.game, args.seats, args.options, args.think, args.save, args.component_set
            )
            run_simulation(job, _resolve_seed(args), args.games, args.json)
        case "host" | "join" | "tables":
            run_lan_command(args)
        case "components":
            handler = components.run_export if args.action == "export" else components.run_check
            handler(args.directory, args.game)
        case "verify":
            verify_save(args.file, args.json)
        case "reproduce":
            crashes.reproduce_crash(args.report, _run_command)
        case "screenshot":
            with Match.from_save_at_move(args.file, args.move) as match:
                args.out.parent.mkdir(parents=True, exist_ok=True)
                save_screenshot(match, args.size, args.out)
        case "play":
            with _create_match(args) as match:
                match.bots.think_seconds = args.think
                run_application(match)
        case _:
            run_application(None)


def _create_match(args: Namespace) -> Match:
    if args.file:
        return Match.from_save(args.file)
    return Match.create_new_game(
        args.game, args.seats, args.options, _resolve_seed(args), args.component_set
    )


def _resolve_seed(args: Namespace) -> int:
    if args.seed is None:
        args.seed, args.is_seed_generated = generate_seed(), True  # for the crash report
    return int(args.seed)
