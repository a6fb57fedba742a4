"""The city track: the payouts, each seat's city count, and the Step 2 and end thresholds."""

from functools import partial

from pygame import FRect

from nucleum_game.games.powergrid import interactions, tooltips
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.i18n import _
from nucleum_game.table import interaction
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.rich_text import format_rich_text
from nucleum_game.ui.text import Content
from nucleum_game.ui.theme import (
    BOLD,
    BRASS,
    ELECTRIC,
    INK,
    MUTED,
    PANEL,
    PAPER,
    RAISED,
    TITLE,
    WARNING,
    Colour,
    blend_colours,
)
from rules.powergrid import advice, storage
from rules.powergrid.position import Position

_TITLE_HEIGHT, _HEADER_HEIGHT, _MIN_ROW_HEIGHT = 20, 18, 15
_COUNT_RIGHT, _PAYOUT_RIGHT, _MARKER_SIZE = 20, 50, 13


def list_displayed_city_counts(view: PowerGridViewModel) -> list[int]:
    return [
        view.animation_player.get_displayed_count(player.seat, "cities", player.city_count)
        for player in view.state.players
    ]


def compute_viewer_row(view: PowerGridViewModel) -> int:
    """Return the number of cities that the viewer can power, including selected fuel and planned
    cities.

    In the auction phase, fuel is ignored. In the bureaucracy phase, it is the count for the
    selected or already fired plants.
    """
    player = view.player
    if view.state.phase == "bureaucracy":
        return view.firing.powered if player.seat in view.state.waiting else player.powered
    if view.state.is_over:
        return view.state.scores()[player.seat]
    if view.state.phase == "auction":  # the round's fuel has not been bought yet
        output = advice.capacity(view.state, player.seat)
    else:
        output = storage.compute_output(player.plants, interactions.get_max_output_plants(view))
    return min(output, player.city_count + len(view.plan.steps))


def draw_city_track(canvas: Canvas, view: PowerGridViewModel, area: FRect) -> None:
    """Draw a row per city count, ascending from the bottom of `area`."""
    state, terms, area = view.state, view.state.terms, area.inflate(8, 4)
    city_counts, viewer_row = list_displayed_city_counts(view), compute_viewer_row(view)
    interaction.register_element(
        canvas,
        view,
        ("track",),
        area,
        tooltip=partial(tooltips.build_track_tooltip, view, viewer_row),
    )
    title_rect = area.move_to(h=_TITLE_HEIGHT)
    interaction.register_element(
        canvas,
        view,
        ("progress",),
        title_rect,
        tooltip=partial(tooltips.build_progress_tooltip, view),
    )
    title = format_rich_text(_("Step {n}"), n=state.step)
    canvas.draw_text(title, title_rect.center, 16, BRASS, TITLE, "center", area.w)
    y = title_rect.bottom + _HEADER_HEIGHT / 2
    canvas.draw_icon("house", (area.x + _COUNT_RIGHT - 7, y), 14)
    canvas.draw_icon("elektro", (area.x + _PAYOUT_RIGHT - 9, y), 15)
    canvas.draw_icon("people", ((area.x + _PAYOUT_RIGHT + area.right) / 2, y), 15, MUTED)
    thresholds = _format_thresholds(state)
    band_heights = {
        count: canvas.measure_paragraph(label, area.w - 4, 12, BOLD) + 2
        for count, (label, _colour) in thresholds.items()
    }
    rows_height = area.h - _TITLE_HEIGHT - _HEADER_HEIGHT - sum(band_heights.values())
    last_payout_count = len(state.component_index.tables.payment) - 1
    counts = _select_counts(
        max(last_payout_count, terms.end_cities, *city_counts),
        int(rows_height / _MIN_ROW_HEIGHT),
        max(city_counts),
    )
    row_height, y = rows_height / len(counts), area.bottom
    for count in counts:
        if count in thresholds:
            y -= band_heights[count]
            label, colour = thresholds[count]
            band = FRect(area.x, y + 1, area.w, band_heights[count] - 2)
            canvas.draw_rect(band, colour, radius=3)
            canvas.draw_paragraph(label, band.inflate(-4, 0), 12, INK, BOLD, "center")
        y -= row_height
        seats = [seat for seat, city_count in enumerate(city_counts) if city_count == count]
        _draw_row(
            canvas, view, FRect(area.x, y, area.w, row_height), count, seats, count == viewer_row
        )


def _format_thresholds(state: Position) -> dict[int, tuple[Content, Colour]]:
    """Return the label and colour of each pending threshold, by city count."""
    progress = advice.progress(state)
    if progress.is_last_round:
        return {progress.end_cities: (_("last round"), WARNING)}
    thresholds: dict[int, tuple[Content, Colour]] = {}
    if state.step == 1:
        thresholds[progress.step2_cities] = (
            (_("Step 2 at {n}").format(n=progress.step2_cities), BRASS)
            if progress.to_step2
            else (_("Step 2 follows this building"), WARNING)
        )
    thresholds[progress.end_cities] = _("End at {n}").format(n=progress.end_cities), BRASS
    return thresholds


def _select_counts(max_count: int, row_limit: int, leader_count: int) -> range:
    """Return a range of at most `row_limit` city counts that ends at or below `max_count`, and
    extends 3 beyond `leader_count` if possible.
    """
    stop = min(max_count + 1, max(row_limit, leader_count + 4))
    return range(max(0, stop - row_limit), stop)


def _draw_row(
    canvas: Canvas,
    view: PowerGridViewModel,
    row: FRect,
    count: int,
    seats: list[int],
    is_viewer_row: bool,
) -> None:
    if count % 2:
        canvas.draw_rect(row, RAISED, radius=4)
    if is_viewer_row:
        colour = view.get_seat_colour(view.viewer_seat)
        canvas.draw_rect(
            row.move_to(w=_PAYOUT_RIGHT + 4), blend_colours(PANEL, colour, 0.25), colour, 4, 1.5
        )
    payout = view.state.component_index.get_income(count)
    for value, right, text_colour in (
        (count, _COUNT_RIGHT, PAPER),
        (payout, _PAYOUT_RIGHT, ELECTRIC if is_viewer_row else BRASS),
    ):
        canvas.draw_text(
            str(value), (row.x + right, row.centery), 12, text_colour, BOLD, "midright"
        )
    left = row.x + _PAYOUT_RIGHT + 6 + _MARKER_SIZE / 2
    spacing = min(_MARKER_SIZE + 1, (row.right - left - _MARKER_SIZE / 2) / max(1, len(seats) - 1))
    for index, seat in enumerate(seats):
        centre, icon_name = (left + index * spacing, row.centery), view.get_seat_icon_name(seat)
        canvas.draw_icon(icon_name, centre, _MARKER_SIZE + 3, INK)
        canvas.draw_icon(icon_name, centre, _MARKER_SIZE, view.get_seat_colour(seat))
