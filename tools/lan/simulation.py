"""Play toy games under seeded fault schedules, and check the replication invariants.

Usage: `python -m tools.lan.simulation [--schedules N] [--first SEED]`

In every schedule, no entry that a majority has stored is lost, the game ends, and all running peers
finish with the same log.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Final
from unittest import mock

from net.protocol import identity
from net.protocol.messages import LogEntry, SeatingEntry
from net.replication import peer
from net.replication.peer import Peer
from net.replication.peer_state import DivergedLog
from rules.prefixes import count_common_prefix, is_prefix
from tools.lan.simulated_network import Node, SimulatedNetwork

_STEP_SECONDS: Final = 0.5
_STALL_TIMEOUT: Final = 20
"""Seconds without progress, after the faults end, before a player intervenes manually."""
_MAX_GAME_SECONDS: Final = 400


class FaultSchedule:
    """One simulated game with injected faults, fully determined by its seed."""

    def __init__(self, seed: int) -> None:
        self.rng = rng = Random(seed)
        self.network = SimulatedNetwork(rng, _STEP_SECONDS, use_codec=False)
        self.nodes = self.network.create_game(rng.choice((2, 3, 3, 4, 4, 4)))
        self.event_counts: Counter[str] = Counter()
        self._allows_manual_actions = rng.random() < 0.5
        self._crashed_host: Node | None = None
        self._committed_entries: list[LogEntry] = []
        self._last_checked: dict[Node, tuple[object, int]] = {}
        self._scheduled_actions: list[tuple[float, Callable[[], object]]] = []
        self.network.on_node_changed = self._check_committed_prefix

    def run_schedule(self) -> None:
        """Simulate the game to completion with injected faults, updating `event_counts`.

        Raises `AssertionError` if an invariant is violated.
        """
        network, rng = self.network, self.rng
        faults_end_time = network.now + rng.uniform(5, 25)
        network.duplicate_probability = rng.choice((0, 0, 0.02))
        while network.now < faults_end_time:
            if rng.random() < 0.25:
                self._inject_fault()
            self._run_step(move_probability=0.6)
        network.max_latency, network.duplicate_probability = 0.002, 0
        last_progress_time, entry_count = network.now, -1
        while self._scheduled_actions or not self._is_finished():
            assert network.now < _MAX_GAME_SECONDS, (
                f"the game is not over after {_MAX_GAME_SECONDS} s"
            )
            self._run_step(move_probability=1)
            if entry_count != (
                entry_count := sum(len(_get_log_entries(node)) for node in self.nodes)
            ):
                last_progress_time = network.now
            elif network.now - last_progress_time > _STALL_TIMEOUT:
                assert self._crashed_host or self._allows_manual_actions, (
                    "no progress although all peers are running"
                )
                self._resolve_stall()
                last_progress_time = network.now
        final_entries = _get_log_entries(self.network.list_hosts()[0])
        assert is_prefix(self._committed_entries, final_entries), (
            "a committed entry is not in the final log"
        )
        hosts = [entry.seating.host for entry in final_entries if isinstance(entry, SeatingEntry)]
        self.event_counts["changes of host"] += sum(map(str.__ne__, hosts, hosts[1:], strict=False))
        notifications = [notification for node in self.nodes for notification in node.notifications]
        self.event_counts["diverged logs"] += sum(
            isinstance(notification, DivergedLog) for notification in notifications
        )

    def _run_step(self, move_probability: float) -> None:
        network = self.network
        due_actions = [action for time, action in self._scheduled_actions if time <= network.now]
        self._scheduled_actions = [
            (time, action) for time, action in self._scheduled_actions if time > network.now
        ]
        for action in due_actions:
            action()
        for node in self.nodes:
            assert not node.peer_state.close_reason, (
                f"peer closed with reason {node.peer_state.close_reason}"
            )
            if self.rng.random() < move_probability:
                self._propose_random_move(node)
        network.advance_time(_STEP_SECONDS)

    def _propose_random_move(self, node: Node) -> None:
        log, rng = node.peer_state.log, self.rng
        if not (node.peer and node.peer.is_live and log and log.seating):
            return
        state = log.game_log.state
        if log.game_log.undo_points and rng.random() < 0.1:
            self.network.propose_moves(node, [])
        elif state.decider >= 0 and log.seating.get_controller(state.decider) == node.public_key:
            self.network.propose_moves(node, [rng.choice(state.legal_moves())])

    def _inject_fault(self) -> None:
        network, rng = self.network, self.rng
        hosts = network.list_hosts()
        node = rng.choice(hosts if hosts and rng.random() < 0.5 else self.nodes)
        fault_kinds = [
            "disconnects",
            "delays",
            "partitions",
            "suspensions",
            "restarts",
            "host crashes",
        ]
        fault_kind = rng.choice(
            fault_kinds + ["forced takeovers"] * 2 * self._allows_manual_actions
        )
        recovery_time = network.now + rng.choice((0.5, 3, 8, 12)) * rng.uniform(0.5, 1.5)
        if fault_kind == "disconnects" and node.endpoints and not node.is_suspended:
            network.reset_connection(rng.choice(list(node.endpoints.values())))
        elif fault_kind == "delays":
            network.max_latency = rng.choice((0.002, 0.1, 0.4, 2))
        elif fault_kind == "partitions":
            partition_id = rng.randrange(1, 4)
            for isolated_node in [node, *rng.sample(self.nodes, rng.randrange(2))]:
                isolated_node.partition_id = partition_id
                self._schedule_action(recovery_time, setattr, isolated_node, "partition_id", 0)
        elif fault_kind == "suspensions":
            node.is_suspended = True
            self._schedule_action(recovery_time, setattr, node, "is_suspended", False)
        elif fault_kind == "restarts" and node.peer:
            network.kill_node(node, silently=rng.random() < 0.5)
            self._schedule_action(recovery_time, self._restart_node, node)
        elif fault_kind == "host crashes" and node in hosts and not self._crashed_host:
            network.kill_node(node, silently=rng.random() < 0.5)
            self._crashed_host = node
        elif fault_kind == "forced takeovers":
            self._force_takeover(rng.choice(self.nodes))
        else:
            return
        self.event_counts[fault_kind] += 1

    def _schedule_action(
        self, time: float, action: Callable[..., object], *arguments: object
    ) -> None:
        self._scheduled_actions.append((time, lambda: action(*arguments)))

    def _restart_node(self, node: Node) -> None:
        self.network.start_node(node)
        if self._allows_manual_actions and self.rng.random() < 0.5:  # as if hosting the autosave
            self.network.run_on_peer(node, Peer.force_takeover)

    def _force_takeover(self, node: Node) -> None:
        """Call `Peer.force_takeover` on `node` and, if it is then the host, assign substitute bots
        to absent owners' seats.
        """
        self.network.run_on_peer(node, Peer.force_takeover)
        if node.peer and (hosted_game := node.peer.hosted_game):

            def assign_substitute_bots(_peer: object) -> None:
                for seat in range(len(hosted_game.seating.assignments)):
                    hosted_game.set_substitute_bot(seat, "bot")

            self.network.run_on_peer(node, assign_substitute_bots)

    def _resolve_stall(self) -> None:
        self._force_takeover(
            self.rng.choice(self.network.list_hosts() or [node for node in self.nodes if node.peer])
        )

    def _is_finished(self) -> bool:
        running_nodes = [node for node in self.nodes if node.peer]
        log = running_nodes[0].peer_state.log
        assert log
        return (
            log.game_log.state.is_over
            and len(self.network.list_hosts()) == 1
            and all(node.peer and node.peer.is_live for node in running_nodes)
            and all(_get_log_entries(node) == log.entries for node in running_nodes)
        )

    def _check_committed_prefix(self, node: Node) -> None:
        """Extend the log prefix that a majority has stored, and assert that it never diverges."""
        entries = _get_log_entries(node)
        if self._last_checked.get(node) == (log_version := (node.peer_state.log, len(entries))):
            return
        self._last_checked[node] = log_version
        prefix_lengths = sorted(
            (
                count_common_prefix(entries, _get_log_entries(other_node))
                for other_node in self.nodes
            ),
            reverse=True,
        )
        committed = entries[: prefix_lengths[len(self.nodes) // 2]]
        overlap_length = min(len(committed), len(self._committed_entries))
        assert committed[:overlap_length] == self._committed_entries[:overlap_length], (
            "two majorities stored divergent logs"
        )
        self._committed_entries = max(committed, self._committed_entries, key=len)


def _get_log_entries(node: Node) -> list[LogEntry]:
    return node.peer_state.log.entries if node.peer_state.log else []


@contextmanager
def stub_signatures() -> Iterator[None]:
    """Patch Ed25519 signing and verification with fast stubs within the context.

    No simulated peer forges a signature.
    """
    with (
        mock.patch.object(
            identity.Identity,
            "sign_payload",
            lambda self, payload: self.public_key.encode() + payload,
        ),
        mock.patch.object(
            peer,
            "is_valid_signature",
            lambda public_key, payload, signature: signature == public_key.encode() + payload,
        ),
    ):
        yield


def run_schedules(seeds: range) -> Counter[str]:
    """Run one fault schedule for each of `seeds`, and return the total event counts."""
    event_counts: Counter[str] = Counter()
    with stub_signatures():
        for seed in seeds:
            schedule = FaultSchedule(seed)
            try:
                schedule.run_schedule()
            except AssertionError as error:
                raise AssertionError(f"schedule {seed}: {error}") from error
            event_counts += schedule.event_counts
    return event_counts


def main(arguments: list[str]) -> int:
    """Run the schedules that `arguments` specifies, and print the event counts."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--schedules", type=int, default=10_000, help="(default: %(default)s)")
    parser.add_argument("--first", type=int, default=0, help="the first seed (default: 0)")
    options = parser.parse_args(arguments)
    event_counts = run_schedules(range(options.first, options.first + options.schedules))
    print(f"{options.schedules:,} schedules passed.")
    for name, count in sorted(event_counts.items()):
        print(f"{count:10,} {name}")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
