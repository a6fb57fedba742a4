"""Socket helpers: listening, name resolution, and probing addresses for a table."""

import asyncio
import secrets
import socket
from collections.abc import Sequence
from dataclasses import dataclass

from net.protocol import limits
from net.protocol.framing import FrameDecoder, InvalidFrameError, encode_frame
from net.protocol.messages import Address, Probe, ProbeResponse, TableInfo


@dataclass(frozen=True, slots=True)
class ProbeResult:
    """A table's response to a probe, with the responder's public key and address."""

    table_info: TableInfo
    public_key: str
    address: Address


def create_listener(interface: str | None, port: int) -> socket.socket:
    """Return a socket listening on `interface`, or on all IPv4 and IPv6 addresses if None.

    A `port` of 0 selects any free port.
    """
    if interface:
        family, _, _, _, socket_address = socket.getaddrinfo(
            interface, port, type=socket.SOCK_STREAM
        )[0]
        return socket.create_server(socket_address, family=family)
    if socket.has_dualstack_ipv6():
        return socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
    return socket.create_server(("", port))


def get_source_address(interface: str | None) -> tuple[str, int] | None:
    """Return the local address that binds an outgoing connection to `interface`, if any."""
    return (interface, 0) if interface else None


async def resolve_host(host: str, port: int) -> list[Address]:
    """Resolve `host` to at most `MAX_ADDRESSES` addresses; empty if resolution fails."""
    try:
        address_infos = await asyncio.get_running_loop().getaddrinfo(
            host, port, type=socket.SOCK_STREAM
        )
    except OSError, UnicodeError:
        return []
    hosts = (
        f"{socket_address[0]}%{socket_address[3]}"
        if len(socket_address) == 4 and socket_address[3]
        else str(socket_address[0])
        for *_, socket_address in address_infos
    )
    return [Address(ip, port) for ip in dict.fromkeys(hosts)][: limits.MAX_ADDRESSES]


async def probe_address(address: Address, interface: str | None) -> ProbeResult | None:
    """Probe `address` and return its response, or None on failure. No secret is sent."""
    try:
        stream_reader, stream_writer = await asyncio.open_connection(
            address.host, address.port, local_addr=get_source_address(interface)
        )
    except OSError:
        return None
    try:
        stream_writer.write(encode_frame(Probe(secrets.token_bytes(16))))
        decoder = FrameDecoder()
        while data := await stream_reader.read(limits.MAX_SMALL_FRAME_SIZE):
            decoder.feed_data(data)
            if (message := decoder.read_message(limits.MAX_SMALL_FRAME_SIZE)) is not None:
                if isinstance(message, ProbeResponse) and message.public_key:
                    return ProbeResult(message.table_info, message.public_key, address)
                break
    except OSError, InvalidFrameError:
        pass
    finally:
        stream_writer.close()
    return None


async def probe_addresses(
    addresses: Sequence[Address], interface: str | None, timeout: float, table_id: str = ""
) -> ProbeResult | None:
    """Probe `addresses` concurrently and return the first response.

    Return None if there is none within `timeout` seconds. If `table_id` is given, ignore responses
    that are not from that table's host.
    """
    probe_tasks = [asyncio.create_task(probe_address(address, interface)) for address in addresses]
    try:
        for completed_probe in asyncio.as_completed(probe_tasks, timeout=timeout):
            probe_result = await completed_probe
            if probe_result and (
                not table_id
                or (probe_result.table_info.table == table_id and probe_result.table_info.hosting)
            ):
                return probe_result
    except TimeoutError:
        pass
    finally:
        for task in probe_tasks:
            task.cancel()
    return None


async def probe_host(host: str, port: int, interface: str | None) -> ProbeResult | None:
    """Resolve `host` and probe its addresses, returning the first response or None."""
    return await probe_addresses(
        await resolve_host(host, port), interface, limits.HANDSHAKE_TIMEOUT
    )
