"""The guide's figures, drawn with the table's own sprites."""

from collections.abc import Sequence
from itertools import pairwise, permutations

from pygame import FRect

from nucleum_game.games.powergrid import sprites, town_sprites
from nucleum_game.games.powergrid.geometry import get_house_rect, measure_city_size
from nucleum_game.guide.entries import Figure
from nucleum_game.guide.figures import FigureItem, create_row_figure
from nucleum_game.guide.page import FIGURE_WIDTH
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.text import Content
from nucleum_game.ui.theme import SEAT_COLOURS
from rules.powergrid import storage
from rules.powergrid.component_index import ComponentIndex
from rules.powergrid.components import Plant
from rules.powergrid.map_index import City, Link, MapIndex
from rules.powergrid.position import Position

READER_COLOUR, OPPONENT_COLOUR, SECOND_OPPONENT_COLOUR = "teal", "red", "yellow"
_FUEL_SLOTS_HEIGHT, _CONNECTION_LENGTH = 18, 26


def list_lowest_plants(component_index: ComponentIndex, *fuels: str) -> list[Plant]:
    """Return the lowest-numbered plant for each of `fuels`, skipping fuels with none."""
    lowest_by_fuel = {plant.fuel: plant for plant in reversed(component_index.plants)}
    return [
        plant
        for fuel in fuels
        for plant_fuel, plant in lowest_by_fuel.items()
        if plant_fuel == fuel
    ]


def _create_card_drawer(plant: Plant, dimmed: bool) -> FigureItem:
    return lambda canvas, rect: sprites.draw_plant_card(canvas, plant, rect, dimmed)


def build_cards_figure(
    plants: Sequence[Plant], caption: Content = "", undimmed_count: int | None = None
) -> Figure:
    """Return a figure of `plants`, four per row, dimmed after the first `undimmed_count`."""
    dimmed_plants = plants[undimmed_count:] if undimmed_count is not None else ()
    return create_row_figure(
        [_create_card_drawer(plant, plant in dimmed_plants) for plant in plants], caption, (61, 60)
    )


def build_stored_fuel_figure(
    plants: Sequence[Plant], run_count: int, caption: Content = ""
) -> Figure:
    """Return a figure of `plants` with fuel for `run_count` runs. Hybrids hold a mix."""

    def create_plant_drawer(plant: Plant) -> FigureItem:
        mixes = storage.list_fuel_mixes(plant, plant.amount * run_count)

        def draw_plant(canvas: Canvas, rect: FRect) -> None:
            card_rect = FRect(rect.topleft, (rect.w, rect.h - _FUEL_SLOTS_HEIGHT - 2))
            sprites.draw_plant_card(canvas, plant, card_rect)
            slots_rect = FRect(rect.x, card_rect.bottom + 2, rect.w, _FUEL_SLOTS_HEIGHT)
            sprites.draw_fuel_slots(canvas, plant, slots_rect, mixes[len(mixes) // 2])

        return draw_plant

    return create_row_figure(
        [create_plant_drawer(plant) for plant in plants], caption, (84, 80 + _FUEL_SLOTS_HEIGHT)
    )


def find_example_path(state: Position) -> list[Link]:
    """Return the links of a cheapest route between two cities of `state`, for use in figures.

    Candidates are ranked by a length closest to two links, then by having no zero-cost link, then
    by the shortest city names.
    """
    area = (
        state.area
        if state.round
        else state.map.get_area(state.map.list_playable_region_sets(state.terms.regions)[0])
    )
    routes = [
        area.find_cheapest_route(start.bit, end) for start, end in permutations(area.cities, 2)
    ]
    costs = {frozenset((link.a, link.b)): link.cost for link in state.map.links}
    paths = [
        [Link(a, b, costs[frozenset((a, b))]) for a, b in pairwise(city_route)]
        for city_route in routes
    ]
    return min(
        paths,
        key=lambda path: (
            abs(len(path) - 2),
            not all(link.cost for link in path),
            max(len(city.name) for link in path for city in (link.a, link.b)),
        ),
    )


def _draw_city(
    canvas: Canvas,
    map_index: MapIndex,
    city: City,
    rect: FRect,
    house_colours: Sequence[str],
    step: int,
    is_powered: bool,
) -> None:
    house_rects = [get_house_rect(rect, index) for index in range(len(house_colours))]
    tint = sprites.REGION_COLOURS[map_index.region[city.region].colour]
    town_sprites.draw_light_pools(canvas, house_rects if is_powered else [])
    town_sprites.draw_town(canvas, city.name, rect, tint, step)
    for house_rect, colour in zip(house_rects, house_colours, strict=True):
        town_sprites.draw_house(
            canvas, house_rect, f"seat_{colour}", SEAT_COLOURS[colour], is_powered
        )


def build_path_figure(
    map_index: MapIndex,
    path: Sequence[Link],
    houses: Sequence[Sequence[str]],
    caption: Content = "",
    step: int = 1,
    powered_count: int = 0,
) -> Figure:
    """Return a figure of `path` with `houses`. The first `powered_count` cities glow."""
    path_cities = [path[0].a, *(link.b for link in path)]
    city_rects, x = [], 0.0
    for city in path_cities:
        city_rects.append(FRect((x, 6), measure_city_size(city.name)))
        x = city_rects[-1].right + _CONNECTION_LENGTH
    zoom = FIGURE_WIDTH / city_rects[-1].right

    def draw_path(figure_canvas: Canvas) -> None:
        with figure_canvas.open_viewport(
            figure_canvas.rect.inflate(24, 24), (0, 0), zoom
        ) as canvas:
            for link, (left, right) in zip(path, pairwise(city_rects), strict=True):
                town_sprites.draw_power_line(canvas, left.center, right.center)
                midpoint = left.right + _CONNECTION_LENGTH / 2, left.centery
                town_sprites.draw_connection_cost(canvas, link.cost, midpoint)
            for index, (city, city_rect, house_colours) in enumerate(
                zip(path_cities, city_rects, houses, strict=False)
            ):
                _draw_city(
                    canvas, map_index, city, city_rect, house_colours, step, index < powered_count
                )

    return Figure((FIGURE_WIDTH, (city_rects[0].bottom + 6) * zoom), draw_path, caption)
