"""Multi-stage animations on the map: construction, the opening of a line, and Energize."""

from functools import partial

from pygame import FRect, Vector2

from nucleum_game.games.nucleum import piece_sprites
from nucleum_game.games.nucleum.animation import map_effects
from nucleum_game.games.nucleum.animation.overlay_placement import find_overlay_rect
from nucleum_game.games.nucleum.geometry import MapGeometry, get_geometry
from nucleum_game.i18n import _
from nucleum_game.table.animation import paths
from nucleum_game.table.animation.event_animator import EventAnimator
from nucleum_game.table.animation.player import (
    BOARD_KEY,
    Animation,
)
from nucleum_game.ui.hotspots import ElementKey
from nucleum_game.ui.theme import (
    BRASS,
    ELECTRIC,
    URANIUM,
    Colour,
)
from rules.nucleum import events
from rules.nucleum.advice import plans
from rules.nucleum.component_index import Piece
from rules.nucleum.energize import get_building
from rules.nucleum.events import Event
from rules.nucleum.state import State

_MAGNIFICATION = 1.25
_CONSTRUCTION_SECONDS = 0.9
_FLIP_SECONDS, _FLIP_INTERVAL = 0.4, 0.16
_CAMERA_LEAD_SECONDS = 0.3
"""Seconds for which the camera moves before the first tile of a line flips."""
_SPIN_UP_SECONDS = 0.55
_MAX_SCALED_POWER = 12
"""The power above which the effects of an Energize stop growing."""


def animate_construction(
    animator: EventAnimator[State, Event], state: State, piece: Piece, colour: Colour, site_id: str
) -> None:
    """Queue the construction animation of `piece` on `site_id`, and a map shake.

    Sets `animator.source_key` to the site, and leaves `animator.next_start` unchanged.
    """
    map_geometry = get_geometry(state.map)
    animator.source_key = ("site", site_id)
    effect = partial(
        map_effects.draw_construction, map_geometry.size, map_geometry.sites[site_id], piece, colour
    )
    sound = "build" if piece.ground == "urban" else piece.ground
    animation = Animation(
        effect, (BOARD_KEY,), hidden_key=animator.source_key, sound=sound, clip_to_map=True
    )
    animator.animation_player.add_animation(animation, animator.next_start, _CONSTRUCTION_SECONDS)
    animator.shake_map(2)


def _add_headline(
    animator: EventAnimator[State, Event],
    map_geometry: MapGeometry,
    subject_rect: FRect,
    text: str,
    size: float,
    colour: Colour,
) -> None:
    """Queue a headline animation of `text` near `subject_rect`, which is in board units."""
    extent = Vector2(0.6 * len(text), 1.2) * size
    extent /= animator.predict_board_zoom(map_geometry.size, _MAGNIFICATION)
    point = Vector2(find_overlay_rect(map_geometry, subject_rect, extent).center)
    effect = partial(map_effects.draw_map_headline, map_geometry.size, point, 0, text, size, colour)
    animator.animation_player.add_animation(
        Animation(effect, (BOARD_KEY,), z_order=3), animator.next_start, 0.9
    )


def animate_line_opening(animator: EventAnimator[State, Event], state: State, link_id: str) -> None:
    """Queue the tile flips, new rails and train for `link_id`, advancing `animator.next_start`."""
    map_geometry, link = get_geometry(state.map), state.map.link[link_id]
    path = map_geometry.get_link_path(link)
    spaces = sorted(
        (state.map.spaces[index] for index in link.spaces),
        key=lambda space: map_geometry.spaces[space.id].rect.x,
    )
    start_time, wagon_colours = animator.next_start, []
    animator.next_start += _CAMERA_LEAD_SECONDS
    for index, space in enumerate(spaces):
        if railway := state.railways[space.index]:
            wagon_colours.append(animator.get_seat_colour(railway.owner))
            effect = partial(
                map_effects.draw_tile_flip,
                map_geometry.size,
                map_geometry.spaces[space.id],
                state.component_index,
                railway,
                wagon_colours[-1],
            )
            animation = Animation(
                effect,
                (BOARD_KEY,),
                hidden_key=("line", space.id),
                sound="deal",
                pitch=2 * index,
                clip_to_map=True,
            )
            animator.animation_player.add_animation(animation, animator.next_start, _FLIP_SECONDS)
            animator.next_start += _FLIP_INTERVAL
    animator.next_start += _FLIP_SECONDS - _FLIP_INTERVAL
    animator.shake_map(3)
    animator.add_effect(
        partial(map_effects.draw_new_rails, map_geometry.size, path), BOARD_KEY, "thunk", 0.25
    )
    animator.next_start += 0.25
    animator.hide_element(("rails", link_id))
    train_seconds = 0.8 + path.length / 600
    effect = partial(map_effects.draw_train, map_geometry.size, path, wagon_colours)
    animator.add_effect(effect, BOARD_KEY, "train", train_seconds)
    first_rect, last_rect = (map_geometry.spaces[spaces[index].id].rect for index in (0, -1))
    line_rect = first_rect.union(last_rect).inflate(0, 50)
    _add_headline(animator, map_geometry, line_rect, _("Line complete!"), 32, BRASS)
    animator.next_start += train_seconds * 0.7
    focus_path = paths.Polyline([Vector2(line_rect.center)])
    animator.focus_camera(
        map_geometry.size, focus_path, _MAGNIFICATION, start_time, animator.next_start - start_time
    )
    animator.dim_map(start_time, animator.next_start - start_time + 0.2)
    animator.source_key = ("space", spaces[0].id)


def animate_energize(
    animator: EventAnimator[State, Event], state: State, event: events.Energized
) -> tuple[float, ElementKey]:
    """Queue the fuel and power animations of `event`, advancing `animator.next_start`.

    Returns the payment animation's start time in seconds and its target element key.
    """
    map_geometry, site, fuel = get_geometry(state.map), state.map.site[event.site], event.fuel
    routes = plans.find_delivery_routes(
        state, event.seat, site, plans.EnergizePlan(event.plant, fuel)
    )
    *fuel_paths, power_path = map_geometry.list_delivery_paths(routes, event.plant, site.id)
    start_time, building = animator.next_start, get_building(state, site)
    payment: tuple[float, ElementKey] = (
        start_time,
        next((("coal", area) for area in routes.coal), ("plant", event.plant)),
    )
    power_fraction = min(event.power / _MAX_SCALED_POWER, 1)
    magnification = _MAGNIFICATION + 0.25 * (power_fraction - 0.4)

    def follow_path(path: paths.Polyline, duration: float) -> None:
        animator.focus_camera(map_geometry.size, path, magnification, animator.next_start, duration)
        animator.next_start += duration

    longest_path = max(fuel_paths, key=lambda path: path.length, default=None)
    delivery_seconds = 0.6 + longest_path.length / 1300 if longest_path else 0
    for path, fuel_count in zip(fuel_paths, filter(None, fuel.coal + fuel.cubes), strict=False):
        sound = "wagon" if path.icon == "coal" else "cube"
        animator.add_effect(
            partial(map_effects.draw_fuel_delivery, map_geometry.size, path, fuel_count),
            BOARD_KEY,
            sound,
            delivery_seconds,
        )
    if longest_path:
        follow_path(longest_path, delivery_seconds * 0.75)

    current_seconds = 0.75 + power_path.length / 1200
    effect = partial(
        map_effects.draw_plant_spin_up, event.power, URANIUM if any(fuel.cubes) else ELECTRIC
    )
    animator.add_effect(effect, ("plant", event.plant), "spin_up", 0.35 + current_seconds)
    follow_path(paths.Polyline(power_path.points[:1]), _SPIN_UP_SECONDS)
    effect = partial(
        paths.draw_current, map_geometry.size, power_path, event.power, animator.reduced_motion
    )
    animator.add_effect(effect, BOARD_KEY, "current", current_seconds)
    follow_path(power_path, current_seconds / 1.8)
    animator.dim_map(start_time, animator.next_start - start_time + 0.3)

    animator.source_key, placed_piece = ("site", site.id), state.pieces[site.index]
    owner, site_rect = placed_piece.owner if placed_piece else None, map_geometry.sites[site.id]
    lights_seconds = 1.2 + 0.5 * power_fraction
    effect = partial(
        map_effects.draw_building_lights,
        map_geometry.size,
        site_rect,
        building,
        piece_sprites.NEUTRAL_COLOUR if owner is None else animator.get_seat_colour(owner),
        1.4 + 0.6 * power_fraction,
    )
    animator.add_effect(effect, BOARD_KEY, duration=lights_seconds)
    site_path = paths.Polyline(power_path.points[-1:])
    follow_path(site_path, lights_seconds * map_effects.LIT_PROGRESS)

    animator.hide_element(("lit", site.id))
    flare = Animation(sound="flare", pitch=min(7, building.power * 7 // _MAX_SCALED_POWER))
    animator.animation_player.add_animation(flare, animator.next_start, 0.1)
    animator.add_flash(
        partial(map_effects.draw_energize_flash, power_fraction), animator.source_key, 0.9
    )
    animator.shake_map(2 + 7 * power_fraction)
    subject_rect = site_rect.inflate(30, 50).move(0, -20)
    headline_size = 30 + 6 * round(3 * power_fraction)
    _add_headline(animator, map_geometry, subject_rect, _("Energized!"), headline_size, ELECTRIC)
    animator.focus_camera(map_geometry.size, site_path, magnification, animator.next_start, 0.7)
    animator.next_start += 0.35
    return payment
