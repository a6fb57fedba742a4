"""Advertising and discovery of LAN tables with zeroconf.

A service record holds only a random name, addresses and the table ID. All displayed data comes from
a TCP probe of the table, so player names are unrestricted and an unresponsive table is never
listed.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, Final

from zeroconf import Error as ZeroconfError
from zeroconf import InterfaceChoice, ServiceInfo, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from net.protocol import limits
from net.protocol.messages import Address
from net.transport import sockets
from net.transport.addresses import list_local_addresses
from net.transport.sockets import ProbeResult

SERVICE_TYPE: Final = "_nucleum._tcp.local."
_POLL_INTERVAL: Final = 1.0
_POLLS_PER_QUERY: Final = 5
"""Poll intervals between mDNS queries, which repeat because Wi-Fi drops announcements."""
_MAX_PROBE_FAILURES: Final = 2
_NETWORK_ERRORS: Final = (OSError, RuntimeError, ZeroconfError)


@asynccontextmanager
async def _open_zeroconf(
    interface: str | None, unicast: bool = False
) -> AsyncIterator[AsyncZeroconf]:
    interfaces = [interface] if interface else InterfaceChoice.All
    zeroconf = AsyncZeroconf(interfaces=interfaces, unicast=unicast)
    try:
        yield zeroconf
    finally:
        await zeroconf.async_close()


async def _wait_for_address_change(interface: str | None, local_addresses: list[str]) -> None:
    while list_local_addresses(interface) == local_addresses:
        await asyncio.sleep(_POLL_INTERVAL)


async def advertise_table(table_id: str, port: int, interface: str | None) -> None:
    """Advertise `table_id` until cancelled, re-registering when local addresses change."""
    while True:
        local_addresses, name = list_local_addresses(interface), f"table-{secrets.token_hex(6)}"
        service_info = AsyncServiceInfo(
            SERVICE_TYPE,
            f"{name}.{SERVICE_TYPE}",
            port=port,
            properties={"table": table_id},
            server=f"{name}.local.",
            parsed_addresses=local_addresses,
        )
        with suppress(*_NETWORK_ERRORS):
            async with _open_zeroconf(interface) as zeroconf:
                # The name is random, so the two-second probe for name conflicts can be skipped.
                await (
                    await zeroconf.async_register_service(service_info, cooperating_responders=True)
                )
                await _wait_for_address_change(interface, local_addresses)
        await asyncio.sleep(_POLL_INTERVAL)


class ServiceBrowser:
    """A zeroconf browser that calls `on_change` whenever the responsive tables change."""

    def __init__(
        self, interface: str | None, on_change: Callable[[list[ProbeResult]], None]
    ) -> None:
        self._interface = interface
        self._on_change = on_change
        self._monitor_tasks: dict[str, asyncio.Task[None]] = {}
        self._probe_results: dict[str, ProbeResult] = {}

    async def browse_services(self) -> None:
        """Browse on the shared mDNS port and on a unicast port until cancelled.

        The shared port receives announcements, but another process may consume its responses. The
        unicast port receives responses immediately, unless a firewall drops them.
        """
        await asyncio.gather(
            self._browse_services_with_retry(unicast=False),
            self._browse_services_with_retry(unicast=True),
        )

    async def _browse_services_with_retry(self, unicast: bool) -> None:
        while True:
            with suppress(*_NETWORK_ERRORS):
                async with _open_zeroconf(self._interface, unicast) as zeroconf:
                    try:
                        await self._browse_until_address_change(zeroconf.zeroconf)
                    finally:
                        for name in list(self._monitor_tasks):
                            self._remove_service(name)
            await asyncio.sleep(_POLL_INTERVAL)

    async def _browse_until_address_change(self, zeroconf: Zeroconf) -> None:
        local_addresses = list_local_addresses(self._interface)
        while list_local_addresses(self._interface) == local_addresses:
            async with AsyncServiceBrowser(
                zeroconf, SERVICE_TYPE, handlers=[self._on_service_state_change]
            ):
                await asyncio.sleep(_POLLS_PER_QUERY * _POLL_INTERVAL)

    def _on_service_state_change(
        self, zeroconf: Zeroconf, name: str, state_change: ServiceStateChange, **_kwargs: Any
    ) -> None:
        if state_change is ServiceStateChange.Removed:
            self._remove_service(name)
        elif name not in self._monitor_tasks and len(self._monitor_tasks) < limits.MAX_TABLES:
            self._monitor_tasks[name] = asyncio.create_task(self._monitor_service(zeroconf, name))

    async def _monitor_service(self, zeroconf: Zeroconf, name: str) -> None:
        """Probe service `name` periodically and report changed results.

        Remove it after `_MAX_PROBE_FAILURES` consecutive failures or a network error; the next
        query restarts monitoring.
        """
        failure_count = 0
        with suppress(*_NETWORK_ERRORS):
            while failure_count < _MAX_PROBE_FAILURES:
                table_id, addresses = await _resolve_service(zeroconf, name)
                probe_result = await sockets.probe_addresses(
                    addresses, self._interface, limits.CONNECT_TIMEOUT, table_id
                )
                failure_count = 0 if probe_result else failure_count + 1
                if probe_result and probe_result != self._probe_results.get(name):
                    self._probe_results[name] = probe_result
                    self._notify_change()
                await asyncio.sleep(_POLL_INTERVAL)
        self._remove_service(name)

    def _remove_service(self, name: str) -> None:
        if monitor_task := self._monitor_tasks.pop(name, None):
            monitor_task.cancel()
        if self._probe_results.pop(name, None):
            self._notify_change()

    def _notify_change(self) -> None:
        self._on_change(
            list(
                {
                    probe_result.public_key: probe_result
                    for probe_result in self._probe_results.values()
                }.values()
            )
        )


async def _resolve_service(zeroconf: Zeroconf, name: str) -> tuple[str, Sequence[Address]]:
    service_info = AsyncServiceInfo(SERVICE_TYPE, name)
    return (
        parse_service_info(service_info)
        if await service_info.async_request(zeroconf, 1000 * limits.CONNECT_TIMEOUT)
        else ("", ())
    )


def parse_service_info(service_info: ServiceInfo) -> tuple[str, Sequence[Address]]:
    """Return the table ID in `service_info` and the addresses to probe for that table."""
    if not service_info.port:
        return "", ()
    table_id = (service_info.properties.get(b"table") or b"").decode(errors="replace")
    hosts = service_info.parsed_scoped_addresses()[: limits.MAX_ADDRESSES]
    return table_id, [Address(host, service_info.port) for host in hosts if table_id]
