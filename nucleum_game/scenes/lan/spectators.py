"""The spectator list widget of the LAN scenes."""

from functools import partial

from pygame import FRect

from net import LobbyState, Member, PeerSnapshot
from nucleum_game.i18n import _
from nucleum_game.match.lan.session import Session
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.text import Icon
from nucleum_game.ui.theme import MUTED, PAPER, RAISED
from nucleum_game.ui.widgets import draw_button

_CHIP_HEIGHT = 28
_OVERFLOW_LABEL_WIDTH = 70


def list_spectators(lobby_state: LobbyState) -> list[Member]:
    """Return the connected members of `lobby_state` that own no seat, excluding the host."""
    seating = lobby_state.seating
    return [
        member
        for member in lobby_state.members
        if member.is_connected
        and member.public_key != seating.host
        and not seating.list_owned_seats(member.public_key)
    ]


def format_spectator_name(member: Member) -> str:
    """Return the name of `member`, or a placeholder if it is empty."""
    return member.name or _("A spectator")


def draw_spectators(
    canvas: Canvas, area: FRect, session: Session, snapshot: PeerSnapshot, lobby_state: LobbyState
) -> None:
    """Draw the names that fit in `area`, newest first, with remove buttons for the host."""
    members = list_spectators(lobby_state)[::-1]
    heading = _("Watching:") if members else _("Anyone with the code may come and watch.")
    x = canvas.draw_text(
        [Icon("eye"), " " + heading], (area.x + 4, area.y + _CHIP_HEIGHT / 2), 13, MUTED
    ).right
    x, y, is_host = x + 10, area.y, snapshot.role == "host"
    for index, member in enumerate(members):
        width = canvas.measure_text(format_spectator_name(member), 13).x + 24 + 20 * is_host
        if x + width > area.right - _OVERFLOW_LABEL_WIDTH:
            if y + 2 * _CHIP_HEIGHT + 6 > area.bottom:
                overflow_text = _("+{n} more").format(n=len(members) - index)
                canvas.draw_text(overflow_text, (x, y + _CHIP_HEIGHT / 2), 13, MUTED)
                return
            x, y = area.x, y + _CHIP_HEIGHT + 6
        canvas.draw_rect((x, y, width, _CHIP_HEIGHT), RAISED, radius=_CHIP_HEIGHT / 2)
        canvas.draw_text(format_spectator_name(member), (x + 12, y + _CHIP_HEIGHT / 2), 13, PAPER)
        if is_host:
            draw_remove_button(
                canvas, FRect(x + width - 27, y + 2, 24, 24), session, member.public_key
            )
        x += width + 6


def draw_remove_button(
    canvas: Canvas, rect: FRect, session: Session, public_key: str, *key_suffix: object
) -> None:
    """Draw the host's button that removes the guest with `public_key`."""
    draw_button(
        canvas,
        ("send away", public_key, *map(str, key_suffix)),
        rect,
        on_click=partial(session.commands.kick_guest, public_key),
        style="quiet",
        icon="close",
        tooltip=Tooltip(
            _("Remove this guest"), [_("The code changes, so that they cannot return.")]
        ),
        debounce=True,
    )
