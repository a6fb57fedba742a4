"""The entry point of `python -m nucleum_game`, equivalent to the `nucleum` command."""

import sys

from nucleum_game.cli import main

if __name__ == "__main__":
    sys.exit(main())
