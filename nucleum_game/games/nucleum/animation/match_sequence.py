"""The animation sequence for all matches caused by placing one railway tile."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect, Vector2

from nucleum_game.games.nucleum import sprites
from nucleum_game.games.nucleum.animation import map_effects, match_effects
from nucleum_game.games.nucleum.animation.match_effects import (
    TOKEN_SIZE,
    ActionToken,
    Joint,
    TokenRoute,
)
from nucleum_game.games.nucleum.animation.overlay_placement import find_overlay_rect
from nucleum_game.games.nucleum.geometry import get_geometry
from nucleum_game.games.nucleum.text import descriptions
from nucleum_game.i18n import _
from nucleum_game.table import seat_labels
from nucleum_game.table.animation import particle_effects
from nucleum_game.table.animation.event_animator import EventAnimator
from nucleum_game.table.animation.paths import Polyline
from nucleum_game.table.animation.player import BOARD_KEY, Animation
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import BRASS
from rules.nucleum.events import Event, Matched
from rules.nucleum.railway import get_end_colour
from rules.nucleum.state import State

_MAGNIFICATION = 1.45
_CONVERGENCE_SECONDS = 0.25
_MATCH_INTERVAL = 0.42
"""Seconds between two matches of a chain."""
_RISE_SECONDS, _HOLD_SECONDS = 0.3, 0.75
"""Seconds from a match until its token is at rest, and from the last match until the flights."""
_FLIGHT_SECONDS, _FLIGHT_INTERVAL = 0.5, 0.1
_HEADLINE_HEIGHT = 56


def _locate_joint(state: State, match: Matched) -> Joint:
    railway = state.railways[state.map.space[match.space].index]
    assert railway, f"no railway on the matched space {match.space!r}"
    space_rect = get_geometry(state.map).spaces[match.space]
    colour_name = get_end_colour(state, railway, match.use.end)
    return Joint(
        space_rect.get_end_point(match.use.end ^ railway.turned),
        space_rect.angle,
        sprites.CITY_COLOURS[colour_name] if colour_name else BRASS,
    )


def animate_matches(
    animator: EventAnimator[State, Event], state: State, matches: Sequence[Matched]
) -> None:
    """Queue the joint effects of each of `matches`, then the movement of their action tokens.

    Advances `animator.next_start` to the arrival of the first token.
    """
    map_geometry, player = get_geometry(state.map), animator.animation_player
    board_size, match_count = map_geometry.size, len(matches)
    joints = [_locate_joint(state, match) for match in matches]
    tile_rects = [map_geometry.spaces[match.space].rect for match in matches]
    subject_rect = tile_rects[0].unionall(tile_rects).inflate(0, 24)
    overlay_size = Vector2(max(2, match_count) * TOKEN_SIZE.x, TOKEN_SIZE.y + _HEADLINE_HEIGHT)
    zoom = animator.predict_board_zoom(board_size, _MAGNIFICATION)
    overlay_rect = find_overlay_rect(map_geometry, subject_rect, overlay_size / zoom)
    row_centre = overlay_rect.midbottom - Vector2(0, TOKEN_SIZE.y / 2 / zoom)

    start_time = animator.next_start
    first_match_time = start_time + _CONVERGENCE_SECONDS
    flight_time = first_match_time + (match_count - 1) * _MATCH_INTERVAL + _HOLD_SECONDS
    focus_path = Polyline([Vector2(overlay_rect.union(subject_rect).center)])
    focus_seconds = flight_time - start_time + 0.2
    animator.focus_camera(board_size, focus_path, _MAGNIFICATION, start_time, focus_seconds)
    animator.dim_map(start_time, focus_seconds)
    space_ids = sorted({match.space for match in matches})
    effect = partial(match_effects.draw_matched_tiles, state, space_ids)
    animator.add_effect(effect, BOARD_KEY, duration=focus_seconds)
    for index, (match, joint) in enumerate(zip(matches, joints, strict=True)):
        match_time = first_match_time + index * _MATCH_INTERVAL
        animator.next_start = match_time - _CONVERGENCE_SECONDS
        effect = partial(match_effects.draw_convergence, board_size, joint)
        animator.add_effect(effect, BOARD_KEY, duration=_CONVERGENCE_SECONDS)
        animator.next_start = match_time
        effect = partial(match_effects.draw_fusion_flash, board_size, joint, index)
        animator.add_flash(effect, BOARD_KEY, _MATCH_INTERVAL)
        effect = partial(match_effects.draw_joint, board_size, joint)
        animator.add_effect(effect, BOARD_KEY, "match", flight_time - match_time + 0.2, 2 * index)
        animator.shake_map(4 + 3 * index)

        text = _("Combo ×{n}").format(n=index + 1) if index else _("Match!")
        effect = partial(
            map_effects.draw_map_headline,
            board_size,
            row_centre,
            -(TOKEN_SIZE.y + _HEADLINE_HEIGHT) / 2,
            text,
            38 + 5 * index,
            joint.colour,
        )
        duration = _HOLD_SECONDS + 0.2 if index == match_count - 1 else _MATCH_INTERVAL
        player.add_animation(Animation(effect, (BOARD_KEY,), z_order=3), match_time, duration)

        # The tokens are in the order of their tiles, so that their paths do not cross.
        column = sorted(range(match_count), key=lambda other: joints[other].point.x).index(index)
        row_offset = (column - (match_count - 1) / 2) * TOKEN_SIZE.x
        route = TokenRoute(board_size, joint.point, row_centre, row_offset)
        _animate_token(animator, match, joint, route, flight_time + index * _FLIGHT_INTERVAL)
    animator.next_start = flight_time + _FLIGHT_SECONDS


def _animate_token(
    animator: EventAnimator[State, Event],
    match: Matched,
    joint: Joint,
    route: TokenRoute,
    flight_time: float,
) -> None:
    """Queue the token animation of `match`: along `route` from `animator.next_start`, then to its
    action or seat card at `flight_time` seconds.
    """
    player, action = animator.animation_player, match.use.action
    token = ActionToken(
        descriptions.get_action_icon(action),
        descriptions.get_action_name(action),
        joint.colour,
        seat_labels.get_seat_icon(animator.seats[match.seat]).name,
        animator.get_seat_colour(match.seat),
    )
    duration = flight_time - animator.next_start
    effect = partial(match_effects.draw_rising_token, token, route, _RISE_SECONDS / duration)
    player.add_animation(Animation(effect, (BOARD_KEY,), z_order=2), animator.next_start, duration)

    def draw_flight(canvas: Canvas, rect: FRect, progress: float) -> None:
        if board_rect := player.find_element_rect(BOARD_KEY):
            start = route.compute_row_position(canvas.convert_to_unit_rect(board_rect))
            match_effects.draw_flying_token(token, start, canvas, rect, progress)

    target_keys = ("use", match.use), ("seat", match.seat)
    flight = Animation(draw_flight, target_keys, sound="slide", z_order=2)
    player.add_animation(flight, flight_time, _FLIGHT_SECONDS)
    arrival = Animation(
        partial(particle_effects.draw_pulse, token.seat_colour), target_keys, sound="marker"
    )
    player.add_animation(arrival, flight_time + _FLIGHT_SECONDS, 0.3)
