"""Drawing of the recap: its rows, its watch button, and its marks on the table."""

import math
from functools import partial

from pygame import FRect, Rect, Vector2

from nucleum_game.i18n import _
from nucleum_game.table.log_formatter import LogAction, join_actions
from nucleum_game.table.recap import Recap
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui import bindings
from nucleum_game.ui.badges import draw_badge, split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey, Hotspot, Tooltip
from nucleum_game.ui.rich_text import RichText
from nucleum_game.ui.text import Icon
from nucleum_game.ui.theme import BRASS, INK, MUTED, PAPER, TITLE, replace_alpha
from nucleum_game.ui.widgets import draw_button

_HEADER_HEIGHT, _BUTTONS_WIDTH = 21, 46
_FONT_SIZE, _INDENT = 12, 15
_MIN_ROW_HEIGHT, _MAX_ROW_HEIGHT = 13.5, 21
_MARK_RADIUS = 8


def draw_watch_button(canvas: Canvas, view: TableViewModel, area: FRect) -> None:
    """Draw the recap's replay button at the top right of `area`, if the match is live."""
    if view.match.is_live:
        draw_button(
            canvas,
            ("watch again",),
            (area.right - _BUTTONS_WIDTH, area.y + 1, 24, 20),
            on_click=view.replay_recap if view.recap else None,
            icon="replay",
            tooltip=Tooltip(_("Watch again (W)"), [_("Plays your rivals' last turns once more.")]),
            disabled_reason=_("No rival has moved since your last turn."),
            shortcut=bindings.WATCH_AGAIN.keys,
        )


def draw_summary(canvas: Canvas, view: TableViewModel, area: FRect) -> None:
    """Draw one recap row per rival: as sentences if all fit in `area`, and otherwise in compact
    form. Without a recap, draw a placeholder.
    """
    if area.h >= _HEADER_HEIGHT + 3 * _MIN_ROW_HEIGHT:
        position, width = (area.x + 1, area.y + 11), area.w - _BUTTONS_WIDTH - 4
        canvas.draw_text(_("Since your last turn"), position, 13, BRASS, TITLE, max_width=width)
        area = FRect(area.x, area.y + _HEADER_HEIGHT, area.w, area.h - _HEADER_HEIGHT)
    else:
        area = FRect(area.topleft, (area.w - _BUTTONS_WIDTH - 2, area.h))
    if not (recap := view.recap):
        canvas.draw_paragraph(_("Your rivals' moves will appear here."), area, _FONT_SIZE, MUTED)
        return
    width = area.w - _INDENT
    sentences = {
        seat: [*view.format_seat_name(seat), " ", *join_actions(actions)]
        for seat, actions in recap.actions_by_seat.items()
    }
    heights = [canvas.measure_paragraph(text, width, _FONT_SIZE) for text in sentences.values()]
    if sum(heights) > area.h:
        _draw_compact_rows(canvas, view, recap, area)
        return
    y = area.y
    for (seat, sentence), height in zip(sentences.items(), heights, strict=True):
        _draw_seat_icon(canvas, view, seat, (area.x + 6, y + 8))
        canvas.draw_paragraph(sentence, (area.x + _INDENT, y, width, 0), _FONT_SIZE, PAPER)
        y += height


def _draw_seat_icon(
    canvas: Canvas, view: TableViewModel, seat: int, centre: tuple[float, float]
) -> None:
    canvas.draw_icon(view.get_seat_icon_name(seat), centre, 11, view.get_seat_colour(seat))


def _draw_compact_rows(canvas: Canvas, view: TableViewModel, recap: Recap, area: FRect) -> None:
    seat_count = len(recap.actions_by_seat)
    column_count = math.ceil(seat_count / max(1, area.h // _MIN_ROW_HEIGHT))
    row_count = math.ceil(seat_count / column_count)
    grid_rect = FRect(area.topleft, (area.w, min(area.h, row_count * _MAX_ROW_HEIGHT)))
    cells = split_into_grid(grid_rect, column_count, row_count, 0)
    width = cells[0].w - _INDENT
    forms_by_seat = [_list_row_forms(view, *item) for item in recap.actions_by_seat.items()]
    texts: tuple[RichText, ...] = ()
    for texts in zip(*forms_by_seat, strict=True):
        if all(canvas.measure_text(text, _FONT_SIZE).x <= width for text in texts):
            break
    for seat, cell, text in zip(recap.actions_by_seat, cells, texts, strict=False):
        _draw_seat_icon(canvas, view, seat, (cell.x + 6, cell.centery))
        canvas.draw_text(text, (cell.x + _INDENT, cell.centery), _FONT_SIZE, PAPER, max_width=width)


def _list_row_forms(view: TableViewModel, seat: int, actions: list[LogAction]) -> list[RichText]:
    """Return four alternative one-line texts for the `actions` of `seat`, in descending order of
    detail.
    """
    name = [*view.format_seat_name(seat), " "]
    details = join_actions(actions, lambda action: action.short_text, "  ")
    icons = join_actions(actions, lambda action: action.short_text[:1], " ")
    return [[*name, *details], details, [*name, *icons], icons]


def _group_seats_by_element(view: TableViewModel) -> dict[ElementKey, list[int]]:
    """Return a mapping from each element key changed in `view.recap` to the seats that
    changed it.
    """
    seats_by_key: dict[ElementKey, list[int]] = {}
    for seat, actions in view.recap.actions_by_seat.items() if view.recap else ():
        keys = (key for action in actions for key in (*action.element_keys, *action.refill_keys))
        for key in dict.fromkeys(map(view.resolve_element_key, keys)):
            seats_by_key.setdefault(key, []).append(seat)
    return seats_by_key


def _collect_refill_keys(view: TableViewModel) -> set[ElementKey]:
    action_lists = view.recap.actions_by_seat.values() if view.recap else ()
    keys = (key for actions in action_lists for action in actions for key in action.refill_keys)
    return set(map(view.resolve_element_key, keys))


def _draw_refill_tag(canvas: Canvas, view: TableViewModel, rect: FRect, seat: int) -> None:
    """Tag the card in `rect` as dealt after an action of `seat`, clear of the heading above it."""
    seat_icon = Icon(view.get_seat_icon_name(seat), view.get_seat_colour(seat))
    label: RichText = [_("new"), seat_icon]
    if rect.w > 3 * rect.h:  # a contract row, which is full of text
        label = [Icon("plus"), seat_icon]
        centre = rect.left - 1.25 * _MARK_RADIUS, rect.centery
    elif rect.w > 1.5 * rect.h:  # an action tile
        centre = rect.centerx, rect.bottom - _MARK_RADIUS
    else:
        centre = rect.center
    draw_badge(canvas, label, centre, INK, PAPER, _FONT_SIZE)


def list_marks(canvas: Canvas, view: TableViewModel) -> list[tuple[Hotspot, list[int]]]:
    """Return a (hotspot, acting seats) pair for each element changed in the recap that no panel
    overlaps.
    """
    seats_by_key = dict(view.get_cached_value(("marks",), partial(_group_seats_by_element, view)))
    marks = []
    panel_rects: list[Rect] = []
    for hotspot in reversed(canvas.hotspots if seats_by_key else ()):
        if hotspot.solid:
            panel_rects.append(hotspot.rect)
        seats = seats_by_key.pop(hotspot.key, None)
        if seats and hotspot.rect and hotspot.rect.collidelist(panel_rects) < 0:
            marks.append((hotspot, seats))
    return marks


def draw_marks(canvas: Canvas, view: TableViewModel) -> None:
    """Outline each element that the recap changed, and attach a badge for each acting seat.

    A refilled market card gets only a tag, because an outline would suggest ownership.
    """
    refill_keys = view.get_cached_value(("refill keys",), partial(_collect_refill_keys, view))
    for hotspot, seats in list_marks(canvas, view):
        rect = canvas.convert_to_unit_rect(hotspot.unclipped_rect).inflate(4, 4)
        if hotspot.key in refill_keys:
            _draw_refill_tag(canvas, view, rect, seats[-1])
            continue
        outline_colour = replace_alpha(view.get_seat_colour(seats[-1]), 220)
        if hotspot.angle or (
            rect.w < 1.5 * rect.h and hotspot.key[0] in view.animator.MAP_ELEMENT_KINDS
        ):
            radius = max(rect.size) / 2
            canvas.draw_circle(rect.center, radius, None, outline_colour, 2)
            centre = rect.center + Vector2(0, -radius).rotate(-45)
        else:
            canvas.draw_rect(rect, None, outline_colour, 7, 2)
            centre = Vector2(rect.topleft)
        for seat in seats:
            colour = view.get_seat_colour(seat)
            canvas.draw_circle(centre, _MARK_RADIUS, INK, colour, 1.5)
            canvas.draw_icon(view.get_seat_icon_name(seat), centre, _MARK_RADIUS + 1, colour)
            centre.x += 2 * _MARK_RADIUS
