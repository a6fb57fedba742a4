"""Drawing functions and colours for plants, fuel and regions."""

from functools import partial

from pygame import FRect

from nucleum_game.games.powergrid.text import phrases
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.text import Content, Icon
from nucleum_game.ui.theme import (
    BOLD,
    INK,
    PAPER,
    TITLE,
    URANIUM,
    Colour,
    blend_colours,
    replace_alpha,
)
from rules.powergrid import storage
from rules.powergrid.components import Plant
from rules.powergrid.moves import Fuel

PLANT_CARD_SIZE = (68, 66)
FUEL_COLOURS: dict[str, Colour] = {
    "coal": (150, 164, 176),
    "oil": (155, 123, 232),
    "garbage": (217, 177, 59),
    "uranium": URANIUM,
    "hybrid": (196, 140, 170),
    "none": (90, 210, 225),
}
REGION_COLOURS: dict[str, Colour] = {
    "teal": (46, 150, 140),
    "brown": (158, 112, 66),
    "red": (176, 72, 66),
    "yellow": (170, 156, 60),
    "blue": (66, 106, 186),
    "purple": (132, 84, 170),
    "cyan": (56, 146, 176),
    "green": (72, 150, 76),
}
_PRINTED_HOUSE_COLOUR: Colour = (150, 84, 10)
_SKY_BAND_COUNT = 8
_PLANT_ICON_OVERRIDES = {"hybrid": "coal_plant", "none": "wind_plant"}


def format_plant_output(plant: Plant) -> Content:
    """Return the number of cities that `plant` powers, as rich text."""
    return [str(plant.cities), phrases.POWERED_ICON]


def draw_plant_card(canvas: Canvas, plant: Plant, rect: FRect, dimmed: bool = False) -> None:
    """Draw `plant` in `rect`: its number and icon, and a footer with its fuel and output."""
    tint = FUEL_COLOURS[plant.fuel]
    scale = min(rect.w / PLANT_CARD_SIZE[0], rect.h / PLANT_CARD_SIZE[1])
    paper_colour = blend_colours(PAPER, INK, 0.42) if dimmed else PAPER
    face = FRect(rect.topleft, (rect.w, rect.h - 2 * scale))
    canvas.draw_rect(rect, blend_colours(paper_colour, INK, 0.55), radius=6 * scale)
    canvas.draw_rect(face, paper_colour, radius=6 * scale)
    footer_rect = FRect(face.x + 2, face.bottom - 19 * scale, face.w - 4, 19 * scale)
    picture_rect = FRect(face.topleft, (face.w, footer_rect.y - face.y + 2.5 * scale))
    picture_rect.inflate_ip(-5 * scale, -5 * scale)
    sky_colour = blend_colours(tint, INK, 0.5) if dimmed else tint
    canvas.draw_sprite(
        ("plant picture", plant.fuel, dimmed, round(scale, 3)),
        picture_rect.size,
        partial(_draw_plant_picture, plant, sky_colour, scale),
        picture_rect.center,
    )
    tab_rect = FRect(face.topleft, (29 * scale, 21 * scale))
    canvas.draw_rect(tab_rect, paper_colour, radius=6 * scale)
    canvas.draw_text(str(plant.number), tab_rect.center, 17 * scale, INK, TITLE, "center")
    output_rect = canvas.draw_text(
        [str(plant.cities), Icon("house", _PRINTED_HOUSE_COLOUR)],
        footer_rect.midright,
        13 * scale,
        INK,
        BOLD,
        "midright",
    )
    if fuel_icons := phrases.list_fuel_icons(plant):
        amount_rect = canvas.draw_text(
            str(plant.amount), (footer_rect.x + 2, footer_rect.centery), 13 * scale, INK, BOLD
        )
        width_in_icons = 0.35 + 0.65 * len(fuel_icons)
        icon_size = min(14 * scale, (output_rect.x - amount_rect.right - 5) / width_in_icons)
        token_rect = FRect(amount_rect.right + 1, 0, icon_size * width_in_icons + 3, 16 * scale)
        canvas.draw_rect(token_rect.move_to(centery=footer_rect.centery), INK, radius=5 * scale)
        for index, icon in enumerate(fuel_icons):
            x = token_rect.x + 1.5 + icon_size * (0.5 + 0.65 * index)
            canvas.draw_icon(icon, (x, footer_rect.centery), icon_size)


def _draw_plant_picture(plant: Plant, tint: Colour, scale: float, canvas: Canvas) -> None:
    """Draw the silhouette of `plant` against a sky gradient in `tint`."""
    rect = canvas.rect
    for index in range(_SKY_BAND_COUNT):
        top = rect.h * index / _SKY_BAND_COUNT
        colour = blend_colours(
            blend_colours(INK, tint, 0.55), blend_colours(tint, PAPER, 0.4), index / _SKY_BAND_COUNT
        )
        canvas.draw_rect((rect.x, rect.y + top, rect.w, rect.h - top), colour, radius=3 * scale)
    ground_rect = FRect(rect.x, rect.bottom - 4 * scale, rect.w, 4 * scale)
    canvas.draw_rect(ground_rect, INK, radius=0)
    size = min(rect.h - 5 * scale, rect.w * 0.62)
    icon_name = _PLANT_ICON_OVERRIDES.get(plant.fuel, f"{plant.fuel}_plant")
    canvas.draw_icon(icon_name, (rect.right - size * 0.54, ground_rect.y - size * 0.46), size, INK)
    canvas.draw_icon("pylon", (rect.x + 11 * scale, ground_rect.y - 7 * scale), 16 * scale, INK)


def draw_plant_chip(canvas: Canvas, plant: Plant, rect: FRect, stored_fuel: Fuel) -> None:
    """Draw a compact form of `plant` in `rect`: its number, output and `stored_fuel`."""
    tint = FUEL_COLOURS[plant.fuel]
    canvas.draw_rect(rect, blend_colours(INK, tint, 0.17), replace_alpha(tint, 110), 4)
    tab_rect = FRect(rect.topleft, (19, 15))
    canvas.draw_rect(tab_rect, PAPER, radius=4)
    canvas.draw_text(str(plant.number), tab_rect.center, 12, INK, BOLD, "center")
    output_text = format_plant_output(plant)
    if canvas.measure_text(output_text, 12, BOLD).x > rect.w - tab_rect.w:
        output_text = f"{plant.cities} "
    canvas.draw_text(output_text, (rect.right, rect.y + 8), 12, PAPER, BOLD, "midright")
    draw_fuel_slots(
        canvas, plant, FRect(rect.x + 3, rect.y + 16, rect.w - 6, rect.h - 18), stored_fuel
    )


def draw_fuel_slots(canvas: Canvas, plant: Plant, row: FRect, stored_fuel: Fuel) -> None:
    """Draw one slot in `row` per token that `plant` can store, filled from `stored_fuel`.

    A gap separates the slots of the two runs. A plant that uses no fuel gets a wind icon instead.
    """
    if not plant.amount:
        canvas.draw_icon("wind_plant", row.center, row.h, FUEL_COLOURS["none"])
        return
    stored_icons = [
        icon
        for icon, count in zip(FUEL_COLOURS, stored_fuel, strict=False)
        for _token in range(count)
    ]
    slot_icons = phrases.list_fuel_icons(plant)
    slot_width = min(row.h, (row.w - 3) / storage.get_plant_capacity(plant))
    left = row.centerx - plant.amount * slot_width - 1.5
    for index in range(storage.get_plant_capacity(plant)):
        centre = left + (index + 0.5) * slot_width + 3 * (index >= plant.amount), row.centery
        if index < len(stored_icons):
            canvas.draw_icon(stored_icons[index], centre, min(row.h, slot_width * 1.3))
        else:
            canvas.draw_icon(
                slot_icons[index % len(slot_icons)], centre, min(row.h, slot_width * 1.1), alpha=62
            )
