"""Test that four processes finish a game although a guest disconnects and the host is killed.

Usage: `[tools/lan/lab.sh 4] python -m tools.lan.failover_test`

Under lab.sh, each process runs in a network namespace and discovers the table by zeroconf, and one
guest's link is taken down. Otherwise they use loopback, and that guest is killed and restarted. The
test prints one JSON object, and fails unless the surviving peers agree.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Final

from nucleum_game.storage.saves import format as save_format
from nucleum_game.storage.saves import load_save
from rules.prefixes import is_prefix

IN_LAB: Final = "LAN_HOSTS" in os.environ
_TIMEOUT: Final = 120


class PeerProcess:
    """A `nucleum` subprocess with a separate data directory."""

    def __init__(
        self, host_number: int, temp_directory: Path, exit_stack: ExitStack, *arguments: str
    ) -> None:
        self.data_directory = temp_directory / str(host_number)
        self._stderr_path = temp_directory / f"{host_number}.txt"
        namespace_prefix = ["on", str(host_number)] if IN_LAB else []
        command = [
            *namespace_prefix,
            sys.executable,
            "-m",
            "nucleum_game",
            *arguments,
            "--code",
            "trial",
        ]
        command += ["--headless", "--json", *([] if IN_LAB else ["--interface", "127.0.0.1"])]
        self.process = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=exit_stack.enter_context(self._stderr_path.open("w")),
            env={
                **os.environ,
                "NUCLEUM_HOME": str(self.data_directory),
                "PYTHONIOENCODING": "utf-8",
            },
        )
        exit_stack.enter_context(self.process)
        exit_stack.callback(self.process.kill)

    @property
    def stderr_text(self) -> str:
        """The process's stderr output so far."""
        return self._stderr_path.read_text("utf-8")

    @property
    def autosave_path(self) -> Path | None:
        """The path of the process's autosave, or None if it has not saved yet."""
        return next(self.data_directory.glob("saves/auto/*.nucleum"), None)

    def read_saved_moves(self) -> list[save_format.StoredMove]:
        """Return the moves in the autosave, or an empty list if there is none."""
        return save_format.read_save(self.autosave_path).log if self.autosave_path else []

    def wait_until[T](self, predicate: Callable[[], T | None]) -> T:
        """Poll `predicate` until it is truthy, and return its value.

        Raises `RuntimeError` if the process exits or `_TIMEOUT` seconds pass.
        """
        deadline = time.monotonic() + _TIMEOUT
        while not (result := predicate()):
            if time.monotonic() > deadline or self.process.poll() is not None:
                raise RuntimeError(f"timeout or process exit; stderr: {self.stderr_text!r}")
            time.sleep(0.02)
        return result


def run_failover_test(temp_directory: Path, exit_stack: ExitStack) -> dict[str, Any]:
    """Play one four-process game in `temp_directory`, disconnecting a guest and killing the host,
    and return the results.
    """
    seats = "random,remote,remote,remote"
    host = PeerProcess(1, temp_directory, exit_stack, "host", "--seats", seats, "--port", "0")
    address = host.wait_until(lambda: re.search(r"Hosting at (\S+)", host.stderr_text))[1]
    join_arguments = ["join", *([] if IN_LAB else [address]), "--bot", "random"]
    guests = [
        PeerProcess(host_number, temp_directory, exit_stack, *join_arguments)
        for host_number in (2, 3, 4)
    ]

    disconnect_move_count = len(
        host.wait_until(lambda: len(log := host.read_saved_moves()) > 60 and log) or ()
    )
    if IN_LAB:
        subprocess.run(["link_down", "4"], check=True)
        guests[2].wait_until(lambda: "Looking for the host" in guests[2].stderr_text)
        subprocess.run(["link_up", "4"], check=True)
    else:
        guests[2].process.kill()
        guests[2].process.wait()
        guests[2] = PeerProcess(4, temp_directory, exit_stack, *join_arguments)
    guest_move_count = len(guests[2].read_saved_moves())
    guests[2].wait_until(lambda: len(guests[2].read_saved_moves()) > guest_move_count + 60)

    committed_moves = sorted((peer.read_saved_moves() for peer in (host, *guests)), key=len)[1]
    host.process.kill()
    results = [json.loads(guest.process.communicate(timeout=_TIMEOUT)[0]) for guest in guests]
    saved_games = [
        load_save(guest.autosave_path).saved_game for guest in guests if guest.autosave_path
    ]
    return {
        "in_namespaces": IN_LAB,
        "guest_cut_off_at_move": disconnect_move_count,
        "host_killed_at_move": len(committed_moves),
        "moves": results[0]["moves"],
        "digests": [result["digest"] for result in results],
        "new_hosts": sum("Hosting at" in guest.stderr_text for guest in guests),
        "agree": results == results[:1] * 3
        and [guest.process.returncode for guest in guests] == [0] * 3
        and [saved_game.game_log.state.digest() for saved_game in saved_games]
        == [results[0]["digest"]] * 3
        and is_prefix(committed_moves, saved_games[0].serialize_moves()),
    }


def main() -> int:
    """Run the test and print its results. Return 0 if the peers agree, else 1."""
    with tempfile.TemporaryDirectory() as temp_directory, ExitStack() as exit_stack:
        results = run_failover_test(Path(temp_directory), exit_stack)
    print(json.dumps(results))
    return 0 if results["agree"] else 1


if __name__ == "__main__":
    sys.exit(main())
