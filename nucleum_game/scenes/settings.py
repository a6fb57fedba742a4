"""The settings scene. Each change is applied and saved immediately."""

from collections.abc import Iterator, Sequence
from functools import partial

from pygame import FRect

from nucleum_game.i18n import LANGUAGES, N_, _, get_language
from nucleum_game.scenes.modal import ModalScene
from nucleum_game.scenes.shortcuts import ShortcutsScene
from nucleum_game.storage.settings import SPEEDS
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.slider import draw_slider
from nucleum_game.ui.theme import BOLD, BRASS, MUTED, RAISED, TABLE_CANVAS_SIZE
from nucleum_game.ui.widgets import draw_tabs, draw_toggle

_SCALES = ((0.85, N_("Small")), (1.0, N_("Medium")), (1.25, N_("Large")))
_COLUMN_WIDTH = 500
_GUTTER = 24
_HEADING_HEIGHT = 28
_ROW_HEIGHT = 76
_CONTROL_WIDTH = 280


def _draw_group(
    canvas: Canvas,
    x: float,
    y: float,
    heading: str,
    row_count: int = 2,
    row_height: float = _ROW_HEIGHT,
) -> Iterator[FRect]:
    """Draw `heading` and `row_count` row backgrounds, and yield each row's content rect."""
    canvas.draw_text(heading, (x + 4, y + 10), 13, BRASS, BOLD)
    for index in range(row_count):
        rect = FRect(x, y + _HEADING_HEIGHT + index * row_height, _COLUMN_WIDTH, row_height - 8)
        canvas.draw_rect(rect, RAISED, radius=10)
        yield FRect(rect.x + 16, rect.y + 5, rect.w - 32, 32)


def _draw_description(canvas: Canvas, row_rect: FRect, text: str) -> None:
    canvas.draw_text(text, (row_rect.x, row_rect.bottom + 11), 12, MUTED, max_width=row_rect.w)


class SettingsScene(ModalScene):
    """The settings form. Each control's key begins with the name of its setting."""

    def _change_setting(self, name: str, value: object) -> None:
        self.context.settings.apply_changes(**{name: value})

    def _set_tips_enabled(self, enabled: bool) -> None:
        self.context.settings.apply_changes(
            tips=enabled, tips_seen=() if enabled else self.context.settings.current.tips_seen
        )

    def _change_volume(self, name: str, level: float) -> None:
        self._change_setting(name, level)
        if name == "effects_volume":
            self.context.scenes.sounds.play_effect("match")

    def draw(self, canvas: Canvas) -> None:
        """Draw the four groups of settings."""
        group_height = _HEADING_HEIGHT + 2 * _ROW_HEIGHT + 8
        body = self.draw_frame(
            canvas, _("Settings"), 2 * _COLUMN_WIDTH + _GUTTER, 2 * group_height + _ROW_HEIGHT - 16
        )
        right_x, lower_y = body.right - _COLUMN_WIDTH, body.y + group_height

        language_row, first_row, second_row = _draw_group(canvas, body.x, body.y, _("Display"), 3)
        self._draw_language_tabs(canvas, language_row)
        self._draw_toggle(
            canvas, first_row, "fullscreen", _("Full screen"), _("F11 switches this at any time.")
        )
        self._draw_option_tabs(canvas, second_row, "interface_scale", _("Interface size"), _SCALES)
        compute_scale = self.context.scenes.compute_scale
        if len({compute_scale(factor, TABLE_CANVAS_SIZE) for factor, _label in _SCALES}) > 1:
            _draw_description(canvas, second_row, _("Smaller panels leave more room for the map."))
        else:
            _draw_description(
                canvas, second_row, _("In a window this small, all three sizes are the same.")
            )

        first_row, second_row = _draw_group(canvas, body.x, lower_y + _ROW_HEIGHT, _("Motion"))
        self._draw_option_tabs(canvas, first_row, "animation_speed", _("Animation speed"), SPEEDS)
        _draw_description(canvas, first_row, _("A click skips any animation."))
        self._draw_toggle(
            canvas,
            second_row,
            "reduced_motion",
            _("Reduced motion"),
            _("No shaking, no flashes, and menus that keep still."),
        )

        first_row, second_row = _draw_group(
            canvas, right_x, body.y, _("Sound"), row_height=_ROW_HEIGHT * 2 / 3
        )
        self._draw_volume_slider(canvas, first_row, "effects_volume", _("Effects"))
        self._draw_volume_slider(canvas, second_row, "music_volume", _("Music"))

        first_row, end_turn_row, second_row, third_row = _draw_group(
            canvas,
            right_x,
            lower_y - _ROW_HEIGHT * 2 / 3,
            _("At the table"),
            4,
            _ROW_HEIGHT * 11 / 12,
        )
        self._draw_toggle(
            canvas,
            end_turn_row,
            "auto_end_turn",
            _("End my turn for me"),
            _("In Nucleum, when nothing is left. A bot then moves at once: no undo."),
        )
        self._draw_toggle(
            canvas,
            first_row,
            "warn_before_draw",
            _("Warn before a draw"),
            _("Ask first when a move reveals something, as that cannot be undone."),
        )
        self._draw_toggle(
            canvas,
            second_row,
            "follow_active_board",
            _("Follow the active player"),
            _("Show the board of whoever must decide."),
        )
        draw_toggle(
            canvas,
            ("tips",),
            third_row,
            _("Tips"),
            self.context.settings.current.tips,
            self._set_tips_enabled,
            size=15,
        )
        _draw_description(
            canvas, third_row, _("Explain each new thing once. Switching them on starts afresh.")
        )
        self.draw_back_button(canvas, body)
        show_shortcuts = partial(self.context.scenes.push_scene, ShortcutsScene(self.context))
        self.draw_action_button(
            canvas, body, ("shortcuts",), _("Keys and buttons"), show_shortcuts, style="normal"
        )

    def _draw_language_tabs(self, canvas: Canvas, row_rect: FRect) -> None:
        canvas.draw_text(
            _("Language"), row_rect.midleft, 15, max_width=row_rect.w - _CONTROL_WIDTH - 8
        )
        area = (row_rect.right - _CONTROL_WIDTH, row_rect.y, _CONTROL_WIDTH, row_rect.h)
        on_choose = partial(self._change_setting, "language")
        draw_tabs(canvas, ("language",), area, list(LANGUAGES.items()), get_language(), on_choose)
        _draw_description(canvas, row_rect, _("The Polish translation is model-made."))

    def _draw_toggle(
        self, canvas: Canvas, row_rect: FRect, name: str, label: str, description: str
    ) -> None:
        _draw_description(canvas, row_rect, description)
        enabled = getattr(self.context.settings.current, name)
        draw_toggle(
            canvas, (name,), row_rect, label, enabled, partial(self._change_setting, name), size=15
        )

    def _draw_option_tabs(
        self,
        canvas: Canvas,
        row_rect: FRect,
        name: str,
        label: str,
        options: Sequence[tuple[float, str]],
    ) -> None:
        canvas.draw_text(label, row_rect.midleft, 15, max_width=row_rect.w - _CONTROL_WIDTH - 8)
        stored_value = getattr(self.context.settings.current, name)
        draw_tabs(
            canvas,
            (name,),
            (row_rect.right - _CONTROL_WIDTH, row_rect.y, _CONTROL_WIDTH, row_rect.h),
            [(value, _(option_label)) for value, option_label in options],
            min((value for value, _label in options), key=lambda value: abs(value - stored_value)),
            partial(self._change_setting, name),
        )

    def _draw_volume_slider(self, canvas: Canvas, row_rect: FRect, name: str, label: str) -> None:
        level = getattr(self.context.settings.current, name)
        canvas.draw_text(label, row_rect.midleft, 15, max_width=row_rect.w - _CONTROL_WIDTH - 8)
        level_text = _("{percent}%").format(percent=round(level * 100)) if level else _("Off")
        area = FRect(row_rect.right - _CONTROL_WIDTH, row_rect.y - 4, _CONTROL_WIDTH, 40)
        canvas.draw_text(level_text, (area.x - 10, area.centery), 12, MUTED, anchor="midright")
        draw_slider(canvas, (name,), area, level, partial(self._change_volume, name))
