"""The decision panel: its frame, and dispatch to the current phase's form."""

from pygame import FRect, Surface

from nucleum_game.games.powergrid.panels import auction, building, firing, fuel_purchase, regions
from nucleum_game.games.powergrid.panels.form_layout import FormLayout
from nucleum_game.games.powergrid.text import phrases
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.i18n import _
from nucleum_game.table import interaction
from nucleum_game.table.floating_panel import draw_panel_background
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import BOLD, BRASS, PAPER, TITLE
from rules.powergrid import advice

_FORM_DRAWERS = {
    "regions": regions.draw_regions_form,
    "auction": auction.draw_auction_form,
    "resources": fuel_purchase.draw_fuel_form,
    "building": building.draw_building_form,
    "bureaucracy": firing.draw_firing_form,
}


def draw_decision_panel(canvas: Canvas, view: PowerGridViewModel, bounds: FRect) -> None:
    """Draw the panel at the bottom of `bounds`, only as tall as its content."""
    measuring_canvas = Canvas(Surface((1, 1)), canvas.scale)
    unused_height = _draw_content(measuring_canvas, view, bounds).unused_height
    rect = FRect(bounds.x, bounds.y + unused_height, bounds.w, bounds.h - unused_height)
    accent = view.get_seat_colour(view.viewer_seat) if view.is_local_decision else None
    canvas.add_hotspot(("panel", "desk"), rect, solid=True)
    draw_panel_background(canvas, rect, accent)
    _draw_content(canvas, view, bounds.move(0, unused_height), rect.bottom)


def _draw_content(
    canvas: Canvas, view: PowerGridViewModel, panel_rect: FRect, bottom: float | None = None
) -> FormLayout:
    """Draw the header and the current form in `panel_rect`, and return the `FormLayout`.

    The footer is drawn above `bottom`, which defaults to `panel_rect.bottom`.
    """
    state = view.state
    header_rect = FRect(panel_rect.x + 10, panel_rect.y + 4, panel_rect.w - 20, 26)
    title_width = header_rect.w
    if state.round and not state.is_over and view.is_money_visible(view.viewer_seat):
        money_text = phrases.format_money(
            view.animation_player.get_displayed_count(view.viewer_seat, "money", view.player.money)
        )
        money_rect = canvas.draw_text(money_text, header_rect.midright, 17, PAPER, BOLD, "midright")
        interaction.register_element(canvas, view, ("purse",), money_rect)
        title_width -= money_rect.w + 8
    title = _("Final ranking") if state.is_over else _("Regions")
    canvas.draw_text(
        view.format_seat_name(view.viewer_seat) if state.phase in phrases.PHASES else title,
        header_rect.midleft,
        15,
        BRASS,
        TITLE,
        max_width=title_width,
    )
    form = FormLayout(
        canvas,
        view,
        FRect(
            header_rect.x,
            header_rect.bottom + 2,
            header_rect.w,
            panel_rect.bottom - header_rect.bottom - 10,
        ),
        (bottom or panel_rect.bottom) - 8,
    )
    if view.is_over:
        _draw_ranking(form)
    elif state.phase in _FORM_DRAWERS:
        _FORM_DRAWERS[state.phase](form)
    return form


def _draw_ranking(form: FormLayout) -> None:
    for rank in advice.ranking(form.view.state):
        value_text = [
            f"{rank.powered}",
            phrases.POWERED_ICON,
            "   ",
            *phrases.format_money(rank.money),
        ]
        form.draw_value_row([f"{rank.place}  ", *form.view.format_seat_name(rank.seat)], value_text)
