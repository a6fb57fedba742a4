"""The lobby's seat rows. The host edits all; a guest sets its own names and colours."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from net import (
    LobbyState,
    PeerSnapshot,
    PlayerRequest,
    SeatAssignment,
    Seating,
    replace_assignment,
    replace_assignments,
    set_seat_colour,
)
from nucleum_game.context import AppContext
from nucleum_game.i18n import N_, _, pgettext
from nucleum_game.match.lan.session import Session, convert_seating_to_seats
from nucleum_game.match.lan.session_factory import build_assignment
from nucleum_game.scenes.lan import spectators
from nucleum_game.scenes.modal import draw_colour_picker
from nucleum_game.seats import (
    BOT_KINDS,
    HUMAN,
    MAX_NAME_LENGTH,
    MIN_SEATS,
    REMOTE,
    get_game_colours,
)
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action, Tooltip
from nucleum_game.ui.rich_text import create_seat_icon
from nucleum_game.ui.text import Icon
from nucleum_game.ui.text_field import TextField
from nucleum_game.ui.theme import (
    BOLD,
    LINE,
    MUTED,
    PAPER,
    RAISED,
    SEAT_COLOURS,
    URANIUM,
    WARNING,
    replace_alpha,
)
from nucleum_game.ui.widgets import draw_button, draw_tabs

ROW_HEIGHT = 60
DEFAULT_BOT_LEVEL = "easy"
_LEVEL_LABELS = {
    "random": N_("Random"),
    "easy": N_("Easy"),
    "normal": N_("Normal"),
    "expert": N_("Expert"),
}
_NAME_OFFSET, _STATUS_OFFSET, _SWATCH_WIDTH = 52, 546, 35


def draw_level_tabs(
    canvas: Canvas, seat: int, rect: FRect, selected_level: str, on_choose: Callable[[str], object]
) -> None:
    """Draw a tab for each bot level, keyed `("level", seat, kind)`."""
    levels = [(kind, _(label)) for kind, label in _LEVEL_LABELS.items() if kind in BOT_KINDS]
    draw_tabs(canvas, ("level", seat), rect, levels, selected_level, on_choose, size=12)


class SeatRows:
    """The seat rows of a lobby.

    Hotspot keys contain the seat index and begin with `name`, `colour`, `kind`, `level`, `sit` or
    `remove`.
    """

    def __init__(self, context: AppContext, session: Session, game: str) -> None:
        self._context, self._session = context, session
        self._colours = get_game_colours(game)
        self._name_fields: dict[int, TextField] = {}

    def draw(
        self, canvas: Canvas, area: FRect, snapshot: PeerSnapshot, lobby_state: LobbyState
    ) -> None:
        """Draw a row for each seat and, for the host, the button that adds a seat."""
        assignments = lobby_state.seating.assignments
        row_height = min(ROW_HEIGHT, area.h / len(self._colours))
        for seat in range(len(self._colours)):
            rect = FRect(
                area.x,
                area.y + seat * row_height,
                area.w,
                row_height - (8 if row_height == ROW_HEIGHT else 4),
            )
            if seat < len(assignments):
                self._draw_row(canvas, rect, seat, snapshot, lobby_state)
                continue
            canvas.draw_rect(rect, border=replace_alpha(LINE, 150), radius=10)
            if (
                seat == len(assignments)
                and snapshot.role == "host"
                and lobby_state.phase == "lobby"
            ):
                add_seat = partial(
                    self._session.commands.edit_seating, partial(_add_seat, self._colours)
                )
                button_rect = rect.inflate(-12, -8)
                draw_button(
                    canvas,
                    ("add",),
                    button_rect,
                    _("Add a seat"),
                    add_seat,
                    style="quiet",
                    icon="plus",
                )

    def _draw_row(
        self,
        canvas: Canvas,
        rect: FRect,
        seat: int,
        snapshot: PeerSnapshot,
        lobby_state: LobbyState,
    ) -> None:
        assignment = lobby_state.seating.assignments[seat]
        is_host = snapshot.role == "host"
        is_new_game = lobby_state.phase == "lobby"
        is_local = assignment.owner == snapshot.public_key
        is_editable = is_local or (is_host and not assignment.owner)
        colour = SEAT_COLOURS[assignment.colour]
        canvas.draw_rect(
            rect, None if assignment.is_open else RAISED, replace_alpha(colour, 130), radius=10
        )
        icon = "human" if is_local else "wifi" if assignment.active_kind == HUMAN else "bot"
        canvas.draw_icon(
            icon, (rect.x + 27, rect.centery), 26, colour, 110 if assignment.is_open else 255
        )

        picker_position = (
            rect.x + _STATUS_OFFSET - 12 - _SWATCH_WIDTH * len(self._colours),
            rect.centery - 17,
        )
        name_rect = FRect(
            rect.x + _NAME_OFFSET,
            rect.centery - 17,
            picker_position[0] - rect.x - _NAME_OFFSET - 12,
            34,
        )
        if is_local and is_new_game:
            on_rename = partial(self._rename_seat, seat)
            field = self._name_fields.setdefault(
                seat, TextField(assignment.name, MAX_NAME_LENGTH, on_change=on_rename)
            )
            if self._context.scenes.pointer.focused != ("name", seat):
                field.text = assignment.name  # the host's value wins, for example for duplicates
            field.draw(canvas, ("name", seat), name_rect, _("Name"))
        elif is_host and is_new_game and not assignment.owner and assignment.kind in BOT_KINDS:
            draw_level_tabs(canvas, seat, name_rect, assignment.kind, partial(self._set_kind, seat))
        elif assignment.is_open and not assignment.name:
            canvas.draw_text(_("Open seat"), (name_rect.x + 11, name_rect.centery), 15, MUTED)
        else:
            seat_label = convert_seating_to_seats(lobby_state.seating)[seat].label
            canvas.draw_text(
                seat_label,
                (name_rect.x + 11, name_rect.centery),
                15,
                PAPER,
                BOLD,
                max_width=name_rect.w - 11,
            )

        if is_editable and is_new_game:
            taken_colours = [
                other_assignment.colour
                for other_assignment in lobby_state.seating.assignments
                if not is_host and other_assignment.owner not in ("", snapshot.public_key)
            ]
            on_choose = partial(self._set_colour, seat)
            draw_colour_picker(
                canvas,
                seat,
                picker_position,
                self._colours,
                assignment.colour,
                on_choose,
                taken_colours,
            )
        else:
            x = picker_position[0] + 17 + _SWATCH_WIDTH * self._colours.index(assignment.colour)
            canvas.draw_icon(
                create_seat_icon(assignment.colour).name, (x, rect.centery), 19, colour
            )

        status_rect = FRect(
            rect.x + _STATUS_OFFSET, rect.centery - 17, rect.w - _STATUS_OFFSET - 50, 34
        )
        is_owned_by_guest = not is_editable and lobby_state.is_connected(assignment.owner)
        if is_host and not is_owned_by_guest and assignment.kind in (HUMAN, *BOT_KINDS):
            self._draw_kind_tabs(canvas, status_rect, seat, assignment, snapshot)
        else:
            self._draw_status(canvas, status_rect, seat, snapshot, lobby_state)
        if is_new_game:
            self._draw_remove_button(
                canvas,
                FRect(rect.right - 42, rect.centery - 16, 32, 32),
                seat,
                snapshot,
                lobby_state,
            )

    def _draw_kind_tabs(
        self,
        canvas: Canvas,
        rect: FRect,
        seat: int,
        assignment: SeatAssignment,
        snapshot: PeerSnapshot,
    ) -> None:
        bot_level = (
            assignment.active_kind if assignment.active_kind in BOT_KINDS else DEFAULT_BOT_LEVEL
        )
        is_reserved = assignment.previous_owner or assignment.owner not in ("", snapshot.public_key)
        kinds = [
            (HUMAN, _("Here")),
            (REMOTE, _("Wait") if is_reserved else _("Open")),
            (bot_level, _("Bot")),
        ]
        selected_kind = (
            bot_level
            if assignment.active_kind in BOT_KINDS
            else HUMAN
            if assignment.owner == snapshot.public_key
            else REMOTE
        )
        draw_tabs(canvas, ("kind", seat), rect, kinds, selected_kind, partial(self._set_kind, seat))

    def _draw_status(
        self,
        canvas: Canvas,
        rect: FRect,
        seat: int,
        snapshot: PeerSnapshot,
        lobby_state: LobbyState,
    ) -> None:
        assignment = lobby_state.seating.assignments[seat]
        owner, text_position = lobby_state.get_member(assignment.owner), (rect.x + 12, rect.centery)
        if assignment.is_open and lobby_state.phase == "lobby":
            label = (
                _("Add a player here")
                if lobby_state.seating.list_owned_seats(snapshot.public_key)
                else _("Sit here")
            )
            request_seat = partial(
                self._session.commands.edit_own_players,
                lambda player_requests: [
                    *player_requests,
                    PlayerRequest(
                        "" if player_requests else snapshot.seat_request.name, assignment.colour
                    ),
                ],
            )
            draw_button(canvas, ("sit", seat), rect, label, request_seat, debounce=True)
        elif owner is None or assignment.substitute_bot:
            canvas.draw_text("" if assignment.is_open else _("Computer"), text_position, 14, MUTED)
        elif owner.public_key == lobby_state.seating.host:
            canvas.draw_text(
                [Icon("crown"), " " + pgettext("person", "Host")], text_position, 14, MUTED
            )
        elif not owner.is_connected:
            canvas.draw_text([Icon("warning"), " " + _("Not here yet")], text_position, 14, WARNING)
        elif owner.is_ready:
            canvas.draw_text([Icon("check"), " " + _("Ready")], text_position, 14, URANIUM, BOLD)
        else:
            canvas.draw_text(_("Not ready yet"), text_position, 14, MUTED)

    def _draw_remove_button(
        self,
        canvas: Canvas,
        rect: FRect,
        seat: int,
        snapshot: PeerSnapshot,
        lobby_state: LobbyState,
    ) -> None:
        assignments = lobby_state.seating.assignments
        owned_seats = lobby_state.seating.list_owned_seats(snapshot.public_key)
        on_click: Action | None
        if snapshot.role == "host" and assignments[seat].owner not in ("", snapshot.public_key):
            spectators.draw_remove_button(
                canvas, rect, self._session, assignments[seat].owner, seat
            )
            return
        if snapshot.role == "host":
            tooltip_text = _("Remove this seat")
            on_click = partial(self._session.commands.edit_seating, partial(_remove_seat, seat))
            on_click = on_click if len(assignments) > MIN_SEATS else None
        elif seat in owned_seats:
            tooltip_text, index = _("Give up this seat"), owned_seats.index(seat)
            on_click = partial(
                self._session.commands.edit_own_players,
                lambda player_requests: player_requests[:index] + player_requests[index + 1 :],
            )
        else:
            return
        draw_button(
            canvas,
            ("remove", seat),
            rect,
            on_click=on_click,
            style="quiet",
            icon="close",
            tooltip=Tooltip(tooltip_text),
            disabled_reason=_("A game needs at least two players."),
            debounce=True,
        )

    def _set_kind(self, seat: int, kind: str) -> None:
        def apply_kind(seating: Seating) -> Seating:
            assignment = build_assignment(seating.assignments[seat], kind, seating.host)
            is_new_game = self._session.snapshot.setup is None
            return replace_assignment(
                seating,
                seat,
                replace(assignment, name="") if is_new_game and kind != HUMAN else assignment,
            )

        self._session.commands.edit_seating(apply_kind, seat)

    def _rename_seat(self, seat: int, name: str) -> None:
        self._session.commands.edit_seat(
            seat,
            lambda seating: replace_assignment(
                seating, seat, replace(seating.assignments[seat], name=name)
            ),
        )

    def _set_colour(self, seat: int, colour: str) -> None:
        self._session.commands.edit_seat(
            seat, lambda seating: set_seat_colour(seating, seat, colour)
        )


def _add_seat(colours: Sequence[str], seating: Seating) -> Seating:
    free_colours = [
        colour
        for colour in colours
        if all(assignment.colour != colour for assignment in seating.assignments)
    ]
    return replace_assignments(
        seating,
        [*seating.assignments, *(SeatAssignment("", colour) for colour in free_colours[:1])],
    )


def _remove_seat(seat: int, seating: Seating) -> Seating:
    assignments = [
        assignment for index, assignment in enumerate(seating.assignments) if index != seat
    ]
    return replace_assignments(seating, assignments) if len(assignments) >= MIN_SEATS else seating
