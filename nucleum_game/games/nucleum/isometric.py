"""A builder of SVG elements for solids in isometric projection.

The x axis points right and down, the y axis left and down, and the z axis up. The origin is the
centre of the plot. Elements are painted in the order in which they are added.
"""

from collections.abc import Iterable
from typing import NamedTuple

from pygame import Vector2
from pygame.typing import Point

from nucleum_game.ui.raster import format_svg_paint
from nucleum_game.ui.theme import INK, WHITE, Colour, blend_colours, replace_alpha

type Vertex = tuple[float, float, float]

_GROUND_SLOPE = 0.6
_OUTLINE_COLOUR = replace_alpha(INK, 190)


class Box(NamedTuple):
    """An axis-aligned box. The faces at `y1` (left) and `x1` (right) are visible."""

    x0: float
    y0: float
    x1: float
    y1: float
    height: float
    base: float = 0

    @property
    def top(self) -> float:
        return self.base + self.height


def darken_colour(colour: Colour, fraction: float = 0.32) -> Colour:
    return blend_colours(colour, (14, 18, 40), fraction)


def lighten_colour(colour: Colour, fraction: float = 0.3) -> Colour:
    return blend_colours(colour, WHITE, fraction)


class IsometricModel:
    """SVG elements of one model, whose z coordinates are scaled by `height_fraction`."""

    def __init__(self, height_fraction: float = 1) -> None:
        self.height_fraction = height_fraction
        self.elements: list[str] = []

    def project_vertex(self, vertex: Vertex) -> Vector2:
        x, y, z = vertex
        return Vector2(x - y, (x + y) * _GROUND_SLOPE - z * self.height_fraction)

    def add_path(
        self, commands: str, fill: Colour | None, stroke: Colour | None, width: float = 0.8
    ) -> None:
        """Add an SVG path whose `commands` are in projected coordinates."""
        self.elements.append(
            f'<path d="{commands}" {format_svg_paint("fill", fill)} '
            f'{format_svg_paint("stroke", stroke)} stroke-width="{width}" '
            'stroke-linejoin="round" stroke-linecap="round"/>'
        )

    def _format_vertices(self, vertices: Iterable[Vertex]) -> str:
        return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in map(self.project_vertex, vertices))

    def add_face(self, colour: Colour, *vertices: Vertex, has_outline: bool = True) -> None:
        stroke = _OUTLINE_COLOUR if has_outline else None
        self.add_path(self._format_vertices(vertices) + "Z", colour, stroke)

    def add_beam(self, colour: Colour, width: float, *vertices: Vertex) -> None:
        """Add a polyline through the 3D `vertices` in `colour`, with a dark outline."""
        self.add_path(self._format_vertices(vertices), None, _OUTLINE_COLOUR, width + 1.4)
        self.add_path(self._format_vertices(vertices), None, colour, width)

    def add_ellipse(
        self,
        centre: Point,
        radii: Point,
        fill: Colour | None,
        stroke: Colour | None = None,
        width: float = 0.8,
    ) -> None:
        """Add an ellipse in projected coordinates."""
        self.elements.append(
            f'<ellipse cx="{centre[0]:.2f}" cy="{centre[1]:.2f}" rx="{radii[0]}" ry="{radii[1]}" '
            f"{format_svg_paint('fill', fill)} {format_svg_paint('stroke', stroke)} "
            f'stroke-width="{width}"/>'
        )

    def add_box(self, box: Box, wall_colour: Colour, top_colour: Colour | None = None) -> None:
        x0, y0, x1, y1, _height, base = box
        top = box.top
        self.add_face(wall_colour, (x0, y1, base), (x1, y1, base), (x1, y1, top), (x0, y1, top))
        self.add_face(
            darken_colour(wall_colour), (x1, y1, base), (x1, y0, base), (x1, y0, top), (x1, y1, top)
        )
        if top_colour:
            self.add_face(top_colour, (x0, y0, top), (x1, y0, top), (x1, y1, top), (x0, y1, top))

    def add_window_row(
        self, box: Box, bottom: float, height: float, column_count: int, colour: Colour
    ) -> None:
        """Add `column_count` windows to each visible face of `box`, from z = `bottom`."""
        for column in range(column_count):
            start, end = ((column + offset) / column_count * 0.88 + 0.06 for offset in (0.2, 0.8))
            corners = ((start, 0), (end, 0), (end, height), (start, height))
            left = [(box.x0 + (box.x1 - box.x0) * u, box.y1, bottom + z) for u, z in corners]
            right = [(box.x1, box.y0 + (box.y1 - box.y0) * u, bottom + z) for u, z in corners]
            self.add_path(
                f"{self._format_vertices(left)}Z{self._format_vertices(right)}Z", colour, None
            )

    def add_gable_roof(self, box: Box, rise: float, colour: Colour, wall_colour: Colour) -> None:
        """Add a roof on `box`, with its ridge along the x axis."""
        x0, y0, x1, y1, top = box.x0 - 1, box.y0 - 1, box.x1 + 1, box.y1 + 1, box.top
        back, front = ((x, (y0 + y1) / 2, top + rise) for x in (x0, x1))
        self.add_face(darken_colour(colour), (x0, y0, top), (x1, y0, top), front, back)
        self.add_face(
            darken_colour(wall_colour),
            (box.x1, box.y0, top),
            (box.x1, box.y1, top),
            (box.x1, front[1], top + rise),
        )
        self.add_face(colour, (x0, y1, top), (x1, y1, top), front, back)
        self.add_beam(darken_colour(colour, 0.15), 1.4, front, (x1, y0, top))

    def add_cylinder(
        self, base: Vertex, radius: float, height: float, colour: Colour, top_colour: Colour
    ) -> None:
        x, bottom = self.project_vertex(base)
        top, minor_radius = bottom - height * self.height_fraction, radius * _GROUND_SLOPE
        arc = f"A{radius} {minor_radius} 0 0 0 {x + radius} {bottom}V{top}Z"
        self.add_path(f"M{x - radius} {top}V{bottom}{arc}", colour, _OUTLINE_COLOUR)
        self.add_path(f"M{x} {top}V{bottom + minor_radius}{arc}", darken_colour(colour), None)
        self.add_ellipse((x, top), (radius, minor_radius), top_colour, _OUTLINE_COLOUR)

    def add_dome(self, base: Vertex, radius: float, colour: Colour) -> None:
        x, y = self.project_vertex(base)
        height = max(0.1, radius * 1.1 * self.height_fraction)
        lower_arc = f"A{radius} {radius * _GROUND_SLOPE * 0.8} 0 0 1 {x - radius} {y}Z"
        self.add_path(
            f"M{x - radius} {y}A{radius} {height} 0 0 1 {x + radius} {y}{lower_arc}",
            colour,
            _OUTLINE_COLOUR,
        )
        self.add_path(
            f"M{x} {y - height}A{radius} {height} 0 0 1 {x + radius} {y}"
            f"L{x + radius * 0.55} {y + radius * 0.38}Q{x + radius * 0.8} {y - height * 0.6} "
            f"{x} {y - height}Z",
            darken_colour(colour, 0.22),
            None,
        )
