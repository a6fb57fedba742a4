"""The arrangement of a city's plots and name plate, relative to the city's position."""

from dataclasses import dataclass, field
from math import ceil

from pygame import FRect, Vector2

from nucleum_game.games.nucleum.piece_sprites import PLOT_SIZE
from rules.nucleum.map_index import City

SPACE_SIZE = Vector2(88, 44)
"""The size of a railway space, in board units."""
PIECE_SCALE = 1.1
"""Board units per model unit of a piece."""

_MAX_COLUMN_COUNT = 5
_PLOT_SIZE = PLOT_SIZE * PIECE_SCALE
_ROW_PITCH = 25 * PIECE_SCALE
_BUILDING_CLEARANCE = 38 * PIECE_SCALE
"""The height above a plot's centre that is reserved for its piece."""
_CHARACTER_WIDTH = 0.6
"""An estimate of the mean character width of a name, relative to the font size."""


@dataclass(slots=True)
class Footprint:
    """The area that a city or coal area occupies, relative to its position."""

    rects: list[FRect]
    plot_centres: list[Vector2] = field(default_factory=list)
    _exit_distances: dict[int, float] = field(default_factory=dict)

    @property
    def bounds(self) -> FRect:
        return self.rects[0].unionall(self.rects)

    def get_exit_distance(self, direction: Vector2) -> float:
        """Return the cached distance along `direction` beyond which a railway space does not
        overlap this footprint.
        """
        angle = round(direction.as_polar()[1])
        if angle not in self._exit_distances:
            self._exit_distances[angle] = self._compute_exit_distance(angle)
        return self._exit_distances[angle]

    def _compute_exit_distance(self, angle: float) -> float:
        distances, half_width = [0.0], SPACE_SIZE.y / 2
        for rect in self.rects:
            corners = [
                Vector2(corner).rotate(-angle)
                for corner in (rect.topleft, rect.topright, rect.bottomright, rect.bottomleft)
            ]
            distances += [corner.x for corner in corners if abs(corner.y) <= half_width]
            distances += [
                start.lerp(end, (y - start.y) / (end.y - start.y)).x
                for start, end in zip(corners, corners[1:] + corners[:1], strict=True)
                for y in (-half_width, half_width)
                if min(start.y, end.y) < y < max(start.y, end.y)
            ]
        return max(distances)


def _list_plot_rows(plot_count: int) -> list[list[Vector2]]:
    """Return the centres of `plot_count` plots by row, back to front.

    Odd rows are offset by half a plot.
    """
    column_count = min(_MAX_COLUMN_COUNT, max(2, ceil(plot_count / 2)))
    return [
        [
            Vector2((column + row % 2 / 2) * _PLOT_SIZE.x, row * _ROW_PITCH)
            for column in range(min(column_count, plot_count - row * column_count))
        ]
        for row in range(ceil(plot_count / column_count))
    ]


def compute_city_footprint(city: City, font_size: float, has_coal_route: bool) -> Footprint:
    """Return the footprint of `city`: a rect for each row of plots, then its name plate."""
    rows = _list_plot_rows(city.sites.bit_count() + bool(city.plant))
    centres = [centre for row in rows for centre in row]
    last_row_y = max(0, len(rows) - 1) * _ROW_PITCH
    origin = Vector2(max((centre.x for centre in centres), default=0) / 2, last_row_y / 2)
    rects = [
        FRect(
            row[0] - origin - (_PLOT_SIZE.x * 0.4, _BUILDING_CLEARANCE),
            (row[-1].x - row[0].x + _PLOT_SIZE.x * 0.8, _BUILDING_CLEARANCE + _PLOT_SIZE.y * 0.4),
        )
        for row in rows
    ]
    # The colour's symbol, the solo number, and the optional coal icon and multiplier.
    extra_width = 2.3 + has_coal_route + 1.3 * (city.colour is None)
    plate_size = Vector2(len(city.name) * _CHARACTER_WIDTH + extra_width, 1.25) * font_size
    plate_top = last_row_y / 2 + _PLOT_SIZE.y / 2 + 3
    rects.append(FRect((0, 0), plate_size).move_to(midtop=(0, plate_top)))
    return Footprint(rects, [centre - origin for centre in centres])
