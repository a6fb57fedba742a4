"""The lesson controller, which shows steps, highlights targets and rejects wrong moves."""

from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

from pygame import FRect

from nucleum_game.frontend.tutorial import (
    HighlightTarget,
    TutorialAdapter,
    format_key,
)
from nucleum_game.i18n import _
from nucleum_game.table.card_placement import CardPlacement
from nucleum_game.table.extension import TableExtension
from nucleum_game.table.hint import draw_hint_button
from nucleum_game.table.layout import GAP, MARGIN
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.tutorial import highlights, scenes
from nucleum_game.tutorial.course import LessonStep
from nucleum_game.tutorial.highlights import PULSE_SECONDS, TUTORIAL_COLOUR
from nucleum_game.tutorial.instruction_panel import InstructionPanel, PanelButton, Paragraph
from nucleum_game.tutorial.match import LessonMatch, parse_move_batch
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action, ElementKey, Hotspot
from nucleum_game.ui.rich_text import RichText, format_rich_text
from nucleum_game.ui.theme import BOLD, BRASS, MUTED, TITLE, URANIUM, WARNING
from rules import Move

NEXT_BUTTON_KEY: ElementKey = ("coach", "next")
_TARGET_FOCUS_PRIORITY = 100
_MIN_TEXT_HEIGHT = 250
_PANEL_WIDTH = 236


def _find_clickable_hotspots(canvas: Canvas, pattern: str) -> list[Hotspot]:
    return [
        hotspot
        for hotspot in highlights.find_hotspots(canvas, pattern)
        if hotspot.on_click and hotspot.rect
    ]


class LessonController(TableExtension):
    """The controller of a lesson. Its highlight is recomputed from the table every frame."""

    def __init__(
        self, view: TableViewModel, match: LessonMatch, adapter: TutorialAdapter[Any]
    ) -> None:
        self.view = view
        self._column: FRect | None = None
        self._placement = CardPlacement(view, uses_log_column=False)
        self._match, self._steps = match, match.lesson.steps
        self._adapter = adapter
        view.add_move_validator(self._validate_moves)
        self._move_step_indices = [index for index, step in enumerate(self._steps) if step.moves]
        self.step_index = 0
        """The index of the current step; the step count denotes the closing summary."""
        self.target_key: ElementKey | None = None
        """The key of the hotspot that the last frame asked the learner to click."""
        self.highlighted_rects: list[FRect] = []
        self.feedback: RichText = []
        """The feedback on the last wrong move, until the step changes."""
        self._highlight_age = 0.0
        self._was_ready = False
        self._focus_requested = False
        self._set_step(0)

    @property
    def step(self) -> LessonStep | None:
        return self._steps[self.step_index] if self.step_index < len(self._steps) else None

    @property
    def _is_ready(self) -> bool:
        """Whether the table shows a local decision or the end of the game."""
        view = self.view
        return view.is_over or view.is_local_decision

    def _set_step(self, index: int) -> None:
        self.step_index, self.feedback, self._highlight_age = index, [], 0
        step, context = self.step, self.view.context
        self.view.clear_selection()
        self._adapter.reset_panels(step.show if step else ())
        completed_lessons = context.settings.current.lessons_done
        lesson_id = self._match.course.get_item_id(self._match.lesson_name)
        if not step and lesson_id not in completed_lessons:
            context.settings.apply_changes(lessons_done=(*completed_lessons, lesson_id))

    def _sync_step(self) -> bool:
        """Sync `step_index` after a move, undo or redo, and return whether it changed."""
        played_count = self._match.batch_count
        expected_count = sum(index < self.step_index for index in self._move_step_indices)
        if played_count != expected_count:
            self._set_step(
                self._move_step_indices[played_count - 1] + 1
                if played_count > expected_count
                else self._move_step_indices[played_count]
            )
        return played_count != expected_count

    def update(self, dt: float) -> bool:
        changed = self._sync_step() | (self._is_ready != self._was_ready)
        self._was_ready = self._is_ready
        is_animating = (
            self._is_ready
            and self._highlight_age < PULSE_SECONDS
            and not self.view.context.settings.current.reduced_motion
        )
        self._highlight_age += dt if self._is_ready else 0
        return changed or is_animating

    def refresh_translations(self) -> None:
        self.feedback = []

    def _validate_moves(self, moves: Sequence[Move]) -> bool:
        self._sync_step()
        step, texts = self.step, tuple(map(str, moves))
        if step and step.moves and texts in (step.moves, *step.also):
            return True
        self.feedback, self._highlight_age = self._get_feedback(texts), 0
        self.view.clear_selection()
        self._adapter.reset_panels(step.show if step else ())
        self.view.context.scenes.sounds.play_effect("refuse")
        return False

    def _get_feedback(self, move_texts: Sequence[str]) -> RichText:
        step = self.step
        if not step:
            return [_("This lesson is over. Choose below how to go on.")]
        if not (step.moves or step.touch):
            return [_("No move is needed yet. Press Next when you have read this.")]
        # An attempt that only omits moves has no unexpected move, so only `*` matches it.
        unexpected_moves = [text for text in move_texts if text not in step.moves] or [""]
        for rule in (*step.wrong, *self._match.course.wrong_move_feedback):
            if any(fnmatchcase(text, rule.move) for text in unexpected_moves):
                return self._match.course.format_message(rule.say)
        return [_("A real game allows that, but this lesson needs what the arrow shows.")]

    def _find_highlight_target(self) -> HighlightTarget | None:
        """Return the element to click next, ignoring the map's zoom, or None."""
        step = self.step
        if not (step and self._is_ready):
            return None
        if step.moves:
            parse_moves = partial(parse_move_batch, self.view.state, step.moves)
            return self._adapter.find_next_target(
                self.view.get_cached_value(("gesture", self.step_index), parse_moves)
            )
        for name in filter(None, (step.touch, *step.look)):
            if highlight := self._adapter.find_reveal_target(name):
                return highlight
        return HighlightTarget(step.touch, _("Press what the arrow shows.")) if step.touch else None

    def _create_zoom_reset_target(self) -> HighlightTarget:
        return HighlightTarget("zoom fit", _("Show the whole map to see it."))

    @property
    def requires_log(self) -> bool:
        """Whether the step refers to the log."""
        names = (self.step.touch, *self.step.look) if self.step else ()
        return any(name.startswith("log") for name in names)

    def _build_panel(self, highlight: HighlightTarget | None) -> InstructionPanel:
        match, view = self._match, self.view
        # Show the previous step's text until the animations of its result have finished.
        step = (
            self.step if self._is_ready or not self.step_index else self._steps[self.step_index - 1]
        )
        lesson, names = match.lesson, list(match.course.lessons)
        counter_template = _("Lesson {number} of {count}")
        paragraphs = [
            Paragraph(
                counter_template.format(
                    number=names.index(match.lesson_name) + 1, count=len(names)
                ),
                11,
                MUTED,
            ),
            Paragraph(match.course.format_message(lesson.title), 15, BRASS, TITLE),
        ]
        if step and not self.feedback:
            paragraphs.append(
                Paragraph(
                    format_rich_text(
                        _("Goal: {goal}"), goal=match.course.format_message(lesson.goal)
                    ),
                    11.5,
                    MUTED,
                )
            )
        if not step:
            paragraphs.append(
                Paragraph(format_rich_text(_("{check} Lesson complete")), 14, URANIUM, BOLD)
            )
        paragraphs.append(
            Paragraph(match.course.format_message(step.say if step else lesson.learned))
        )
        if self.feedback:
            paragraphs.append(Paragraph(self.feedback, 13, WARNING, BOLD))
        if highlight:
            paragraphs.append(Paragraph(highlight.instruction, 13, TUTORIAL_COLOUR, BOLD))
        elif not (self._is_ready or view.state.is_over):
            paragraphs.append(Paragraph(_("Watch your rival's move."), 13, TUTORIAL_COLOUR, BOLD))
        buttons = self._list_buttons(is_target_missing=not highlight) if self._is_ready else []
        min_text_height = _MIN_TEXT_HEIGHT if buttons and self._column else 0
        return InstructionPanel(
            paragraphs, buttons, self.step_index / len(self._steps), min_text_height
        )

    def _list_buttons(self, is_target_missing: bool) -> list[PanelButton]:
        """Return the panel buttons for the current step, or for the end of the lesson.

        A `touch` step gets a Next button only if `is_target_missing`, as when its target is
        scrolled out of the log.
        """
        context, match, step = self.view.context, self._match, self.step
        if not step:
            return [
                PanelButton(
                    NEXT_BUTTON_KEY,
                    *scenes.get_continue_action(context, match),
                    "primary",
                    shortcut="return",
                ),
                PanelButton(
                    ("coach", "again"), _("Again"), partial(scenes.restart_lesson, context, match)
                ),
                PanelButton(
                    ("coach", "leave"),
                    _("All lessons"),
                    partial(scenes.show_lesson_list, context, match),
                ),
            ]
        if step.moves or (step.touch and not is_target_missing):
            return []
        go_forward = partial(self._set_step, self.step_index + 1)
        buttons = [
            PanelButton(NEXT_BUTTON_KEY, _("Next"), go_forward, "primary", shortcut="return")
        ]
        if self.step_index and not self._steps[self.step_index - 1].moves:
            go_back = partial(self._set_step, self.step_index - 1)
            buttons.insert(0, PanelButton(("coach", "back"), "", go_back, icon="chevron_left"))
        return buttons

    def reserve_play_area(self, play_area: FRect, min_width: float) -> FRect:
        """Reserve a column at the left for the whole lesson, if that leaves `min_width`."""
        self._sync_step()
        column = FRect(play_area.x + MARGIN, play_area.y + GAP, _PANEL_WIDTH, play_area.h - GAP)
        remaining_rect = FRect(
            column.right + GAP, play_area.y, play_area.right - column.right - GAP, play_area.h
        )
        self._column = column if remaining_rect.w >= min_width else None
        return remaining_rect if self._column else play_area

    def _draw_panel(self, canvas: Canvas, highlight: HighlightTarget | None) -> FRect:
        """Draw the panel in its column, or else where it covers nothing that the step refers to."""
        panel = self._build_panel(highlight)
        if self._column:
            return panel.draw(canvas, self._column)
        avoided_rects = [rect.inflate(12, 12) for rect in self.highlighted_rects] + [
            canvas.convert_to_unit_rect(hotspot.rect).inflate(12, 12)
            for hotspot in (_find_clickable_hotspots(canvas, highlight.name) if highlight else ())
        ]
        bounds = FRect(0, 0, self._placement.get_width(canvas), canvas.rect.h / 2)
        height = panel.measure_height(canvas, bounds)
        rect = self._placement.compute_rect(canvas, height, avoided_rects, avoids_choices=False)
        return panel.draw(canvas, rect)

    def draw(self, canvas: Canvas) -> None:
        view, step, highlight = self.view, self.step, self._find_highlight_target()
        self._draw_hint_button(canvas)
        look_patterns = step.look if step and self._is_ready else ()
        required_patterns = [highlight.name] if highlight else look_patterns
        if any(highlights.is_hidden_by_zoom(canvas, view, name) for name in required_patterns):
            highlight = self._create_zoom_reset_target()
        elif highlight and not _find_clickable_hotspots(canvas, highlight.name):
            highlight = None
        age = PULSE_SECONDS if view.context.settings.current.reduced_motion else self._highlight_age
        visible_patterns = [
            name for name in look_patterns if not self._adapter.find_reveal_target(name)
        ]
        self.highlighted_rects = [
            rect
            for name in visible_patterns
            if (rect := highlights.find_bounding_rect(canvas, view, name))
        ]
        if (
            step
            and self.highlighted_rects
            and not (highlight or step.show or view.animation_player.is_running)
        ):
            highlights.draw_spotlight(canvas, self.highlighted_rects)
        panel_rect = self._draw_panel(canvas, highlight)
        for rect in self.highlighted_rects:
            highlights.draw_highlight_ring(
                canvas, rect, PULSE_SECONDS if highlight else age, faint=bool(highlight)
            )
        hotspots = _find_clickable_hotspots(
            canvas, highlight.name if highlight else format_key(NEXT_BUTTON_KEY)
        )
        if highlight and hotspots:
            rect = canvas.convert_to_unit_rect(hotspots[-1].rect)
            highlights.draw_highlight_ring(canvas, rect, age)
            highlights.draw_arrow(canvas, rect, age, [panel_rect, *self.highlighted_rects])
        self._focus_target(hotspots[-1].key if hotspots else None)
        ends_step = bool(step and highlight and highlight.name == step.touch)
        # Layers cache their hotspots, so modify copies.
        canvas.hotspots[:] = [
            self._mark_as_target(hotspot, ends_step)
            if any(hotspot is target_hotspot for target_hotspot in hotspots)
            else hotspot
            for hotspot in canvas.hotspots
        ]

    def _mark_as_target(self, hotspot: Hotspot, ends_step: bool) -> Hotspot:
        action = hotspot.on_click
        if ends_step and action:
            action = partial(self._run_action_and_advance, action)
        focus_priority = _TARGET_FOCUS_PRIORITY + (hotspot.key == self.target_key)
        return replace(
            hotspot, on_click=action, focus_priority=focus_priority, is_tutorial_target=True
        )

    def _focus_target(self, target_key: ElementKey | None) -> None:
        """Store `target_key` and, in keyboard mode, request the focus for it once.

        The request is deferred while a dialog or overlay is open. A new target other than Next
        restarts the highlight animation.
        """
        context = self.view.context
        if target_key != self.target_key:
            self.target_key, self._focus_requested = target_key, True
            self._highlight_age = self._highlight_age if target_key == NEXT_BUTTON_KEY else 0
        if (
            target_key
            and self._focus_requested
            and not (context.scenes.dialogs or context.scenes.scene.is_overlay)
        ):
            self._focus_requested = False
            if context.scenes.pointer.keyboard_mode:
                context.scenes.request_focus(target_key)

    def _run_action_and_advance(self, action: Action) -> None:
        action()
        self._set_step(self.step_index + 1)

    def _repeat_instruction(self) -> None:
        self._highlight_age, self._focus_requested = 0, True
        if highlight := self._find_highlight_target():
            self.view.context.scenes.show_toast(highlight.instruction)
        elif self._is_ready:
            self.view.context.scenes.show_toast(_("Go on with the button on the lesson's card."))

    def _draw_hint_button(self, canvas: Canvas) -> None:
        description = _("Points the way again. In a real game it shows what the expert would do.")
        draw_hint_button(canvas, self.view, description, self._repeat_instruction)
