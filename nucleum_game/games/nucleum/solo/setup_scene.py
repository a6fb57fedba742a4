"""The setup scene for a game against Baron von Automat."""

from functools import partial
from pathlib import Path

from pygame import FRect

from net import sanitize_name
from nucleum_game.context import AppContext
from nucleum_game.frontend.setup import GameOptionsForm
from nucleum_game.games.nucleum import setup
from nucleum_game.games.nucleum.solo import challenges
from nucleum_game.games.nucleum.solo.high_scores_scene import HighScoresScene
from nucleum_game.i18n import _
from nucleum_game.match import Match
from nucleum_game.scenes import components
from nucleum_game.scenes.modal import ModalScene
from nucleum_game.seats import (
    COLOURS,
    HUMAN,
    MAX_NAME_LENGTH,
    Seat,
    get_default_name,
    localize_name,
)
from nucleum_game.storage.settings import SPEEDS
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.scroll import ScrollView
from nucleum_game.ui.text_field import TextField
from nucleum_game.ui.theme import (
    BOLD,
    BRASS,
    INK,
    MUTED,
    RAISED,
    SEAT_COLOURS,
    TITLE,
    blend_colours,
)
from nucleum_game.ui.widgets import draw_tabs, draw_toggle
from rules import nucleum
from rules.nucleum import BARON
from rules.nucleum.component_index import load_component_index

_LEFT_WIDTH, _CELL_HEIGHT = 250, 70
_BARON_COLOURS = ("blue", "yellow")


def _build_seats(name: str, baron_count: int) -> list[Seat]:
    return [
        Seat(name, COLOURS[0], HUMAN),
        *[Seat("", colour, BARON) for colour in _BARON_COLOURS[:baron_count]],
    ]


def start_daily_game(context: AppContext) -> None:
    """Start and show the daily game against one Baron, seeded by the local date."""
    seats = _build_seats(context.settings.current.name, 1)
    seed = challenges.compute_daily_seed(challenges.get_local_date())
    context.navigator.show_match(
        Match.create_new_game(nucleum.NAME, seats, challenges.DAILY_OPTIONS, seed)
    )


class SoloSetupScene(ModalScene):
    """The solo setup form, initialized from the last solo game's settings."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        settings = context.settings.current
        self._name_field = TextField(sanitize_name(settings.name), MAX_NAME_LENGTH)
        self._baron_count = settings.solo_barons
        self._challenges = set(settings.solo_challenges)
        self._scroll = ScrollView()
        self._form = GameOptionsForm.from_settings(setup, settings)
        self._component_index = load_component_index(self._form.component_data)

    def on_resume(self) -> None:
        """Reload the component index, because the selected component set may have changed."""
        self._component_index = load_component_index(self._form.component_data)

    def handle_file_drop(self, path: Path) -> None:
        """Select the component set at `path`."""
        components.open_dropped_set(self.context, self._form, path)

    def _list_selected_challenges(self) -> tuple[str, ...]:
        return tuple(
            name
            for name in challenges.list_challenge_ids(self._form.component_data)
            if name in self._challenges
        )

    def _toggle_challenge(self, name: str, _enabled: bool = False) -> None:
        self._challenges ^= {name}

    def _start_game(self) -> None:
        context, form = self.context, self._form
        if not components.validate_selected_set(context, form):
            return
        name = sanitize_name(self._name_field.text)
        challenge_names = self._list_selected_challenges()
        context.settings.apply_changes(
            name=name,
            solo_barons=self._baron_count,
            solo_challenges=challenge_names,
            **form.build_settings_changes(context.settings.current),
        )
        seats = _build_seats(name, self._baron_count)
        options = {"challenges": list(challenge_names), **form.options}
        context.navigator.start_match(
            partial(
                Match.create_new_game, nucleum.NAME, seats, options, components=form.component_data
            )
        )

    def draw(self, canvas: Canvas) -> None:
        """Draw the opponent options, the challenges and the buttons."""
        context = self.context
        body = self.draw_frame(canvas, _("Against Baron von Automat"), 940, 5 * _CELL_HEIGHT + 46)
        self._draw_game_options(canvas, FRect(body.topleft, (_LEFT_WIDTH, body.h)))
        self._draw_challenge_list(
            canvas, FRect(body.x + _LEFT_WIDTH + 24, body.y, body.w - _LEFT_WIDTH - 24, body.h)
        )
        self.draw_back_button(canvas, body)
        start_rect = self.draw_action_button(canvas, body, ("start",), _("Start"), self._start_game)
        scores_rect = self.draw_action_button(
            canvas,
            body.move(-start_rect.w - 10, 0),
            ("records",),
            _("High scores"),
            lambda: context.scenes.push_scene(
                HighScoresScene(context, (self._baron_count, self._list_selected_challenges()))
            ),
            style="normal",
        )
        button_rect = FRect(scores_rect.x - 230, scores_rect.y, 220, scores_rect.h)
        components.draw_component_set_button(canvas, button_rect, context, self._form)
        if self._form.component_data:
            warning_text = _("Games with an edited set are not entered in the records.")
            left = body.x + 140
            canvas.draw_paragraph(
                warning_text, (left, button_rect.y + 4, button_rect.x - left - 14, 0), 12, MUTED
            )

    def _draw_game_options(self, canvas: Canvas, area: FRect) -> None:
        context = self.context
        portrait_rect = FRect(area.topleft, (area.w, 140))
        canvas.draw_rect(portrait_rect, blend_colours(INK, BRASS, 0.1), BRASS, radius=12)
        for index, colour in enumerate(_BARON_COLOURS[: self._baron_count]):
            x = portrait_rect.centerx + (index - (self._baron_count - 1) / 2) * 120
            canvas.draw_icon("baron", (x, portrait_rect.bottom - 61), 120, SEAT_COLOURS[colour])
        row = FRect(area.x, portrait_rect.bottom + 10, area.w, 34)
        count_options = [(1, _("One Baron")), (2, _("Two Barons"))]
        draw_tabs(
            canvas,
            ("barons",),
            row,
            count_options,
            self._baron_count,
            partial(setattr, self, "_baron_count"),
        )
        description = (
            _("The small map.") if self._baron_count == 1 else _("The large map. Beat them both.")
        )
        canvas.draw_text(description, (row.centerx, row.bottom + 13), 12, MUTED, anchor="center")

        canvas.draw_text(_("Your name"), (area.x, row.bottom + 42), 12, MUTED, BOLD)
        self._name_field.draw(
            canvas, ("name",), row.move(0, 88), localize_name(get_default_name(0, HUMAN))
        )
        canvas.draw_text(_("His pace"), (area.x, row.bottom + 108), 12, MUTED, BOLD)
        draw_tabs(
            canvas,
            ("baron_speed",),
            row.move(0, 154),
            [(speed, _(label)) for speed, label in SPEEDS],
            context.settings.current.baron_speed,
            lambda speed: context.settings.apply_changes(baron_speed=speed),
            size=12,
        )
        draw_toggle(
            canvas,
            ("first_game",),
            (area.x, area.bottom - 40, area.w, 30),
            _("First game: three workers"),
            self._form.options["first_game"],
            partial(self._form.set_option, "first_game"),
            tooltip=Tooltip("", [_("You begin with an extra worker.")]),
        )

    def _draw_challenge_list(self, canvas: Canvas, area: FRect) -> None:
        title_rect = canvas.draw_text(_("Challenges"), (area.x, area.y + 14), 18, BRASS, TITLE)
        subtitle = _("Our own, not the printed ones. Combine any to make it harder.")
        canvas.draw_text(subtitle, (area.right, title_rect.centery), 12, MUTED, anchor="midright")
        names = self._component_index.challenges
        list_rect = FRect(area.x, area.y + 38, area.w, area.h - 38)
        height = (len(names) + 1) // 2 * (_CELL_HEIGHT + 2) - 8
        with self._scroll.open_region(canvas, ("challenges",), list_rect, height) as content_rect:
            width = (content_rect.w - 10) / 2
            for index, name in enumerate(names):
                row, column = divmod(index, 2)
                top_left = (
                    content_rect.x + column * (width + 10),
                    content_rect.y + row * (_CELL_HEIGHT + 2),
                )
                self._draw_challenge(canvas, FRect(top_left, (width, 64)), name)

    def _draw_challenge(self, canvas: Canvas, cell: FRect, name: str) -> None:
        enabled = name in self._challenges
        canvas.add_hotspot(("challenge", name, "cell"), cell, partial(self._toggle_challenge, name))
        canvas.draw_rect(cell, RAISED, BRASS if enabled else None, radius=10)
        toggle_rect = FRect(cell.x + 12, cell.y + 3, cell.w - 24, 26)
        label = challenges.get_challenge_name(name)
        on_toggle = partial(self._toggle_challenge, name)
        draw_toggle(canvas, ("challenge", name), toggle_rect, label, enabled, on_toggle, size=14)
        effect_text = challenges.describe_challenge(self._component_index, name)
        canvas.draw_paragraph(
            effect_text,
            (toggle_rect.x, toggle_rect.bottom, toggle_rect.w - 40, 0),
            12,
            MUTED,
            max_lines=2,
        )
