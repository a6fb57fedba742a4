"""The map's click targets, with route and price previews."""

from functools import partial
from itertools import pairwise

from pygame import FRect, Vector2

from nucleum_game.games.powergrid import interactions, tooltips, town_sprites
from nucleum_game.games.powergrid.geometry import LABEL_FONT_SIZE, get_geometry, get_house_rect
from nucleum_game.games.powergrid.map import cities
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.table import interaction
from nucleum_game.table.interaction import HIGHLIGHT_COLOUR
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import BOLD, INK, MUTED, PAPER, WHITE, Colour, replace_alpha
from rules.powergrid.advice import CityQuote, Obstacle


def draw_targets(canvas: Canvas, view: PowerGridViewModel) -> None:
    state, geometry, hovered_key = view.state, get_geometry(view.state), canvas.pointer.hovered
    hovered_city = (
        state.map.city.get(str(hovered_key[1]))
        if hovered_key and hovered_key[0] == "city"
        else None
    )
    if not cities.is_choosing_regions(state) and not state.is_over:
        for step in view.plan.steps:
            _draw_route(canvas, view, step, view.get_seat_colour(view.viewer_seat))
        if hovered_city:
            _draw_route(canvas, view, view.quote_city(hovered_city.name), WHITE)
    hovered_region = (
        hovered_city.region if hovered_city and cities.is_choosing_regions(state) else None
    )
    if hovered_key and hovered_key[0] == "region":
        hovered_region = str(hovered_key[1])
    hovered_seat = hovered_key[1] if hovered_key and hovered_key[0] == "seat" else None
    for city in geometry.cities:
        rect = geometry.city_rects[city.name]
        city_interaction = interactions.get_city_interaction(view, city)
        get_tooltip = partial(tooltips.build_city_tooltip, view, city)
        interaction_state = interaction.register_element(
            canvas, view, ("city", city.name), rect, city_interaction, get_tooltip
        )
        if city.region == hovered_region or hovered_seat in state.houses[city.index]:
            canvas.draw_rect(rect.inflate(4, 4), None, WHITE, 8, 2)
        elif city_interaction.selected or interaction_state.hovered:
            interaction.draw_outline(
                canvas, rect.inflate(3, 3), city_interaction, interaction_state
            )
        elif city_interaction.highlighted and cities.is_choosing_regions(state):
            plate = town_sprites.get_name_plate_rect(city.name, rect).inflate(3, 3)
            interaction.draw_outline(canvas, plate, city_interaction, interaction_state)
        if view.can_prepare("building") or city_interaction.selected:
            _draw_price(canvas, view, view.quote_city(city.name), city_interaction.selected)


def _draw_route(canvas: Canvas, view: PowerGridViewModel, quote: CityQuote, colour: Colour) -> None:
    """Draw the connections of `quote.route` and their cost labels in `colour`."""
    geometry = get_geometry(view.state)
    for endpoints in pairwise(quote.route):
        points = geometry.get_connection_line(*endpoints).points
        canvas.draw_polyline(points, replace_alpha(colour, 70), 8)
        canvas.draw_polyline(points, colour, 3)
        for link, rect in geometry.cost_label_rects.items():
            if {link.a.name, link.b.name} == {*endpoints}:
                town_sprites.draw_connection_cost(canvas, link.cost, rect.center, colour, INK)


def _draw_price(
    canvas: Canvas, view: PowerGridViewModel, quote: CityQuote, is_planned: bool
) -> None:
    """Draw a tag with `quote.price` over the house's plot, unless `quote` has an obstacle other
    than `Obstacle.MONEY`.
    """
    if quote.obstacle not in (None, Obstacle.MONEY):
        return
    house_rect = get_house_rect(get_geometry(view.state).city_rects[quote.city], quote.house)
    price_text = str(quote.price)
    width = max(house_rect.w - 2, canvas.measure_text(price_text, LABEL_FONT_SIZE, BOLD).x + 3)
    tag = FRect(house_rect.centerx - width / 2, house_rect.y + 2, width, 16)
    fill_colour = MUTED if quote.obstacle else PAPER
    if is_planned or (view.is_local_decision and not quote.obstacle):
        fill_colour = view.get_seat_colour(view.viewer_seat) if is_planned else HIGHLIGHT_COLOUR
    tip = Vector2(tag.midbottom)
    canvas.draw_rect(tag, fill_colour, INK, 4)
    canvas.draw_polygon(
        [tip + Vector2(-4, -1), tip + Vector2(4, -1), tip + Vector2(0, 4)], fill_colour
    )
    canvas.draw_text(price_text, tag.center, LABEL_FONT_SIZE, INK, BOLD, "center")
