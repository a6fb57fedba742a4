"""The panel that shows a table's join code and host address."""

from ipaddress import ip_address

from pygame import FRect

from net import PeerSnapshot
from nucleum_game.i18n import _
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.theme import BOLD, BRASS, ELECTRIC, INK, MUTED, PAPER, replace_alpha

HEIGHT = 132


def draw_join_info(canvas: Canvas, area: FRect, snapshot: PeerSnapshot) -> None:
    """Draw the panel in `area`, which is `HEIGHT` tall. A tooltip lists other addresses."""
    lobby_state = snapshot.lobby_state
    if lobby_state is None:
        return
    x = area.centerx
    canvas.draw_rect(area, INK, replace_alpha(BRASS, 150), radius=10)
    canvas.draw_text(
        _("Friends choose Join, and type"), (x, area.y + 19), 12, MUTED, anchor="center"
    )
    canvas.draw_text(
        " ".join(lobby_state.code), (x, area.y + 54), 36, ELECTRIC, BOLD, "center", area.w - 24
    )
    host = lobby_state.get_member(lobby_state.seating.host)
    if host and host.addresses:
        caption = _("If the table is not listed, its address is")
        if ip_address(host.addresses[0].host).is_loopback:
            caption = _("No network. Only this laptop can join, at")
        canvas.draw_text(
            caption, (x, area.y + 92), 12, MUTED, anchor="center", max_width=area.w - 20
        )
        primary_address, *other_addresses = map(str, host.addresses)
        address_rect = canvas.draw_text(
            primary_address, (x, area.y + 112), 15, PAPER, BOLD, "center", area.w - 20
        )
        if other_addresses:
            canvas.add_hotspot(
                ("addresses",), address_rect, tooltip=Tooltip(_("Other addresses"), other_addresses)
            )
