"""The entry point of the self-contained executable."""

import io
import multiprocessing
import sys
from contextlib import redirect_stderr

lazy import pygame

lazy from nucleum_game import cli


def run_cli() -> int:
    """Run the CLI and return its exit status. Without a console, show errors in a message box."""
    if sys.stderr is not None:
        return cli.main()
    with redirect_stderr(io.StringIO()) as captured_stderr:
        exit_status = cli.main()
    if exit_status and not pygame.display.get_init():  # an open window reports its own crash
        last_line = captured_stderr.getvalue().strip().rpartition("\n")[2]
        pygame.display.message_box("Nucleum", last_line, message_type="error")
    return exit_status


if __name__ == "__main__":
    multiprocessing.freeze_support()  # bot workers re-execute this program and branch here
    sys.exit(run_cli())
