"""Drawing functions for Nucleum's pieces, at any size."""

# The aliased imports are explicit re-exports.
# ruff: noqa: PLC0414

import math
from collections.abc import Sequence

from pygame import FRect, Vector2

from nucleum_game.games.nucleum.piece_sprites import NEUTRAL_COLOUR as NEUTRAL_COLOUR
from nucleum_game.games.nucleum.piece_sprites import TURBINE_PERIOD as TURBINE_PERIOD
from nucleum_game.games.nucleum.piece_sprites import draw_piece as draw_piece
from nucleum_game.games.nucleum.piece_sprites import draw_seat_marker as draw_seat_marker
from nucleum_game.games.nucleum.piece_sprites import draw_site_outline as draw_site_outline
from nucleum_game.games.nucleum.piece_sprites import draw_space_outline as draw_space_outline
from nucleum_game.games.nucleum.piece_sprites import draw_track as draw_track
from nucleum_game.games.nucleum.piece_sprites import draw_uranium_cubes as draw_uranium_cubes
from nucleum_game.games.nucleum.text import descriptions
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import (
    BLACK,
    BOLD,
    BRASS,
    ELECTRIC,
    GREEN,
    INK,
    IVORY,
    ORANGE,
    PAPER,
    PURPLE,
    URANIUM,
    WHITE,
    Colour,
    blend_colours,
    replace_alpha,
)
from rules.nucleum.component_index import ComponentIndex
from rules.nucleum.moves import Use

CITY_COLOURS: dict[str, Colour] = {
    "white": IVORY,
    "purple": PURPLE,
    "green": GREEN,
    "orange": ORANGE,
}
"""RGB values of city and tile-end colours, by colour name."""
DECK_COLOURS: dict[str, Colour] = {"initial": GREEN, "silver": (176, 194, 214), "gold": ELECTRIC}
"""Contract colours by deck name. Decks that are not listed are purple."""
_DECK_DIAMOND_COUNTS = {"initial": 0, "silver": 1, "gold": 2}
CONTRACT_PAPER: Colour = (238, 227, 200)
PAPER_INK: Colour = (38, 30, 22)
TILE_SIZE = Vector2(80, 40)
_TILE_BODY_COLOUR: Colour = (236, 226, 200)
_TILE_EDGE_COLOUR: Colour = (112, 88, 52)
_TILE_THICKNESS_RATIO = 0.1
"""The height of a tile's visible edge, as a fraction of the tile's height."""
_DIGIT_HEIGHT_RATIO = 0.72
"""The height of a digit and its padding, as a fraction of the line height."""


def measure_min_line_height(canvas: Canvas) -> float:
    """Return the line height of the smallest font in `canvas` units, which varies with zoom."""
    return canvas.measure_text("0", 1).y


def _get_modifier_label(component_index: ComponentIndex, use: Use) -> tuple[str, Colour] | None:
    """Return the short label and colour of the first modifier of `use`, or None."""
    if use.action == "paid_income":
        return f"−{component_index.costs.paid_income}", ELECTRIC
    perks = component_index.perks[use]
    modifiers: tuple[tuple[int, str, Colour], ...] = (
        (perks.thaler_off, "−{}", ELECTRIC),
        (perks.workers_off, "−{}", PAPER),
        (perks.power, "+{}", ELECTRIC),
        (perks.uranium, "+{}", URANIUM),
        (2 * perks.double, "×{}", PAPER),
        (perks.amount if perks.amount > 1 else 0, "×{}", PAPER),
    )
    return next(
        ((template.format(amount), colour) for amount, template, colour in modifiers if amount),
        None,
    )


def _draw_end_cap(
    canvas: Canvas, colour: str | None, face_rect: FRect, cap_rect: FRect, radius: float
) -> None:
    """Fill the part of `face_rect` in `cap_rect` with the city `colour` and its symbol, or with
    bands of all city colours if `colour` is None.
    """
    band_colours = [CITY_COLOURS[colour]] if colour else list(CITY_COLOURS.values())
    band_rects = split_into_grid(cap_rect, 1, len(band_colours), 0)
    for band_colour, band_rect in zip(band_colours, band_rects, strict=True):
        with canvas.clip_to_rect(band_rect):
            canvas.draw_rect(face_rect, band_colour, radius=radius)
    if colour:
        canvas.draw_icon(f"colour_{colour}", cap_rect.center, cap_rect.w * 0.92, INK)


def _draw_tile_action(
    canvas: Canvas, component_index: ComponentIndex, use: Use, colour: str | None, rect: FRect
) -> None:
    """Draw one tile end in `rect`: a background tinted with `colour`, the icon of `use` and its
    modifier, if any.
    """
    tint = CITY_COLOURS[colour] if colour else PAPER
    fill, radius = blend_colours(INK, tint, 0.26 if colour else 0.1), rect.h * 0.1
    canvas.draw_rect(rect, blend_colours(fill, BLACK, 0.55), radius=radius)
    canvas.draw_rect((rect.x, rect.y + rect.h * 0.05, rect.w, rect.h * 0.95), fill, radius=radius)
    icon_rect = rect.copy()
    if modifier := _get_modifier_label(component_index, use):
        label, label_colour = modifier
        font_size = rect.h * 0.33
        label_size = canvas.measure_text(label, font_size, BOLD)
        label_height = label_size.y * _DIGIT_HEIGHT_RATIO
        is_legible = label_height <= rect.h * 0.52 and label_size.x <= rect.w * 1.1
        icon_rect.h -= label_height if is_legible else rect.h * 0.26
        label_centre = rect.centerx, (icon_rect.bottom + rect.bottom) / 2 - rect.h * 0.02
        if is_legible:
            canvas.draw_text(label, label_centre, font_size, label_colour, BOLD, "center")
        else:
            canvas.draw_circle(label_centre, rect.h * 0.1, label_colour)
    size = min(icon_rect.w * 0.9, icon_rect.h * 0.98)
    if use.action == "thaler_or_worker":
        offset = Vector2(0.2, 0.26) * size
        canvas.draw_icon("thaler", icon_rect.center - offset, size * 0.62)
        canvas.draw_icon("worker", icon_rect.center + offset, size * 0.68)
    else:
        icon_name = descriptions.get_action_icon(use.action)
        canvas.draw_icon(icon_name, icon_rect.center, size, blend_colours(tint, WHITE, 0.25))


def _draw_directive(canvas: Canvas, uses: Sequence[Use], rect: FRect) -> None:
    canvas.draw_rect(rect, INK, radius=rect.h * 0.1)
    canvas.draw_icon("directive", (rect.x + rect.w * 0.26, rect.centery), rect.h * 0.84, BRASS)
    for index, use in enumerate(uses):
        offset = Vector2(0, -rect.h * 0.31).rotate(index * 360 / len(uses))
        position = Vector2(rect.x + rect.w * 0.73, rect.centery + rect.h * 0.03) + offset
        canvas.draw_icon(descriptions.get_action_icon(use.action), position, rect.h * 0.32, PAPER)


def draw_tile_face(
    canvas: Canvas,
    component_index: ComponentIndex,
    tile_id: str,
    rect: FRect,
    wild: bool = False,
    swap_ends: bool = False,
) -> None:
    """Draw the unrotated tile `tile_id` in `rect`.

    If `swap_ends`, its second end is on the left.
    """
    tile, radius = component_index.tile[tile_id], rect.h * 0.15
    body_colour = _TILE_BODY_COLOUR if tile.colours else BRASS
    face_rect = FRect(rect.topleft, (rect.w, rect.h * (1 - _TILE_THICKNESS_RATIO)))
    canvas.draw_rect(rect, blend_colours(body_colour, _TILE_EDGE_COLOUR, 0.7), radius=radius)
    canvas.draw_rect(face_rect, body_colour, radius=radius)
    rim, cap_width = rect.h * 0.045, rect.h * 0.2
    if not tile.colours:
        _draw_directive(canvas, tile.uses, face_rect.inflate(-3 * rim, -3 * rim))
        return
    recess_size = rect.w / 2 - cap_width - rim * 0.7, face_rect.h - 2 * rim
    for side in (0, 1):
        end_index = side ^ swap_ends
        colour = None if wild else tile.colours[end_index]
        cap_rect = FRect(rect.x + side * (rect.w - cap_width), rect.y, cap_width, face_rect.h)
        _draw_end_cap(canvas, colour, face_rect, cap_rect, radius)
        recess_x = cap_rect.x - recess_size[0] if side else cap_rect.right
        recess_rect = FRect((recess_x, rect.y + rim), recess_size)
        _draw_tile_action(canvas, component_index, tile.uses[end_index], colour, recess_rect)
    canvas.draw_rect(face_rect, None, replace_alpha(WHITE, 70), radius, rect.h * 0.02)


def draw_tile(
    canvas: Canvas,
    component_index: ComponentIndex,
    tile_id: str,
    rect: FRect,
    angle: float = 0,
    alpha: float = 255,
    wild: bool = False,
    zoom: float = 1,
    vertical_scale: float = 1,
) -> None:
    """Draw the tile `tile_id` as a cached sprite at `rect`, rotated by `angle` degrees.

    At angle 0, its first end is on the left. Between 90 and 270 degrees, the ends are swapped and
    the sprite is rotated by a further 180, to keep the icons upright.
    """
    swap_ends = 90 < angle % 360 <= 270
    # A whole number of pixels keeps the tile aligned with an outline that is drawn in `rect`.
    margin = math.ceil(rect.h * 0.14 * canvas.scale) / canvas.scale

    def draw_sprite(sprite_canvas: Canvas) -> None:
        tile_rect = sprite_canvas.rect.inflate(-2 * margin, -2 * margin)
        for spread in (1.1, 0.6, 0.1):
            shadow_rect = tile_rect.inflate(margin * spread, margin * spread).move(0, margin * 0.4)
            sprite_canvas.draw_rect(shadow_rect, replace_alpha(BLACK, 55), radius=rect.h * 0.2)
        draw_tile_face(sprite_canvas, component_index, tile_id, tile_rect, wild, swap_ends)

    canvas.draw_sprite(
        ("tile", tile_id, wild, swap_ends),
        rect.inflate(2 * margin, 2 * margin).size,
        draw_sprite,
        rect.center,
        angle + 180 * swap_ends,
        alpha,
        zoom,
        vertical_scale,
    )


def get_deck_colour(component_index: ComponentIndex, contract_id: str) -> Colour:
    return DECK_COLOURS.get(component_index.contract_deck[contract_id], PURPLE)


def draw_contract_paper(
    canvas: Canvas,
    component_index: ComponentIndex,
    contract_id: str,
    rect: FRect,
    paper_colour: Colour = CONTRACT_PAPER,
) -> FRect:
    """Draw a blank contract card in `rect`, and return the area for its text.

    The left edge shows the tier by its colour and by 0 to 3 diamonds.
    """
    deck = component_index.contract_deck[contract_id]
    colour = get_deck_colour(component_index, contract_id)
    face_rect = FRect(rect.topleft, (rect.w, rect.h - 2))
    canvas.draw_rect(rect, blend_colours(paper_colour, _TILE_EDGE_COLOUR, 0.75), radius=4)
    canvas.draw_rect(face_rect, paper_colour, radius=4)
    band_rect = FRect(rect.topleft, (10, face_rect.h))
    with canvas.clip_to_rect(band_rect):
        canvas.draw_rect(face_rect, blend_colours(colour, INK, 0.12), radius=4)
    diamond_count = _DECK_DIAMOND_COUNTS.get(deck, 3)
    for index in range(diamond_count):
        centre = band_rect.center + Vector2(0, (index - (diamond_count - 1) / 2) * 7.5)
        canvas.draw_polygon([centre + Vector2(3, 0).rotate(90 * i) for i in range(4)], PAPER_INK)
    return FRect(band_rect.right + 5, rect.y, rect.w - band_rect.w - 9, face_rect.h)


def draw_contract_back(
    canvas: Canvas, component_index: ComponentIndex, contract_id: str, rect: FRect, alpha: float
) -> None:
    """Draw a contract as an icon on a paper card."""

    def draw_sprite(sprite_canvas: Canvas) -> None:
        text_rect = draw_contract_paper(
            sprite_canvas, component_index, contract_id, sprite_canvas.rect
        )
        sprite_canvas.draw_icon("contract", text_rect.center, text_rect.h * 0.8, PAPER_INK)

    key = "contract", component_index.contract_deck[contract_id]
    canvas.draw_sprite(key, rect.size, draw_sprite, rect.center, alpha=alpha)
