"""Table discovery and address lookup on background threads."""

from net import (
    EventLoopThread,
    InvalidAddressError,
    ProbeResult,
    ServiceBrowser,
    parse_address,
    probe_host,
)
from nucleum_game.i18n import _
from nucleum_game.match.lan.errors import LanError
from rules.text import fold_text


class TableBrowser:
    """A background browser that updates `tables` with the responsive tables until `close`."""

    def __init__(self, interface: str | None) -> None:
        self.tables: list[ProbeResult] = []
        self._thread = EventLoopThread(
            ServiceBrowser(interface, self._on_tables_changed).browse_services()
        )

    def close(self) -> None:
        """Stop browsing and join the thread."""
        self._thread.cancel_coroutine()
        self._thread.join_thread()

    def _on_tables_changed(self, tables: list[ProbeResult]) -> None:
        """Store `tables`, with known tables in their existing order, then new ones by host name."""
        indices = {result.table_info.table: index for index, result in enumerate(self.tables)}
        by_name = sorted(
            tables, key=lambda result: (fold_text(result.table_info.host), result.table_info.table)
        )
        self.tables = sorted(
            by_name, key=lambda result: indices.get(result.table_info.table, len(indices))
        )


def start_address_probe(
    address_text: str, interface: str | None
) -> EventLoopThread[ProbeResult | None]:
    """Return a thread that probes `address_text` from `interface`.

    Raises `LanError` if `address_text` is malformed.
    """
    try:
        host, port = parse_address(address_text)
    except InvalidAddressError as error:
        message = _("“{typed}” is not an address. One looks like 192.168.1.7 or 192.168.1.7:5000.")
        raise LanError(message.format(typed=address_text.strip()[:60])) from error
    return EventLoopThread(probe_host(host, port, interface))
