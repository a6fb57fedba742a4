"""Smoke-test an installation or a build: every game, the window, bots and a LAN table.

Usage: `python tools/distribution/smoke_test.py COMMAND [ARGUMENTS]`

It needs only the standard library, and uses only loopback. The window is headless unless
`SDL_VIDEODRIVER` is set.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

_GAMES_DIRECTORY: Final = Path(__file__).resolve().parents[2] / "nucleum_game/games"
GAMES: Final = sorted(path.parent.name for path in _GAMES_DIRECTORY.glob("*/setup.py"))
_TIMEOUT: Final = 300
_MIN_BOT_MOVES: Final = 4


class SmokeTest:
    """The checks of one `command`, run in an empty working directory."""

    def __init__(self, command: list[str], working_directory: Path) -> None:
        self.command, self.working_directory = command, working_directory

    @contextmanager
    def start_process(
        self, data_directory: str, argument_text: str, *extra_arguments: object
    ) -> Iterator[subprocess.Popen[str]]:
        """Start the command with `argument_text` and `data_directory` as `NUCLEUM_HOME`, yield its
        process, and kill it on exit.
        """
        headless_variables = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        isolation_variables = {
            "NUCLEUM_HOME": str(self.working_directory / data_directory),
            "NUCLEUM_INTERFACE": "127.0.0.1",
        }
        with subprocess.Popen(
            [*self.command, *argument_text.split(), *map(str, extra_arguments)],
            cwd=self.working_directory,
            env={**headless_variables, **os.environ, **isolation_variables},
            stdout=subprocess.PIPE,
            text=True,
            errors="replace",
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def run_command(self, data_directory: str, argument_text: str, *extra_arguments: object) -> str:
        """Run the command with `argument_text` and return its stdout. Exit if it fails."""
        with self.start_process(data_directory, argument_text, *extra_arguments) as process:
            return _wait_for_output(process)

    def check_simulation(self, game: str) -> None:
        """Simulate `game` in worker processes, then verify and render one of the saves."""
        argument_text = (
            f"simulate --game {game} --seats easy,normal --games 2 --seed 1 --save . --json"
        )
        first_result = self.run_command("bots", argument_text).splitlines()[0]
        _check_condition(
            self.run_command("bots", f"verify {game}-1.nucleum --json").strip() == first_result,
            "verify",
        )
        move_index = json.loads(first_result)["moves"] // 2
        self.run_command("bots", f"screenshot {game}-1.nucleum --out {game}.png --move", move_index)
        _check_condition(
            (self.working_directory / f"{game}.png").read_bytes().startswith(b"\x89PNG"),
            "screenshot",
        )

    def check_windowed_bot_moves(self, game: str) -> None:
        """Open `game` in the window and wait for bot moves, which require the worker process."""
        deadline, move_counts = time.monotonic() + _TIMEOUT, [0]
        with self.start_process(
            game, f"play --game {game} --seats expert,easy --think 0.2"
        ) as process:
            while len(move_counts) == 1 or move_counts[-1] < move_counts[1] + _MIN_BOT_MOVES:
                _check_condition(
                    process.poll() is None and time.monotonic() < deadline, "the window"
                )
                time.sleep(1)
                for save_path in self.working_directory.glob(f"{game}/saves/auto/*.nucleum"):
                    move_counts.append(
                        json.loads(self.run_command(game, "verify --json", save_path))["moves"]
                    )

    def check_lan_game(self, game: str) -> None:
        """Host `game`, and check that a guest discovers the table and finishes the game."""
        host_arguments = f"host --game {game} --seats easy,remote --code trial --port 0 --headless"
        with self.start_process("host", host_arguments) as host:
            address_match = re.search(
                r"127\.0\.0\.1:\d+", host.stdout.readline() if host.stdout else ""
            )
            address = address_match[0] if address_match else "no address"
            _check_condition(address in self.run_command("guest", "tables"), "discovery")
            result = self.run_command(
                "guest", "join --code trial --bot easy --headless --json", address
            )
            _check_condition(json.loads(result)["is_over"], "the LAN game")
            _wait_for_output(host)


def _wait_for_output(process: subprocess.Popen[str]) -> str:
    output = process.communicate(timeout=_TIMEOUT)[0]
    _check_condition(process.returncode == 0, process.args)
    return output


def _check_condition(condition: Any, step_name: object) -> None:
    if not condition:
        sys.exit(f"Failed: {step_name}")


def main(command: list[str]) -> None:
    """Run each check on `command`, and exit at the first failure."""
    if not command or not (program := shutil.which(command[0])):
        sys.exit(__doc__)
    _check_condition(GAMES, f"no games in {_GAMES_DIRECTORY}")
    with TemporaryDirectory(ignore_cleanup_errors=True) as working_directory:
        smoke_test = SmokeTest(
            [str(Path(program).absolute()), *command[1:]], Path(working_directory)
        )
        for game in GAMES:
            for check in (
                smoke_test.check_simulation,
                smoke_test.check_windowed_bot_moves,
                smoke_test.check_lan_game,
            ):
                check(game)
                print(f"{game}: {check.__name__} passed", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
