"""The asyncio transport that runs a `Peer` on its own thread, with no protocol logic."""

import asyncio
import socket
import threading
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, Final, cast

from net.protocol import limits
from net.protocol.framing import FrameDecoder, InvalidFrameError, encode_frame
from net.protocol.messages import Address, Message
from net.replication.connections import Connect, Disconnect, Send
from net.replication.peer import Peer
from net.transport import discovery, sockets
from net.transport.addresses import list_local_addresses, unmap_ipv4_address
from net.transport.commands import PeerCommands
from net.transport.sockets import ProbeResult

_TICK_INTERVAL: Final = 0.1
_TICKS_PER_ADDRESS_SCAN: Final = 30
_LINGER_TIMEOUT: Final = 1.0
"""Seconds for which a closing connection may flush before it is aborted."""


class EventLoopThread[T]:
    """A thread that runs one coroutine on its own event loop."""

    def __init__(
        self, coroutine: Coroutine[Any, Any, T], loop: asyncio.AbstractEventLoop | None = None
    ) -> None:
        self.future: Future[T] = Future()
        self._loop = loop or asyncio.new_event_loop()
        self._task = self._loop.create_task(coroutine)
        self._thread = threading.Thread(target=self._run_loop, name="lan", daemon=True)
        self._thread.start()

    def schedule_callback(self, callback: Callable[[], object]) -> None:
        """Schedule `callback` on the event loop, unless the loop has closed."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(callback)

    def cancel_coroutine(self) -> None:
        """Cancel the coroutine without blocking."""
        self.schedule_callback(self._task.cancel)

    def join_thread(self) -> None:
        """Block until the thread exits."""
        self._thread.join()

    def _run_loop(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(asyncio.wait([self._task]))
            if self._task.cancelled():
                self.future.cancel()
            elif error := self._task.exception():
                self.future.set_exception(error)
            else:
                self.future.set_result(self._task.result())


class _StreamProtocol(asyncio.Protocol):
    def __init__(self, runner: PeerRunner, connection_id: int | None = None) -> None:
        self.connection_id = connection_id
        self.connect_task: asyncio.Task[None] | None = None
        self._runner = runner
        self._transport: asyncio.Transport | None = None
        self._decoder = FrameDecoder()
        self._pending_writes: list[bytes] = []
        self._is_closed = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        with suppress(OSError):  # the connection may already be reset
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self.connection_id is not None and not self._is_closed:
            self.write_data(b"".join(self._pending_writes))
        elif peer_address := transport.get_extra_info("peername"):
            self._runner.execute_action(
                lambda peer: self._register_incoming_connection(
                    peer, unmap_ipv4_address(peer_address[0])
                )
            )
        if self.connection_id is None or self._is_closed:
            self._transport.abort()

    def data_received(self, data: bytes) -> None:
        if not self._is_closed:
            self._decoder.feed_data(data)
            self._runner.execute_action(self._dispatch_messages)

    def connection_lost(self, exc: Exception | None) -> None:
        self._runner.execute_action(self.report_closed_connection)

    def write_data(self, data: bytes) -> None:
        if self._transport is None:
            self._pending_writes.append(data)
        elif self._transport.get_write_buffer_size() + len(data) > limits.MAX_SEND_BUFFER_SIZE:
            self._transport.abort()
        elif not self._transport.is_closing():
            self._transport.write(data)

    def close(self) -> None:
        """Half-close the transport and abort it after `_LINGER_TIMEOUT`, or cancel a pending
        connect. An immediate reset could discard sent data.
        """
        if self._transport and not self._is_closed:
            with suppress(OSError):
                self._transport.write_eof()
            asyncio.get_running_loop().call_later(_LINGER_TIMEOUT, self._transport.abort)
        elif self.connect_task:
            self.connect_task.cancel()
        self._is_closed = True

    @property
    def is_open(self) -> bool:
        return self._transport is not None and not self._transport.is_closing()

    def report_closed_connection(self, peer: Peer) -> None:
        if self.connection_id is not None:
            peer.on_connection_closed(self.connection_id)

    def _register_incoming_connection(self, peer: Peer, host: str) -> None:
        self.connection_id = peer.on_connection_accepted(host)
        if self.connection_id is not None:
            self._runner.connections[self.connection_id] = self

    def _dispatch_messages(self, peer: Peer) -> None:
        try:
            while self.connection_id in peer.peer_state.connections.by_id:
                message = self._decoder.read_message(peer.get_max_frame_size(self.connection_id))
                if message is None:
                    return
                peer.on_message_received(self.connection_id, message)
        except InvalidFrameError:
            self.report_closed_connection(peer)


class PeerRunner:
    """A network thread that serves `peer` on `listener` until `close`.

    Both callbacks run on that thread. `before_sending` must persist an increased `promised_epoch`;
    `after_sending` may publish and save other changes. If `use_discovery` is true, a host is
    advertised and a lost host is searched for.
    """

    def __init__(
        self,
        peer: Peer,
        listener: socket.socket,
        interface: str | None,
        before_sending: Callable[[Peer], None],
        after_sending: Callable[[Peer], None],
        use_discovery: bool = True,
    ) -> None:
        self.port: int = listener.getsockname()[1]
        self.connections: dict[int, _StreamProtocol] = {}
        self.commands = PeerCommands(self._submit_action)
        self._peer = peer
        self._listener = listener
        self._interface = interface
        self._before_sending = before_sending
        self._after_sending = after_sending
        self._use_discovery = use_discovery
        self._discovery_tasks: dict[str, asyncio.Task[None]] = {}
        self._exception: Exception | None = None
        self._is_closing = False
        self._refresh_addresses(peer)
        self._thread: EventLoopThread[None] | None = None

    def start_thread(self) -> None:
        """Start the thread. Afterwards, access the peer only through `commands`."""
        # The Windows proactor loop stops accepting if a client disconnects before accept.
        self._thread = EventLoopThread(self._run_server(), asyncio.SelectorEventLoop())

    def _submit_action(self, action: Callable[[Peer], object]) -> None:
        """Schedule `action(peer)` on the network thread. Thread-safe."""
        if self._thread:
            self._thread.schedule_callback(lambda: self.execute_action(action))

    def raise_thread_error(self) -> None:
        """Re-raise the exception that stopped the network thread, if any."""
        if self._thread and self._thread.future.done():
            self._thread.future.result()

    def close(self) -> None:
        """Leave the table, flush pending output and close the listener."""
        if self._thread:
            self._submit_action(self._request_shutdown)
            self._thread.join_thread()
        self._listener.close()

    def execute_action(self, action: Callable[[Peer], object]) -> None:
        """Run `action(peer)` and execute the resulting I/O commands between the two send callbacks
        (network thread only).

        An exception is stored instead of raised, and makes later calls no-ops.
        """
        if self._exception:
            return
        peer = self._peer
        try:
            peer.set_time(time.monotonic())
            action(peer)
            commands = peer.drain_commands()
            self._before_sending(peer)
            last_message: Message | None = None
            frame = b""
            for command in commands:
                match command:
                    case Send(connection_id, message) if connection_id in self.connections:
                        if message is not last_message:  # a broadcast is encoded once
                            last_message, frame = message, encode_frame(message)
                        self.connections[connection_id].write_data(frame)
                    case Connect(connection_id, address):
                        self._open_connection(connection_id, address)
                    case Disconnect(connection_id) if connection_id in self.connections:
                        self.connections.pop(connection_id).close()
            self._after_sending(peer)
        except Exception as error:
            self._exception = error

    async def _run_server(self) -> None:
        loop = asyncio.get_running_loop()
        server = await loop.create_server(lambda: _StreamProtocol(self), sock=self._listener)
        tick_count = 0
        try:
            while not self._is_closing and not self._exception:
                tick_count += 1
                if tick_count % _TICKS_PER_ADDRESS_SCAN == 0:
                    self.execute_action(self._refresh_addresses)
                self.execute_action(Peer.run_timers)
                self._update_discovery()
                await asyncio.sleep(_TICK_INTERVAL)
        finally:
            server.close()
            open_connections = list(self.connections.values())
            self.execute_action(Peer.leave_table)
            for connection in open_connections:
                connection.close()
            for task in self._discovery_tasks.values():
                task.cancel()
            await asyncio.gather(*self._discovery_tasks.values(), return_exceptions=True)
            while any(connection.is_open for connection in open_connections):
                await asyncio.sleep(_TICK_INTERVAL / 10)
            await asyncio.sleep(0)
        if self._exception:
            raise self._exception

    def _request_shutdown(self, _peer: Peer) -> None:
        self._is_closing = True

    def _refresh_addresses(self, peer: Peer) -> None:
        addresses = tuple(
            Address(host, self.port) for host in list_local_addresses(self._interface)
        )
        if addresses != peer.peer_state.addresses:
            peer.set_addresses(addresses)

    def _open_connection(self, connection_id: int, address: Address) -> None:
        connection = self.connections[connection_id] = _StreamProtocol(self, connection_id)

        async def connect_socket() -> None:
            try:
                await asyncio.get_running_loop().create_connection(
                    lambda: connection,
                    address.host,
                    address.port,
                    local_addr=sockets.get_source_address(self._interface),
                )
            except OSError:
                self.execute_action(connection.report_closed_connection)

        connection.connect_task = asyncio.create_task(connect_socket())

    def _update_discovery(self) -> None:
        peer, peer_state = self._peer, self._peer.peer_state
        status = peer.role.get_status()
        is_enabled = self._use_discovery and not peer_state.close_reason
        needs_host_search = status.role != "guest" and not status.has_quorum
        self._set_task_enabled(
            "advertise",
            is_enabled and status.role == "host",
            lambda: discovery.advertise_table(peer_state.table_id, self.port, self._interface),
        )
        self._set_task_enabled(
            "browse",
            is_enabled and needs_host_search and peer_state.lobby_state is not None,
            lambda: discovery.ServiceBrowser(
                self._interface, self._on_tables_discovered
            ).browse_services(),
        )

    def _set_task_enabled(
        self, name: str, is_enabled: bool, create_coroutine: Callable[[], Coroutine[Any, Any, None]]
    ) -> None:
        if is_enabled and name not in self._discovery_tasks:
            self._discovery_tasks[name] = asyncio.create_task(create_coroutine())
        elif not is_enabled and name in self._discovery_tasks:
            self._discovery_tasks.pop(name).cancel()

    def _on_tables_discovered(self, probe_results: list[ProbeResult]) -> None:
        peer_state = self._peer.peer_state
        matching_results = [
            result
            for result in probe_results
            if result.table_info.table == peer_state.table_id
            and result.public_key != peer_state.public_key
        ]
        peer_state.set_peer_addresses("", [result.address for result in matching_results])
