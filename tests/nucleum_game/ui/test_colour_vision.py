"""Tests that related colours remain distinguishable with each type of dichromacy."""

from itertools import combinations

import pytest

from nucleum_game.games.nucleum import sprites
from nucleum_game.games.nucleum.map.cities import RED_BORDER_COLOUR
from nucleum_game.table.interaction import HIGHLIGHT_COLOUR
from nucleum_game.ui.theme import ASSET_DIRECTORY, DANGER, LINE, PAPER, SEAT_COLOURS, WARNING, WHITE
from tools.generators.colour_vision import VISION_MATRICES, compute_colour_distance

MIN_DISTANCE = 11
"""About five times the just-noticeable difference."""
COLOUR_GROUPS = {
    "seats": list(SEAT_COLOURS.values()),
    "cities and tile ends": list(sprites.CITY_COLOURS.values()),
    "outlines of a site": [HIGHLIGHT_COLOUR, WARNING, WHITE, RED_BORDER_COLOUR, LINE],
    "gains and losses": [PAPER, DANGER],
}


@pytest.mark.parametrize("vision_type", VISION_MATRICES)
@pytest.mark.parametrize("group", COLOUR_GROUPS)
def test_group_colours_exceed_minimum_distance(group, vision_type):
    for first, second in combinations(COLOUR_GROUPS[group], 2):
        assert compute_colour_distance(first, second, vision_type) >= MIN_DISTANCE, (first, second)


@pytest.mark.parametrize(
    ("vision_type", "first", "second"),
    [
        ("protanopia", (240, 148, 62), (92, 184, 116)),
        ("deuteranopia", (200, 90, 60), (110, 150, 50)),
        ("tritanopia", (60, 170, 230), (40, 180, 170)),
    ],
)
def test_simulation_reduces_distance_of_confusable_colours(vision_type, first, second):
    assert (
        compute_colour_distance(first, second, vision_type)
        < compute_colour_distance(first, second, "typical") / 2
    )


def test_seat_and_city_colours_have_distinct_icons():
    names = [f"seat_{name}" for name in SEAT_COLOURS] + [
        f"colour_{name}" for name in sprites.CITY_COLOURS
    ]
    assert len({(ASSET_DIRECTORY / "icons" / f"{name}.svg").read_bytes() for name in names}) == len(
        names
    )
