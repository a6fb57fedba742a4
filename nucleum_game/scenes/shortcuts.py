"""The keyboard and controller reference, generated from the active bindings."""

import re
from collections.abc import Sequence

from pygame import FRect

from nucleum_game.context import AppContext
from nucleum_game.i18n import _
from nucleum_game.scenes.modal import FOOTER_HEIGHT, HEADER_HEIGHT, ModalScene
from nucleum_game.ui import bindings
from nucleum_game.ui import text as typeset
from nucleum_game.ui.bindings import Binding
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Hotspot, Tooltip
from nucleum_game.ui.scroll import ScrollView
from nucleum_game.ui.theme import BODY, BOLD, BRASS, ELECTRIC, INK, LINE, MUTED, PAPER, RAISED

_COLUMN_WIDTHS = (610, 510)
_GUTTER = 24
_ROW_HEIGHT = 27
_KEYS_COLUMN_WIDTH, _BUTTON_COLUMN_WIDTH = 170, 132


def list_scene_shortcuts(hotspots: Sequence[Hotspot]) -> list[Binding]:
    """Return the non-global shortcuts of `hotspots`, named by label or tooltip title."""
    global_keys = {key for binding in bindings.ALL_BINDINGS for key in binding.keys}
    bindings_by_keys = {}
    for hotspot in hotspots:
        if scene_keys := tuple(key for key in hotspot.shortcuts if key not in global_keys):
            tooltip = (
                hotspot.tooltip() if callable(hotspot.tooltip) else hotspot.tooltip
            ) or Tooltip()
            label = typeset.convert_to_plain_text(
                typeset.create_runs(hotspot.label or tooltip.title, PAPER, BODY)
            )
            # Strip the parenthesized key from a tooltip's title, as keys have their own column.
            bindings_by_keys[scene_keys] = Binding(re.sub(r"\s*\([^()]*\)$", "", label), scene_keys)
    return [binding for binding in bindings_by_keys.values() if binding.description]


class ShortcutsScene(ModalScene):
    """The global bindings, the table bindings and the shortcuts of the scene below."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._scroll = ScrollView()

    def draw(self, canvas: Canvas) -> None:
        """Draw the binding groups in two columns."""
        global_bindings, table_bindings = (
            [binding._replace(description=_(binding.description)) for binding in group]
            for group in (bindings.NAVIGATION_BINDINGS, bindings.TABLE_BINDINGS)
        )
        groups = [(_("At the table"), table_bindings)]
        if scene_bindings := list_scene_shortcuts(self.context.scenes.covered_hotspots):
            groups.append((_("On this screen"), scene_bindings))
        content_height = sum(len(rows) + 1 for _title, rows in groups) * _ROW_HEIGHT
        max_height = canvas.rect.h - HEADER_HEIGHT - FOOTER_HEIGHT - 14
        height = max((len(global_bindings) + 1) * _ROW_HEIGHT, min(content_height, max_height))
        body = self.draw_frame(canvas, _("Keys and buttons"), sum(_COLUMN_WIDTHS) + _GUTTER, height)
        _draw_group(
            canvas,
            FRect(body.topleft, (_COLUMN_WIDTHS[0], _ROW_HEIGHT)),
            _("Everywhere"),
            global_bindings,
        )
        column = FRect(body.right - _COLUMN_WIDTHS[1], body.y, _COLUMN_WIDTHS[1], body.h)
        with self._scroll.open_region(canvas, ("shortcuts",), column, content_height) as content:
            row = FRect(content.topleft, (content.w, _ROW_HEIGHT))
            for title, rows in groups:
                _draw_group(canvas, row, title, rows)
                row.y += (len(rows) + 1) * _ROW_HEIGHT
        self.draw_back_button(canvas, body)
        footer_text = _(
            "Buttons are named as on an Xbox controller. In a text field, A opens a keyboard."
        )
        footer_position = body.right, body.bottom + 38
        canvas.draw_text(
            footer_text, footer_position, 12, MUTED, anchor="midright", max_width=body.w - 200
        )


def _draw_group(
    canvas: Canvas, header_rect: FRect, title: str, group_bindings: Sequence[Binding]
) -> None:
    keys_x = header_rect.right - _KEYS_COLUMN_WIDTH - _BUTTON_COLUMN_WIDTH
    button_x = header_rect.right - _BUTTON_COLUMN_WIDTH
    canvas.draw_text(title, (header_rect.x + 10, header_rect.centery), 13, BRASS, BOLD)
    canvas.draw_text(_("Keyboard"), (keys_x, header_rect.centery), 12, MUTED)
    if any(binding.button for binding in group_bindings):
        canvas.draw_text(_("Controller"), (button_x, header_rect.centery), 12, MUTED)
    for index, binding in enumerate(group_bindings):
        row_rect = header_rect.move(0, (index + 1) * _ROW_HEIGHT)
        if index % 2 == 0:
            canvas.draw_rect(row_rect, RAISED, radius=6)
        canvas.draw_text(
            binding.description,
            (row_rect.x + 10, row_rect.centery),
            13,
            max_width=keys_x - row_rect.x - 18,
        )
        x = keys_x
        for name in bindings.format_key_names(binding.keys):
            keycap_rect = FRect(
                x,
                row_rect.y + 3,
                max(22, canvas.measure_text(name, 11, BOLD).x + 12),
                row_rect.h - 6,
            )
            canvas.draw_rect(keycap_rect, INK, LINE, radius=5)
            canvas.draw_text(name, keycap_rect.center, 11, PAPER, BOLD, "center")
            x = keycap_rect.right + 4
        if binding.button:
            name = bindings.format_button_name(binding.button)
            canvas.draw_text(
                name,
                (button_x, row_rect.centery),
                12,
                ELECTRIC,
                BOLD,
                max_width=_BUTTON_COLUMN_WIDTH - 4,
            )
