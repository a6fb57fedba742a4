"""Launching of the system's file manager."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Final

_LAUNCH_TIMEOUT_SECONDS: Final = 0.25
"""`xdg-open` may run until the file manager closes, so reaching this timeout is a success."""


def open_directory(directory: Path) -> bool:
    """Open `directory` in the file manager, and return whether the launch succeeded."""
    directory = directory.resolve()
    try:
        if sys.platform == "win32":
            os.startfile(directory)
            return True
        if sys.platform == "darwin":
            # `open` would run a directory named like a bundle, such as `x.app`; -R selects it.
            return _launch_program("open", *(["-R"] if directory.suffix else []), str(directory))
        return _launch_program("xdg-open", str(directory))
    except OSError:
        return False


def _launch_program(*command: str) -> bool:
    null = subprocess.DEVNULL
    process = subprocess.Popen(
        command, stdin=null, stdout=null, stderr=null, start_new_session=True
    )
    try:
        return process.wait(_LAUNCH_TIMEOUT_SECONDS) == 0
    except subprocess.TimeoutExpired:
        return True
