"""The hint overlay: a preview of the expert bot's plan, which the player may accept."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pygame import FRect

from nucleum_game.bots.worker import BotError, BotWorker
from nucleum_game.i18n import _
from nucleum_game.table.card_placement import CardPlacement
from nucleum_game.table.floating_panel import draw_panel_background
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui.badges import draw_badge, split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action, ElementKey, Tooltip
from nucleum_game.ui.rich_text import RichText, join_rich_text
from nucleum_game.ui.text import Icon, Span
from nucleum_game.ui.theme import BOLD, ELECTRIC, INK, PAPER, WHITE, replace_alpha
from nucleum_game.ui.widgets import draw_button
from rules import BadData, Event, IllegalMove, Move

HINT_BUTTON_KEY: ElementKey = ("hint",)
_HINT_BOT_LEVEL = "expert"
_BUTTON_HEIGHT, _MARGIN, _STEP_INDENT = 28, 10, 17


@dataclass(frozen=True, slots=True)
class HintStep:
    """One step of a plan, and the key of the table element that previews it."""

    text: RichText
    event: Event | None = None
    element_key: ElementKey | None = None


@dataclass(frozen=True, slots=True)
class HintPlan[M: Move = Any]:
    moves: tuple[M, ...]
    steps: tuple[HintStep, ...]
    reason: RichText

    @property
    def step_summary(self) -> RichText:
        """The steps on one line, numbered like their previews."""
        numbered_steps = enumerate(self.steps, 1)
        return join_rich_text(
            [[Span(f"{number}\u00a0", WHITE, BOLD), *step.text] for number, step in numbered_steps],
            "   ",
        )


def draw_hint_button(
    canvas: Canvas,
    view: TableViewModel,
    description: str,
    on_click: Action | None,
    is_open: bool = False,
    disabled_reason: str | None = None,
) -> None:
    """Draw the hint button of a game or lesson at `HINT_BUTTON_KEY`.

    If a panel covers it, register only its shortcut.
    """
    area = view.element_rects[HINT_BUTTON_KEY]
    if any(hotspot.solid and hotspot.rect.colliderect(area) for hotspot in canvas.hotspots):
        if on_click:  # an expanded panel covers the button
            canvas.add_shortcut(HINT_BUTTON_KEY, "i", on_click)
        return
    draw_button(
        canvas,
        HINT_BUTTON_KEY,
        canvas.convert_to_unit_rect(area),
        on_click=on_click,
        style="primary" if is_open else "normal",
        icon="bulb",
        tooltip=Tooltip(_("Hint (I)"), [description]),
        disabled_reason=disabled_reason,
        shortcut="i",
    )


class HintOverlay[M: Move = Any](ABC):
    """A hint for one position, dismissed when the position changes."""

    def __init__(self, view: TableViewModel) -> None:
        self._view = view
        self._worker = BotWorker()
        self._placement = CardPlacement(view)
        self._requested_revision: int | None = None
        self.plan: HintPlan | None = None

    @abstractmethod
    def describe_moves(self, moves: Sequence[M]) -> HintPlan:
        """Return a plan that describes `moves` from the current position.

        Raises `IllegalMove` if a move is not legal.
        """

    @property
    def is_pending(self) -> bool:
        return self._requested_revision is not None and self.plan is None

    def close(self) -> None:
        self._worker.close()

    def refresh_translations(self) -> None:
        """Rebuild the visible plan after a language change."""
        if self.plan and self._requested_revision == self._view.match.revision:
            self.plan = self.describe_moves(self.plan.moves)

    def _get_disabled_reason(self) -> str | None:
        view = self._view
        if not view.match.allows_hints:
            return _("The host has turned hints off.")
        if not view.is_local_decision:
            return _("Hints are for your own decisions.")
        return None

    def _request_hint(self) -> None:
        match = self._view.match
        self._view.clear_selection()
        self._placement.reset_position()
        self._requested_revision = match.revision
        self._worker.submit_request(match.create_move_request(_HINT_BOT_LEVEL))

    def _dismiss_hint(self) -> None:
        self._requested_revision = self.plan = None

    def _play_plan(self) -> None:
        if self.plan:
            self._view.submit_moves(*self.plan.moves)

    def update(self) -> bool:
        """Poll the hint worker without blocking, and return whether a redraw is needed.

        A received plan adds "hints" to `used_aids`. The hint is dismissed if it is stale or
        disabled, or if the worker fails, which also shows a toast.
        """
        view, match = self._view, self._view.match
        if self._requested_revision is None:
            return False
        if self._requested_revision != match.revision or self._get_disabled_reason():
            self._dismiss_hint()
            return True
        if self.plan:
            return False
        try:
            if (encoded_moves := self._worker.poll_result()) is None:
                return False
            self.plan = self.describe_moves(list(map(match.game.decode_move, encoded_moves)))
            match.record_aid("hints")
        except (BotError, BadData, IllegalMove) as error:
            view.context.scenes.show_toast(
                _("There is no hint this time ({why}).").format(why=error)
            )
            self._dismiss_hint()
        return True

    def draw(self, canvas: Canvas) -> None:
        """Draw the hint button and the pending status or plan, unless the game is over or has no
        local human.
        """
        view = self._view
        if view.state.is_over or not view.match.has_local_human:
            return
        is_open, disabled_reason = self._requested_revision is not None, self._get_disabled_reason()
        description = _("Shows what the expert would do. A solo result with hints is marked so.")
        on_click = (
            None if disabled_reason else self._dismiss_hint if is_open else self._request_hint
        )
        draw_hint_button(canvas, view, description, on_click, is_open, disabled_reason)
        if is_open:
            canvas.add_shortcut(("hint", "escape"), "escape", self._dismiss_hint)
        if self.is_pending:
            status_text = _("The expert is thinking…")
            button_rect = canvas.convert_to_unit_rect(view.element_rects[HINT_BUTTON_KEY])
            half_width = canvas.measure_text(status_text, 13, BOLD).x / 2
            badge_centre = button_rect.right - 12 - half_width, button_rect.y - 18
            draw_badge(canvas, status_text, badge_centre, INK, PAPER, 13)
        elif self.plan and self._requested_revision == view.match.revision:
            self._draw_card(canvas, self.plan, self.draw_previews(canvas, self.plan))

    def draw_previews(self, canvas: Canvas, hint_plan: HintPlan) -> list[FRect]:
        """Draw the previews of `hint_plan`, and return the rectangles of the visible ones."""
        element_rects = self._view.element_rects
        badges_by_key: dict[object, tuple[FRect, list[str]]] = {}
        for number, step in enumerate(hint_plan.steps, 1):
            if step.element_key and self._is_element_visible(canvas, step.element_key):
                rect = canvas.convert_to_unit_rect(element_rects[step.element_key])
                bounds = self._view.get_clip_rect(canvas, step.element_key)
                with canvas.clip_to_rect(bounds):
                    self._draw_preview(canvas, step, rect)
                if bounds.contains(rect):
                    badges_by_key.setdefault(step.element_key, (rect, []))[1].append(str(number))
        for rect, numbers in badges_by_key.values():
            draw_badge(canvas, ", ".join(numbers), rect.bottomleft, WHITE, INK, 12)
        return [rect for rect, _numbers in badges_by_key.values()]

    def _is_element_visible(self, canvas: Canvas, key: ElementKey) -> bool:
        return key in self._view.element_rects

    def _draw_preview(self, canvas: Canvas, step: HintStep, rect: FRect) -> None:
        canvas.draw_rect(rect.inflate(4, 4), replace_alpha(WHITE, 40), WHITE, 7, 2.5)

    def _draw_card(self, canvas: Canvas, hint_plan: HintPlan, preview_rects: list[FRect]) -> None:
        text_width = self._placement.get_width(canvas) - 2 * _MARGIN
        reason: RichText = [Icon("bulb", ELECTRIC), " ", *hint_plan.reason]
        reason_height = canvas.measure_paragraph(reason, text_width, 13, BOLD) + 4
        step_width = text_width - _STEP_INDENT
        step_heights = [
            canvas.measure_paragraph(step.text, step_width, 12) for step in hint_plan.steps
        ]
        text_height = reason_height + sum(step_heights)
        height = text_height + _BUTTON_HEIGHT + 3 * _MARGIN
        card = self._placement.compute_rect(canvas, height, preview_rects)
        canvas.add_hotspot(("panel", "hint"), card, solid=True)
        draw_panel_background(canvas, card, ELECTRIC)
        x, y = card.x + _MARGIN, card.y + _MARGIN
        canvas.draw_paragraph(reason, (x, y, text_width, 0), 13, PAPER, BOLD)
        y += reason_height
        for number, step in enumerate(hint_plan.steps, 1):
            canvas.draw_paragraph(str(number), (x, y, _STEP_INDENT, 0), 12, ELECTRIC, BOLD)
            y += canvas.draw_paragraph(step.text, (x + _STEP_INDENT, y, step_width, 0), 12)
        row = FRect(x, card.bottom - _MARGIN - _BUTTON_HEIGHT, text_width, _BUTTON_HEIGHT)
        accept_rect, dismiss_rect = split_into_grid(row, 2, 1)
        draw_button(
            canvas, ("hint", "accept"), accept_rect, _("Play it"), self._play_plan, style="primary"
        )
        draw_button(canvas, ("hint", "dismiss"), dismiss_rect, _("No, thanks"), self._dismiss_hint)
