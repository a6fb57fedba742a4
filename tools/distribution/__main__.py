"""The `build` and `pack` commands of tools/run.py."""

import argparse
import subprocess
import sys
from pathlib import Path

from tools.distribution import executable, manifest, offline_bundle


def main(arguments: list[str]) -> int:
    """Build the distribution that `arguments` selects, print its path to stderr, and return 0.

    Exits with status 1 on failure, or 130 if interrupted.
    """
    builders = {"build": executable.build_executable, "pack": offline_bundle.build_bundle}
    parser = argparse.ArgumentParser(prog="python tools/run.py")
    parser.add_argument(
        "command", choices=builders, help="build a program without Python, or pack a USB stick"
    )
    parser.add_argument(
        "parent_directory",
        metavar="DIR",
        nargs="?",
        type=Path,
        default=manifest.ROOT / "dist",
        help="where the new folder goes (default: dist in the checkout)",
    )
    options = parser.parse_args(arguments)
    try:
        output_directory = builders[options.command](options.parent_directory.expanduser())
    except subprocess.CalledProcessError:
        parser.exit(1, f"{options.command} failed, for the reason above.\n")
    except OSError as error:
        parser.exit(1, f"{options.command} failed: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130, f"{options.command} was interrupted. Run it again.\n")
    print(f"Made {output_directory}", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
