"""The solo results scene: all games, and a high-score table per configuration."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from nucleum_game.context import AppContext
from nucleum_game.games.nucleum.solo import challenges, high_scores
from nucleum_game.games.nucleum.solo.high_scores import HighScoresError, ScoreCategory, SoloResult
from nucleum_game.i18n import N_, _, format_date, ngettext
from nucleum_game.scenes.modal import ModalScene
from nucleum_game.seats import localize_name
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.scroll import ScrollView
from nucleum_game.ui.text import Content, Icon, Span
from nucleum_game.ui.theme import BOLD, BRASS, ELECTRIC, HOVER, MUTED, PAPER, RAISED, TITLE

_LEFT_WIDTH, _TAB_HEIGHT, _ROW_HEIGHT = 230, 40, 30
_AID_LABELS = {"hints": ("bulb", N_("with hints")), "undo": ("undo", N_("with undo"))}


def _format_challenges(category: ScoreCategory) -> str:
    return ", ".join(map(challenges.get_challenge_name, category[1])) or _("No challenges")


def _format_category_label(category: ScoreCategory) -> str:
    baron_count, challenge_count = category[0], len(category[1])
    barons_text = ngettext("{n} Baron", "{n} Barons", baron_count).format(n=baron_count)
    if challenge_count > 1:
        return f"{barons_text} · " + ngettext(
            "{n} challenge", "{n} challenges", challenge_count
        ).format(n=challenge_count)
    return f"{barons_text} · {_format_challenges(category)}" if challenge_count else barons_text


class HighScoresScene(ModalScene):
    """The high-score table for `category`.

    If `category` is None, it lists all results, newest first.
    """

    def __init__(self, context: AppContext, category: ScoreCategory | None = None) -> None:
        super().__init__(context)
        try:
            self._results = high_scores.load_results()
        except HighScoresError as error:
            self._results = []
            context.scenes.show_toast(str(error))
        categories = {result.category for result in self._results} | (
            {category} if category else set()
        )
        self._categories = sorted(categories, key=lambda key: (key[0], len(key[1]), key[1]))
        self._tabs_scroll = ScrollView()
        self._select_category(category)

    def _select_category(self, category: ScoreCategory | None) -> None:
        self._selected_category, self._rows_scroll = category, ScrollView()
        self._visible_results = (
            high_scores.rank_results(self._results, category) if category else self._results[::-1]
        )

    def draw(self, canvas: Canvas) -> None:
        """Draw the list of high-score tables and the selected table."""
        body = self.draw_frame(canvas, _("Solo records"), 980, 400)
        self._draw_category_tabs(canvas, FRect(body.topleft, (_LEFT_WIDTH, body.h)))
        area = FRect(body.x + _LEFT_WIDTH + 20, body.y, body.w - _LEFT_WIDTH - 20, body.h)
        visible_results, category = self._visible_results, self._selected_category
        title = _("High scores") if category else _("All games")
        canvas.draw_text(title, (area.x, area.y + 12), 18, BRASS, TITLE)
        win_count_text = _("Won {won} of {n}").format(
            won=sum(result.won for result in visible_results), n=len(visible_results)
        )
        canvas.draw_text(win_count_text, (area.right, area.y + 12), 13, MUTED, anchor="midright")
        right = area.right - 110
        for aid, (icon, label) in _AID_LABELS.items():
            if any(aid in result.used_aids for result in visible_results):
                legend_text: Content = [Icon(icon), " ", _(label)]
                right = (
                    canvas.draw_text(
                        legend_text, (right, area.y + 12), 12, MUTED, anchor="midright"
                    ).x
                    - 14
                )
        description = _format_challenges(category) if category else _("The latest first.")
        canvas.draw_paragraph(description, (area.x, area.y + 26, area.w, 0), 12, MUTED, max_lines=2)
        if visible_results:
            self._draw_results(canvas, FRect(area.x, area.y + 62, area.w, area.h - 62))
        else:
            empty_text = _("Finish a game against the Baron, and it will be listed here.")
            canvas.draw_text(empty_text, area.center, 14, MUTED, anchor="center")
        self.draw_back_button(canvas, body)

    def _draw_category_tabs(self, canvas: Canvas, area: FRect) -> None:
        categories: list[ScoreCategory | None] = [None, *self._categories]
        with self._tabs_scroll.open_region(
            canvas, ("tables",), area, len(categories) * _TAB_HEIGHT
        ) as content:
            for index, category in enumerate(categories):
                rect = FRect(content.x, content.y + index * _TAB_HEIGHT, content.w, _TAB_HEIGHT - 5)
                tooltip = (
                    Tooltip("", [_format_challenges(category)])
                    if category and len(category[1]) > 1
                    else None
                )
                interaction_state = canvas.add_hotspot(
                    ("table", index),
                    rect,
                    partial(self._select_category, category),
                    tooltip=tooltip,
                )
                border_colour = BRASS if category == self._selected_category else None
                canvas.draw_rect(
                    rect, HOVER if interaction_state.hovered else RAISED, border_colour, radius=8
                )
                label = _format_category_label(category) if category else _("All games")
                canvas.draw_text(label, (rect.x + 12, rect.centery), 13, max_width=rect.w - 20)

    def _format_cells(self, row_number: int, result: SoloResult) -> list[Content]:
        details = [] if self._selected_category else [_format_category_label(result.category)]
        if result.daily:
            details = [_("Daily game of {day}").format(day=format_date(result.daily))]
        if result.first_game and self._selected_category:
            details.append(_("three workers"))
        aid_icons = [
            Icon(icon, MUTED)
            for aid, (icon, _label) in _AID_LABELS.items()
            if aid in result.used_aids
        ]
        won_text: Content = [Icon("crown", ELECTRIC), " ", _("won")]
        return [
            str(
                row_number
                if self._selected_category
                else len(self._visible_results) + 1 - row_number
            ),
            localize_name(result.name),
            [Span(str(result.score), BRASS, BOLD), *aid_icons],
            ", ".join(map(str, result.baron_scores)),
            won_text if result.won else [Span(_("lost"), MUTED)],
            format_date(result.day),
            [Span(", ".join(details), MUTED)],
        ]

    def _draw_results(self, canvas: Canvas, area: FRect) -> None:
        widths = (38, 166, 74, 74, 78, 92, 188)

        def draw_row(rect: FRect, cells: Sequence[Content], font_size: float) -> None:
            x = rect.x + 8
            for cell, width in zip(cells, widths, strict=True):
                canvas.draw_text(cell, (x, rect.centery), font_size, PAPER, max_width=width - 4)
                x += width

        headers = ("", _("Player"), _("Score"), _("Baron"), "", _("Date"), "")
        draw_row(
            FRect(area.topleft, (area.w, 24)),
            [[Span(header, MUTED, BOLD)] for header in headers],
            12,
        )
        area = FRect(area.x, area.y + 26, area.w, 10 * _ROW_HEIGHT)
        with self._rows_scroll.open_region(
            canvas, ("rows",), area, len(self._visible_results) * _ROW_HEIGHT
        ) as content:
            first_index = int(self._rows_scroll.offset // _ROW_HEIGHT)
            for index, result in enumerate(
                self._visible_results[first_index : first_index + 11], first_index
            ):
                rect = FRect(content.x, content.y + index * _ROW_HEIGHT, content.w, _ROW_HEIGHT)
                if rect.y >= area.bottom:
                    break
                if index % 2 == 0:
                    canvas.draw_rect(rect, RAISED)
                draw_row(rect, self._format_cells(index + 1, result), 13)
