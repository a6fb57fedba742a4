"""The LAN overlay of a table: presence, clocks, chat, pings and the host's controls."""

from collections.abc import Mapping
from functools import partial

from pygame import FRect, Rect

from net import LobbyState
from nucleum_game.context import AppContext
from nucleum_game.i18n import _
from nucleum_game.match.lan import errors
from nucleum_game.match.lan.match import LanMatch
from nucleum_game.scenes.lan import presence
from nucleum_game.scenes.lan.chat import ChatPanel
from nucleum_game.scenes.lan.participants import ParticipantsScene
from nucleum_game.scenes.lan.pings import PingOverlay
from nucleum_game.table.animation.player import BOARD_KEY, MAP_VIEWPORT_KEY
from nucleum_game.table.extension import STATUS_STRIP_HEIGHT, SeatStatusProvider, TableExtension
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.dialog import Dialog
from nucleum_game.ui.hotspots import Action, ElementKey, Tooltip
from nucleum_game.ui.text import Icon
from nucleum_game.ui.theme import (
    BLACK,
    INK,
    LINE,
    MUTED,
    PAPER,
    SEAT_COLOURS,
    WARNING,
    blend_colours,
    replace_alpha,
)
from nucleum_game.ui.widgets import draw_button, measure_button_width

_FIELD_HEIGHT = 28
_MAX_CHAT_FRACTION = 0.45
_CHAT_DISPLAY_SECONDS = 15.0
_TAKEOVER_OFFER_DELAY = 4.0
"""Seconds without a host before "Continue here" appears; a majority elects by itself."""


class LanTableExtension(TableExtension):
    """A table's LAN overlay."""

    allows_pause = False  # the other peers would have to wait too

    def __init__(
        self, context: AppContext, match: LanMatch, element_rects: Mapping[ElementKey, Rect]
    ) -> None:
        self._element_rects = element_rects
        self._context, self._match = context, match
        self._chat = ChatPanel(match.session, 11.5)
        self._pings = PingOverlay(context, match.session)
        self._seconds_without_host = 0.0
        self._displayed_messages = match.session.chat
        self._remaining_chat_seconds = _CHAT_DISPLAY_SECONDS if match.session.chat else 0.0
        self._local_decider: int | None = None
        self._host = match.seating.host
        self._return_notices: set[str] = set()
        self._displayed_state: object = None
        self._is_close_handled = False

    @property
    def seat_status(self) -> SeatStatusProvider:
        return self

    @property
    def requires_map(self) -> bool:
        return self._pings.is_armed

    def _show_close_reason(self, reason: str) -> None:
        self._context.navigator.show_title()
        self._context.scenes.show_dialog(Dialog(_("You have left the table"), reason))

    def update(self, dt: float) -> bool:
        """Poll the session, show notifications, and return whether a redraw is needed."""
        context, match = self._context, self._match
        snapshot = match.snapshot
        if snapshot.close_reason:
            if not self._is_close_handled:
                self._is_close_handled = True
                context.navigator.confirm_leave(
                    partial(self._show_close_reason, errors.format_close_reason(snapshot))
                )
                return True
            return False
        self._seconds_without_host = (
            self._seconds_without_host + dt if snapshot.role == "searching" else 0
        )
        local_decider = match.state.decider if match.is_local_turn else None
        if local_decider not in (None, self._local_decider):
            context.scenes.flash_requested = True
        self._local_decider = local_decider
        if self._host != match.seating.host:
            self._host = match.seating.host
            if not match.state.is_over:
                context.scenes.show_toast(presence.format_host_notice(match))
        return_notices = presence.list_return_notices(match)
        for notice in sorted(return_notices - self._return_notices):
            context.scenes.show_toast(notice)
        self._return_notices = return_notices
        match.session.poll_chat()  # also true for a ping, which must not replace the log
        has_new_message = match.session.chat != self._displayed_messages
        self._displayed_messages = match.session.chat
        self._remaining_chat_seconds = (
            _CHAT_DISPLAY_SECONDS if has_new_message else max(0, self._remaining_chat_seconds - dt)
        )
        seats = range(len(match.seats)) if match.seating.shows_clocks else ()
        displayed_state = (
            snapshot.lobby_state,
            snapshot.role,
            self._remaining_chat_seconds > 0,
            self._seconds_without_host > _TAKEOVER_OFFER_DELAY,
            list(map(match.get_elapsed_seconds, seats)),
        )
        changed, self._displayed_state = displayed_state != self._displayed_state, displayed_state
        return has_new_message | self._pings.update(dt) | changed

    def draw_status_strip(self, canvas: Canvas, seat: int, rect: FRect) -> None:
        """Draw the connection status of `seat` in `rect`, and its clock if clocks are enabled.

        Call this before drawing the seat's card, which overlaps the strip's background.
        """
        match = self._match
        tab = (rect.x, rect.y - STATUS_STRIP_HEIGHT, rect.w, rect.h + STATUS_STRIP_HEIGHT + 1)
        seat_colour = SEAT_COLOURS[match.seats[seat].colour]
        canvas.draw_rect(tab, INK, blend_colours(INK, seat_colour, 0.55), radius=8)
        right = rect.right - 8
        if match.seating.shows_clocks:
            text_colour = PAPER if match.state.decider == seat else MUTED
            elapsed_text = presence.format_duration(match.get_elapsed_seconds(seat))
            right = (
                canvas.draw_text(
                    elapsed_text, (right, rect.centery), 11, text_colour, anchor="midright"
                ).x
                - 6
            )
        line, colour = presence.format_seat_status(match, seat)
        canvas.draw_text(line, (rect.x + 8, rect.centery), 11, colour, max_width=right - rect.x - 8)

    def reserve_panel_space(
        self, canvas: Canvas, log_rect: FRect, is_expanded: bool
    ) -> FRect | None:
        """Draw the chat and two buttons at the bottom of `log_rect`, and return the rectangle left
        for the log.

        Unless `is_expanded`, messages appear only briefly after one arrives. They then replace the
        log, and the result is None.
        """
        row = FRect(log_rect.x, log_rect.bottom - _FIELD_HEIGHT, log_rect.w, _FIELD_HEIGHT)
        self._chat.draw_field(canvas, FRect(row.topleft, (row.w - 2 * (_FIELD_HEIGHT + 3), row.h)))
        button_rect = FRect(row.right - _FIELD_HEIGHT, row.y, _FIELD_HEIGHT, _FIELD_HEIGHT)
        self._pings.draw_button(canvas, button_rect.move(-_FIELD_HEIGHT - 3, 0))
        tooltip = Tooltip(
            _("Players and spectators"), [_("The table's code and address are here too.")]
        )
        draw_button(
            canvas,
            ("people",),
            button_rect,
            on_click=self._show_participants,
            icon="people",
            tooltip=tooltip,
        )
        top = row.y - 4
        if not is_expanded:
            remaining_rect = FRect(log_rect.topleft, (log_rect.w, top - log_rect.y))
            if not self._remaining_chat_seconds:
                return remaining_rect
            remaining_rect.w -= 22
            self._chat.draw_lines(canvas, remaining_rect)
            return None
        if height := min(
            self._chat.measure_height(canvas, log_rect.w - 4), _MAX_CHAT_FRACTION * log_rect.h
        ):
            top -= height + 5
            canvas.draw_rect((log_rect.x, top, log_rect.w, 1), LINE, radius=0)
            self._chat.draw_lines(canvas, FRect(log_rect.x + 4, top + 5, log_rect.w - 4, height))
        return FRect(log_rect.topleft, (log_rect.w, top - 2 - log_rect.y))

    def draw(self, canvas: Canvas) -> None:
        """Draw the pings and any wait notice over the map."""
        map_rect = canvas.convert_to_unit_rect(self._element_rects[MAP_VIEWPORT_KEY])
        board_rect = canvas.convert_to_unit_rect(self._element_rects[BOARD_KEY])
        lobby_state = self._match.snapshot.lobby_state
        if (
            lobby_state
            and not self._match.state.is_over
            and (wait_notice := self._get_wait_notice(lobby_state))
        ):
            _draw_wait_banner(canvas, map_rect, *wait_notice)
        self._pings.draw(canvas, map_rect, board_rect)

    def _show_participants(self) -> None:
        self._context.scenes.push_scene(ParticipantsScene(self._context, self._match))

    def _get_wait_notice(self, lobby_state: LobbyState) -> tuple[str, str, Action | None] | None:
        match = self._match
        snapshot, decider = match.snapshot, match.state.decider
        if snapshot.role == "searching":
            can_take_over = (
                self._seconds_without_host > _TAKEOVER_OFFER_DELAY
                and snapshot.public_key in match.seating.voters
            )
            action = match.session.commands.force_takeover if can_take_over else None
            return _("Looking for the host. The game is saved."), _("Continue here"), action
        if not snapshot.is_live:
            message = (
                _("Gathering the table…")
                if snapshot.role == "host"
                else _("Waiting for the host to start.")
            )
            return message, "", None
        if decider >= 0 and not lobby_state.is_connected(match.seating.get_controller(decider)):
            message = _("Waiting for {name}, who is away.").format(name=match.seats[decider].label)
            return (
                message,
                _("Hand the seat on"),
                self._show_participants if snapshot.role == "host" else None,
            )
        return None


def _draw_wait_banner(
    canvas: Canvas, map_rect: FRect, message: str, label: str, action: Action | None
) -> None:
    line: list[str | Icon] = [Icon("wifi", WARNING), "  " + message]
    action_width = measure_button_width(canvas, label) if action else 0
    width = min(map_rect.w - 16, canvas.measure_text(line, 14).x + 36 + action_width)
    # Toasts and captions occupy the map's top, and its buttons the bottom edge.
    rect = FRect(0, map_rect.bottom - 82, width, 40).move_to(centerx=map_rect.centerx)
    canvas.add_hotspot(("holdup",), rect, solid=True)
    canvas.draw_rect(rect.move(0, 3).inflate(4, 2), replace_alpha(BLACK, 90), radius=22)
    canvas.draw_rect(rect, INK, WARNING, radius=20)
    canvas.draw_text(line, (rect.x + 16, rect.centery), 14, max_width=width - 30 - action_width)
    if action:
        button_rect = (rect.right - 6 - action_width, rect.y + 6, action_width, 28)
        draw_button(
            canvas, ("holdup", "act"), button_rect, label, action, style="primary", debounce=True
        )
