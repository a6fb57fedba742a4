"""User-facing LAN error and status messages, shared by the GUI and the command line."""

from typing import Final

from net import CloseCode, PeerSnapshot, TableInfo, limits
from nucleum_game.game_registry import GAMES
from nucleum_game.i18n import N_, _, ngettext

TROUBLESHOOTING_TIPS: Final = (
    N_("All laptops must be on the same network."),
    N_("A guest Wi-Fi often keeps laptops apart. Use the main one, or a phone's hotspot."),
    N_("If a firewall asks, let the game accept connections, on the host's laptop above all."),
    N_("On macOS, allow it under System Settings, Privacy & Security, Local Network."),
)

_CLOSE_MESSAGES: Final[dict[CloseCode, str]] = {
    "code": N_("That is not the table's code. The host's screen shows it."),
    "busy": N_("The table has had too many wrong codes just now. Try again in a moment."),
    "full": N_("The table has no room for more spectators."),
    "version": N_("The host has another release of the game. Whoever has the older must update."),
    "removed": N_("The host has removed you from the table."),
    "replaced": N_("Your seat has been taken up in another window."),
    "closed": N_("The host has closed the table."),
    "differs": N_(
        "The host's game does not follow the rules as this laptop knows them. "
        "Make sure that everyone has the same release."
    ),
    "unreachable": N_("The table no longer answers."),
}


class LanError(Exception):
    """A failure to host or join a table, with a user-facing message."""


def format_close_reason(snapshot: PeerSnapshot) -> str:
    """Return the message that explains the `close_reason` of `snapshot`."""
    assert snapshot.close_reason
    return (
        snapshot.incompatible_table and describe_version_mismatch(snapshot.incompatible_table)
    ) or _(_CLOSE_MESSAGES[snapshot.close_reason])


def format_host_name(table_info: TableInfo) -> str:
    """Return the host's name in `table_info`, or a generic label if it is empty."""
    return table_info.host or _("The host")


def format_game_title(table_info: TableInfo) -> str:
    """Return the title of the game in `table_info`, even if it is unsupported."""
    return (
        _(GAMES[table_info.game].TITLE)
        if table_info.game in GAMES
        else table_info.game.capitalize()
    )


def describe_version_mismatch(table_info: TableInfo) -> str | None:
    """Return a message naming the peer that must update, or None if the versions match."""
    game = GAMES.get(table_info.game)
    local_versions = (limits.PROTOCOL_VERSION, game.RULES_VERSION if game else -1)
    remote_versions = (table_info.protocol, table_info.rules_version)
    if local_versions == remote_versions:
        return None
    if remote_versions > local_versions:
        message = _("{host} has a newer release. Update the game on this laptop to join.")
    else:
        message = _("{host} has an older release, and must update the game before you can join.")
    return message.format(host=format_host_name(table_info))


def format_table_status(table_info: TableInfo) -> str:
    """Return a short description of the phase and open seats in `table_info`."""
    if table_info.state == "over":
        return _("finished")
    if table_info.state == "playing":
        return _("playing")
    if table_info.open_seats:
        message = ngettext("{count} seat open", "{count} seats open", table_info.open_seats)
        return message.format(count=table_info.open_seats)
    return _("resuming a saved game") if table_info.state == "gathering" else _("about to start")


def format_no_response(address: str) -> str:
    """Return the error message for an `address` at which no table responds."""
    message = _("No table answers at {address}. Check the address on the host's screen.")
    return message.format(address=address)
