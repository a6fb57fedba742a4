"""Isolation of the monkey test from the desktop and from other processes' sockets."""

import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Final
from unittest.mock import patch
from weakref import WeakKeyDictionary

from net.protocol import limits
from net.protocol.messages import Address
from net.transport import sockets
from nucleum_game.bots.registry import load_bot_package
from nucleum_game.bots.worker import Worker
from nucleum_game.game_registry import GAMES
from nucleum_game.match.lan import session_factory

LOOPBACK: Final = "127.0.0.1"


_polled_jobs: WeakKeyDictionary[Worker[Any], object] = WeakKeyDictionary()


def _poll_in_process(worker: Worker[Any]) -> Any:
    """Return None on the first poll of a job of `worker`; on the second, run it in this process and
    return its result.

    Its exceptions thus fail the test, and input can arrive while a bot's job is pending.
    """
    if _polled_jobs.get(worker) is not worker._pending_request:
        _polled_jobs[worker] = worker._pending_request
        return None
    job, worker._pending_request = worker._pending_request, None
    return job.compute_result() if job else None


@contextmanager
def enter_sandbox() -> Iterator[None]:
    """Within the context, stub the file manager and name resolution, probe only this process's
    loopback listeners, and shorten the LAN timeouts.

    Bots run in this process, with the `easy` parameters at every level, to save CPU time.
    """
    own_addresses: set[Address] = set()
    real_create_listener, real_probe_address = sockets.create_listener, sockets.probe_address

    def listen_on_loopback(_interface: str | None, _port: int) -> socket.socket:
        listener = real_create_listener(LOOPBACK, 0)
        own_addresses.add(Address(LOOPBACK, listener.getsockname()[1]))
        return listener

    async def probe_own_address(
        address: Address, _interface: str | None
    ) -> sockets.ProbeResult | None:
        return await real_probe_address(address, LOOPBACK) if address in own_addresses else None

    async def resolve_own_host(host: str, port: int) -> list[Address]:
        return [
            address for address in own_addresses if (address.host, address.port) == (host, port)
        ]

    with ExitStack() as stack:
        for patcher in (
            patch.dict(os.environ, NUCLEUM_INTERFACE=LOOPBACK),
            patch("nucleum_game.ui.file_manager.open_directory", return_value=False),
            patch.object(session_factory, "create_listener", listen_on_loopback),
            patch.multiple(
                sockets,
                probe_address=probe_own_address,
                resolve_host=resolve_own_host,
            ),
            patch.multiple(
                limits, HOST_FAILURE_TIMEOUT=0.2, RECONNECT_INTERVAL=0.1, RECONNECT_WINDOW=0.3
            ),
            patch.object(Worker, "poll_result", _poll_in_process),
        ):
            stack.enter_context(patcher)
        for game in GAMES:
            levels = load_bot_package(game).LEVELS
            stack.enter_context(patch.dict(levels, dict.fromkeys(levels, levels["easy"])))
        yield
