"""Tips in a regular game. Each appears once, beside the table, without blocking play."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

from pygame import FRect

from nucleum_game.frontend.tutorial import TutorialAdapter
from nucleum_game.i18n import _
from nucleum_game.table.card_placement import CardPlacement
from nucleum_game.table.extension import TableExtension
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.tutorial import highlights
from nucleum_game.tutorial.course import Course, TutorialTip
from nucleum_game.tutorial.instruction_panel import InstructionPanel, PanelButton, Paragraph
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.rich_text import format_rich_text
from nucleum_game.ui.theme import BRASS, TITLE

_MIN_DISPLAY_SECONDS = 8.0
"""Minimum display time of a tip, unless it is dismissed."""


class TipController(TableExtension):
    """The controller of a table's tips.

    A tip closes when dismissed, or after a local move once its minimum duration has elapsed.
    """

    def __init__(self, view: TableViewModel, course: Course, adapter: TutorialAdapter[Any]) -> None:
        self.view = view
        self._placement = CardPlacement(view)
        self._course = course
        self._adapter = adapter
        self.tip: TutorialTip | None = None
        self._age = 0.0
        self._shown_move_count = self._initial_move_count = len(view.match.history)
        self._checked_revision: int | None = None

    def iter_topics(self) -> Iterator[str]:
        """Yield the topics of the pending decision and of events since the last local move."""
        view = self.view
        if view.is_local_decision:
            yield from self._adapter.list_tip_topics()
        for step in reversed(view.match.history[self._initial_move_count :]):
            yield from (f"after {type(event).__name__}" for event in step.events)
            if view.is_local_seat(step.seat):
                break

    def _has_local_move_since_shown(self) -> bool:
        return any(
            self.view.is_local_seat(step.seat)
            for step in self.view.match.history[self._shown_move_count :]
        )

    def _dismiss_tip(self) -> None:
        self.tip = None

    def update(self, dt: float) -> bool:
        view, context, match = self.view, self.view.context, self.view.match
        is_playing = match.is_live and match.has_local_human
        is_enabled = context.settings.current.tips and is_playing and not view.state.is_over
        is_visible = not (context.scenes.dialogs or context.scenes.scene.is_overlay)
        self._age += dt * is_visible
        if not is_enabled:
            self._checked_revision = None
        if self.tip:
            if not is_enabled or (
                self._age >= _MIN_DISPLAY_SECONDS and self._has_local_move_since_shown()
            ):
                self._dismiss_tip()
            return not self.tip
        if (
            not (is_enabled and is_visible)
            or view.animation_player.is_running
            or self._checked_revision == match.revision
        ):
            return False
        self._checked_revision = match.revision
        seen_tip_ids = context.settings.current.tips_seen
        topics = {*self.iter_topics()}
        for name, tip in self._course.tips.items():
            if self._course.get_item_id(name) not in seen_tip_ids and any(
                fnmatchcase(topic, tip.when) for topic in topics
            ):
                self.tip, self._age, self._shown_move_count = tip, 0, len(match.history)
                self._placement.reset_position()
                context.settings.apply_changes(
                    tips_seen=(*seen_tip_ids, self._course.get_item_id(name))
                )
                return True
        return False

    def _build_panel(self, tip: TutorialTip) -> InstructionPanel:
        format_message = partial(self._course.format_message, components=self.view.match.components)
        title = format_rich_text(_("Tip: {title}"), title=format_message(tip.title))
        disable_tips = partial(self.view.context.settings.apply_changes, tips=False)
        return InstructionPanel(
            [Paragraph(title, 14, BRASS, TITLE), Paragraph(format_message(tip.say), 13)],
            [
                PanelButton(("tip", "dismiss"), _("Got it"), self._dismiss_tip),
                PanelButton(("tip", "stop"), _("No more tips"), disable_tips, "quiet"),
            ],
        )

    def draw(self, canvas: Canvas) -> None:
        if not self.tip:
            return
        subject_rects = [
            rect
            for name in (() if self._has_local_move_since_shown() else self.tip.look)
            if not self._adapter.find_reveal_target(name)
            and (rect := highlights.find_bounding_rect(canvas, self.view, name))
        ]
        for rect in subject_rects:
            highlights.draw_highlight_ring(canvas, rect, highlights.PULSE_SECONDS)
        panel = self._build_panel(self.tip)
        bounds = FRect(0, 0, self._placement.get_width(canvas), canvas.rect.h / 2)
        height = panel.measure_height(canvas, bounds)
        panel.draw(canvas, self._placement.compute_rect(canvas, height, subject_rects))
