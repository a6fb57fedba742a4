"""The LAN suite of tools/bench.py, with real processes, loopback sockets and autosaves.

It prints one JSON object. Times are in milliseconds, or in seconds if the key ends in `_s`.
"""

import json
import multiprocessing
import os
import secrets
import signal
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random
from typing import Any, Final

from net.protocol.identity import PRIVATE_KEY_SIZE, Identity
from net.protocol.messages import PlayerRequest, SeatRequest
from net.replication.peer import Peer
from net.transport import sockets
from net.transport.peer_runner import PeerRunner
from net.transport.sockets import ProbeResult
from nucleum_game.game_registry import GAMES
from nucleum_game.match.lan import session_factory
from nucleum_game.match.lan.discovery import TableBrowser
from nucleum_game.match.lan.match import LanMatch
from nucleum_game.match.lan.session import Session
from nucleum_game.match.lan.session_factory import ListenAddress
from nucleum_game.seats import Seat, get_game_colours

LOOPBACK: Final = "127.0.0.1"
SPECTATOR_COUNT: Final = 32
_LISTEN_ADDRESS: Final = ListenAddress(LOOPBACK, 0)
_TIMEOUT: Final = 40
_JOIN_CODE: Final = "BENCH"
_WARM_UP_ACTIONS, _TIMED_ACTIONS = 450, 100
"""Actions played first, so that saves have late-game size, and actions in each timed run."""
_ACTION_INTERVAL: Final = 0.03
"""Seconds between timed actions, a lower bound for a human player."""


class BenchmarkPeer:
    """The peer in each child process. The parent calls its methods by name through a pipe."""

    session: Session
    match: LanMatch

    def host_game(self) -> str:
        colours = get_game_colours("nucleum")
        seats = [
            Seat("", colour, "remote" if index else "human") for index, colour in enumerate(colours)
        ]
        self.session = session_factory.host_new_game(
            "nucleum", seats, {}, "", _JOIN_CODE, _LISTEN_ADDRESS
        )
        return self.session.table_id

    def join_game(self, probe_result: ProbeResult) -> None:
        self.session = session_factory.join_table(
            probe_result, _JOIN_CODE, SeatRequest("", (PlayerRequest(""),)), _LISTEN_ADDRESS
        )
        self._wait_until(lambda: self.session.snapshot.role == "guest")

    def start_match(self) -> None:
        if self.session.snapshot.role == "host":
            session_factory.start_game(self.session)
        self._wait_until(lambda: self.session.snapshot.is_live)
        self.match = LanMatch(self.session)

    def get_action_count(self) -> int:
        return self.session.snapshot.action_count

    def get_cpu_time(self) -> float:
        return time.process_time()

    def time_next_action(
        self, action_count: int, start_time: float
    ) -> tuple[float, float, float, int]:
        """Wait for the action after `action_count`, submitting it at `start_time` on a local turn.

        Return the monotonic times in seconds at which it was submitted (0 on other peers), applied
        and saved, and the new action count.
        """
        match, submitted_at = self.match, 0.0
        if match.is_local_turn and match.snapshot.action_count == action_count:
            move = Random(action_count).choice(match.state.legal_moves())
            time.sleep(max(0, start_time - time.monotonic()))
            submitted_at = time.monotonic()
            match.play_moves([move])
        self._wait_until(lambda: self.session.snapshot.action_count > action_count)
        match.update(bots_may_move=False)
        applied_at = time.monotonic()
        match.flush()
        return submitted_at, applied_at, time.monotonic(), match.snapshot.action_count

    def time_rejoin(self) -> float:
        self.match.close()
        start = time.monotonic()
        self.session = session_factory.rejoin_table(self.session.autosave_path, _LISTEN_ADDRESS)
        self.start_match()
        return time.monotonic() - start

    def wait_for_new_host(self) -> float:
        """Block until this peer is live under a different host, and return the monotonic time."""
        previous_host = self.match.seating.host

        def is_host_replaced() -> bool:
            snapshot = self.session.snapshot
            return (
                snapshot.is_live
                and snapshot.seating is not None
                and snapshot.seating.host != previous_host
            )

        self._wait_until(is_host_replaced)
        return time.monotonic()

    def add_spectators(self, probe_result: ProbeResult) -> None:
        """Connect `SPECTATOR_COUNT` spectators, without autosave, to the table of `probe_result`.

        Lowers this process's priority on POSIX, as real spectators would run on separate machines.
        """
        if sys.platform != "win32":
            os.nice(19)
        peers = []
        for _ in range(SPECTATOR_COUNT):
            game_config = session_factory.create_game_config(probe_result.table_info.game)
            identity = Identity(secrets.token_bytes(PRIVATE_KEY_SIZE))
            peer = Peer.create(
                game_config,
                identity,
                probe_result.table_info.table,
                SeatRequest(""),
                Random(),
                time.monotonic(),
                supported_configs=tuple(map(session_factory.create_game_config, GAMES)),
            )
            peer.join_table(probe_result.public_key, [probe_result.address], _JOIN_CODE)
            PeerRunner(
                peer,
                sockets.create_listener(LOOPBACK, 0),
                LOOPBACK,
                _ignore_update,
                _ignore_update,
                False,
            ).start_thread()
            peers.append(peer)
            while not peer.is_live:
                assert not peer.peer_state.close_reason, peer.peer_state.close_reason
                time.sleep(0.01)
        self._spectators = peers

    def count_synced_spectators(self, action_count: int) -> int:
        """Sleep for 2 seconds, then return the number of live spectators at `action_count`."""
        time.sleep(2)
        return sum(
            peer.is_live and peer.create_snapshot().action_count == action_count
            for peer in self._spectators
        )

    def _wait_until(self, predicate: Callable[[], bool]) -> None:
        while not predicate():
            self.session.changed.wait(1)
            self.session.changed.clear()


def _ignore_update(_peer: Peer) -> None:
    pass


def _serve_requests(pipe: Any, data_directory: Path) -> None:
    os.environ["NUCLEUM_HOME"] = str(data_directory)
    peer = BenchmarkPeer()
    while True:
        method_name, arguments = pipe.recv()
        pipe.send(getattr(peer, method_name)(*arguments))


class PeerProcess:
    """A `BenchmarkPeer` in a child process."""

    def __init__(self, exit_stack: ExitStack) -> None:
        context = multiprocessing.get_context("spawn")
        data_directory = Path(
            exit_stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        )
        self.pipe, child_pipe = context.Pipe()
        self.process = context.Process(target=_serve_requests, args=(child_pipe, data_directory))
        self.process.start()
        child_pipe.close()
        exit_stack.callback(self.process.join)
        exit_stack.callback(self.process.kill)


def call_peers(processes: list[PeerProcess], method_name: str, *arguments: object) -> list[Any]:
    """Call `method_name` with `arguments` in all `processes` concurrently, and return the results.

    Raises `TimeoutError` if one takes over `_TIMEOUT` seconds.
    """
    for process in processes:
        process.pipe.send((method_name, arguments))
    if not all(process.pipe.poll(_TIMEOUT) for process in processes):
        raise TimeoutError(f"{method_name} did not return within {_TIMEOUT} s")
    return [process.pipe.recv() for process in processes]


def discover_table(table_id: str) -> tuple[ProbeResult, float]:
    """Return the probe result for `table_id` and the discovery time in seconds.

    Raises `TimeoutError` after `_TIMEOUT` seconds.
    """
    start = time.monotonic()
    with closing(TableBrowser(LOOPBACK)) as browser:
        while not (
            matches := [result for result in browser.tables if result.table_info.table == table_id]
        ):
            if time.monotonic() - start > _TIMEOUT:
                raise TimeoutError(f"table {table_id} was not discovered in {_TIMEOUT} s")
            time.sleep(0.002)
        return matches[0], time.monotonic() - start


@contextmanager
def start_game() -> Iterator[tuple[list[PeerProcess], str, ExitStack]]:
    """Start a four-player game, and yield its peer processes (host first), its table ID and the
    `ExitStack` that owns them.
    """
    with ExitStack() as exit_stack:
        processes = [PeerProcess(exit_stack) for _ in get_game_colours("nucleum")]
        (table_id,) = call_peers(processes[:1], "host_game")
        call_peers(processes[1:], "join_game", discover_table(table_id)[0])
        call_peers(processes, "start_match")
        yield processes, table_id, exit_stack


def measure_action_latency(
    processes: list[PeerProcess], count: int, interval: float
) -> dict[str, float]:
    """Play `count` actions, each after `interval` seconds, and return timings in milliseconds.

    They are the median and 95th percentile from submission until all `processes` have applied and
    have saved an action, and the host's CPU time per action.
    """
    action_count = call_peers(processes[:1], "get_action_count")[0]
    apply_latencies = []
    save_latencies = []
    cpu_start = call_peers(processes[:1], "get_cpu_time")[0]
    for _ in range(count):
        submit_times, apply_times, save_times, action_counts = zip(
            *call_peers(processes, "time_next_action", action_count, time.monotonic() + interval),
            strict=True,
        )
        action_count = action_counts[0]
        apply_latencies.append(1000 * (max(apply_times) - max(submit_times)))
        save_latencies.append(1000 * (max(save_times) - max(submit_times)))
    host_cpu_ms = 1000 * (call_peers(processes[:1], "get_cpu_time")[0] - cpu_start) / count
    return {"host_processor": round(host_cpu_ms, 1)} | {
        f"{name}_{label}": round(statistics.quantiles(latencies, n=20)[index], 1)
        for name, latencies in (("applied", apply_latencies), ("saved", save_latencies))
        for label, index in (("median", 9), ("p95", 18))
    }


def measure_failover(processes: list[PeerProcess], signal_number: signal.Signals) -> float:
    """Send `signal_number` to the host, and return the seconds until all guests are live again."""
    start = time.monotonic()
    assert processes[0].process.pid
    os.kill(processes[0].process.pid, signal_number)
    return round(float(max(call_peers(processes[1:], "wait_for_new_host"))) - start, 2)


def run_benchmarks() -> dict[str, Any]:
    """Run the LAN benchmarks and return their measurements by name. Exits on Windows."""
    if sys.platform == "win32":
        sys.exit("This benchmark stops processes with signals, which Windows lacks.")
    measurements: dict[str, Any] = {}
    with start_game() as (processes, table_id, exit_stack):
        measure_action_latency(processes, _WARM_UP_ACTIONS, 0)
        measurements["move"] = measure_action_latency(processes, _TIMED_ACTIONS, _ACTION_INTERVAL)
        discovery_times = []
        for _ in range(5):
            probe_result, seconds = discover_table(table_id)
            discovery_times.append(seconds)
        measurements["listed_worst_of_5_s"] = round(max(discovery_times), 2)
        spectator_processes = [PeerProcess(exit_stack)]
        call_peers(spectator_processes, "add_spectators", probe_result)
        measurements[f"move_with_{SPECTATOR_COUNT}_spectators"] = measure_action_latency(
            processes, _TIMED_ACTIONS, _ACTION_INTERVAL
        )
        (action_count,) = call_peers(processes[:1], "get_action_count")
        measurements["spectators_in_step"] = call_peers(
            spectator_processes, "count_synced_spectators", action_count
        )[0]
        spectator_processes[0].process.kill()
        measurements["rejoin_at_move"] = action_count
        measurements["rejoin_worst_of_5_s"] = round(
            max(call_peers(processes[3:], "time_rejoin")[0] for _ in range(5)), 2
        )
        measurements["killed_host_replaced_s"] = measure_failover(processes, signal.SIGKILL)
    with start_game() as (processes, _table_id, _stack):
        measurements["silent_host_replaced_s"] = measure_failover(processes, signal.SIGSTOP)
    return measurements


if __name__ == "__main__":
    print(json.dumps(run_benchmarks()))
