"""A line chart of each seat's value after each round."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

from pygame import FRect, Vector2

from nucleum_game.frontend.history import ChartPoint
from nucleum_game.i18n import _
from nucleum_game.seats import Seat
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.rich_text import create_seat_icon, format_signed
from nucleum_game.ui.text import Content, Span
from nucleum_game.ui.theme import BOLD, BRASS, INK, LINE, MUTED, PAPER, SEAT_COLOURS, replace_alpha

_MAX_MARKER_COUNT = 6
"""The maximum number of seat icons on each line."""


def _compute_tick_step(span: float, max_tick_count: int) -> int:
    """Return the smallest of 1, 2, 5, 10, 20, ... that covers `span` in `max_tick_count` steps."""
    steps = (int(digit * 10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span <= step * max_tick_count)


class Chart:
    """One line per seat, marked with its icon. A round's key is `("chart", round)`."""

    def __init__(
        self,
        title: str,
        points: Sequence[ChartPoint],
        seats: Sequence[Seat],
        on_choose: Callable[[int], object],
    ) -> None:
        self._title, self._points, self._seats, self._on_choose = title, points, seats, on_choose
        values = [0, 1, *(value for point in points for value in point.values)]
        self._tick_step = _compute_tick_step(max(values) - min(values), 6)
        self._min_value, self._max_value = min(values), max(values)

    def _compute_plot_point(self, plot_rect: FRect, index: int, value: float) -> Vector2:
        x_fraction = index / max(1, len(self._points) - 1)
        y_fraction = (value - self._min_value) / (self._max_value - self._min_value)
        return Vector2(
            plot_rect.x + plot_rect.w * x_fraction, plot_rect.bottom - plot_rect.h * y_fraction
        )

    def draw(self, canvas: Canvas, area: FRect, progress: float) -> None:
        """Draw the chart in `area`, with its lines clipped to the fraction `progress` (0 to 1).

        The round hotspots are registered only when `progress` reaches 1.
        """
        canvas.draw_rect(area, INK, LINE, 10)
        canvas.draw_text(
            self._title, (area.x + 12, area.y + 17), 13, BRASS, BOLD, max_width=area.w - 24
        )
        plot_rect = FRect(area.x + 42, area.y + 42, area.w - 60, area.h - 68)
        self._draw_axes(canvas, plot_rect)
        with canvas.clip_to_rect((area.x, area.y, 42 + (plot_rect.w + 16) * progress, area.h)):
            if progress > 0:
                self._draw_lines(canvas, plot_rect)
        if progress < 1:
            return
        column_width = plot_rect.w / max(1, len(self._points) - 1)
        for index, point in enumerate(self._points):
            x = self._compute_plot_point(plot_rect, index, 0).x
            interaction_state = canvas.add_hotspot(
                ("chart", point.round_number),
                FRect(x - column_width / 2, plot_rect.y, column_width, plot_rect.h).clip(area),
                partial(self._on_choose, point.move_count),
                tooltip=partial(self._build_tooltip, point),
                mouse_only=True,
            )
            if interaction_state.hovered:
                canvas.draw_rect((x, plot_rect.y, 1, plot_rect.h), PAPER, radius=0)

    def _draw_axes(self, canvas: Canvas, plot_rect: FRect) -> None:
        for value in range(
            self._min_value + -self._min_value % self._tick_step,
            self._max_value + 1,
            self._tick_step,
        ):
            y = self._compute_plot_point(plot_rect, 0, value).y
            canvas.draw_rect(
                (plot_rect.x, y, plot_rect.w, 1),
                replace_alpha(LINE, 130 if value else 255),
                radius=0,
            )
            canvas.draw_text(
                format_signed(value), (plot_rect.x - 9, y), 11, MUTED, anchor="midright"
            )
        y = plot_rect.bottom + 15
        label_rect = canvas.draw_text(_("Round"), (plot_rect.x - 32, y), 11, MUTED)
        round_step = _compute_tick_step(len(self._points) - 1, 12)
        for index, point in enumerate(self._points):
            x = self._compute_plot_point(plot_rect, index, 0).x
            if point.round_number % round_step == 0 and x > label_rect.right + 12:
                canvas.draw_text(str(point.round_number), (x, y), 11, MUTED, anchor="center")

    def _draw_lines(self, canvas: Canvas, plot_rect: FRect) -> None:
        lines = [
            [
                self._compute_plot_point(plot_rect, index, point.values[seat])
                for index, point in enumerate(self._points)
            ]
            for seat in range(len(self._seats))
        ]
        for seat, line in zip(self._seats, lines, strict=True):
            canvas.draw_uncached_polyline(line, SEAT_COLOURS[seat.colour], 2)
        marker_interval = math.ceil(len(self._points) / _MAX_MARKER_COUNT)
        for seat_index, (seat, line) in enumerate(zip(self._seats, lines, strict=True)):
            # Stagger the markers by seat, so that overlapping lines show every seat's icon.
            for marker_position in [
                *line[1 + seat_index % marker_interval : -1 : marker_interval],
                line[-1],
            ]:
                canvas.draw_icon(create_seat_icon(seat.colour).name, marker_position, 14, INK)
                canvas.draw_icon(
                    create_seat_icon(seat.colour).name,
                    marker_position,
                    11,
                    SEAT_COLOURS[seat.colour],
                )

    def _build_tooltip(self, point: ChartPoint) -> Tooltip:
        ranked_values = sorted(
            zip(point.values, self._seats, strict=True), key=lambda pair: -pair[0]
        )
        lines: list[Content] = [
            [
                create_seat_icon(seat.colour),
                f" {seat.label}  ",
                Span(format_signed(value), BRASS, BOLD),
            ]
            for value, seat in ranked_values
        ]
        title = (
            _("After round {number}").format(number=point.round_number)
            if point.round_number
            else _("Setup")
        )
        return Tooltip(title, [*lines, [Span(_("Click to replay from here."), MUTED)]])
