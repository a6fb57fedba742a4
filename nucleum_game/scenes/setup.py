"""The new-game setup scene: game, seats and options."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pygame import FRect

from nucleum_game.context import AppContext
from nucleum_game.frontend.game_frontend import Frontends
from nucleum_game.frontend.setup import GameOption, GameOptionsForm, get_last_game
from nucleum_game.game_registry import GAMES
from nucleum_game.i18n import N_, _
from nucleum_game.match import Match
from nucleum_game.scenes import components, option_widgets
from nucleum_game.scenes.modal import ModalScene, draw_colour_picker
from nucleum_game.seats import (
    HUMAN,
    MAX_NAME_LENGTH,
    MAX_SEATS,
    Seat,
    SeatError,
    get_default_name,
    get_game_colours,
    localize_name,
    validate_seats,
)
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.text import Content, Icon, can_draw_text
from nucleum_game.ui.text_field import TextField
from nucleum_game.ui.theme import BODY, LINE, MUTED, RAISED, SEAT_COLOURS, WARNING, replace_alpha
from nucleum_game.ui.widgets import draw_button, draw_tabs, draw_toggle
from rules.text import fold_case

_SEAT_KINDS = {
    HUMAN: ("human", N_("Human")),
    "random": ("dice", N_("Random")),
    "easy": ("bot", N_("Easy")),
    "normal": ("bot", N_("Normal")),
    "expert": ("bot", N_("Expert")),
}
_SEATS_WIDTH, _GUTTER, _SIDEBAR_WIDTH = 860, 16, 284
_GAME_TILES_HEIGHT, _ROW_HEIGHT, _LABELLED_CELL_HEIGHT = 64, 58, 76


@dataclass(slots=True)
class _SeatRow:
    name_field: TextField
    colour: str
    kind: str


class SetupScene(ModalScene):
    """The setup form, initialized from `seats` and `game` or else from the last setup."""

    def __init__(
        self, context: AppContext, frontends: Frontends, seats: Sequence[Seat] = (), game: str = ""
    ) -> None:
        super().__init__(context)
        self._frontends = frontends
        self._shuffle = context.settings.current.shuffle_seats
        self._game = game or get_last_game(context.settings.current)
        self._forms_by_game: dict[str, GameOptionsForm] = {}
        self._rows: list[_SeatRow] = []
        self._overflow_rows: list[_SeatRow] = []
        """The rows above this game's seat limit, restored if a game with more is selected."""
        try:
            valid_seats = validate_seats(seats or context.settings.current.last_table)
        except SeatError:
            valid_seats = ()
        for seat in (seat for seat in valid_seats if seat.kind in _SEAT_KINDS):
            # A default name depends on the seat's index and kind, so it is regenerated.
            is_default_name = seat.name in (
                get_default_name(index, seat.kind) for index in range(MAX_SEATS)
            )
            name_field = TextField("" if is_default_name else seat.name, MAX_NAME_LENGTH)
            self._rows.append(_SeatRow(name_field, seat.colour, seat.kind))
        self._select_game(self._game)

    @property
    def _form(self) -> GameOptionsForm:
        return self._forms_by_game[self._game]

    def _select_game(self, game: str) -> None:
        self._game, seat_counts = game, GAMES[game].SEATS
        if game not in self._forms_by_game:
            self._forms_by_game[game] = GameOptionsForm.from_settings(
                self._frontends[game].setup, self.context.settings.current
            )
        all_rows = self._rows + self._overflow_rows
        self._rows, self._overflow_rows = all_rows[: seat_counts[-1]], all_rows[seat_counts[-1] :]
        for index, row in enumerate(self._rows):
            is_taken = any(other_row.colour == row.colour for other_row in self._rows[:index])
            if is_taken or row.colour not in get_game_colours(game):
                row.colour = self._find_free_colour()
        while len(self._rows) < seat_counts[0]:
            self._add_row()

    def handle_file_drop(self, path: Path) -> None:
        """Select the component set at `path` and the game that it belongs to."""
        self._select_game(components.detect_game(path, self._game))
        components.open_dropped_set(self.context, self._form, path)

    def _find_free_colour(self) -> str:
        taken_colours = [row.colour for row in self._rows]
        return next(
            colour for colour in get_game_colours(self._game) if colour not in taken_colours
        )

    def _add_row(self) -> None:
        self._rows.append(_SeatRow(TextField("", MAX_NAME_LENGTH), self._find_free_colour(), HUMAN))

    def _add_and_focus_row(self) -> None:
        self._add_row()
        self.context.scenes.request_focus(("name", len(self._rows) - 1))

    def _set_colour(self, row: _SeatRow, colour: str) -> None:
        for other_row in self._rows:
            if other_row.colour == colour:
                other_row.colour = row.colour
        row.colour = colour

    def _build_seats(self) -> list[Seat]:
        return list(
            validate_seats([Seat(row.name_field.text, row.colour, row.kind) for row in self._rows])
        )

    def _start_game(self) -> None:
        context, seats, form = self.context, self._build_seats(), self._form
        if not components.validate_selected_set(context, form):
            return
        context.settings.apply_changes(
            last_table=tuple(seats),
            shuffle_seats=self._shuffle,
            last_game=self._game,
            **form.build_settings_changes(context.settings.current),
        )
        if self._shuffle:
            random.shuffle(seats)
        context.navigator.start_match(
            partial(
                Match.create_new_game,
                self._game,
                seats,
                form.options,
                components=form.component_data,
            )
        )

    def draw(self, canvas: Canvas) -> None:
        """Draw the game tiles, seat rows, options and buttons."""
        width = _SEATS_WIDTH + _GUTTER + _SIDEBAR_WIDTH
        height = _GAME_TILES_HEIGHT + 12 + MAX_SEATS * _ROW_HEIGHT + 20
        body = self.draw_frame(canvas, _("New game"), width, height)
        seats_rect = FRect(
            body.x, body.y + _GAME_TILES_HEIGHT + 12, _SEATS_WIDTH, MAX_SEATS * _ROW_HEIGHT
        )
        max_seat_count = GAMES[self._game].SEATS[-1]
        seats = self._build_seats()
        names = [fold_case(seat.label) for seat in seats]
        duplicate_names = [seat.label for seat in seats if names.count(fold_case(seat.label)) > 1]
        for index in range(max_seat_count):
            rect = FRect(
                seats_rect.x, seats_rect.y + index * _ROW_HEIGHT, seats_rect.w, _ROW_HEIGHT - 8
            )
            if index < len(seats):
                self._draw_seat_row(canvas, rect, index, seats[index].label in duplicate_names)
                continue
            canvas.draw_rect(rect, border=replace_alpha(LINE, 150), radius=10)
            if index == len(seats):
                draw_button(
                    canvas,
                    ("add",),
                    rect.inflate(-12, -12),
                    _("Add a player"),
                    self._add_and_focus_row,
                    style="quiet",
                    icon="plus",
                    size=14,
                )
        error_message = None
        if duplicate_names:
            error_message = _(
                "Two players are called {name}. Give each a name of their own."
            ).format(name=duplicate_names[0])
        self._draw_status(
            canvas,
            FRect(seats_rect.x, seats_rect.y + max_seat_count * _ROW_HEIGHT, seats_rect.w, 24),
            seats,
            error_message,
        )
        self._draw_options(
            canvas, FRect(body.right - _SIDEBAR_WIDTH, seats_rect.y, _SIDEBAR_WIDTH, seats_rect.h)
        )
        tiles_rect = FRect(body.topleft, (body.w, _GAME_TILES_HEIGHT))
        option_widgets.draw_game_tiles(
            canvas, tiles_rect, self._frontends, self._game, self._select_game
        )
        self.draw_back_button(canvas, body)
        self.draw_action_button(
            canvas,
            body,
            ("start",),
            _("Start"),
            None if duplicate_names else self._start_game,
            error_message,
        )

    def _draw_seat_row(self, canvas: Canvas, rect: FRect, index: int, is_duplicate: bool) -> None:
        row = self._rows[index]
        colour = SEAT_COLOURS[row.colour]
        canvas.draw_rect(rect, RAISED, replace_alpha(colour, 130), radius=10)
        canvas.draw_icon(_SEAT_KINDS[row.kind][0], (rect.x + 27, rect.centery), 26, colour)
        colours = get_game_colours(self._game)
        picker_position = (rect.right - 364 - 35 * len(colours), rect.centery - 17)
        name_rect = (rect.x + 52, rect.centery - 18, picker_position[0] - rect.x - 64, 36)
        row.name_field.draw(
            canvas,
            ("name", index),
            name_rect,
            localize_name(get_default_name(index, row.kind)),
            invalid=is_duplicate,
        )
        draw_colour_picker(
            canvas, index, picker_position, colours, row.colour, partial(self._set_colour, row)
        )
        draw_tabs(
            canvas,
            ("kind", index),
            (rect.right - 356, rect.centery - 18, 310, 36),
            [(kind, _(label)) for kind, (_icon, label) in _SEAT_KINDS.items()],
            row.kind,
            partial(setattr, row, "kind"),
        )
        can_remove = len(self._rows) > GAMES[self._game].SEATS[0]
        draw_button(
            canvas,
            ("remove", index),
            (rect.right - 42, rect.centery - 16, 32, 32),
            on_click=partial(self._rows.pop, index) if can_remove else None,
            style="quiet",
            icon="close",
            tooltip=Tooltip(_("Remove this player")),
            disabled_reason=_("A game needs at least two players."),
            debounce=True,
        )

    def _draw_status(
        self, canvas: Canvas, rect: FRect, seats: list[Seat], error_message: str | None
    ) -> None:
        if not error_message and not all(can_draw_text(seat.name) for seat in seats):
            error_message = _("No typeface on this computer has all of these characters.")
        if error_message:
            warning_text: Content = [Icon("warning"), " " + error_message]
            canvas.draw_text(warning_text, rect.center, 13, WARNING, BODY, "center", rect.w)
            return
        if not any(seat.is_human for seat in seats):
            status_text = _("Every seat is a bot, so you will only watch.")
        else:
            status_text = self._form.setup.describe_seat_count(len(seats))
        canvas.draw_text(status_text, rect.center, 13, MUTED, BODY, "center", rect.w)

    def _draw_options(self, canvas: Canvas, area: FRect) -> None:
        form, values, y = self._form, self._form.options, area.y
        for option in form.available_options:
            on_change = partial(form.set_option, option.name)
            y += _draw_option(canvas, area.move_to(y=y), option, values[option.name], on_change)
        description = _("Chance decides the order of play.")
        shuffle_option = GameOption("shuffle", _("Shuffle the seats"), description, True)
        on_change = partial(setattr, self, "_shuffle")
        y += _draw_option(canvas, area.move_to(y=y), shuffle_option, self._shuffle, on_change)
        button_rect = _draw_labelled_cell(canvas, area.move_to(y=y), _("Components"))
        components.draw_component_set_button(canvas, button_rect, self.context, form)


def _draw_labelled_cell(canvas: Canvas, area: FRect, label: str) -> FRect:
    """Draw a cell with `label` at the top of `area`, and return its control's rect."""
    canvas.draw_rect((area.x, area.y, area.w, _LABELLED_CELL_HEIGHT), RAISED, radius=10)
    canvas.draw_text(label, (area.x + 14, area.y + 18), 14, max_width=area.w - 28)
    return FRect(area.x + 12, area.y + 33, area.w - 24, 34)


def _draw_option(
    canvas: Canvas, area: FRect, option: GameOption, value: Any, on_change: Callable[[Any], object]
) -> float:
    """Draw `option` at the top of `area`, and return the height used."""
    if option.choices:
        option_widgets.draw_option_selector(
            canvas, _draw_labelled_cell(canvas, area, option.label), option, value, on_change
        )
        return _LABELLED_CELL_HEIGHT + 8
    toggle_rect = FRect(area.x + 14, area.y + 6, area.w - 28, 28)
    height = 44 + canvas.measure_paragraph(option.description, toggle_rect.w, 12)
    canvas.draw_rect((area.x, area.y, area.w, height), RAISED, radius=10)
    draw_toggle(canvas, (option.name,), toggle_rect, option.label, value, on_change, size=14)
    canvas.draw_paragraph(
        option.description, (toggle_rect.x, toggle_rect.bottom + 1, toggle_rect.w, 0), 12, MUTED
    )
    return height + 8
