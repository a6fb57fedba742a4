"""The milestones panel: a summary of each segment and King's Day, or the full track."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect, Vector2
from pygame.typing import Point

from nucleum_game.games.nucleum import baron_tooltips, interactions, sprites, tooltips
from nucleum_game.games.nucleum.panels.headings import HEADING_HEIGHT, draw_heading
from nucleum_game.games.nucleum.text import descriptions, phrases
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import _
from nucleum_game.table import interaction as elements
from nucleum_game.table import standings
from nucleum_game.table.floating_panel import draw_expandable_panel, get_content_rect
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.rich_text import RichText, format_rich_text, format_signed, join_rich_text
from nucleum_game.ui.text import Content, Icon, Span
from nucleum_game.ui.theme import (
    BODY,
    BOLD,
    BRASS,
    FAINT,
    INK,
    LINE,
    MUTED,
    PAPER,
    RAISED,
    TITLE,
    Font,
    blend_colours,
)
from rules.nucleum import recharge, tasks
from rules.nucleum.advice import races
from rules.nucleum.component_index import Milestone
from rules.nucleum.components import EMPTY_REWARD, MilestoneTile
from rules.nucleum.position import Player

TRACK_WIDTH, _EXPANDED_HEIGHT, _ZERO_ROW_HEIGHT = 310, 308, 42
_SPACE_RADIUS, _MARKER_SIZE = 12.5, 14
_MARKER_OFFSETS = (Vector2(-13, -12), Vector2(13, -12), Vector2(-13, 12), Vector2(13, 12))
_KINGS_DAY_KEY = ("kings day",)
_TWO_LINE_HEIGHT = 28
"""The minimum height of a summary row that has a second line for the markers."""


def is_track_required(view: NucleumViewModel) -> bool:
    return isinstance(view.task, tasks.PickMilestone | tasks.PickLastMilestone)


def draw_panel(canvas: Canvas, view: NucleumViewModel, rect: FRect, deferred: bool) -> None:
    """Draw the milestone summary in `rect`, or the full track while the panel is hovered or
    focused, or `is_track_required(view)`.
    """
    expanded_rect = FRect(0, 0, rect.w + TRACK_WIDTH, max(rect.h, _EXPANDED_HEIGHT))
    summary_width = get_content_rect(rect).w

    def draw_content(area: FRect, is_expanded: bool) -> None:
        if is_expanded:
            _draw_track(canvas, view, area.inflate(0, 4), summary_width)
        else:
            _draw_summary(canvas, view, area.inflate(0, 6))

    is_expanded = draw_expandable_panel(
        canvas,
        "milestones",
        rect,
        expanded_rect.move_to(bottomright=rect.bottomright),
        draw_content,
        (view.cache_key, view.animation_player.filter_hidden_keys("marker")),
        force_expanded=is_track_required(view),
        covers_choices=not isinstance(view.task, tasks.Turn | tasks.Actions | None),
        deferred=deferred,
    )
    if not is_expanded:
        # Outside the panel's layer, since expanding would move the standings from under the mouse.
        race_rect = canvas.convert_to_unit_rect(view.element_rects[_KINGS_DAY_KEY])
        tooltip = partial(build_kings_day_tooltip, view)
        canvas.add_hotspot(_KINGS_DAY_KEY, race_rect, tooltip=tooltip, mouse_only=True)


def _list_milestones(view: NucleumViewModel, segment: int) -> list[Milestone]:
    milestones = view.state.component_index.milestone.values()
    return [milestone for milestone in milestones if milestone.segment == segment]


def _count_visible_markers(view: NucleumViewModel, player: Player, space: int) -> int:
    is_animating = ("marker", player.seat, space) in view.animation_player.hidden_keys
    return player.markers.count(space) - is_animating


def _draw_marker(canvas: Canvas, view: NucleumViewModel, seat: int, centre: Point) -> None:
    sprites.draw_seat_marker(
        canvas, view.get_seat_icon_name(seat), centre, _MARKER_SIZE, view.get_seat_colour(seat)
    )


def format_segment_range(view: NucleumViewModel, segment: int) -> str:
    definition = view.state.component_index.boards.milestones.segments[segment]
    return f"{definition.first}–{definition.last}"


def _draw_heading(canvas: Canvas, view: NucleumViewModel, area: FRect) -> FRect:
    status = format_rich_text(_("{n}{achievement} held"), n=view.player.achievements)
    return draw_heading(canvas, area, _("Milestones"), status)


def _draw_summary(canvas: Canvas, view: NucleumViewModel, area: FRect) -> None:
    segment_count = len(view.state.waiting_nucleums)
    has_kings_day_row = area.h - HEADING_HEIGHT >= (segment_count + 1) * (_TWO_LINE_HEIGHT + 2)
    if has_kings_day_row:
        rects = split_into_grid(_draw_heading(canvas, view, area), 1, segment_count + 1, 2)
        race_rect = rects.pop(0)
        _draw_kings_day_row(canvas, view, race_rect)
    else:
        race = races.get_kings_day_standings(view.state)
        race_width = standings.measure_standings_width(canvas, race)
        spare_width = area.w - race_width - canvas.measure_text(_("Milestones"), 12, TITLE).x
        crown_width = 17 if spare_width >= 21 else 0
        race_rect = FRect(0, area.y, race_width + crown_width, HEADING_HEIGHT - 2)
        race_rect.right = area.right
        title_rect = FRect(area.topleft, (race_rect.x - area.x - 3, area.h))
        body = draw_heading(canvas, title_rect, _("Milestones"))
        if crown_width:
            canvas.draw_icon("crown", (race_rect.x + 7, race_rect.centery), 14, BRASS)
        standings.draw_standings(canvas, view, race, (race_rect.x + crown_width, race_rect.centery))
        rects = split_into_grid(FRect(body.topleft, (area.w, body.h)), 1, segment_count, 2)
    view.element_rects[_KINGS_DAY_KEY] = canvas.convert_to_pixel_rect(race_rect)
    for segment, rect in enumerate(reversed(rects)):
        canvas.draw_rect(rect, RAISED, radius=5)
        _draw_segment_summary(canvas, view, segment, rect)
        # Animations and the log's highlights locate a hidden space inside its segment's row.
        milestones = _list_milestones(view, segment)
        cells = split_into_grid(rect, len(milestones), 1, 0)
        for milestone, cell in zip(milestones, cells, strict=True):
            view.element_rects["milestone", milestone.space] = canvas.convert_to_pixel_rect(cell)
        if rect.h >= _TWO_LINE_HEIGHT:
            _draw_segment_markers(canvas, view, milestones, rect)
    zero_rect = FRect(0, 0, 20, 20).move_to(bottomleft=area.bottomleft)
    view.element_rects["milestone", 0] = canvas.convert_to_pixel_rect(zero_rect)


def _get_line_positions(rect: FRect) -> tuple[float, float]:
    """Return the vertical centres of the two lines of a summary row in `rect`."""
    offset = min(rect.h * 0.25, 10)
    return rect.centery - offset, rect.centery + offset


def _draw_segment_markers(
    canvas: Canvas, view: NucleumViewModel, milestones: Sequence[Milestone], rect: FRect
) -> None:
    """Draw the seat markers on `milestones` at the bottom right of `rect`, with the highest
    milestone's on the right.
    """
    seats = [
        player.seat
        for milestone in milestones
        for player in view.state.players
        if _count_visible_markers(view, player, milestone.space) > 0
    ]
    pitch = min(_MARKER_SIZE + 1, rect.w * 0.36 / max(1, len(seats) - 1))
    for index, seat in enumerate(seats):
        x = rect.right - 10 - (len(seats) - 1 - index) * pitch
        _draw_marker(canvas, view, seat, (x, _get_line_positions(rect)[1]))


def _draw_track(canvas: Canvas, view: NucleumViewModel, area: FRect, summary_width: float) -> None:
    track = view.state.component_index.boards.milestones
    body = _draw_heading(canvas, view, area)
    body.h -= _ZERO_ROW_HEIGHT + 3
    summary_x = area.right - summary_width
    for segment, rect in enumerate(reversed(split_into_grid(body, 1, len(track.segments), 3))):
        canvas.draw_rect(rect, RAISED)
        _draw_segment_summary(
            canvas, view, segment, FRect(summary_x, rect.y, summary_width, rect.h)
        )
        _draw_segment_spaces(canvas, view, segment, FRect(rect.topleft, (TRACK_WIDTH, rect.h)))
    rect = FRect(area.x, area.bottom - _ZERO_ROW_HEIGHT, TRACK_WIDTH - 3, _ZERO_ROW_HEIGHT)
    canvas.draw_rect(rect, RAISED)
    _draw_space(canvas, view, 0, Vector2(rect.x + 25, rect.centery))
    text = format_rich_text(
        _("+{gain}, but {n}{vp} at the end"),
        gain=phrases.format_rewards_short(track.zero_space.reward),
        n=format_signed(track.zero_space.end_vp),
    )
    canvas.draw_text(text, (rect.x + 54, rect.centery), 13, MUTED, max_width=rect.w - 58)
    race_rect = FRect(summary_x, rect.y, summary_width, rect.h)
    canvas.add_hotspot(_KINGS_DAY_KEY, race_rect, tooltip=partial(build_kings_day_tooltip, view))
    _draw_kings_day_row(canvas, view, race_rect)


def build_kings_day_tooltip(view: NucleumViewModel) -> Tooltip:
    state = view.state
    prizes = " / ".join(map(str, state.component_index.boards.milestones.kings_day))
    lines: list[Content] = [
        format_rich_text(_("The highest markers score {prizes}{vp}."), prizes=prizes),
        *standings.list_standings_lines(view, races.get_kings_day_standings(state)),
    ]
    if seats := races.list_seats_before_kings_day(state):
        names = join_rich_text(map(view.format_seat_name, seats))
        lines.append(format_rich_text(_("It waits for a Recharge by: {who}."), who=names))
    else:
        lines.append(_("No King's Day is left."))
    return Tooltip(_("King's Day"), lines)


def _draw_kings_day_row(canvas: Canvas, view: NucleumViewModel, rect: FRect) -> None:
    canvas.draw_rect(rect, blend_colours(RAISED, BRASS, 0.16), radius=5)
    title_y, race_y = _get_line_positions(rect)
    title: RichText = [Icon("crown", BRASS), " ", _("King's Day")]
    title_rect = canvas.draw_text(
        title, (rect.x + 5, title_y), 12, PAPER, BOLD, max_width=rect.w - 10
    )
    race = races.get_kings_day_standings(view.state)
    race_rect = standings.draw_standings(canvas, view, race, (rect.x + 3, race_y))
    awaited_icons = [
        Icon(view.get_seat_icon_name(seat), view.get_seat_colour(seat))
        for seat in races.list_seats_before_kings_day(view.state)
    ]
    status = (
        format_rich_text(_("after {recharge}{who}"), who=awaited_icons)
        if awaited_icons
        else _("none left")
    )
    position, max_width = (rect.right - 5, race_y), rect.right - race_rect.right - 7
    if canvas.measure_text(status, 12).x > max_width:
        position, max_width = (rect.right - 5, title_y), rect.right - title_rect.right - 7
    canvas.draw_text(status, position, 12, MUTED, anchor="midright", max_width=max_width)


def build_segment_tooltip(view: NucleumViewModel, segment: int) -> Tooltip:
    state = view.state
    tile = state.component_index.milestone_tile[state.milestone_tiles[segment]]
    reward = state.component_index.boards.milestones.segments[segment].reward
    lines: list[Content] = [
        format_rich_text(
            _("At the end, each marker here scores its multiplier {per}."),
            per=phrases.format_milestone_name(tile),
        ),
        descriptions.get_count_help(state.component_index, tile.count),
        *standings.list_standings_lines(view, races.get_milestone_standings(state, segment)),
    ]
    if state.waiting_nucleums[segment]:
        lines.append(format_rich_text(_("The first marker here places a {nucleum} Nucleum.")))
    if reward != EMPTY_REWARD:
        lines.append(
            format_rich_text(
                _("Every marker here gives {gain}."), gain=phrases.format_rewards(reward)
            )
        )
    return Tooltip(_("Milestone tile"), [*lines, *baron_tooltips.list_segment_lines(view, segment)])


def _draw_tile_name(
    canvas: Canvas, tile: MilestoneTile, midleft: Point, max_width: float, font: Font
) -> None:
    name: Content = phrases.format_milestone_name(tile)
    if canvas.measure_text(name, 12, font).x > max_width:
        name = phrases.format_milestone_name_short(tile)
    canvas.draw_text(name, midleft, 12, PAPER, font, max_width=max_width)


def _draw_segment_summary(
    canvas: Canvas, view: NucleumViewModel, segment: int, rect: FRect
) -> None:
    """Draw the name of the milestone tile of `segment`, if it has one, and each seat's count of the
    items it scores.
    """
    state, component_index = view.state, view.state.component_index
    if segment >= len(state.milestone_tiles):
        return
    tooltip = partial(build_segment_tooltip, view, segment)
    elements.register_element(canvas, view, ("segment", segment), rect, tooltip=tooltip)
    tile = component_index.milestone_tile[state.milestone_tiles[segment]]
    race = races.get_milestone_standings(state, segment)
    if rect.h < _TWO_LINE_HEIGHT:
        race_x = rect.right - standings.measure_standings_width(canvas, race)
        standings.draw_standings(canvas, view, race, (race_x, rect.centery))
        _draw_tile_name(canvas, tile, (rect.x + 4, rect.centery), race_x - rect.x - 5, BODY)
        return
    title_y, race_y = _get_line_positions(rect)
    reward_text = phrases.format_rewards_short(
        component_index.boards.milestones.segments[segment].reward
    )
    if state.waiting_nucleums[segment]:
        reward_text.append(Icon("nucleum"))
    status = [*reward_text, Span(" " + format_segment_range(view, segment), BRASS)]
    status_rect = canvas.draw_text(status, (rect.right - 5, title_y), 12, anchor="midright")
    max_width = status_rect.x - rect.x - 8
    _draw_tile_name(canvas, tile, (rect.x + 5, title_y), max_width, BOLD)
    standings.draw_standings(canvas, view, race, (rect.x + 3, race_y))


def _draw_segment_spaces(canvas: Canvas, view: NucleumViewModel, segment: int, rect: FRect) -> None:
    state, milestones = view.state, _list_milestones(view, segment)
    segment_count = len(state.waiting_nucleums)
    max_space_count = max(len(_list_milestones(view, index)) for index in range(segment_count))
    pitch, y = (rect.w - 6) / max_space_count, rect.y + _SPACE_RADIUS + 8
    used_tiers = recharge.list_used_tiers(state, view.player)
    for tier in dict.fromkeys(milestone.tier for milestone in milestones):
        columns = [column for column, milestone in enumerate(milestones) if milestone.tier == tier]
        tier_rect = FRect(
            rect.x + 4 + columns[0] * pitch,
            y - _SPACE_RADIUS - 1,
            len(columns) * pitch - 2,
            2 * _SPACE_RADIUS + 2,
        )
        canvas.draw_rect(
            tier_rect,
            INK if tier in used_tiers else blend_colours(RAISED, BRASS, 0.2),
            radius=tier_rect.h / 2,
        )
        label = f"×{milestones[columns[0]].multiplier}"
        label_position = (tier_rect.centerx, (tier_rect.bottom + rect.bottom) / 2)
        canvas.draw_text(
            label, label_position, 12, FAINT if tier in used_tiers else BRASS, BOLD, "center"
        )
    for column, milestone in enumerate(milestones):
        _draw_space(canvas, view, milestone.space, Vector2(rect.x + 3 + (column + 0.5) * pitch, y))


def _draw_space(canvas: Canvas, view: NucleumViewModel, space: int, centre: Vector2) -> None:
    rect = FRect(0, 0, 2 * _SPACE_RADIUS, 2 * _SPACE_RADIUS).move_to(center=centre)
    are_tiles_dealt = len(view.state.milestone_tiles) == len(view.state.waiting_nucleums)
    interaction = interactions.get_milestone_interaction(view, space)
    tooltip = (
        partial(tooltips.build_milestone_tooltip, view, space)
        if are_tiles_dealt and not interaction.highlighted
        else None
    )
    key = ("milestone", space)
    interaction_state = elements.register_element(
        canvas, view, key, rect.inflate(4, 4), interaction, tooltip, focus_priority=space
    )
    is_available = space == 0 or space in recharge.list_available_spaces(view.state, view.player)
    canvas.draw_circle(centre, _SPACE_RADIUS, INK, MUTED if is_available else LINE)
    canvas.draw_text(str(space), centre, 13, PAPER if is_available else MUTED, BOLD, "center")
    elements.draw_outline(canvas, rect, interaction, interaction_state, _SPACE_RADIUS)
    for player, offset in zip(view.state.players, _MARKER_OFFSETS, strict=False):
        if _count_visible_markers(view, player, space) > 0:
            _draw_marker(canvas, view, player.seat, centre + offset)
