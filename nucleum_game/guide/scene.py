"""The guide scene: chapter tabs, a list of entries or search results, and one page."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import NamedTuple

from pygame import FRect, Vector2

from nucleum_game.context import AppContext
from nucleum_game.guide.entries import Guide, GuideEntry
from nucleum_game.guide.page import Page
from nucleum_game.guide.search import SearchIndex
from nucleum_game.i18n import _
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey
from nucleum_game.ui.scene import Scene
from nucleum_game.ui.scroll import ScrollView
from nucleum_game.ui.text_field import TextField
from nucleum_game.ui.theme import BODY, BOLD, BRASS, HOVER, LINE, MUTED, PAPER, RAISED, TITLE
from nucleum_game.ui.widgets import draw_button, draw_panel, draw_tabs, measure_button_width

_LIST_WIDTH = 232
_SCROLLBAR_WIDTH = 12
"""The width reserved for a scrollbar."""
_MAX_QUERY_LENGTH = 60
_SEARCH_FIELD_KEY: ElementKey = ("search",)
_BACK_BUTTON_KEY: ElementKey = ("back",)


class _HistoryEntry(NamedTuple):
    topic: str
    offset: float
    focus: ElementKey | None


class GuideScene(Scene):
    """The guide browser. `topic` identifies the visible entry."""

    is_overlay = True

    def __init__(self, context: AppContext, guide: Guide, topic: str | None = None) -> None:
        self._context, self.guide = context, guide
        self.topic = topic or guide.first_topic
        self.search_results: list[GuideEntry] = []
        self._history: list[_HistoryEntry] = []
        self._previewing = False
        """Whether the page previews the best search result, which is not added to the history."""
        self._scroll, self._list_scroll = ScrollView(), ScrollView()
        self._cached_page: tuple[object, Page] | None = None
        self._field = self._create_search_field()

    @cached_property
    def _index(self) -> SearchIndex:
        return SearchIndex(self.guide.entries.values())

    def _create_search_field(self) -> TextField:
        return TextField(
            "",
            _MAX_QUERY_LENGTH,
            on_change=self._update_search,
            on_submit=self._submit_search,
            on_cancel=self._handle_escape,
        )

    @property
    def _is_searching(self) -> bool:
        return bool(self._field.text.strip())

    def _show_topic(self, topic: str, previewing: bool = False) -> None:
        if topic != self.topic:
            if not (previewing and self._previewing):
                self._history.append(
                    _HistoryEntry(
                        self.topic, self._scroll.offset, self._context.scenes.pointer.focused
                    )
                )
            self.topic, self._scroll = topic, ScrollView()
            self._previewing = previewing
        self._previewing &= previewing

    def _update_search(self, query: str) -> None:
        self.search_results, self._list_scroll = self._index.search_entries(query), ScrollView()
        if self.search_results:
            self._show_topic(self.search_results[0].topic, previewing=True)

    def _submit_search(self) -> None:
        if self.search_results:
            self._show_topic(self.search_results[0].topic)
            self._context.scenes.pointer.keyboard_mode = True
            self._context.scenes.request_focus(("entry", self.topic))

    def _end_search(self) -> None:
        self._field, self.search_results, self._previewing = self._create_search_field(), [], False
        self._list_scroll = ScrollView()

    def _handle_escape(self) -> None:
        if self._field.text:
            self._end_search()
        else:
            self._context.scenes.pop_scene()

    def _open_chapter(self, chapter_index: int) -> None:
        self._end_search()
        self._show_topic(self.guide.chapters[chapter_index].entries[0].topic)

    def _follow_link(self, topic: str) -> None:
        self._end_search()
        self._show_topic(topic)
        self._context.scenes.request_focus(_BACK_BUTTON_KEY)  # The focused link no longer exists.

    def _show_previous_topic(self) -> None:
        self._end_search()
        self.topic, self._scroll.offset, focus = self._history.pop()
        if focus and focus != _SEARCH_FIELD_KEY:
            self._context.scenes.request_focus(focus)

    def handle_text(self, text: str) -> None:
        """Focus the search field and insert `text`, unless `text` is only whitespace."""
        if text.strip():
            self._context.scenes.input_dispatcher.set_focus(
                self._context.scenes.input_dispatcher.find_hotspot(_SEARCH_FIELD_KEY)
            )
            self._field.insert_text(text)

    def draw(self, canvas: Canvas) -> None:
        canvas.add_hotspot(("backdrop",), canvas.rect, self._context.scenes.pop_scene)
        size = min(canvas.rect.w - 24, 1400), min(canvas.rect.h - 14, 760)
        rect = FRect((0, 0), size).move_to(center=canvas.rect.center)
        draw_panel(canvas, rect)
        inner = rect.inflate(-48, -32)
        header = FRect(inner.topleft, (inner.w, 32))
        scroll_button_rect = self._draw_header(canvas, header)
        chapters, chapter = self.guide.chapters, self.guide.chapter_by_topic[self.topic]
        row = FRect(inner.x, header.bottom + 8, inner.w, 30)
        options = [(index, each_chapter.title) for index, each_chapter in enumerate(chapters)]
        selected_index = -1 if self._is_searching else chapters.index(chapter)
        draw_tabs(canvas, ("chapter",), row, options, selected_index, self._open_chapter)
        body = FRect(
            inner.x, row.bottom + 12, inner.w + _SCROLLBAR_WIDTH, inner.bottom - row.bottom - 12
        )
        if self._is_searching or len(chapter.entries) > 1:
            listed_entries = self.search_results if self._is_searching else chapter.entries
            self._draw_list(canvas, FRect(body.topleft, (_LIST_WIDTH, body.h)), listed_entries)
            canvas.draw_rect((body.x + _LIST_WIDTH + 8, body.y, 1, body.h), LINE, radius=0)
            body = FRect(body.x + _LIST_WIDTH + 28, body.y, body.w - _LIST_WIDTH - 28, body.h)
        self._draw_page(canvas, body, scroll_button_rect)

    def _draw_header(self, canvas: Canvas, area: FRect) -> FRect:
        """Draw the header, and return the rectangle of the first of the two scroll buttons."""
        close_rect = FRect(area.right - 32, area.y, 32, 32)
        field_rect = FRect(close_rect.x - 350, area.y, 340, 32)
        self._field.draw(canvas, _SEARCH_FIELD_KEY, field_rect, _("Type to search"))
        label = _("Back")
        back_rect = FRect(0, area.y, measure_button_width(canvas, label, has_icon=True), 32)
        back_rect.right = field_rect.x - 10
        draw_button(
            canvas,
            _BACK_BUTTON_KEY,
            back_rect,
            label,
            self._show_previous_topic if self._history else None,
            icon="chevron_left",
            shortcut="backspace",
        )
        draw_button(
            canvas,
            ("close",),
            close_rect,
            on_click=self._context.scenes.pop_scene,
            icon="close",
            shortcut="f1",
        )
        canvas.add_shortcut(("escape",), "escape", self._handle_escape)
        title = _("{game}: rules guide").format(game=self.guide.title)
        canvas.draw_text(
            title, area.midleft, 21, BRASS, TITLE, max_width=back_rect.x - area.x - 100
        )
        return close_rect.move_to(right=back_rect.x - 48)

    def _draw_list(self, canvas: Canvas, area: FRect, entries: Sequence[GuideEntry]) -> None:
        if not entries:
            canvas.draw_paragraph(_("Nothing found. Try another word."), area.move(0, 6), 14, MUTED)
        width = area.w - 36 - _SCROLLBAR_WIDTH
        heights = [
            canvas.measure_paragraph(entry.title, width, 13.5, BOLD) + 13 for entry in entries
        ]
        with self._list_scroll.open_region(canvas, ("list",), area, sum(heights)) as content:
            y = content.y
            for entry, height in zip(entries, heights, strict=True):
                row = FRect(content.x, y, content.w, height - 2)
                is_selected = entry.topic == self.topic
                interaction = canvas.add_hotspot(
                    ("entry", entry.topic), row, partial(self._show_topic, entry.topic)
                )
                if is_selected or interaction.hovered:
                    canvas.draw_rect(
                        row,
                        HOVER if interaction.hovered else RAISED,
                        BRASS if is_selected else None,
                    )
                canvas.draw_icon(entry.icon, (row.x + 17, row.centery), 18, BRASS)
                title_rect = (row.x + 34, row.y + 5.5, width, 0)
                canvas.draw_paragraph(
                    entry.title, title_rect, 13.5, PAPER, BOLD if is_selected else BODY
                )
                y += height

    def _draw_page(self, canvas: Canvas, area: FRect, scroll_button_rect: FRect) -> None:
        cache_key = self.topic, tuple(area), canvas.scale
        if not self._cached_page or self._cached_page[0] != cache_key:
            entry = self.guide.entries[self.topic]
            self._cached_page = (
                cache_key,
                Page.create_fitted_page(canvas, entry, area.inflate(-_SCROLLBAR_WIDTH, 0)),
            )
        page = self._cached_page[1]
        with self._scroll.open_region(canvas, ("page",), area, page.height) as content:
            page.draw(canvas, Vector2(content.topleft), self._follow_link)
        if page.height <= area.h:
            return
        # Scroll buttons, for keyboards and gamepads.
        for direction, sign in (("up", -1), ("down", 1)):
            draw_button(
                canvas,
                ("scroll", direction),
                scroll_button_rect.move(38 * (sign > 0), 0),
                on_click=partial(self._scroll.scroll_content, sign * area.h * 0.8),
                icon=f"chevron_{direction}",
                shortcut=f"page {direction}",
            )
