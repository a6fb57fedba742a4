"""The review scene, which lists a player's three turns with the highest expert gain."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from nucleum_game.bots.worker import Worker
from nucleum_game.context import AppContext
from nucleum_game.i18n import _, ngettext
from nucleum_game.replay.comparison import TurnComparison, get_variant_titles
from nucleum_game.replay.review import MAX_FINDINGS, Finding, Review, SeatReviews
from nucleum_game.replay.turn_analysis import TurnAnalysis
from nucleum_game.scenes.modal import ModalScene
from nucleum_game.table.scene import TableScene
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.rich_text import create_seat_icon
from nucleum_game.ui.text import Content
from nucleum_game.ui.theme import BOLD, BRASS, ELECTRIC, HOVER, LINE, MUTED, PAPER, RAISED, WARNING
from nucleum_game.ui.widgets import draw_button

_WIDTH, _HEIGHT, _TABS_HEIGHT, _STATUS_HEIGHT = 1120, 440, 34, 40


class ReviewScene(ModalScene):
    """The review list. Analysis runs only while it is open, and resumes when reopened."""

    def __init__(
        self,
        context: AppContext,
        table: TableScene,
        reviews: SeatReviews,
        on_finding_selected: Callable[[Finding], object],
    ) -> None:
        super().__init__(context)
        self._table = table
        self._reviews = reviews
        self._on_finding_selected = on_finding_selected
        self._worker: Worker[TurnAnalysis] = Worker()
        self._rows: list[TurnComparison] = []
        self._select_seat(reviews.selected_seat)

    @property
    def review(self) -> Review:
        """The review of the selected seat."""
        return self._reviews.by_seat[self._reviews.selected_seat]

    def _select_seat(self, seat: int) -> None:
        self._reviews.selected_seat = seat
        self.review.discard_pending_job()
        self._refresh_rows()

    def _refresh_rows(self) -> None:
        findings = self.review.findings
        if findings != [row.finding for row in self._rows]:
            self._rows = [
                TurnComparison(self._table, self._reviews.replay_match, finding)
                for finding in findings
            ]

    def update(self, dt: float) -> bool:
        """Poll the next turn analysis, and return whether a redraw is needed."""
        if changed := self.review.update(self._worker):
            self._refresh_rows()
        return changed

    def is_busy(self) -> bool:
        """Return whether any turn remains to be analysed."""
        return not self.review.is_done

    def close(self) -> None:
        """Stop the analysis worker."""
        self._worker.close()

    def _open_comparison(self, row: TurnComparison) -> None:
        self.context.scenes.pop_scene()
        self._on_finding_selected(row.finding)

    def draw(self, canvas: Canvas) -> None:
        """Draw the player tabs, the progress and the findings so far."""
        body = self.draw_frame(canvas, _("Review"), _WIDTH, _HEIGHT)
        self._draw_player_tabs(canvas, FRect(body.topleft, (body.w, _TABS_HEIGHT)))
        self._draw_status(canvas, FRect(body.x, body.y + _TABS_HEIGHT, body.w, _STATUS_HEIGHT))
        rows_rect = FRect(
            body.x,
            body.y + _TABS_HEIGHT + _STATUS_HEIGHT,
            body.w,
            body.h - _TABS_HEIGHT - _STATUS_HEIGHT,
        )
        for index, (row, rect) in enumerate(
            zip(self._rows, split_into_grid(rows_rect, 1, MAX_FINDINGS, 8), strict=False)
        ):
            self._draw_finding_row(canvas, rect, index, row)
        if self.review.is_done and not self._rows and not self.review.failures:
            text = _("The expert found no turn that it would have played better.")
            if not self.review.turns:
                text = _("This player has not finished a turn yet.")
            canvas.draw_text(text, rows_rect.center, 16, PAPER, anchor="center")
        self.draw_back_button(canvas, body)
        disclaimer = _(
            "Gains are estimates: the expert's own judgement of the position after each turn. "
            "It can be wrong, and it cannot know what the player was planning."
        )
        canvas.draw_paragraph(
            disclaimer, (body.right - 640, body.bottom + 21, 640, 0), 12, MUTED, align="right"
        )

    def _draw_player_tabs(self, canvas: Canvas, area: FRect) -> None:
        match = self._reviews.replay_match
        seats = [
            (index, seat) for index, seat in enumerate(match.seats) if not seat.is_solo_opponent
        ]
        cells = split_into_grid(area, max(4, len(seats)), 1, 6)
        for (index, seat), cell in zip(seats, cells, strict=False):
            cell.x += (area.right - cells[len(seats) - 1].right) / 2
            is_selected = index == self._reviews.selected_seat
            label: Content = [create_seat_icon(seat.colour), " " + seat.label]
            draw_button(canvas, ("player", index), cell, label, partial(self._select_seat, index))
            if is_selected:
                canvas.draw_rect(cell, border=ELECTRIC, radius=cell.h / 2, width=2)

    def _draw_status(self, canvas: Canvas, area: FRect) -> None:
        review, turn_count = self.review, len(self.review.turns)
        if not review.is_done:
            text = _("The expert is replaying turn {number} of {count}…")
            canvas.draw_text(
                text.format(number=review.analysed_count + 1, count=turn_count),
                area.midleft,
                13,
                MUTED,
            )
            track = area.centerx, area.centery - 4, area.w / 2, 8
            canvas.draw_progress_bar(track, review.analysed_count / turn_count, track_colour=LINE)
        elif failure_count := len(review.failures):
            text = ngettext(
                "The expert could not judge {count} turn ({why}).",
                "The expert could not judge {count} turns ({why}).",
                failure_count,
            ).format(count=failure_count, why=review.failures[0])
            canvas.draw_text(text, area.midleft, 13, WARNING, max_width=area.w)
        elif turn_count:
            text = ngettext(
                "The expert replayed {count} turn.",
                "The expert replayed {count} turns.",
                turn_count,
            )
            canvas.draw_text(text.format(count=turn_count), area.midleft, 13, MUTED)

    def _draw_finding_row(
        self, canvas: Canvas, rect: FRect, index: int, row: TurnComparison
    ) -> None:
        interaction = canvas.add_hotspot(
            ("finding", index), rect, partial(self._open_comparison, row)
        )
        canvas.draw_rect(
            rect,
            HOVER if interaction.hovered else RAISED,
            BRASS if interaction.hovered else None,
            10,
        )
        canvas.draw_text(row.headline, (rect.x + 16, rect.y + 19), 15, PAPER, BOLD)
        link_text = _("Show on the table") + " ›"
        canvas.draw_text(link_text, (rect.right - 16, rect.y + 19), 13, ELECTRIC, BOLD, "midright")
        cells = split_into_grid(FRect(rect.x + 16, rect.y + 34, rect.w - 32, rect.h - 34), 2, 1, 24)
        for name, plan, cell in zip(get_variant_titles(), row.variants, cells, strict=True):
            canvas.draw_text(name, (cell.x, cell.y + 8), 12, BRASS, BOLD)
            canvas.draw_paragraph(plan.step_summary, cell.move(0, 18), 12, MUTED, max_lines=3)
