"""Power Grid's idle map animation, a pulsing glow on powered cities."""

import math

from nucleum_game.games.powergrid.map import cities
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.table.ambient import AmbientAnimation
from nucleum_game.table.animation.player import MAP_VIEWPORT_KEY
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import ELECTRIC, replace_alpha

_PHASE_GROUP_COUNT = 3
"""The number of groups that pulse out of phase. Each group is one draw call."""


class PowerGridAmbientAnimation(AmbientAnimation):
    _view: PowerGridViewModel

    def draw(self, canvas: Canvas) -> None:
        view = self._view
        powered_cities = (
            sorted({city for city, _seat in cities.get_powered_houses(view)})
            if self._intensity
            else ()
        )
        city_rects = [
            canvas.convert_to_unit_rect(view.element_rects["city", city]) for city in powered_cities
        ]
        if not city_rects:
            return
        with canvas.clip_to_rect(
            canvas.convert_to_unit_rect(view.element_rects[MAP_VIEWPORT_KEY]).inflate(-4, -4)
        ):
            for phase in range(_PHASE_GROUP_COUNT):
                brightness = 0.5 + 0.5 * math.sin(self._time * 1.7 + phase * 2.1)
                glow_colour = replace_alpha(ELECTRIC, 50 * brightness * self._intensity)
                canvas.draw_glows(
                    [city_rect.center for city_rect in city_rects[phase::_PHASE_GROUP_COUNT]],
                    city_rects[0].h,
                    glow_colour,
                )
