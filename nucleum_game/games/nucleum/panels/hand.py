"""Layout and drawing of a player's hand of action tiles, in curved rows."""

from functools import partial
from math import ceil
from typing import NamedTuple

from pygame import FRect

from nucleum_game.games.nucleum import interactions, sprites, tooltips
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import _
from nucleum_game.table import interaction as elements
from nucleum_game.ui.badges import draw_badge
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import INK, MUTED
from rules.nucleum.position import Player

_MAX_TILE_WIDTH, _TILE_GAP = 124, 6
_MAX_FAN_ANGLE, _MAX_ARC_HEIGHT = 5, 7
_LIFT_HEIGHT, _LIFT_ZOOM, _MIN_LIFTED_WIDTH = 6, 1.1, 84
_EXTRA_ROW_PENALTY = 0.9
"""The factor by which each extra row discounts the tile width when row counts are compared."""


class TilePlacement(NamedTuple):
    rect: FRect
    angle: float


def compute_tile_placements(tile_count: int, area: FRect) -> list[TilePlacement]:
    """Return a rectangle and angle for each of `tile_count` non-overlapping tiles in `area`.

    The row count maximises the tile width, up to `_MAX_TILE_WIDTH`, with a penalty for each extra
    row.
    """
    inner_rect = area.inflate(-8, -2)

    def compute_tile_width(row_count: int) -> float:
        return min(
            _MAX_TILE_WIDTH,
            inner_rect.w / ceil(tile_count / row_count) - _TILE_GAP,
            2 * (inner_rect.h / row_count - _TILE_GAP),
        )

    row_count = max(
        range(1, tile_count + 1),
        key=lambda count: compute_tile_width(count) * _EXTRA_ROW_PENALTY**count,
    )
    width, column_count = compute_tile_width(row_count), ceil(tile_count / row_count)
    row_pitch = width / 2 + _TILE_GAP
    # The fan uses only the spare height, so a crowded hand has straight rows.
    fan_fraction = min(1, max(0, inner_rect.h - row_count * row_pitch) / (2.5 * _MAX_ARC_HEIGHT))
    placements = []
    for index in range(tile_count):
        row, column = divmod(index, column_count)
        column_offset = column - (min(column_count, tile_count - row * column_count) - 1) / 2
        arc_position = column_offset / max(1, (column_count - 1) / 2)
        centre = (
            inner_rect.centerx + column_offset * (width + _TILE_GAP),
            inner_rect.centery
            + (row - (row_count - 1) / 2) * row_pitch
            + (arc_position**2 - 0.5) * _MAX_ARC_HEIGHT * fan_fraction,
        )
        placements.append(
            TilePlacement(
                FRect(0, 0, width, width / 2).move_to(center=centre),
                round(arc_position * _MAX_FAN_ANGLE * fan_fraction),
            )
        )
    return placements


def draw_hand(canvas: Canvas, view: NucleumViewModel, player: Player, area: FRect) -> None:
    """Draw the hand of `player` in `area`.

    A hovered or selected tile is enlarged and drawn last.
    """
    if not player.hand:
        if view.state.round:
            draw_badge(canvas, _("Empty until the next Recharge"), area.center, INK, MUTED, 13)
        return
    draw_tile = partial(sprites.draw_tile, canvas, view.state.component_index)
    lifted_tiles = []
    for tile_id, (rect, angle) in zip(
        player.hand, compute_tile_placements(len(player.hand), area), strict=True
    ):
        key = ("hand", player.seat, tile_id)
        interaction = interactions.get_hand_tile_interaction(view, player.seat, tile_id)
        tooltip = partial(tooltips.build_tile_tooltip, view, tile_id)
        interaction_state = elements.register_element(
            canvas, view, key, rect, interaction, tooltip, angle=angle
        )
        if key in view.animation_player.hidden_keys:
            continue
        if view.context.scenes.pointer.dragging == key:
            draw_tile(tile_id, rect, angle, alpha=110)
        elif interaction_state.hovered or interaction.selected:
            lifted_tiles.append((tile_id, rect, interaction, interaction_state))
        else:
            if colour := elements.get_outline_colour(interaction, interaction_state):
                sprites.draw_space_outline(canvas, rect.inflate(4, 4), angle, None, colour)
            draw_tile(tile_id, rect, angle)
    for tile_id, rect, interaction, interaction_state in lifted_tiles:
        width = max(rect.w * _LIFT_ZOOM, _MIN_LIFTED_WIDTH)
        lifted_rect = FRect(0, 0, width, width / 2).move_to(center=rect.center)
        lifted_rect.clamp_ip(area.inflate(-6, 0))
        lifted_rect.bottom = min(rect.centery + width / 4, area.bottom) - _LIFT_HEIGHT
        elements.draw_outline(canvas, lifted_rect.inflate(4, 4), interaction, interaction_state, 8)
        draw_tile(tile_id, lifted_rect)
