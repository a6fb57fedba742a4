"""The focus ring and the gamepad button legend."""

from pygame import FRect, Vector2

from nucleum_game.i18n import _
from nucleum_game.ui import bindings, focus_navigation
from nucleum_game.ui.bindings import Binding
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Hotspot
from nucleum_game.ui.pointer_input import InputDispatcher
from nucleum_game.ui.text import Span
from nucleum_game.ui.theme import BOLD, ELECTRIC, INK, LINE, PAPER, WHITE


def draw_focus_ring(canvas: Canvas, hotspot: Hotspot) -> None:
    """Draw a ring around `hotspot`, white inside amber for contrast on any background."""
    rect = canvas.convert_to_unit_rect(hotspot.unclipped_rect if hotspot.angle else hotspot.rect)
    bands = ((12, INK, 6), (10, ELECTRIC, 3), (6, WHITE, 2))
    for margin, colour, width in bands:
        ring = rect.inflate(margin, margin)
        if hotspot.angle:
            ring.inflate_ip(-width, -width)
            corners = (ring.topleft, ring.topright, ring.bottomright, ring.bottomleft)
            rotated_corners = [
                (Vector2(corner) - ring.center).rotate(hotspot.angle) + ring.center
                for corner in corners
            ]
            canvas.draw_polyline([*rotated_corners, *rotated_corners[:2]], colour, width)
        else:
            canvas.draw_rect(ring, border=colour, radius=5.5 + margin / 2, width=width)


def _list_legend_entries(
    dispatcher: InputDispatcher, has_virtual_keyboard: bool
) -> list[tuple[Binding, str]]:
    """Return the bindings that currently have an effect, each with its label."""
    if has_virtual_keyboard:
        return [
            (bindings.ACTIVATE, _("Type")),
            (bindings.ROTATE, _("Erase")),
            (bindings.NEXT_PANEL, "Shift"),
            (bindings.END_TURN, _("Space bar")),
            (bindings.MENU, _("Done")),
            (bindings.BACK, _("Close")),
        ]
    hotspots, hotspot = dispatcher.hotspots, dispatcher.find_hotspot(dispatcher.pointer.focused)
    is_table = focus_navigation.is_table_screen(hotspots)

    def is_enabled(binding: Binding) -> bool:
        shortcut_hotspot = dispatcher.find_shortcut_hotspot(binding.keys[0])
        return bool(shortcut_hotspot and shortcut_hotspot.on_click)

    candidates = (
        (bindings.ACTIVATE, _("Type"), hotspot and hotspot.editor),
        (bindings.ACTIVATE, _("Choose"), hotspot and hotspot.on_click),
        (bindings.BACK, _("Back"), is_enabled(bindings.BACK)),
        (bindings.ROTATE, _("Turn the tile"), hotspot and hotspot.on_right_click),
        (
            bindings.OVERVIEW,
            _("Overview"),
            is_table and is_enabled(bindings.OVERVIEW) and not (hotspot and hotspot.on_right_click),
        ),
        (bindings.NEXT, _("Next choice"), is_table and focus_navigation.list_choices(hotspots)),
        (bindings.NEXT_PANEL, _("Next panel"), len(focus_navigation.group_by_zone(hotspots)) > 1),
        (
            bindings.PAN,
            _("Scroll"),
            not is_table and focus_navigation.find_scroll_region(hotspots, hotspot),
        ),
        (bindings.END_TURN, _("End or skip"), is_enabled(bindings.END_TURN)),
        (bindings.UNDO, _("Undo"), is_enabled(bindings.UNDO)),
        (bindings.GUIDE, _("Rules"), is_table),
        (bindings.MENU, _("Menu"), is_table),
    )
    return [(binding, label) for binding, label, is_available in candidates if is_available]


def draw_button_legend(
    canvas: Canvas, dispatcher: InputDispatcher, has_virtual_keyboard: bool
) -> None:
    """Draw the legend on the lower edge of a table's map, or else in the window's corner."""
    line: list[str | Span] = []
    for binding, label in _list_legend_entries(dispatcher, has_virtual_keyboard):
        name = bindings.format_button_name(binding.button)
        line += ["    " if line else "", Span(name, ELECTRIC, BOLD), " " + label]
    if not line:
        return
    background_rect = FRect(0, 0, canvas.measure_text(line, 11).x + 20, 17)
    background_rect.bottomright = canvas.rect.right - 6, canvas.rect.bottom - 3
    map_region = focus_navigation.find_scroll_region(dispatcher.hotspots, None)
    if map_region and focus_navigation.is_table_screen(dispatcher.hotspots):
        background_rect.center = canvas.convert_to_unit_rect(map_region.rect).move(0, -1).midbottom
    background_rect.clamp_ip(canvas.rect.inflate(-6, -6))
    canvas.draw_rect(background_rect, INK, LINE, radius=8.5)
    canvas.draw_text(line, background_rect.center, 11, PAPER, anchor="center")
