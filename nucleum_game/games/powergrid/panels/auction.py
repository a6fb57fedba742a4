"""The decision panel for offering, bidding on and scrapping plants."""

from functools import partial

from pygame import FRect
from pygame.math import clamp

from nucleum_game.games.powergrid import sprites, tooltips
from nucleum_game.games.powergrid.panels.form_layout import FormLayout
from nucleum_game.games.powergrid.text import phrases, reasons
from nucleum_game.games.powergrid.text.phrases import POWERED_ICON, format_money
from nucleum_game.i18n import _
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.rich_text import format_rich_text, format_signed
from nucleum_game.ui.theme import (
    BOLD,
    ELECTRIC,
    FAINT,
    INK,
    MUTED,
    PAPER,
    TITLE,
    WARNING,
    blend_colours,
)
from nucleum_game.ui.widgets import draw_button
from rules.powergrid import advice
from rules.powergrid.components import Plant
from rules.powergrid.moves import DROP_OUT, PASS

_BID_STEPS = (-5, -1, 0, 1, 5)


def draw_auction_form(form: FormLayout) -> None:
    view, state = form.view, form.view.state
    plant_number = state.auction.plant if state.auction else view.selection.plant
    if state.scrapping and view.is_local_decision:
        _draw_scrap_form(form, state.scrapping.plant)
        return
    if plant_number is None:
        _draw_offer_prompt(form)
    else:
        _draw_offered_plant(form, state.component_index.plant[plant_number])
        _draw_bidders(form)
    if not view.is_local_decision:
        return
    if state.auction:
        form.draw_secondary_button(("drop",), _("Drop out"), partial(view.submit_moves, DROP_OUT))
    else:
        on_pass = partial(view.submit_moves, PASS) if PASS in state.legal_moves() else None
        form.draw_secondary_button(
            ("pass",), _("Pass"), on_pass, _("Everyone buys a plant in round 1.")
        )
    if plant_number is None:
        form.draw_primary_button(("bid",), _("Offer"), None, _("Pick a plant in the market first."))
    else:
        _draw_bid_controls(form, plant_number)


def _draw_offer_prompt(form: FormLayout) -> None:
    view, player = form.view, form.view.player
    if player.plants:
        form.draw_plants()
        form.draw_value_row(
            _("Your plants can power"),
            [str(advice.capacity(view.state, view.viewer_seat)), POWERED_ICON],
        )
    else:
        form.draw_message(
            _(
                "A plant's number is its lowest bid. Its foot shows the fuel for one run, and how "
                "many cities that powers."
            )
        )
    if view.is_seated and view.plan.steps:
        form.draw_remaining_money(0)
    _draw_bidders(form)
    if view.is_local_decision and view.state.round > 1:
        form.draw_message(_("If you pass, you buy no plant this round."))


def _draw_offered_plant(form: FormLayout, plant: Plant) -> None:
    canvas, view, auction = form.canvas, form.view, form.view.state.auction
    row = form.allocate_row(min(104, form.remaining_height - 100))
    card_rect = FRect(row.topleft, (row.h * 1.03, row.h))
    view.element_rects["lot",] = canvas.convert_to_pixel_rect(card_rect)
    sprites.draw_plant_card(canvas, plant, card_rect)
    text_rect = FRect(card_rect.right + 10, row.y, row.w - card_rect.w - 10, row.h)
    if auction:
        price_rect = canvas.draw_text(
            format_money(auction.bid), (text_rect.x, text_rect.y + 16), 28, ELECTRIC, TITLE
        )
        view.element_rects["price",] = canvas.convert_to_pixel_rect(price_rect)
        canvas.draw_text(
            view.format_seat_name(auction.leader),
            (text_rect.x, text_rect.y + 41),
            13,
            max_width=text_rect.w,
        )
    else:
        canvas.draw_paragraph(phrases.format_plant(plant), text_rect, 13, max_lines=3)
    if plant.amount:
        canvas.draw_paragraph(
            tooltips.format_run_cost(view, plant), text_rect.move(0, 55), 12, MUTED, max_lines=2
        )


def _draw_bidders(form: FormLayout) -> None:
    """Draw each seat's auction status, in clockwise order."""
    canvas, view, state = form.canvas, form.view, form.view.state
    auction = state.auction
    for seat, cell in enumerate(split_into_grid(form.allocate_row(24), len(state.players), 1, 3)):
        colour = view.get_seat_colour(seat)
        is_bidding = seat in (auction.bidders if auction else state.waiting)
        border_colour = colour if view.is_active(seat) else None
        canvas.draw_rect(
            cell,
            blend_colours(INK, colour, 0.22) if is_bidding else INK,
            border_colour,
            cell.h / 2,
            1.5,
        )
        status_icon = (
            "crown" if auction and seat == auction.leader else None if is_bidding else "close"
        )
        if seat not in state.waiting:
            status_icon = "check"
        icon_centre = cell.centerx - 8 * bool(status_icon), cell.centery
        canvas.draw_icon(
            view.get_seat_icon_name(seat),
            icon_centre,
            12,
            colour if is_bidding else blend_colours(INK, colour, 0.4),
        )
        if status_icon:
            canvas.draw_icon(
                status_icon, (cell.centerx + 8, cell.centery), 13, ELECTRIC if is_bidding else FAINT
            )


def _draw_bid_controls(form: FormLayout, plant_number: int) -> None:
    canvas, view = form.canvas, form.view
    quote = advice.quote_bid(view.state, view.viewer_seat, plant_number)
    if quote.obstacle:
        form.draw_primary_button(
            ("bid",), _("Bid"), None, reasons.format_plant_obstacle(quote, view.player.money)
        )
        return
    max_increment = len(quote.bids) - 1
    increment = min(view.selection.bid_increment, max_increment)
    bid, is_only_bidder = quote.bids[increment], len(view.state.waiting) == 1
    if not is_only_bidder:
        for step, cell in zip(
            _BID_STEPS, split_into_grid(form.allocate_row(26), len(_BID_STEPS), 1), strict=True
        ):
            new_increment = int(clamp(increment + step, 0, max_increment))
            if step:
                on_click = (
                    partial(view.update_selection, bid_increment=new_increment)
                    if new_increment != increment
                    else None
                )
                draw_button(
                    canvas, ("raise", step), cell, format_signed(step, show_plus=True), on_click
                )
            else:
                canvas.draw_text(str(bid), cell.center, 18, PAPER, BOLD, "center")
    form.draw_remaining_money(bid)
    if quote.must_scrap:
        capacity = advice.capacity_with(view.state, view.viewer_seat, plant_number)
        form.draw_message(
            format_rich_text(_("Scrapping one leaves plants for {n}{house}."), n=capacity), WARNING
        )
    template = (
        _("Bid {price}")
        if quote.is_raise
        else _("Buy for {price}")
        if is_only_bidder
        else _("Offer at {price}")
    )
    form.draw_primary_button(
        ("bid",),
        format_rich_text(template, price=format_money(bid)),
        partial(view.submit_moves, quote.move(bid)),
    )


def _draw_scrap_form(form: FormLayout, bought_plant: int) -> None:
    view, plant_number = form.view, form.view.selection.plant
    form.draw_plants()
    plant_limit = view.state.terms.plant_limit
    form.draw_message(
        format_rich_text(
            _("Nobody may keep more plants than {n}. Pick an older one to give up."), n=plant_limit
        )
    )
    if plant_number is None:
        form.draw_primary_button(("scrap",), _("Scrap"), None, _("Pick one of your plants first."))
        return
    scrap_moves = advice.scrap_choices(view.state, view.viewer_seat, bought_plant)[plant_number]
    move = scrap_moves[view.selection.mix_index % len(scrap_moves)]
    remaining_capacity = (
        advice.capacity(view.state, view.viewer_seat)
        - view.state.component_index.plant[plant_number].cities
    )
    form.draw_value_row(_("Your plants can power"), [str(remaining_capacity), POWERED_ICON])
    if any(move.fuel):
        form.draw_value_row(
            _("Fuel that no longer fits"), phrases.format_fuel_tokens(move.fuel), WARNING
        )
    if len(scrap_moves) > 1:
        form.draw_secondary_button(
            ("mix",),
            _("Other fuel"),
            partial(view.update_selection, mix_index=view.selection.mix_index + 1),
        )
    form.draw_primary_button(
        ("scrap",),
        format_rich_text(_("Scrap plant {n}"), n=plant_number),
        partial(view.submit_moves, move),
    )
