"""The map's interactive elements, their highlights and the railway preview."""

from collections.abc import Callable
from functools import partial

from pygame import FRect, Vector2

from nucleum_game.games.nucleum import interactions, sprites, tooltips
from nucleum_game.games.nucleum.geometry import MapGeometry, RotatedRect
from nucleum_game.games.nucleum.interactions import QuotedInteraction
from nucleum_game.games.nucleum.map import cities, pieces, tracks
from nucleum_game.games.nucleum.piece_sprites import convert_model_point
from nucleum_game.games.nucleum.text import descriptions, phrases
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.table import interaction as elements
from nucleum_game.table.animation.player import NAME_PLATE_KIND
from nucleum_game.ui.badges import draw_badge
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey, InteractionState, Tooltip
from nucleum_game.ui.theme import INK, MUTED, PAPER, URANIUM, WHITE, replace_alpha
from rules.nucleum.advice import railways
from rules.nucleum.advice.railways import RailwayPreview
from rules.nucleum.map_index import City, Site, Space
from rules.nucleum.railway import get_end_colour, is_wild_railway

_PREVIEW_SCALE = 1.3


def get_hovered_preview(
    view: NucleumViewModel,
) -> tuple[Space, RailwayPreview, QuotedInteraction] | None:
    """Return the hovered space, the selected tile's preview on it and its interaction.

    Return None unless a tile that can be a railway is selected and an open space is hovered.
    """
    state = view.state
    tile_id = view.selection.tile
    hovered_key = view.context.scenes.pointer.hovered
    if not (
        tile_id
        and hovered_key
        and hovered_key[0] == "space"
        and state.component_index.tile[tile_id].colours
    ):
        return None
    space = state.map.space[str(hovered_key[1])]
    if not state.open_spaces & space.bit:
        return None
    preview = railways.preview_railway(
        state, view.viewer_seat, tile_id, space, interactions.is_tile_turned(view, space)
    )
    return space, preview, interactions.get_railway_space_interaction(view, space)


def draw_targets(canvas: Canvas, view: NucleumViewModel, map_geometry: MapGeometry) -> None:
    map_index = view.state.map
    for city in map_index.cities:
        label_rect = cities.compute_name_plate_rect(
            canvas,
            cities.format_name_plate(view.state, city),
            map_geometry.name_plates[city.name].midtop,
        )
        # Effects are drawn under the rectangles of this kind.
        view.element_rects[NAME_PLATE_KIND, city.name] = canvas.convert_to_pixel_rect(label_rect)
        elements.register_element(
            canvas,
            view,
            ("city", city.name),
            label_rect,
            tooltip=partial(tooltips.build_city_tooltip, view, city),
        )
    for space in map_index.spaces:
        _draw_space_target(canvas, view, space, map_geometry.spaces[space.id])
    for area in map_index.coal:
        rect = map_geometry.coal_areas[area.name]
        interaction = interactions.get_coal_area_interaction(view, area)
        tooltip = partial(tooltips.build_coal_area_tooltip, view, area)
        elements.draw_outline(
            canvas,
            rect,
            interaction,
            elements.register_element(
                canvas, view, ("coal", area.name), rect, interaction, tooltip
            ),
            8,
            2.5,
        )
    for city in map_index.plants:
        _draw_plant_target(canvas, view, city, map_geometry.plants[city.name])
    for site in map_index.sites:
        _draw_site_target(canvas, view, site, map_geometry.sites[site.id])
    if hovered_preview := get_hovered_preview(view):
        _draw_railway_preview(canvas, view, map_geometry, hovered_preview[0], hovered_preview[1])


def _draw_space_target(
    canvas: Canvas, view: NucleumViewModel, space: Space, space_rect: RotatedRect
) -> None:
    state, interaction = view.state, interactions.get_railway_space_interaction(view, space)
    railway = state.railways[space.index]
    can_rotate = bool(view.selection.tile and state.open_spaces & space.bit)
    swap_ends = railway is not None and 90 < (space_rect.angle + 180 * railway.turned) % 360 <= 270
    interaction_state = elements.register_element(
        canvas,
        view,
        ("space", space.id),
        space_rect.rect,
        interaction,
        None
        if can_rotate
        else partial(
            tooltips.build_space_tooltip, view, space, swap_ends, tracks.is_line_opened(view, space)
        ),
        angle=space_rect.angle,
        on_rotate=partial(interactions.rotate_tile, view, space) if can_rotate else None,
    )
    if colour := elements.get_outline_colour(interaction, interaction_state):
        sprites.draw_space_outline(
            canvas,
            space_rect.rect,
            space_rect.angle,
            replace_alpha(colour, 40) if interaction.highlighted else None,
            colour,
            2.5,
        )
    if (
        can_rotate
        and interaction.quote
        and not interaction.quote.obstacle
        and not interaction_state.hovered
    ):
        _draw_match_dots(canvas, view, space, space_rect)


def _draw_match_dots(
    canvas: Canvas, view: NucleumViewModel, space: Space, space_rect: RotatedRect
) -> None:
    """Draw a dot on each end of `space` where the selected tile would match."""
    state, turned = view.state, interactions.is_tile_turned(view, space)
    preview = railways.preview_railway(
        state, view.viewer_seat, view.selection.tile or "", space, turned
    )
    for match in preview.matches:
        if match.space == space.id:
            colour = get_end_colour(state, preview.railway, match.use.end)
            position = space_rect.get_end_point(match.use.end ^ turned).lerp(
                space_rect.rect.center, 0.12
            )
            canvas.draw_circle(
                position, 8, sprites.CITY_COLOURS[colour] if colour else WHITE, INK, 2
            )


def _draw_railway_preview(
    canvas: Canvas,
    view: NucleumViewModel,
    map_geometry: MapGeometry,
    space: Space,
    preview: RailwayPreview,
) -> None:
    state, railway = view.state, preview.railway
    space_rect = map_geometry.spaces[space.id]
    preview_rect = RotatedRect(space_rect.rect.scale_by(_PREVIEW_SCALE), space_rect.angle)
    if preview.inauguration is not None:
        first_rect, last_rect = (
            map_geometry.spaces[state.map.spaces[space_index].id]
            for space_index in (space.link.spaces[0], space.link.spaces[-1])
        )
        canvas.draw_line(
            first_rect.get_end_point(0),
            last_rect.get_end_point(1),
            replace_alpha(view.get_seat_colour(railway.owner), 110),
            50,
        )
    sprites.draw_space_outline(
        canvas, preview_rect.rect.inflate(7, 7), preview_rect.angle, WHITE, WHITE
    )
    wild = is_wild_railway(state, railway)
    sprites.draw_tile(
        canvas,
        state.component_index,
        railway.tile,
        preview_rect.rect,
        preview_rect.angle + 180 * railway.turned,
        wild=wild,
    )
    badge_offset = Vector2(0, -1).rotate(space_rect.angle)
    badge_offset *= 42 if badge_offset.y < 0 else -42
    for match in preview.matches:
        if match.space == space.id:
            position = preview_rect.get_end_point(match.use.end ^ railway.turned)
            offset = badge_offset
        else:
            position = preview_rect.get_end_point(state.map.space[match.space].index > space.index)
            offset = -badge_offset
        colour = view.get_seat_colour(match.seat)
        canvas.draw_glow(position, 34, replace_alpha(WHITE, 150))
        canvas.draw_line(position, position + offset, colour, 2.5)
        canvas.draw_circle(position + offset, 19, INK, colour, 3)
        canvas.draw_icon(
            descriptions.get_action_icon(match.use.action), position + offset, 24, PAPER
        )


def _register_plot(
    canvas: Canvas,
    view: NucleumViewModel,
    key: ElementKey,
    rect: FRect,
    interaction: QuotedInteraction,
    tooltip: Callable[[], Tooltip],
) -> InteractionState:
    """Register `rect` as the element `key`, and return its interaction state.

    The hotspot is narrower than `rect`, to avoid overlapping the next row of plots.
    """
    hit_rect = FRect(0, 0, rect.w * 0.66, rect.h).move_to(midtop=(rect.centerx, rect.y + 5))
    interaction_state = elements.register_element(canvas, view, key, hit_rect, interaction, tooltip)
    view.element_rects[key] = canvas.convert_to_pixel_rect(rect)
    return interaction_state


def _draw_site_highlight(
    canvas: Canvas,
    rect: FRect,
    is_occupied: bool,
    interaction: QuotedInteraction,
    interaction_state: InteractionState,
) -> None:
    """Draw a ring around the piece if `is_occupied`, or else outline the plot, when `interaction`
    has an outline colour.

    A highlighted or selected site also gets a glow.
    """
    colour = elements.get_outline_colour(interaction, interaction_state)
    if colour is None:
        return
    is_choice = interaction.highlighted or interaction.selected
    if is_choice:
        canvas.draw_glow(
            convert_model_point(rect, (0, -6)), rect.h * 0.8, replace_alpha(colour, 90)
        )
    if is_occupied:
        canvas.draw_circle(convert_model_point(rect, (0, -7)), rect.h * 0.56, None, colour, 3)
    else:
        sprites.draw_site_outline(canvas, rect, replace_alpha(colour, 45), colour, 4.5)


def _draw_site_target(canvas: Canvas, view: NucleumViewModel, site: Site, rect: FRect) -> None:
    state = view.state
    interaction = view.get_cached_value(
        ("site", site.id), partial(interactions.get_site_interaction, view, site)
    )
    selection = view.selection
    tooltip = partial(tooltips.build_site_tooltip, view, site, interaction.quote)
    interaction_state = _register_plot(canvas, view, ("site", site.id), rect, interaction, tooltip)
    placed_piece = state.pieces[site.index]
    _draw_site_highlight(canvas, rect, bool(placed_piece), interaction, interaction_state)
    if elements.get_outline_colour(interaction, interaction_state):
        pieces.draw_site_labels(canvas, view, site, rect)
    quote = interaction.quote
    if selection.piece and quote and not quote.obstacle and state.free_sites & site.bit:
        if interaction_state.hovered:
            sprites.draw_piece(
                canvas,
                state.component_index.piece[selection.piece],
                rect,
                view.get_seat_colour(view.viewer_seat),
            )
        if quote.thaler or site.ground == "urban":
            colour = (
                elements.get_outline_colour(interaction, interaction_state)
                if interaction.highlighted
                else MUTED
            )
            price = phrases.format_amount_short("thaler", quote.thaler)
            # The price includes a red site's fee, so it covers the printed one.
            draw_badge(canvas, price, convert_model_point(rect, (0, 1)), colour or MUTED, INK, 16)
    is_own_mine = placed_piece and placed_piece.owner == view.viewer_seat and site.ground == "mine"
    if (
        placed_piece
        and is_own_mine
        and (
            incoming_count := interactions.get_uranium_destinations(view).count(
                placed_piece.piece.row
            )
        )
    ):
        draw_badge(canvas, f"+{incoming_count}", rect.midtop, URANIUM, INK, 15)


def _draw_plant_target(canvas: Canvas, view: NucleumViewModel, city: City, rect: FRect) -> None:
    interaction = interactions.get_plant_interaction(view, city)
    interaction_state = _register_plot(
        canvas,
        view,
        ("plant", city.name),
        rect,
        interaction,
        partial(tooltips.build_plant_tooltip, view, city),
    )
    _draw_site_highlight(canvas, rect, True, interaction, interaction_state)
    if elements.get_outline_colour(interaction, interaction_state):
        pieces.draw_plant_label(canvas, view, city, rect)
