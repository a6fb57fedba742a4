"""The log panel: the recap, or an expandable entry per turn that highlights its elements."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from pygame import FRect

from nucleum_game.i18n import _
from nucleum_game.table import recap_panel
from nucleum_game.table.log_formatter import LogEntry
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action, ElementKey, Tooltip
from nucleum_game.ui.rich_text import RichText
from nucleum_game.ui.scroll import ScrollView
from nucleum_game.ui.theme import (
    BRASS,
    FAINT,
    HOVER,
    LINE,
    MUTED,
    PAPER,
    TITLE,
    WHITE,
    replace_alpha,
)

_ROW_HEIGHT, _INDENT, _REASON_INDENT, _FONT_SIZE = 19, 18, 6, 12
_MUTABLE_ENTRY_COUNT = 6
"""Number of trailing entries that may still grow, or expand and collapse automatically."""
type _Row = tuple[ElementKey, RichText, float]


class LogPanel:
    """The scrolling list of log entries."""

    def __init__(self, view: TableViewModel) -> None:
        self._view = view
        self._scroll = ScrollView(follow_end=True)
        self._expansion_overrides: dict[int, bool] = {}
        self._expanded_reason_keys: frozenset[ElementKey] = frozenset()
        self._measured_entries: list[LogEntry] = []
        self._layout_cache_key: object = None
        self._entry_offsets = [0.0]
        self._newly_expanded_key: ElementKey = ()

    @property
    def _entries(self) -> list[LogEntry]:
        return self._view.log_formatter.entries

    def _is_expanded(self, entries: list[LogEntry], index: int) -> bool:
        return self._expansion_overrides.get(
            index, self._view.is_expanded_by_default(entries, index)
        )

    def _toggle_reasons(self, key: ElementKey) -> None:
        self._expanded_reason_keys ^= {key}
        self._newly_expanded_key = key if key in self._expanded_reason_keys else ()
        self._scroll.scroll_content(-0.01)  # as in `_toggle_entry`

    def _toggle_entry(self, index: int) -> None:
        self._expansion_overrides = {
            **self._expansion_overrides,
            index: not self._is_expanded(self._entries, index),
        }
        self._newly_expanded_key = ("log", index) if self._expansion_overrides[index] else ()
        # Scroll off the end, so that the line stays under the pointer when it expands.
        self._scroll.scroll_content(-0.01)

    def _pop_expanded_range(
        self, canvas: Canvas, entries: list[LogEntry], width: float
    ) -> tuple[float, float] | None:
        """Clear `_newly_expanded_key`, and return the top and bottom offsets of its
        rows, or None.
        """
        expanded_key, self._newly_expanded_key = self._newly_expanded_key, ()
        if not expanded_key or (index := int(str(expanded_key[1]))) >= len(entries):
            return None
        rows = list(self._iter_rows(canvas, entries, index, width))
        row_indices = [
            row_index
            for row_index, row in enumerate(rows)
            if row[0][: len(expanded_key)] == expanded_key
        ]
        row_offsets = list(accumulate((row[2] for row in rows), initial=self._entry_offsets[index]))
        return (
            (row_offsets[row_indices[0]], row_offsets[row_indices[-1] + 1]) if row_indices else None
        )

    def draw(self, canvas: Canvas, area: FRect, deferred: bool, is_expanded: bool = True) -> None:
        """Draw the full log if `is_expanded`, and otherwise the recap."""
        view = self._view

        def draw_content(_canvas: Canvas) -> None:
            if is_expanded:
                self._draw_entries(canvas, area)
            else:
                recap_panel.draw_summary(canvas, view, area)
            recap_panel.draw_watch_button(canvas, view, area)

        expansion_key = is_expanded, self._expansion_overrides, self._expanded_reason_keys
        cache_key = view.revision, view.viewer_seat, self._scroll.offset, expansion_key
        canvas.draw_layer("log", cache_key, area, draw_content, deferred)

    def _format_headline(self, entry: LogEntry) -> RichText:
        if entry.seat is None:
            return entry.headline
        return [*self._view.format_seat_name(entry.seat), " ", *entry.headline]

    def _iter_rows(
        self, canvas: Canvas, entries: list[LogEntry], index: int, width: float
    ) -> Iterator[_Row]:
        entry, is_expanded = entries[index], self._is_expanded(entries, index)
        headline_height = canvas.measure_paragraph(self._format_headline(entry), width, _FONT_SIZE)
        yield ("log", index), [], max(_ROW_HEIGHT, headline_height + 3)
        for line_index, line in enumerate(entry.lines):
            if line.always_visible or is_expanded:
                key = ("log", index, line_index)
                detail = self._view.log_formatter.format_line(entry, line)
                yield key, detail, canvas.measure_paragraph(detail, width, _FONT_SIZE) + 2
                for reason_index, reason in enumerate(
                    line.reasons if key in self._expanded_reason_keys else ()
                ):
                    yield (
                        (*key, reason_index),
                        reason,
                        canvas.measure_paragraph(reason, width - _REASON_INDENT, _FONT_SIZE) + 4,
                    )

    def _compute_entry_offsets(
        self, canvas: Canvas, entries: list[LogEntry], width: float
    ) -> list[float]:
        """Return the top offset of each of `entries`, followed by the total height.

        Cached offsets are reused for unchanged entries if `width`, scale and expansion are
        unchanged.
        """
        cache_key = width, canvas.scale, self._expansion_overrides, self._expanded_reason_keys
        unchanged_count = max(
            0, min(len(entries), len(self._measured_entries)) - _MUTABLE_ENTRY_COUNT
        )
        if cache_key != self._layout_cache_key:
            unchanged_count, self._layout_cache_key = 0, cache_key
        while (
            unchanged_count
            and entries[unchanged_count - 1] is not self._measured_entries[unchanged_count - 1]
        ):
            unchanged_count -= 1
        self._measured_entries[unchanged_count:] = entries[unchanged_count:]
        del self._entry_offsets[unchanged_count + 1 :]
        for index in range(unchanged_count, len(entries)):
            rows = self._iter_rows(canvas, entries, index, width)
            self._entry_offsets.append(
                self._entry_offsets[-1] + sum(row_height for _key, _text, row_height in rows)
            )
        return self._entry_offsets

    def _draw_entries(self, canvas: Canvas, area: FRect) -> None:
        view = self._view
        canvas.draw_text(_("Log"), (area.x + 2, area.y + 11), 14, BRASS, TITLE)
        body = FRect(area.x, area.y + 23, area.w, area.h - 23)
        width = body.w - _INDENT - 10
        entries = self._entries
        entry_offsets = self._compute_entry_offsets(canvas, entries, width)
        expanded_range = self._pop_expanded_range(canvas, entries, width)
        with self._scroll.open_region(
            canvas, ("log scroll",), body, entry_offsets[-1], expanded_range
        ) as content:
            first_index = max(0, bisect_right(entry_offsets, self._scroll.offset - 1) - 1)
            visible_indices = range(
                first_index,
                min(len(entries), bisect_right(entry_offsets, self._scroll.offset + body.h)),
            )
            rows = [
                row
                for index in visible_indices
                for row in self._iter_rows(canvas, entries, index, width)
            ]
            expandable_keys: set[ElementKey] = {
                ("log", index, line_index)
                for index in visible_indices
                for line_index, line in enumerate(entries[index].lines)
                if line.reasons
            }
            y = content.y + entry_offsets[first_index]
            for key, text, row_height in rows:
                rect = FRect(content.x, y, content.w, row_height)
                y += row_height
                # Skip a row that the top edge would clip, as it would be hard to read.
                if rect.y < body.y - 1 or rect.y > body.bottom:
                    continue
                index = int(str(key[1]))
                on_click: Action | None = None if text else partial(self._toggle_entry, index)
                if key[:3] in expandable_keys:
                    on_click = partial(self._toggle_reasons, key[:3])
                tooltip = (
                    Tooltip(view.log_formatter.get_reasons_title())
                    if key in expandable_keys - self._expanded_reason_keys
                    else None
                )
                if canvas.add_hotspot(key, rect, on_click, tooltip=tooltip).hovered:
                    canvas.draw_rect(rect, HOVER, radius=4)
                if key in expandable_keys:
                    arrow = "chevron_down" if key in self._expanded_reason_keys else "chevron_right"
                    canvas.draw_icon(arrow, (rect.x + 10, rect.y + 9), 8, BRASS)
                if len(key) > 3:
                    canvas.draw_rect(
                        (rect.x + _INDENT, rect.y, 1, rect.h), replace_alpha(BRASS, 150), radius=0
                    )
                    reason_rect = (
                        rect.x + _INDENT + _REASON_INDENT,
                        rect.y + 2,
                        width - _REASON_INDENT,
                        0,
                    )
                    canvas.draw_paragraph(text, reason_rect, _FONT_SIZE, BRASS)
                elif text:
                    canvas.draw_paragraph(
                        text, (rect.x + _INDENT, rect.y + 1, width, 0), _FONT_SIZE, MUTED
                    )
                else:
                    self._draw_headline(
                        canvas, entries[index], rect, width, self._is_expanded(entries, index)
                    )

    def _draw_headline(
        self, canvas: Canvas, entry: LogEntry, rect: FRect, width: float, is_expanded: bool
    ) -> None:
        view = self._view
        icon_centre = (rect.x + 8, rect.y + _ROW_HEIGHT / 2)
        if entry.opens_round:
            canvas.draw_rect((rect.x, rect.y, rect.w, 0.5), LINE, radius=0)
        if entry.seat is None:
            canvas.draw_icon(
                "chevron_down" if is_expanded else "chevron_right", icon_centre, 10, FAINT
            )
        else:
            canvas.draw_icon(
                view.get_seat_icon_name(entry.seat),
                icon_centre,
                9,
                view.get_seat_colour(entry.seat),
            )
        text_rect = rect.x + _INDENT, rect.y + 1.5, width, 0
        canvas.draw_paragraph(self._format_headline(entry), text_rect, _FONT_SIZE, PAPER)

    def highlight_elements(self, canvas: Canvas) -> None:
        """Highlight the table elements that the hovered log line refers to."""
        view = self._view
        match view.context.scenes.pointer.hovered:
            case ("log", int(index)) if index < len(view.log_formatter.entries):
                element_keys = view.log_formatter.entries[index].element_keys
            case ("log", int(index), int(line), *_reason_index) if index < len(
                view.log_formatter.entries
            ):
                element_keys = tuple(
                    element_key
                    for log_line in view.log_formatter.entries[index].lines[line : line + 1]
                    for element_key in log_line.element_keys
                )
            case _:
                return
        for key in filter(view.element_rects.__contains__, dict.fromkeys(element_keys)):
            rect = canvas.convert_to_unit_rect(view.element_rects[key])
            with canvas.clip_to_rect(view.get_clip_rect(canvas, key)):
                canvas.draw_glow(rect.center, max(rect.size) * 1.5, replace_alpha(WHITE, 120))
                canvas.draw_circle(rect.center, max(rect.size) * 0.5 + 8, border=WHITE, width=2.5)
