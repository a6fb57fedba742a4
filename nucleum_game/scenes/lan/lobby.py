"""The LAN lobby scene of a new or saved game, for the host and the guests."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from net import LobbyState, PeerSnapshot
from nucleum_game.context import AppContext
from nucleum_game.frontend.game_frontend import Frontends
from nucleum_game.frontend.setup import GameOptionsForm, get_last_game
from nucleum_game.game_registry import GAMES
from nucleum_game.i18n import _, ngettext
from nucleum_game.match.lan import errors, session_factory
from nucleum_game.match.lan.errors import LanError
from nucleum_game.match.lan.match import LanMatch
from nucleum_game.match.lan.session import Session, convert_seating_to_seats
from nucleum_game.match.lan.session_factory import ListenAddress
from nucleum_game.scenes import components
from nucleum_game.scenes.lan import join_info, spectators
from nucleum_game.scenes.lan.chat import ChatPanel
from nucleum_game.scenes.lan.lobby_options import LobbyOptionsPanel
from nucleum_game.scenes.lan.seat_rows import SeatRows
from nucleum_game.scenes.modal import ModalScene
from nucleum_game.seats import HUMAN, REMOTE, Seat, get_game_colours
from nucleum_game.storage.saves import SaveError
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.dialog import Dialog, DialogButton
from nucleum_game.ui.text import Icon
from nucleum_game.ui.theme import FAINT, MUTED, RAISED, WARNING

_SEATS_WIDTH, _SIDEBAR_WIDTH, _GUTTER, _HEIGHT = 850, 290, 20, 456
_SEAT_ROWS_HEIGHT = 276
_DEFAULT_SEAT_COUNT = 4


def open_lobby(
    context: AppContext, frontends: Frontends, session: Session, form: GameOptionsForm | None = None
) -> None:
    """Show the lobby of `session` over the title screen, until the game starts.

    The host of a new game passes the `form` from which the session was created.
    """
    context.navigator.show_title()
    context.scenes.push_scene(LobbyScene(context, frontends, session, form))


def host_new_game(
    context: AppContext,
    frontends: Frontends,
    code: str = "",
    listen_address: ListenAddress | None = None,
) -> None:
    """Host the most recently configured game, with one local seat and the rest open."""
    name, game = context.settings.current.name, get_last_game(context.settings.current)
    host_colour, *guest_colours = get_game_colours(game)[:_DEFAULT_SEAT_COUNT]
    seats = [
        Seat(name, host_colour, HUMAN),
        *(Seat("", colour, REMOTE) for colour in guest_colours),
    ]
    form = GameOptionsForm.from_settings(frontends[game].setup, context.settings.current)
    create_session = partial(
        session_factory.host_new_game,
        game,
        seats,
        form.options,
        name,
        code,
        listen_address or ListenAddress(),
        form.component_data,
    )
    _open_session(context, create_session, partial(open_lobby, context, frontends, form=form))


def host_saved_game(context: AppContext, path: Path) -> None:
    """Host the saved game at `path` and show its lobby."""
    _open_session(
        context,
        lambda: session_factory.host_saved_game(
            path, (), context.settings.current.name, "", ListenAddress()
        ),
    )


def rejoin_table(context: AppContext, path: Path) -> None:
    """Reconnect to the table of the LAN save at `path`."""
    _open_session(context, lambda: session_factory.rejoin_table(path, ListenAddress()))


def _open_session(
    context: AppContext,
    create_session: Callable[[], Session],
    show_lobby: Callable[[Session], None] | None = None,
) -> None:
    def create_session_and_lobby() -> None:
        if context.navigator.match:
            context.navigator.show_title()  # the open match may hold the lock on the same seat
        try:
            (show_lobby or context.navigator.open_lobby)(create_session())
        except (LanError, SaveError) as error:
            context.scenes.show_dialog(Dialog(_("The table cannot be opened"), str(error)))

    context.navigator.confirm_leave(create_session_and_lobby)


class LobbyScene(ModalScene):
    """The lobby scene. It owns the session until the game starts."""

    def __init__(
        self,
        context: AppContext,
        frontends: Frontends,
        session: Session,
        form: GameOptionsForm | None = None,
    ) -> None:
        super().__init__(context)
        self._frontends = frontends
        self.session = session
        self._snapshot = session.snapshot
        self._is_session_transferred = False
        game, shuffle = self._snapshot.game.NAME, context.settings.current.shuffle_seats
        options = self._snapshot.lobby_state.options if self._snapshot.lobby_state else {}
        self._form = form or GameOptionsForm(
            frontends[game].setup, context.settings.current, None, options
        )
        self._options_panel = LobbyOptionsPanel(
            context, session, self._form, self._select_game, shuffle
        )
        self._seat_rows = SeatRows(context, session, game)
        self._chat = ChatPanel(session, 13)
        if self._snapshot.role == "host" and not context.settings.current.name:
            context.scenes.request_focus(("name", 0))

    def close(self) -> None:
        """Store the player's name, and close the session unless the game has started."""
        self.context.settings.apply_changes(
            name=self.session.snapshot.seat_request.name or self.context.settings.current.name
        )
        if not self._is_session_transferred:
            self.session.close()

    def on_resume(self) -> None:
        """Publish the options, as the component set may have changed."""
        self._options_panel.publish_options()

    def handle_file_drop(self, path: Path) -> None:
        """Select the component set at `path`, if this peer hosts a new game."""
        if (
            self._snapshot.role == "host"
            and self._snapshot.lobby_state
            and self._snapshot.lobby_state.phase == "lobby"
        ):
            components.open_dropped_set(self.context, self._form, path)

    def _set_form(self, form: GameOptionsForm) -> None:
        self._form = form
        self._options_panel = LobbyOptionsPanel(
            self.context, self.session, form, self._select_game, self._options_panel.shuffle
        )

    def _select_game(self, game: str) -> None:
        if game != self._form.game:
            self._set_form(
                GameOptionsForm.from_settings(
                    self._frontends[game].setup, self.context.settings.current
                )
            )
            self._options_panel.publish_options()

    def _on_game_changed(self, snapshot: PeerSnapshot) -> None:
        """Rebuild the seat rows.

        On a guest, also reset the form and ready flag and show a toast.
        """
        self._seat_rows = SeatRows(self.context, self.session, snapshot.game.NAME)
        if snapshot.role != "host":
            self._set_form(
                GameOptionsForm(
                    self._frontends[snapshot.game.NAME].setup,
                    self.context.settings.current,
                    None,
                    {},
                )
            )
            self.session.commands.set_ready_flag(False)
            title = _(GAMES[snapshot.game.NAME].TITLE)
            self.context.scenes.show_toast(
                _("The host has changed the game to {game}.").format(game=title)
            )

    def update(self, dt: float) -> bool:
        """Poll the session, and return whether a redraw is needed.

        Switch to the table if the game has started, or to the title screen if the session has
        closed.
        """
        context, session = self.context, self.session
        has_new_chat = session.poll_chat()
        previous_snapshot, snapshot = self._snapshot, session.snapshot
        self._snapshot = snapshot
        if snapshot.game is not previous_snapshot.game:
            self._on_game_changed(snapshot)
        for error_message in session.drain_error_messages():
            context.scenes.show_toast(error_message)
        if snapshot.close_reason:
            context.navigator.show_title()
            context.scenes.show_dialog(
                Dialog(_("You have left the table"), errors.format_close_reason(snapshot))
            )
        elif snapshot.is_live or (snapshot.role == "searching" and snapshot.seating):
            self._is_session_transferred = True
            context.navigator.show_lan_match(LanMatch(session))
            context.scenes.flash_requested = True
        return has_new_chat or snapshot is not previous_snapshot

    def _start_game(self, lobby_state: LobbyState) -> None:
        context, form, shuffle = self.context, self._form, self._options_panel.shuffle
        if lobby_state.phase == "lobby":
            if form.directory:
                if not components.validate_selected_set(context, form):
                    return
                self._options_panel.publish_options()
            context.settings.apply_changes(
                last_game=form.game, **form.build_settings_changes(context.settings.current)
            )
        context.settings.apply_changes(shuffle_seats=shuffle)
        begin_game = partial(session_factory.start_game, self.session, shuffle)
        unready_names = [
            seat.label
            for seat, assignment in zip(
                convert_seating_to_seats(lobby_state.seating),
                lobby_state.seating.assignments,
                strict=True,
            )
            if (owner := lobby_state.get_member(assignment.owner))
            and not owner.is_ready
            and not assignment.substitute_bot
        ]
        if not unready_names:
            begin_game()
            return
        text = _("Not ready, or not here: {names}.").format(names=", ".join(unready_names))
        buttons = [
            DialogButton(_("Wait"), style="primary"),
            DialogButton(_("Start anyway"), begin_game),
        ]
        self.context.scenes.show_dialog(Dialog(_("Start the game?"), text, buttons))

    def _confirm_leave(self, lobby_state: LobbyState, label: str) -> None:
        """Leave the lobby, after confirmation if another member is present.

        The confirmation prevents leaving by an accidental extra Esc press.
        """
        if sum(member.is_connected for member in lobby_state.members) < 2:
            self.context.scenes.pop_scene()
            return
        is_host = self._snapshot.role == "host"
        text = _("Your guests will have to join again.") if is_host else _("You can join again.")
        buttons = [
            DialogButton(_("Stay"), style="primary"),
            DialogButton(label, self.context.scenes.pop_scene),
        ]
        self.context.scenes.show_dialog(Dialog(_("Leave the table?"), text, buttons))

    def draw(self, canvas: Canvas) -> None:
        """Draw the seats on the left, and the join code and chat on the right."""
        snapshot, lobby_state = self._snapshot, self._snapshot.lobby_state
        if lobby_state is None:
            return
        body = self.draw_frame(
            canvas,
            self._format_title(lobby_state),
            _SEATS_WIDTH + _GUTTER + _SIDEBAR_WIDTH,
            _HEIGHT,
        )
        rows_rect = FRect(body.x, body.y + 46, _SEATS_WIDTH, _SEAT_ROWS_HEIGHT)
        self._seat_rows.draw(canvas, rows_rect, snapshot, lobby_state)
        self._options_panel.draw_game_row(
            canvas, FRect(body.topleft, (_SEATS_WIDTH, 38)), snapshot, lobby_state
        )
        self._draw_status(
            canvas, FRect(body.x, rows_rect.bottom - 1, _SEATS_WIDTH, 36), lobby_state
        )
        self._options_panel.draw_toggles(
            canvas, FRect(body.x, rows_rect.bottom + 40, _SEATS_WIDTH, 46), snapshot, lobby_state
        )
        spectators_rect = FRect(body.x, rows_rect.bottom + 96, _SEATS_WIDTH, 38)
        spectators.draw_spectators(canvas, spectators_rect, self.session, snapshot, lobby_state)

        sidebar_rect = FRect(body.right - _SIDEBAR_WIDTH, body.y, _SIDEBAR_WIDTH, join_info.HEIGHT)
        join_info.draw_join_info(canvas, sidebar_rect, snapshot)
        chat_rect = FRect(
            sidebar_rect.x, sidebar_rect.bottom + 10, sidebar_rect.w, body.h - sidebar_rect.h - 56
        )
        canvas.draw_rect(chat_rect, RAISED, radius=10)
        if not self.session.chat:
            canvas.draw_text(_("Chat"), chat_rect.center, 13, FAINT, anchor="center")
        self._chat.draw_lines(canvas, chat_rect.inflate(-20, -16))
        self._chat.draw_field(canvas, FRect(sidebar_rect.x, body.bottom - 38, sidebar_rect.w, 38))

        leave_label = _("Close the table") if snapshot.role == "host" else _("Leave")
        self.draw_back_button(
            canvas, body, leave_label, partial(self._confirm_leave, lobby_state, leave_label)
        )
        if snapshot.role == "host":
            is_full = not any(assignment.is_open for assignment in lobby_state.seating.assignments)
            disabled_reason = _(
                "A seat is still open. Wait for a player, or give it to a bot or remove it."
            )
            on_start = partial(self._start_game, lobby_state) if is_full else None
            self.draw_action_button(canvas, body, ("start",), _("Start"), on_start, disabled_reason)
        elif lobby_state.seating.list_owned_seats(snapshot.public_key):
            is_ready = snapshot.seat_request.is_ready
            self.draw_action_button(
                canvas,
                body,
                ("ready",),
                _("Not ready after all") if is_ready else _("I am ready"),
                partial(self.session.commands.set_ready_flag, not is_ready),
                style="normal" if is_ready else "primary",
            )

    def _format_title(self, lobby_state: LobbyState) -> str:
        host = lobby_state.get_member(lobby_state.seating.host)
        if self._snapshot.role == "host":
            return _("Your table")
        return _("{name}'s table").format(name=host.name) if host and host.name else _("The table")

    def _draw_status(self, canvas: Canvas, area: FRect, lobby_state: LobbyState) -> None:
        warning = _format_firewall_warning(lobby_state)
        if self._snapshot.role == "searching":
            warning = _("The host is not answering. Still trying…")
        if warning:
            canvas.draw_paragraph(
                [Icon("warning"), " " + warning], area, 13, WARNING, align="center"
            )
            return
        missing_count = lobby_state.unfilled_seat_count
        if missing_count:
            template = ngettext(
                "Waiting for {n} more player.", "Waiting for {n} more players.", missing_count
            )
        elif self._snapshot.role == "host":
            template = _("Every seat is taken. Start when you like.")
        else:
            template = _("Waiting for the host to start.")
        canvas.draw_text(
            template.format(n=missing_count),
            (area.centerx, area.y + 16),
            13,
            MUTED,
            anchor="center",
        )


def _format_firewall_warning(lobby_state: LobbyState) -> str | None:
    """Return a warning about the first seated peer that another cannot reach, or None."""
    seats = convert_seating_to_seats(lobby_state.seating)
    for public_key in (
        public_key for member in lobby_state.members for public_key in member.unreachable_keys
    ):
        if lobby_state.is_connected(public_key) and (
            owned_seats := lobby_state.seating.list_owned_seats(public_key)
        ):
            template = _(
                "Not everyone can reach {name}'s laptop. Let the game through its firewall now, "
                "or the table may not survive the loss of its host."
            )
            return template.format(name=seats[owned_seats[0]].label)
    return None
