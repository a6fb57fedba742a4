"""The player board: one section in detail, selected by tabs or by the sections' summaries."""

from functools import partial

from pygame import FRect

from nucleum_game.games.nucleum import interactions
from nucleum_game.games.nucleum.panels import experiments, income, supply
from nucleum_game.games.nucleum.view_model import BoardTab, NucleumViewModel
from nucleum_game.i18n import N_, _
from nucleum_game.table import interaction as elements
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.theme import BOLD, BRASS, INK, MUTED, PAPER, RAISED, TITLE
from nucleum_game.ui.widgets import draw_button, draw_tabs
from rules.nucleum.position import Player

_SECTION_LABELS: dict[BoardTab, str] = {
    "income": N_("Income"),
    "buildings": N_("Buildings"),
    "industry": N_("Industry"),
    "technology": N_("Technology"),
}
_DETAIL_RENDERERS = {
    "income": income.draw_income,
    "buildings": supply.draw_buildings,
    "industry": supply.draw_industry,
    "technology": experiments.draw_technologies,
}
_SUMMARY_RENDERERS = {
    "income": income.draw_summary,
    "buildings": supply.draw_buildings_summary,
    "industry": supply.draw_industry_summary,
    "technology": experiments.draw_summary,
}
_SUMMARY_WIDTH, _MIN_DETAIL_WIDTH, _HEADER_HEIGHT = 204, 380, 22


def draw_board(canvas: Canvas, view: NucleumViewModel, player: Player, area: FRect) -> None:
    """Draw the board of `player`, with every section's summary if `area` is wide enough."""
    interaction = (
        interactions.get_board_slot_interaction(view)
        if player.seat == view.viewer_seat
        else interactions.NO_INTERACTION
    )
    elements.register_element(canvas, view, ("board",), area, interaction)
    section, colour = view.tab, view.get_seat_colour(player.seat)
    name_right = area.right - _HEADER_HEIGHT - 4
    if area.w >= _SUMMARY_WIDTH + _MIN_DETAIL_WIDTH:
        summary_rect = FRect(area.topleft, (_SUMMARY_WIDTH, area.h))
        section = _draw_summaries(canvas, view, player, summary_rect)
        area = FRect(summary_rect.right + 8, area.y, area.w - _SUMMARY_WIDTH - 8, area.h)
        title, position = _(_SECTION_LABELS[section]), (name_right, area.y + 10)
        name_right = canvas.draw_text(title, position, 15, BRASS, TITLE, "midright").x
    else:
        options = [(tab, _(label)) for tab, label in _SECTION_LABELS.items()]
        width = sum(canvas.measure_text(label, 12, BOLD).x + 10 for _tab, label in options) + 6
        tabs_rect = FRect(name_right - width, area.y, width, _HEADER_HEIGHT)
        draw_tabs(
            canvas, ("tab",), tabs_rect, options, section, view.show_tab, size=12, colour=colour
        )
        name_right = tabs_rect.x
    canvas.draw_icon(view.get_seat_icon_name(player.seat), (area.x + 7, area.y + 11), 12, colour)
    name = view.match.seats[player.seat].label
    canvas.draw_text(
        name, (area.x + 16, area.y + 11), 13, colour, BOLD, max_width=name_right - area.x - 18
    )
    pin_rect = FRect(area.right - _HEADER_HEIGHT, area.y, _HEADER_HEIGHT, _HEADER_HEIGHT)
    _draw_pin_button(canvas, view, pin_rect)
    detail_rect = FRect(area.x, pin_rect.bottom + 3, area.w, area.bottom - pin_rect.bottom - 3)
    _DETAIL_RENDERERS[section](canvas, view, player, detail_rect)


def _draw_summaries(
    canvas: Canvas, view: NucleumViewModel, player: Player, area: FRect
) -> BoardTab:
    """Draw each section's summary, and return the hovered section or else the selected one."""
    rects = dict(zip(_SECTION_LABELS, split_into_grid(area, 1, 4, 2), strict=True))
    open_section = view.tab
    for section, rect in rects.items():
        if canvas.add_hotspot(("tab", section), rect, partial(view.show_tab, section)).hovered:
            open_section = section
    for section, rect in rects.items():
        is_open = section == open_section
        border = view.get_seat_colour(player.seat) if section == view.tab else None
        canvas.draw_rect(rect, RAISED if is_open else INK, border, 5)
        label, position = _(_SECTION_LABELS[section]), (rect.x + 6, rect.y + 8)
        canvas.draw_text(label, position, 12, PAPER if is_open else MUTED, BOLD)
        _SUMMARY_RENDERERS[section](canvas, view, player, rect.inflate(-10, -2))
    return open_section


def _draw_pin_button(canvas: Canvas, view: NucleumViewModel, rect: FRect) -> None:
    follows_active_board = view.context.settings.current.follow_active_board
    help_text = _("Keep your own board here while others move.")
    draw_button(
        canvas,
        ("pin",),
        rect,
        on_click=partial(
            view.context.settings.apply_changes, follow_active_board=not follows_active_board
        ),
        style="quiet" if follows_active_board else "primary",
        icon="pin",
        tooltip=Tooltip(
            _("Pin your board") if follows_active_board else _("Your board is pinned"), [help_text]
        ),
    )
