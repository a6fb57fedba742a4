"""The scenes for discovering and joining a LAN table."""

from functools import partial
from typing import Final

from pygame import FRect

from net import (
    EventLoopThread,
    PlayerRequest,
    ProbeResult,
    SeatRequest,
    limits,
    normalize_join_code,
    sanitize_name,
)
from nucleum_game.context import AppContext
from nucleum_game.i18n import _, ngettext
from nucleum_game.match.lan import errors, session_factory
from nucleum_game.match.lan.discovery import TableBrowser, start_address_probe
from nucleum_game.match.lan.errors import LanError
from nucleum_game.match.lan.session import Session
from nucleum_game.match.lan.session_factory import ListenAddress
from nucleum_game.scenes.modal import ModalScene
from nucleum_game.seats import MAX_NAME_LENGTH
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.dialog import Dialog
from nucleum_game.ui.scroll import ScrollView
from nucleum_game.ui.text import Icon, Span
from nucleum_game.ui.text_field import TextField
from nucleum_game.ui.theme import BOLD, BRASS, FAINT, HOVER, MUTED, PAPER, RAISED, URANIUM, WARNING
from nucleum_game.ui.widgets import draw_button, draw_toggle

_ROW_HEIGHT: Final = 66
_ADVICE_DELAY: Final = 2.0
_MAX_ADDRESS_LENGTH: Final = 260


def open_table_list(context: AppContext) -> None:
    """Push the list of LAN tables, or show a dialog if discovery cannot start."""
    try:
        context.scenes.push_scene(JoinScene(context, ListenAddress().effective_interface))
    except LanError as error:
        context.scenes.show_dialog(Dialog(_("Tables cannot be looked for"), str(error)))


def _draw_error(canvas: Canvas, area: FRect, error_message: str) -> None:
    canvas.draw_paragraph([Icon("warning"), " " + error_message], area, 13, WARNING, max_lines=2)


class JoinScene(ModalScene):
    """The discovered tables and an address field. A row's key is `("table", id)`."""

    def __init__(self, context: AppContext, interface: str | None) -> None:
        super().__init__(context)
        self._interface = interface
        self._browser = TableBrowser(interface)
        self._tables: list[ProbeResult] = []
        self._scroll = ScrollView()
        self._address_field = TextField(
            "", _MAX_ADDRESS_LENGTH, on_submit=self._probe_entered_address
        )
        self._pending_probe: EventLoopThread[ProbeResult | None] | None = None
        self._error_message = ""
        self._elapsed_seconds = 0.0

    def close(self) -> None:
        """Stop discovery and cancel any pending probe."""
        self._browser.close()
        if self._pending_probe:
            self._pending_probe.cancel_coroutine()

    def is_busy(self) -> bool:
        """Return whether a probe of the entered address is pending."""
        return self._pending_probe is not None

    def update(self, dt: float) -> bool:
        """Poll the table browser and the pending probe. Return whether a redraw is needed."""
        shows_advice = self._elapsed_seconds >= _ADVICE_DELAY
        self._elapsed_seconds += dt
        previous_tables, self._tables = self._tables, self._browser.tables
        if self._pending_probe and self._pending_probe.future.done():
            probe_result, self._pending_probe = self._pending_probe.future.result(), None
            if probe_result:
                self._select_table(probe_result)
            else:
                self._error_message = errors.format_no_response(
                    self._address_field.text.strip()[:60]
                )
            return True
        return previous_tables != self._tables or shows_advice != (
            self._elapsed_seconds >= _ADVICE_DELAY
        )

    def _probe_entered_address(self) -> None:
        if self._pending_probe or not self._address_field.text.strip():
            return
        try:
            self._error_message = ""
            self._pending_probe = start_address_probe(self._address_field.text, self._interface)
        except LanError as error:
            self._error_message = str(error)

    def _select_table(self, probe_result: ProbeResult) -> None:
        self._error_message = errors.describe_version_mismatch(probe_result.table_info) or ""
        if not self._error_message:
            self.context.scenes.push_scene(JoinCodeScene(self.context, probe_result))

    def draw(self, canvas: Canvas) -> None:
        """Draw the table list, or troubleshooting advice if it is empty."""
        body = self.draw_frame(canvas, _("Join a table"), 760, 390)
        list_rect = FRect(body.topleft, (body.w, 4.2 * _ROW_HEIGHT))
        if not self._tables:
            self._draw_empty_state(canvas, list_rect)
        with self._scroll.open_region(
            canvas, ("tables",), list_rect, len(self._tables) * _ROW_HEIGHT
        ) as area:
            for index, probe_result in enumerate(self._tables):
                self._draw_row(
                    canvas,
                    FRect(area.x, area.y + index * _ROW_HEIGHT, area.w, _ROW_HEIGHT - 6),
                    probe_result,
                )
        top = list_rect.bottom + 14
        canvas.draw_text(
            _("Or type the address on the host's screen"), (body.x, top + 6), 13, MUTED
        )
        field_rect = FRect(body.x, top + 22, body.w - 140, 40)
        placeholder = f"192.168.1.7:{limits.DEFAULT_PORT}"
        self._address_field.draw(
            canvas, ("address",), field_rect, placeholder, 15, invalid=bool(self._error_message)
        )
        draw_button(
            canvas,
            ("connect",),
            (field_rect.right + 10, field_rect.y, 130, field_rect.h),
            _("Calling…") if self._pending_probe else _("Connect"),
            self._probe_entered_address
            if self._address_field.text.strip() and not self._pending_probe
            else None,
            size=14,
        )
        if self._error_message:
            _draw_error(
                canvas, FRect(body.x, field_rect.bottom + 8, body.w, 0), self._error_message
            )
        self.draw_back_button(canvas, body)

    def _draw_empty_state(self, canvas: Canvas, area: FRect) -> None:
        x, shows_advice = area.centerx, self._elapsed_seconds >= _ADVICE_DELAY
        canvas.draw_rect(area, RAISED, radius=10)
        canvas.draw_icon("wifi", (x, area.y + 44), 44, FAINT)
        title = _("No table yet. Still looking…") if shows_advice else _("Looking for tables…")
        canvas.draw_text(title, (x, area.y + 88), 17, PAPER, BOLD, "center")
        if shows_advice:
            introduction = _("One of you must choose Host. If someone has, check these:")
            canvas.draw_text(introduction, (x, area.y + 118), 13, MUTED, anchor="center")
            for index, advice in enumerate(errors.TROUBLESHOOTING_TIPS):
                y = area.y + 156 + 28 * index
                canvas.draw_circle((area.x + 96, y), 2.5, BRASS)
                canvas.draw_text(_(advice), (area.x + 110, y), 13.5, max_width=area.w - 130)

    def _draw_row(self, canvas: Canvas, rect: FRect, probe_result: ProbeResult) -> None:
        table_info = probe_result.table_info
        error_message = errors.describe_version_mismatch(probe_result.table_info)
        on_click = None if error_message else partial(self._select_table, probe_result)
        key = ("table", table_info.table)
        is_hovered = canvas.add_hotspot(
            key, rect, on_click, disabled_reason=error_message, focus_priority=1
        ).hovered
        canvas.draw_rect(
            rect, HOVER if is_hovered else RAISED, BRASS if is_hovered else None, radius=10
        )
        icon = ("warning", WARNING) if error_message else ("wifi", BRASS)
        canvas.draw_icon(icon[0], (rect.x + 28, rect.centery), 24, icon[1])
        x, right, title_y, detail_y = rect.x + 54, rect.right - 18, rect.y + 19, rect.y + 42
        text_colour = URANIUM if table_info.open_seats else MUTED
        status_rect = canvas.draw_text(
            errors.format_table_status(table_info),
            (right, title_y),
            13,
            text_colour,
            BOLD,
            "midright",
        )
        canvas.draw_text(
            _format_table_title(probe_result),
            (x, title_y),
            15,
            PAPER,
            BOLD,
            max_width=status_rect.x - x - 16,
        )
        if error_message:
            canvas.draw_text(error_message, (x, detail_y), 13, WARNING, max_width=right - x)
            return
        seats_text = ngettext("{count} seat", "{count} seats", table_info.seats).format(
            count=table_info.seats
        )
        game_span = Span(errors.format_game_title(table_info), BRASS)
        canvas.draw_text([game_span, f"  ·  {seats_text}"], (x, detail_y), 13, MUTED)
        canvas.draw_text(str(probe_result.address), (right, detail_y), 12, FAINT, anchor="midright")


def _format_table_title(probe_result: ProbeResult) -> str:
    host_name = probe_result.table_info.host
    return _("{name}'s table").format(name=host_name) if host_name else _("A table")


class JoinCodeScene(ModalScene):
    """The join code and name form, which stays open until the host responds."""

    def __init__(self, context: AppContext, probe_result: ProbeResult) -> None:
        super().__init__(context)
        self._probe_result = probe_result
        create_field = partial(
            TextField, on_submit=self._join_table, on_cancel=context.scenes.pop_scene
        )
        self._code_field = create_field("", 2 * limits.MAX_CODE_LENGTH)
        self._name_field = create_field(context.settings.current.name, MAX_NAME_LENGTH)
        self._is_spectator = False
        self._session: Session | None = None
        self._error_message = ""
        context.scenes.request_focus(("code",) if context.settings.current.name else ("name",))

    def close(self) -> None:
        """Close the session if the join request is still pending."""
        if self._session:
            self._session.close()

    def is_busy(self) -> bool:
        """Return whether the host's response is pending."""
        return self._session is not None

    def _join_table(self) -> None:
        name = sanitize_name(self._name_field.text)
        code = normalize_join_code(self._code_field.text)
        if not code:
            self.context.scenes.request_focus(("code",))
        elif not self._session:
            self.context.settings.apply_changes(name=name)
            seat_request = SeatRequest(name, () if self._is_spectator else (PlayerRequest(name),))
            try:
                self._error_message = ""
                self._session = session_factory.join_table(
                    self._probe_result, code, seat_request, ListenAddress()
                )
            except LanError as error:
                self._error_message = str(error)

    def update(self, dt: float) -> bool:
        """Poll the session, and open the lobby on admission or show the close reason.

        Returns whether the join request finished in this call.
        """
        session = self._session
        if session is None:
            return False
        session.poll_chat()
        snapshot = session.snapshot
        if snapshot.close_reason:
            self._error_message, self._session = errors.format_close_reason(snapshot), None
            session.close()
            self._code_field.on_focus()
            self.context.scenes.request_focus(("code",))
        elif snapshot.role != "searching" or not self._probe_result.table_info.hosting:
            self._session = None
            self.context.navigator.open_lobby(session)
        return self._session is None

    def draw(self, canvas: Canvas) -> None:
        """Draw the name and code fields and the buttons."""
        body = self.draw_frame(canvas, _format_table_title(self._probe_result), 440, 236)
        canvas.draw_text(_("Your name"), (body.x, body.y + 6), 13, MUTED)
        self._name_field.draw(canvas, ("name",), (body.x, body.y + 20, body.w, 40), "", 15)
        canvas.draw_text(_("The code on the host's screen"), (body.x, body.y + 82), 13, MUTED)
        code_rect = FRect(body.x, body.y + 96, body.w, 52)
        self._code_field.draw(
            canvas, ("code",), code_rect, "", 24, invalid=bool(self._error_message)
        )
        row = FRect(body.x, code_rect.bottom + 12, body.w, 30)
        table_info = self._probe_result.table_info
        if table_info.open_seats:
            set_spectator = partial(setattr, self, "_is_spectator")
            draw_toggle(
                canvas, ("watch",), row, _("Only watch"), self._is_spectator, set_spectator, size=14
            )
        else:
            hint_text = _("No seat is open. If you had one, it is yours again; if not, you watch.")
            canvas.draw_text(hint_text, row.midleft, 13, MUTED, max_width=row.w)
        if self._error_message:
            _draw_error(canvas, FRect(body.x, row.bottom + 8, body.w, 0), self._error_message)
        self.draw_back_button(canvas, body)
        can_join = bool(normalize_join_code(self._code_field.text)) and not self._session
        label = _("Joining…") if self._session else _("Join")
        self.draw_action_button(
            canvas, body, ("join",), label, self._join_table if can_join else None
        )
