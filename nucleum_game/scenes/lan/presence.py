"""Status text for seats, the host and clocks."""

from nucleum_game.i18n import _
from nucleum_game.match.lan.match import LanMatch
from nucleum_game.ui.text import Content, Icon
from nucleum_game.ui.theme import ELECTRIC, FAINT, GREEN, MUTED, WARNING, Colour


def format_seat_status(match: LanMatch, seat: int) -> tuple[Content, Colour]:
    """Return the connection status of `seat` as text and a colour."""
    snapshot, assignment = match.snapshot, match.seating.assignments[seat]
    host_suffix = (
        ", " + _("host") if assignment.owner == match.seating.host and snapshot.is_live else ""
    )
    if assignment.substitute_bot:
        return [Icon("bot"), " " + _("away, a bot plays")], WARNING
    if not assignment.owner:
        return [Icon("bot"), " " + _("computer")], MUTED
    if assignment.owner == snapshot.public_key:
        return [Icon("human"), " " + _("this laptop") + host_suffix], ELECTRIC
    if snapshot.role == "searching":
        return [Icon("wifi"), " " + _("out of reach")], FAINT
    if snapshot.lobby_state and snapshot.lobby_state.is_connected(assignment.owner):
        return [Icon("wifi", GREEN), " " + _("connected") + host_suffix], MUTED
    return [Icon("warning"), " " + _("away")], WARNING


def format_host_notice(match: LanMatch) -> str:
    """Return a message that names the current host."""
    host = match.seating.host
    if host == match.snapshot.public_key:
        return _("This laptop hosts the table now.")
    if seats := match.seating.list_owned_seats(host):
        return _("{name} hosts the table now.").format(name=match.seats[seats[0]].label)
    return _("Another laptop hosts the table now.")


def list_return_notices(match: LanMatch) -> set[str]:
    """Return messages about reconnected players whose seats were reassigned.

    Only the host and the affected player receive a message.
    """
    snapshot, lobby_state = match.snapshot, match.snapshot.lobby_state
    notices = set()
    for assignment, seat in zip(match.seating.assignments, match.seats, strict=True):
        if not (
            snapshot.is_live
            and lobby_state
            and assignment.previous_owner
            and lobby_state.is_connected(assignment.previous_owner.public_key)
        ):
            continue
        if snapshot.role == "host":
            message = _("{name} is back. The people button lets you give the seat back.")
            notices.add(message.format(name=assignment.previous_owner.name or _("A player")))
        elif assignment.previous_owner.public_key == snapshot.public_key:
            message = _("{name} is playing your seat. The host can give it back.")
            notices.add(message.format(name=seat.label))
    return notices


def format_duration(seconds: int) -> str:
    """Format `seconds` as m:ss, or as h:mm:ss if it is at least one hour."""
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
