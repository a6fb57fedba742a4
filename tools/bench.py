"""Benchmark the game on this machine, with one Python version for all measurements.

    python tools/bench.py [rules] [--seconds N] [--json]
    python tools/bench.py frames [--game NAME] [--seed N] [--quick] [--json]
    python tools/bench.py lan [--json]
    python tools/bench.py scaling [--json]
    python tools/bench.py features [--seed N] [--json]

frames compares the table's frame times with a reference frame; it takes a few minutes, or
under 40 seconds with --quick.

lan times four processes at one table on loopback; it takes a minute, and does not run on Windows.

scaling times operations on a log, the chat or a list, at 1 and 10 times the typical input size.

features times each command, call and screen, on a small and a large input of each game.

rules compares each rules engine with catanatron, in four-player games. A decision is listing
the legal moves and applying one; setup and chance moves cost time but are not counted. A ratio
above 1 means that this project's engine is faster.
The first use installs catanatron, which is under the GPL, in a separate virtual environment.
"""

import argparse
import json
import subprocess
import sys
from itertools import product
from pathlib import Path
from typing import Any, Final, NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tools import run

PEER_REQUIREMENTS: Final = "tools/requirements-peer.txt"
PEER_ENVIRONMENT: Final = run.ROOT / ".venv-peer"
PEER_PYTHON: Final = PEER_ENVIRONMENT / run.PYTHON.relative_to(run.ENVIRONMENT)
MAX_SECONDS: Final = 600
SUITE_MODULES: Final = {"lan": "tools.benchmarks.lan_speed", "scaling": "tools.benchmarks.scaling"}

GAME_NAMES: Final = sorted(
    path.parent.name for path in run.ROOT.glob("nucleum_game/games/*/setup.py")
)
"""Read from the directories, because this script runs before dependencies are installed."""


class MetricRow(NamedTuple):
    """A row of the results table: one metric, and the catanatron metric to compare it with."""

    label: str
    metric: str
    peer_metric: str | None = None
    is_duration: bool = False


METRIC_ROWS: Final = (
    MetricRow("Random games: decisions/s", "random_decisions_per_s", "random_decisions_per_s"),
    MetricRow("Random games: games/s", "random_games_per_s", "random_games_per_s"),
    MetricRow(
        "Easy games replayed: decisions/s *", "easy_decisions_per_s", "random_decisions_per_s"
    ),
    MetricRow("Easy games replayed: games/s *", "easy_games_per_s", "random_games_per_s"),
    MetricRow("Copy a mid-game state: microseconds", "copy_us", "copy_us", is_duration=True),
    MetricRow("A Baron's whole turn: microseconds", "baron_turn_us", is_duration=True),
    MetricRow("Load and verify a finished save: ms", "load_ms", is_duration=True),
)


def install_peer() -> None:
    """Install catanatron in `PEER_ENVIRONMENT` with the game's Python, unless it is current."""
    stamp_path = PEER_ENVIRONMENT / "installed.stamp"
    expected_fingerprint = run.compute_fingerprint(PEER_REQUIREMENTS) + str(run.PYTHON.resolve())
    if (
        PEER_PYTHON.exists()
        and stamp_path.exists()
        and stamp_path.read_text("utf-8") == expected_fingerprint
    ):
        return
    run.print_status(f"Installing catanatron in {PEER_ENVIRONMENT}. This needs the internet, once.")
    run.run_setup_command(
        [str(run.PYTHON), "-m", "venv", "--clear", str(PEER_ENVIRONMENT)],
        "Python could not make an environment.",
    )
    pip_command = [str(PEER_PYTHON), "-I", "-m", "pip", "install", "-q"]
    run.run_setup_command(
        [
            *pip_command,
            "-q",
            "--disable-pip-version-check",
            "-r",
            str(run.ROOT / PEER_REQUIREMENTS),
        ],
        "pip could not install catanatron. Check the connection and try again.",
    )
    stamp_path.write_text(expected_fingerprint, "utf-8")


def run_timed_benchmark(python: Path, module: str, seconds: float, *extra_arguments: str) -> Any:
    """Run `module` for `seconds` in a `python` subprocess, and return its parsed JSON output."""
    command = [str(python), "-E", "-m", module, str(seconds), *extra_arguments]
    return json.loads(subprocess.check_output(command, cwd=run.ROOT))


def compute_speedups(own_results: dict[str, Any], peer_results: dict[str, Any]) -> dict[str, float]:
    """Return the speedup of `own_results` over `peer_results` for each metric that both have."""
    speedups = {}
    for row in METRIC_ROWS:
        if row.peer_metric:
            ratio = own_results[row.metric] / peer_results[row.peer_metric]
            speedups[row.metric] = 1 / ratio if row.is_duration else ratio
    return speedups


def format_results_table(
    title: str, own_results: dict[str, Any], peer_results: dict[str, Any]
) -> str:
    """Format the results of one game as a text table headed `title`."""
    lines = [f"{'':36}{title:>12}{'catanatron':>12}{'ratio':>8}"]
    speedups = compute_speedups(own_results, peer_results)
    for row in METRIC_ROWS:
        if row.metric in own_results:
            line = f"{row.label:36}{own_results[row.metric]:12,.1f}"
            if row.peer_metric:
                line += f"{peer_results[row.peer_metric]:12,.1f}{speedups[row.metric]:8.2f}"
            lines.append(line)
    return "\n".join(lines)


def run_rules_suite(seconds: float, as_json: bool) -> str:
    """Benchmark each rules engine and catanatron, and return the results as text or JSON.

    In JSON, the top-level `ratios` are Nucleum's.
    """
    run.prepare_environment([run.GAME_REQUIREMENTS])
    install_peer()
    own_results = {
        name: run_timed_benchmark(run.PYTHON, "tools.benchmarks.rules_speed", seconds, name)
        for name in GAME_NAMES
    }
    peer_results = run_timed_benchmark(PEER_PYTHON, "tools.benchmarks.catanatron_speed", seconds)
    if as_json:
        games = {
            name: {**results, "ratios": compute_speedups(results, peer_results)}
            for name, results in own_results.items()
        }
        return json.dumps(
            {**games, "catanatron": peer_results, "ratios": games["nucleum"]["ratios"]}
        )
    heading = f"Python {own_results['nucleum']['python']}, catanatron {peer_results['version']}"
    tables = "\n\n".join(
        format_results_table(results["title"], results, peer_results)
        for results in own_results.values()
    )
    return f"{heading}\n{tables}\n* beside catanatron's random games"


def run_json_module(module: str, *arguments: str) -> Any:
    """Run `module` with `arguments` in a subprocess, and return its last stdout line parsed as
    JSON.
    """
    command = [str(run.PYTHON), "-E", "-m", module, *arguments]
    return json.loads(subprocess.check_output(command, cwd=run.ROOT).splitlines()[-1])


def run_frames_suite(seed: int, game: str, is_quick: bool) -> dict[str, Any]:
    """Prepare the environment, then return the frame benchmarks of `game` for `seed` by case, each
    run in a separate process.
    """
    run.prepare_environment([run.GAME_REQUIREMENTS, run.TEST_REQUIREMENTS])
    cases = ("1920x1080", "3840x2160", "game", "waiting", "launch", "memory_mb")
    arguments = (str(seed), game, "quick" if is_quick else "full")
    return {
        case: run_json_module("tools.benchmarks.frame_speed", case, *arguments) for case in cases
    }


def run_features_suite(seed: int) -> dict[str, dict[str, float]]:
    """Return the latency of each feature in milliseconds, by game and input size."""
    run.prepare_environment([run.GAME_REQUIREMENTS, run.TEST_REQUIREMENTS])
    results: dict[str, dict[str, float]] = {}
    for game, size in product(GAME_NAMES, ("small", "large")):
        for feature, elapsed_ms in run_json_module(
            "tools.benchmarks.feature_speed", game, size, str(seed)
        ).items():
            results.setdefault(feature, {})[f"{game}, {size}"] = elapsed_ms
    return results


def main(arguments: list[str]) -> int:
    """Run the suite that `arguments` selects, print its results, and return the exit status."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "suite", nargs="?", choices=("rules", "frames", "features", *SUITE_MODULES), default="rules"
    )
    parser.add_argument("--seed", type=int, default=1, help="of the game that is timed")
    parser.add_argument(
        "--game", choices=GAME_NAMES, default="nucleum", help="whose frames are timed"
    )
    parser.add_argument("--seconds", type=float, default=3.0, help="for each rate (default: 3)")
    parser.add_argument("--quick", action="store_true", help="time only a sample of the frames")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args(arguments)
    if not 0 < options.seconds <= MAX_SECONDS:
        parser.error(f"--seconds must be above 0 and at most {MAX_SECONDS}")
    try:
        if options.suite != "rules":
            if options.suite in SUITE_MODULES:
                run.prepare_environment([run.GAME_REQUIREMENTS])
                results = run_json_module(SUITE_MODULES[options.suite])
            elif options.suite == "frames":
                results = run_frames_suite(options.seed, options.game, options.quick)
            else:
                results = run_features_suite(options.seed)
            lines = [f"{name:40}{measurements}" for name, measurements in results.items()]
            print(json.dumps(results) if options.json else "\n".join(lines))
            return 0
        print(run_rules_suite(options.seconds, options.json))
    except (run.SetupError, OSError, subprocess.CalledProcessError) as error:
        run.print_status(f"The benchmark failed: {error}")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
