"""The map's pieces layer: power lines, towns and houses."""

from nucleum_game.games.powergrid import sprites, town_sprites
from nucleum_game.games.powergrid.geometry import get_geometry, get_house_rect
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import MUTED, blend_colours
from rules.powergrid import advice, events
from rules.powergrid.position import Position


def is_choosing_regions(state: Position) -> bool:
    return not state.round


def get_powered_houses(view: PowerGridViewModel) -> frozenset[tuple[str, int]]:
    """Return the (city, seat) of each powered house that no animation is hiding."""

    def list_powered_houses() -> list[tuple[str, int]]:
        seats = range(len(view.state.players))
        return [(city, seat) for seat in seats for city in _get_powered_cities(view, seat)]

    hidden_keys = view.animation_player.hidden_keys
    return frozenset(
        house_key
        for house_key in view.get_cached_value(("lit",), list_powered_houses)
        if ("lit", *house_key) not in hidden_keys
    )


def _get_powered_cities(view: PowerGridViewModel, seat: int) -> tuple[str, ...]:
    """Return the cities of `seat` to display as powered.

    Before the bureaucracy phase, these are the cities of its last `Paid` event, if any. Otherwise
    they come from `advice.lit_cities`.
    """
    if view.state.phase not in ("bureaucracy", "over"):
        for step in reversed(view.playback.history):
            for event in step.events:
                if isinstance(event, events.Paid) and event.seat == seat:
                    return event.cities
    return advice.lit_cities(view.state, seat)


def _list_visible_houses(view: PowerGridViewModel) -> list[tuple[str, int, int]]:
    """Return the (city, seat, plot index) of each house that no animation is hiding."""
    state, hidden_keys = view.state, view.animation_player.hidden_keys
    return [
        (city.name, seat, index)
        for city, seats in zip(state.map.cities, state.houses, strict=True)
        for index, seat in enumerate(seats)
        if ("house", city.name, seat) not in hidden_keys
    ]


def get_cache_key(view: PowerGridViewModel) -> object:
    state = view.state
    return (
        _list_visible_houses(view),
        state.step,
        state.area.region_bits,
        is_choosing_regions(state),
        get_powered_houses(view),
    )


def draw_cities(canvas: Canvas, view: PowerGridViewModel) -> None:
    state, geometry = view.state, get_geometry(view.state)
    powered_houses = get_powered_houses(view)
    house_rects = {
        (name, seat): get_house_rect(geometry.city_rects[name], index)
        for name, seat, index in _list_visible_houses(view)
    }
    for link in geometry.links:
        start, end = (geometry.city_rects[city.name].center for city in (link.a, link.b))
        town_sprites.draw_power_line(canvas, start, end)
    for rect in geometry.pylon_rects:
        town_sprites.draw_pylon(canvas, rect)
    town_sprites.draw_light_pools(
        canvas, [rect for key, rect in house_rects.items() if key in powered_houses]
    )
    for link, rect in geometry.cost_label_rects.items():
        town_sprites.draw_connection_cost(canvas, link.cost, rect.center)
    for city in geometry.cities:
        tint = sprites.REGION_COLOURS[state.map.region[city.region].colour]
        is_in_play = bool(city.bit & state.area.city_bits)
        town_sprites.draw_town(
            canvas,
            city.name,
            geometry.city_rects[city.name],
            tint if is_in_play else blend_colours(tint, MUTED, 0.3),
            state.step if is_in_play else 0,
        )
    for (name, seat), rect in house_rects.items():
        town_sprites.draw_house(
            canvas,
            rect,
            view.get_seat_icon_name(seat),
            view.get_seat_colour(seat),
            (name, seat) in powered_houses,
        )
