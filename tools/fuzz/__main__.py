"""Fuzz each parser with mutated input, under memory and CPU time limits.

Usage: `python -m tools.fuzz [TARGET ...] [--seconds N] [--first SEED] [--cases N]`

Every input must be rejected with its parser's own exception, or be playable and renderable. A
failure is printed with its seed, once per source location. Windows is not supported.
"""

import argparse
import os
import signal
import sys
import time
import traceback
from collections import Counter
from typing import Final
lazy import resource  # Windows lacks it

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SDL_NO_SIGNAL_HANDLERS="1")

import pygame

from tools.fuzz.cases import FUZZ_TARGETS, run_case

MEMORY_LIMIT: Final = 2**30
"""Maximum size of the process's data segment, in bytes."""
CASE_TIMEOUT: Final = 10
"""CPU time limit of one case, in seconds."""


class CaseTimeout(BaseException):
    """Raised when a case exceeds `CASE_TIMEOUT`.

    It is not an `Exception` subclass, so parsers do not catch it.
    """


def _raise_timeout(*_signal_arguments: object) -> None:
    raise CaseTimeout


def fuzz_target(target: str, seeds: range, seconds: float) -> int:
    """Run `target` on `seeds` for up to `seconds` of CPU time, print distinct failures and a
    summary, and return the failure count.
    """
    if sys.platform == "win32":
        raise NotImplementedError  # mypy narrows on this, but not on `assert`
    counts = Counter(dict.fromkeys(("accepted", "refused", "faults"), 0))
    failure_locations, max_seconds, deadline = set(), 0.0, time.process_time() + seconds
    for seed in seeds:
        if time.process_time() > deadline:
            break
        signal.setitimer(signal.ITIMER_PROF, CASE_TIMEOUT)
        try:
            outcome = run_case(target, seed)
        except (Exception, CaseTimeout) as error:
            counts["faults"] += 1
            frames = traceback.extract_tb(error.__traceback__)
            if (location := (frames[-1].filename, frames[-1].lineno)) not in failure_locations:
                failure_locations.add(location)
                print(f"{target} --first {seed} --cases 1: {error!r:.300}")
                print(*traceback.format_list(frames[-4:]), sep="", flush=True)
        else:
            counts["accepted" if outcome.is_accepted else "refused"] += 1
            max_seconds = max(max_seconds, outcome.seconds)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    summary = ", ".join(f"{count:,} {name}" for name, count in counts.items())
    print(f"{target}: {summary}; the slowest parse took {1000 * max_seconds:.0f} ms", flush=True)
    return counts["faults"]


def main(arguments: list[str]) -> int:
    """Fuzz the targets in `arguments` sequentially. Return 1 if any case fails, else 0."""
    if sys.platform == "win32":
        sys.exit("The fuzzer requires setrlimit and setitimer, which Windows lacks.")

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(FUZZ_TARGETS))
    parser.add_argument("--seconds", type=float, default=20, help="for each target (default: 20)")
    parser.add_argument("--first", type=int, default=0, help="the first seed (default: 0)")
    parser.add_argument("--cases", type=int, default=10**9, help="at most, for each target")
    options = parser.parse_args(arguments)
    if unknown_targets := set(options.targets) - set(FUZZ_TARGETS):
        parser.error(
            f"unknown target {min(unknown_targets)!r}. Choose from: {', '.join(FUZZ_TARGETS)}"
        )
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))
    signal.signal(signal.SIGPROF, _raise_timeout)
    pygame.display.init()
    seeds = range(options.first, options.first + options.cases)
    failure_count = sum(
        fuzz_target(target, seeds, options.seconds) for target in options.targets or FUZZ_TARGETS
    )
    return int(failure_count > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
