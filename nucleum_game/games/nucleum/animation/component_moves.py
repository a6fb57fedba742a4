"""Animations of components that move between the boards and the map."""

from functools import partial

from nucleum_game.games.nucleum import piece_sprites
from nucleum_game.games.nucleum.animation import effects
from nucleum_game.games.nucleum.animation.map_sequences import animate_construction
from nucleum_game.games.nucleum.geometry import get_geometry
from nucleum_game.table import seat_labels
from nucleum_game.table.animation import particle_effects
from nucleum_game.table.animation.event_animator import TRANSFER_SECONDS, EventAnimator
from nucleum_game.table.animation.player import (
    Animation,
)
from nucleum_game.ui.theme import (
    BRASS,
    URANIUM,
)
from nucleum_game.ui.tween import ease_in, ease_out
from rules.nucleum import events
from rules.nucleum.events import Event
from rules.nucleum.state import State

_RAILWAY_SECONDS = 0.6


def animate_tile_event(animator: EventAnimator[State, Event], state: State, event: Event) -> None:
    """Queue the animation of `event` if it moves action tiles."""
    component_index, find_rect = state.component_index, animator.animation_player.find_element_rect
    match event:
        case events.TilePlayed(seat, tile, slot):
            source_rect = find_rect(("dragged",), ("hand", seat, tile), ("seat", seat))
            animator.animate_transfer(
                partial(effects.draw_moving_tile, component_index, tile, 0),
                source_rect,
                (("slot", seat, slot), ("seat", seat)),
            )
            animator.add_effect(
                partial(particle_effects.draw_impact, BRASS), ("slot", seat, slot), "thunk"
            )
        case events.RailwayLaid(seat, tile, space, turned):
            angle = get_geometry(state.map).spaces[space].angle + 180 * turned
            source_rect = find_rect(("dragged",), ("hand", seat, tile), ("seat", seat))
            animator.source_key = space_key = ("space", space)
            effect = partial(effects.draw_railway_tile, component_index, tile, angle, source_rect)
            animation = Animation(
                effect,
                (space_key,),
                hidden_key=space_key,
                visible_before_start=True,
                sound="lift",
                z_order=2,
            )
            animator.animation_player.add_animation(
                animation, animator.next_start, _RAILWAY_SECONDS
            )
            animator.next_start += _RAILWAY_SECONDS
            animator.add_effect(partial(effects.draw_tile_dust, angle), space_key, "thunk", 0.6)
            animator.shake_map(4)
        case events.TileTaken(seat, tile, slot):
            target_keys = (("hand", seat, tile), ("seat", seat))
            animator.animate_transfer(
                partial(effects.draw_moving_tile, component_index, tile, 0),
                find_rect(("market", slot)),
                target_keys,
                "lift",
            )
        case events.MarketSlid(previous_market):
            for slot, tile_id in enumerate(previous_market):
                if tile_id and (gap_count := previous_market[slot:].count(None)):
                    effect = partial(effects.draw_sliding_tile, component_index, tile_id)
                    animator.animate_transfer(
                        effect,
                        find_rect(("market", slot)),
                        (("market", slot + gap_count),),
                        "slide",
                        0,
                    )
            animator.next_start += TRANSFER_SECONDS / 2
        case events.TileDealt(tile, slot):
            animator.animate_transfer(
                partial(effects.draw_dealt_tile, component_index, tile),
                None,
                (("market", slot),),
                "deal",
                0.12,
            )
        case events.TilesReturned(seat, tiles):
            for slot, tile in enumerate(tiles):
                source_rect = find_rect(("slot", seat, slot), ("seat", seat))
                target_keys = (("hand", seat, tile), ("seat", seat))
                animator.animate_transfer(
                    partial(effects.draw_moving_tile, component_index, tile, 0),
                    source_rect,
                    target_keys,
                    "deal",
                    0.07,
                )
        case _:
            pass


def animate_piece_event(animator: EventAnimator[State, Event], state: State, event: Event) -> None:
    """Queue the animation of `event` if it moves a piece, contract, marker or Nucleum."""
    component_index, find_rect = state.component_index, animator.animation_player.find_element_rect
    match event:
        case events.Built(seat, piece_id, site):
            piece = component_index.piece[piece_id]
            source_rect = find_rect(("dragged",), ("piece", seat, piece_id), ("seat", seat))
            colour = animator.get_seat_colour(seat)
            effect = partial(effects.draw_moving_piece, piece, colour)
            animator.animate_transfer(effect, source_rect, (("site", site),))
            animate_construction(animator, state, piece, colour, site)
            animator.next_start += 0.5
        case events.NeutralBuilt(piece_id, site):
            piece = component_index.piece[piece_id]
            animate_construction(animator, state, piece, piece_sprites.NEUTRAL_COLOUR, site)
            animator.next_start += 0.2
        case events.ContractDealt(contract, space):
            animator.animate_transfer(
                partial(effects.draw_moving_contract, component_index, contract),
                None,
                (("offer", space),),
                "deal",
                0.12,
            )
        case events.ContractTaken(seat, contract, space, slot):
            target_keys = (("held", seat, slot), ("seat", seat))
            animator.animate_transfer(
                partial(effects.draw_moving_contract, component_index, contract),
                find_rect(("offer", space)),
                target_keys,
                "contract",
            )
        case events.MarkerPlaced(seat, space):
            space_rects = [
                rect
                for space_number in (0, *component_index.milestone)
                if space_number <= space and (rect := find_rect(("milestone", space_number)))
            ]
            icon_name = seat_labels.get_seat_icon(animator.seats[seat]).name
            # The milestone track has no element rects before the table's first frame.
            marker_effect = (
                partial(
                    effects.draw_moving_marker,
                    icon_name,
                    animator.get_seat_colour(seat),
                    space_rects,
                )
                if space_rects
                else None
            )
            animator.source_key = ("milestone", space)
            duration = min(1.2, 0.2 + 0.07 * len(space_rects))
            animation = Animation(
                marker_effect, (animator.source_key,), hidden_key=("marker", seat, space), z_order=2
            )
            animator.animation_player.add_animation(
                animation, animator.next_start, duration, ease_out
            )
            animator.next_start += duration
            animator.add_effect(
                partial(particle_effects.draw_pulse, animator.get_seat_colour(seat)),
                animator.source_key,
                "marker",
            )
        case events.NucleumPlaced(owner, city):
            animator.source_key = ("plant", city)
            animator.animation_player.add_animation(
                Animation(
                    effects.draw_falling_nucleum,
                    (animator.source_key,),
                    hidden_key=animator.source_key,
                    clip_to_map=True,
                ),
                animator.next_start,
                0.6,
                ease_in,
            )
            animator.next_start += 0.6
            effect = partial(particle_effects.draw_pulse, URANIUM)
            animator.add_effect(effect, animator.source_key, "nucleum", 0.9)
            effect = partial(particle_effects.draw_shockwave, URANIUM)
            animator.add_flash(effect, animator.source_key, 0.9)
            if owner is not None:
                animator.shake_map(5)
                animator.next_start += 0.4
        case _:
            pass
