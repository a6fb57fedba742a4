"""Idle animation of the map: rotating turbines, smoke, pulsing Nucleums and trains."""

import math
from dataclasses import dataclass, field

from pygame import FRect, Vector2

from nucleum_game.games.nucleum import piece_models, piece_sprites
from nucleum_game.games.nucleum.geometry import MapGeometry, get_geometry
from nucleum_game.games.nucleum.map import pieces, tracks
from nucleum_game.games.nucleum.piece_sprites import convert_model_point, get_smoke_origin
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.table.ambient import AmbientAnimation
from nucleum_game.table.animation import particle_effects
from nucleum_game.table.animation.player import BOARD_KEY, MAP_VIEWPORT_KEY
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import (
    BRASS,
    ELECTRIC,
    MUTED,
    PAPER,
    URANIUM,
    WHITE,
    Colour,
    replace_alpha,
)
from rules.nucleum.map_index import Link

_PHASE_COUNT = 3
"""The number of phase groups. Each group of particles takes one draw call."""
_TRAIN_PERIOD, _TRAIN_DURATION = 4.5, 3.0
"""The seconds between two departures, and the seconds of one journey."""
_TRAIN_SIZE = Vector2(84, 64)


@dataclass(slots=True)
class _Emitters:
    """The animated pieces, in board units."""

    turbines: list[tuple[FRect, Colour, int]] = field(default_factory=list)
    energized_buildings: list[Vector2] = field(default_factory=list)
    chimneys: list[Vector2] = field(default_factory=list)
    nucleums: list[Vector2] = field(default_factory=list)
    finished_links: list[Link] = field(default_factory=list)


def _collect_emitters(view: NucleumViewModel, map_geometry: MapGeometry) -> _Emitters:
    state, emitters = view.state, _Emitters()
    for site in state.map.sites:
        rect, placed_piece = map_geometry.sites[site.id], pieces.get_displayed_piece(view, site)
        if placed_piece is None:
            continue
        if site.ground == "turbine":
            speed = 150 if state.nucleums & site.city.bit else 50
            emitters.turbines.append((rect, view.get_seat_colour(placed_piece.owner), speed))
        elif pieces.is_shown_energized(view, site):
            emitters.energized_buildings.append(Vector2(rect.center))
            if placed_piece.piece.kind == "factory":
                origin = get_smoke_origin(placed_piece.piece)
                emitters.chimneys.append(convert_model_point(rect, origin))
    for city in state.map.plants:
        rect = map_geometry.plants[city.name]
        emitters.chimneys.append(convert_model_point(rect, get_smoke_origin(None)))
        if pieces.is_nucleum_shown(view, city):
            emitters.nucleums.append(convert_model_point(rect, piece_models.REACTOR_CENTRE))
    emitters.finished_links = [link for link in state.map.links if tracks.has_rails(view, link)]
    return emitters


def _draw_train(canvas: Canvas) -> None:
    """Draw a train that faces right, with its wheels on the horizontal centre line."""
    y = canvas.rect.centery
    for x in (13, 36):
        canvas.draw_icon("wagon", (x, y - 6), 25, BRASS)
    canvas.draw_icon("train", (65, y - 11), 36, PAPER)


class NucleumAmbientAnimation(AmbientAnimation):
    _view: NucleumViewModel

    def __init__(self, view: NucleumViewModel) -> None:
        super().__init__(view)
        self._emitters, self._emitters_cache_key = _Emitters(), object()

    def draw(self, canvas: Canvas) -> None:
        view, map_geometry = self._view, get_geometry(self._view.state.map)
        # Do not draw over overlays or fuel routes, which are above the pieces.
        if not self._intensity or view.overlay or view.selection.target:
            return
        cache_key = view.revision, view.animation_player.hidden_keys, tuple(map_geometry.size)
        if cache_key != self._emitters_cache_key:
            self._emitters = _collect_emitters(view, map_geometry)
            self._emitters_cache_key = cache_key
        viewport, board_rect = (
            canvas.convert_to_unit_rect(view.element_rects[key])
            for key in (MAP_VIEWPORT_KEY, BOARD_KEY)
        )
        zoom = board_rect.w / map_geometry.size.x
        with canvas.open_viewport(viewport, board_rect.topleft, zoom) as board_canvas:
            self._draw_journey(board_canvas)
            for index, (rect, colour, speed) in enumerate(self._emitters.turbines):
                step = round(self._time * speed / 5) + 4 * index
                angle = step * 5 % piece_sprites.TURBINE_PERIOD
                piece_sprites.draw_rotor(board_canvas, rect, colour, angle, 255 * self._intensity)
            self._draw_particles(board_canvas)

    def _draw_journey(self, canvas: Canvas) -> None:
        """Draw a train on one finished line during the first `_TRAIN_DURATION` of each period.

        Each `_TRAIN_PERIOD` selects the next line. The line's workers are redrawn above the train.
        """
        view, links = self._view, self._emitters.finished_links
        journey_index, elapsed = divmod(self._time, _TRAIN_PERIOD)
        if not links or elapsed >= _TRAIN_DURATION:
            return
        link, progress = links[int(journey_index) % len(links)], elapsed / _TRAIN_DURATION
        start, end = get_geometry(view.state.map).get_link_path(link).points
        # The train stops short of both cities, so that it covers no name plate.
        margin = _TRAIN_SIZE.x * 0.35
        centre = start.move_towards(end, margin).lerp(end.move_towards(start, margin), progress)
        alpha = 255 * self._intensity * particle_effects.compute_fade_envelope(progress)
        angle = (end - start).as_polar()[1]
        canvas.draw_sprite("ambient train", _TRAIN_SIZE, _draw_train, centre, angle, alpha)
        for space_index in link.spaces:
            if railway := view.state.railways[space_index]:
                rect = (
                    get_geometry(view.state.map).spaces[view.state.map.spaces[space_index].id].rect
                )
                tracks.draw_track_worker(canvas, rect, view.get_seat_colour(railway.owner))

    def _draw_particles(self, canvas: Canvas) -> None:
        emitters, now, intensity = self._emitters, self._time, self._intensity
        pulse = 0.5 + 0.5 * math.sin(now * 3)
        canvas.draw_glows(emitters.nucleums, 52, replace_alpha(URANIUM, 110 * pulse * intensity))
        for phase in range(_PHASE_COUNT):
            brightness = 0.5 + 0.5 * math.sin(now * 1.7 + phase * 2.1)
            glow_colour = replace_alpha(ELECTRIC, 50 * brightness * intensity)
            canvas.draw_glows(emitters.energized_buildings[phase::_PHASE_COUNT], 44, glow_colour)

            angle = now * 4 + phase * 2
            orbit_offset = Vector2(16 * math.cos(angle), 6 * math.sin(angle)).rotate(60 * phase)
            electrons = [position + orbit_offset for position in emitters.nucleums]
            canvas.draw_glows(electrons, 7, replace_alpha(WHITE, 255 * intensity))

            age = (now * 0.35 + phase / _PHASE_COUNT) % 1
            smoke_offset = Vector2(26 * age * age, -4 - 26 * age)
            smoke_alpha = 210 * particle_effects.compute_triangle_envelope(age) * intensity
            canvas.draw_glows(
                [position + smoke_offset for position in emitters.chimneys],
                10 + 2 * round(7 * age),
                replace_alpha(MUTED, smoke_alpha),
            )
