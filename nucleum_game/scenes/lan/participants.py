"""The participant list, with the host's controls for reassigning absent players' seats."""

from functools import partial

from pygame import FRect

from net import LobbyState
from nucleum_game.context import AppContext
from nucleum_game.i18n import _
from nucleum_game.match.lan.match import LanMatch
from nucleum_game.scenes.lan import join_info, presence, spectators
from nucleum_game.scenes.lan.seat_rows import DEFAULT_BOT_LEVEL, ROW_HEIGHT, draw_level_tabs
from nucleum_game.scenes.modal import ModalScene
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.dialog import Dialog, DialogButton
from nucleum_game.ui.hotspots import Action
from nucleum_game.ui.rich_text import create_seat_icon
from nucleum_game.ui.theme import BOLD, MUTED, PAPER, RAISED, SEAT_COLOURS, replace_alpha
from nucleum_game.ui.widgets import draw_button, measure_button_width

_SEAT_LIST_WIDTH, _SIDEBAR_WIDTH, _GUTTER = 740, 300, 20
_MAX_REPLACEMENT_CANDIDATES = 3


class ParticipantsScene(ModalScene):
    """The participant list.

    A seat's button keys are `("bot", seat)`, `("person", seat)` and `("back to", seat)`.
    """

    def __init__(self, context: AppContext, match: LanMatch) -> None:
        super().__init__(context)
        self._match = match

    def draw(self, canvas: Canvas) -> None:
        """Draw the seats, the spectators and the join code."""
        match, lobby_state = self._match, self._match.snapshot.lobby_state
        height = max(4, len(match.seats)) * ROW_HEIGHT + 70
        body = self.draw_frame(
            canvas, _("Players and spectators"), _SEAT_LIST_WIDTH + _GUTTER + _SIDEBAR_WIDTH, height
        )
        self.draw_back_button(canvas, body)
        if lobby_state is None:
            return
        for seat in range(len(match.seats)):
            self._draw_seat_row(
                canvas,
                FRect(body.x, body.y + seat * ROW_HEIGHT, _SEAT_LIST_WIDTH, ROW_HEIGHT - 8),
                seat,
                lobby_state,
            )
        spectators_rect = FRect(
            body.x, body.y + len(match.seats) * ROW_HEIGHT + 4, _SEAT_LIST_WIDTH, 66
        )
        spectators.draw_spectators(
            canvas, spectators_rect, match.session, match.snapshot, lobby_state
        )
        sidebar_rect = FRect(body.right - _SIDEBAR_WIDTH, body.y, _SIDEBAR_WIDTH, join_info.HEIGHT)
        join_info.draw_join_info(canvas, sidebar_rect, match.snapshot)
        help_text = _(
            "A player who drops out returns to their seat by themselves. Meanwhile the host can "
            "hand it to a bot, or to a newcomer who has joined with the code."
        )
        canvas.draw_paragraph(
            help_text, sidebar_rect.inflate(-8, 0).move(0, sidebar_rect.h + 12), 13, MUTED
        )

    def _draw_seat_row(
        self, canvas: Canvas, rect: FRect, seat: int, lobby_state: LobbyState
    ) -> None:
        match, assignment = self._match, self._match.seating.assignments[seat]
        colour = SEAT_COLOURS[assignment.colour]
        canvas.draw_rect(rect, RAISED, replace_alpha(colour, 130), radius=10)
        canvas.draw_icon(
            create_seat_icon(assignment.colour).name, (rect.x + 25, rect.centery), 20, colour
        )
        name = match.seats[seat].label
        canvas.draw_text(name, (rect.x + 48, rect.y + 17), 15, PAPER, BOLD, max_width=190)
        line, text_colour = presence.format_seat_status(match, seat)
        canvas.draw_text(line, (rect.x + 48, rect.y + 37), 12, text_colour, max_width=190)
        if match.snapshot.role != "host" or not match.snapshot.is_live:
            return
        set_bot = partial(match.session.commands.set_substitute_bot, seat)
        right = rect.right - 8

        def draw_action_button(key: str, label: str, action: Action) -> None:
            nonlocal right
            width = min(220, measure_button_width(canvas, label))
            draw_button(canvas, (key, seat), (right - width, rect.y + 9, width, 34), label, action)
            right -= width + 6

        if assignment.previous_owner and lobby_state.is_connected(
            assignment.previous_owner.public_key
        ):
            label = _("Give back to {name}").format(
                name=assignment.previous_owner.name or _("its owner")
            )
            draw_action_button(
                "back to",
                label,
                partial(
                    match.session.commands.reassign_seat, seat, assignment.previous_owner.public_key
                ),
            )
        elif assignment.substitute_bot:
            draw_action_button("bot", _("Stop the bot"), partial(set_bot, ""))
            levels_rect = FRect(right - 260, rect.y + 9, 260, 34)
            draw_level_tabs(
                canvas,
                seat,
                levels_rect,
                assignment.substitute_bot,
                set_bot,
            )
        elif assignment.owner and not lobby_state.is_connected(assignment.owner):
            draw_action_button(
                "person",
                _("Hand to a newcomer"),
                partial(self._show_replacement_dialog, seat, lobby_state),
            )
            draw_action_button(
                "bot",
                _("Let a bot play"),
                partial(set_bot, DEFAULT_BOT_LEVEL),
            )

    def _show_replacement_dialog(self, seat: int, lobby_state: LobbyState) -> None:
        recent_spectators = spectators.list_spectators(lobby_state)[::-1][
            :_MAX_REPLACEMENT_CANDIDATES
        ]
        candidates = [
            (spectators.format_spectator_name(member), member.public_key)
            for member in recent_spectators
        ]
        candidates.append((_("Someone at this laptop"), self._match.snapshot.public_key))
        buttons = [
            DialogButton(name, partial(self._match.session.commands.reassign_seat, seat, key))
            for name, key in candidates
        ]
        text = _("A newcomer joins with the code first. You can give the seat back later.")
        title = _("Who plays for {name}?").format(name=self._match.seats[seat].label)
        self.context.scenes.show_dialog(Dialog(title, text, [DialogButton(_("Cancel")), *buttons]))
