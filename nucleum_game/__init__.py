"""The Nucleum application: command line, GUI, saves and bots."""

import os

__version__ = "0.1.0"

# Suppress pygame's import banner, since stdout is reserved for command output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
