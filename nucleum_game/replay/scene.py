"""The replay scene: a game's table with playback controls."""

from collections.abc import Sequence
from functools import partial

from pygame import Event, FRect, Surface

from nucleum_game.context import AppContext
from nucleum_game.frontend.game_frontend import GameFrontend
from nucleum_game.i18n import _
from nucleum_game.replay.comparison import TurnComparison, draw_comparison
from nucleum_game.replay.controls import (
    BAR_HEIGHT,
    ReplayButton,
    draw_control_bar,
    draw_timeline,
    format_move_counter,
)
from nucleum_game.replay.match import ReplayMatch
from nucleum_game.replay.review import Finding, SeatReviews
from nucleum_game.replay.review_scene import ReviewScene
from nucleum_game.scenes.log_export import export_log
from nucleum_game.scenes.menu import ReplayMenu
from nucleum_game.scenes.results import ResultsScene
from nucleum_game.storage import saves
from nucleum_game.table.animation.player import MAP_VIEWPORT_KEY
from nucleum_game.table.delegate import ScoreRow, TableDelegate
from nucleum_game.table.extension import TableExtension
from nucleum_game.table.prompt_bar import PROMPT_BAR_KEY
from nucleum_game.table.scene import TableScene
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui import keys
from nucleum_game.ui.canvas import Canvas, RenderCache
from nucleum_game.ui.dialog import Dialog, DialogButton
from nucleum_game.ui.hotspots import Action, ElementKey, Tooltip
from nucleum_game.ui.rich_text import RichText
from nucleum_game.ui.scene import Scene
from nucleum_game.ui.theme import TABLE_CANVAS_SIZE

SPEEDS = (1, 2, 4, 8, 0.5)
_MOVE_DELAY = 0.3
"""Seconds without animation between two moves, at normal speed."""


class ReplayScene(Scene, TableDelegate):
    """A replay, pushed over the scene that opened it so that an open game stays open."""

    is_opaque = True
    reference_size = TABLE_CANVAS_SIZE
    toast_top = TableScene.toast_top

    def __init__(
        self,
        context: AppContext,
        frontend: GameFrontend,
        saved: saves.SavedGame,
        index: int = 0,
        leave_warning: str = "",
    ) -> None:
        """Initialize a replay of `saved` at the move `index`.

        `leave_warning` is an untranslated warning about closing the open match, or empty.
        """
        self.context = context
        self.guide = frontend.guide
        self._frontend = frontend
        self._leave_warning = leave_warning
        self.replay_match = replay_match = ReplayMatch(saved, frontend.history)
        replay_match.seek_to_move(replay_match.last_index)
        replay_match.drain_updates()
        self.table = table = frontend.create_table(context, replay_match, self)
        self.is_playing = False
        self.speed: float = SPEEDS[0]
        self.reviews = SeatReviews(replay_match)
        self.comparison: TurnComparison | None = None
        self._render_cache = RenderCache()
        """A separate cache, as a table below this scene uses the same layer keys."""
        self._pending_seek_index: int | None = None
        self._seconds_since_animation = 0.0
        # Draw the final position offscreen: a full sprite cache makes the first seek fast.
        table.draw(
            Canvas(
                Surface(context.scenes.surface.size, 0, 32),
                context.scenes.compute_scale(context.scenes.interface_scale, self.reference_size),
                render_cache=self._render_cache,
            )
        )
        self.seek_to_move(index)
        if replay_match.legacy_moves:
            context.scenes.show_toast(
                _("Earlier moves were made under other rules. They are only in the log.")
            )

    def create_extensions(self, view: TableViewModel) -> Sequence[TableExtension]:
        return ()

    def open_menu(self) -> None:
        menu = ReplayMenu(self.context, self._frontend, self.replay_match, self.exit_replay)
        self.context.scenes.push_scene(menu)

    def close(self) -> None:
        """Close the table."""
        self.table.close()

    def refresh_translations(self) -> None:
        """Rebuild the table's text and any comparison after a language change."""
        self._render_cache = RenderCache()
        self.table.refresh_translations()
        if self.comparison:
            self.show_comparison(self.comparison.finding)

    def exit_replay(self) -> None:
        """Return to the scene that opened the replay."""
        while self in self.context.scenes.scenes:
            self.context.scenes.pop_scene()

    def seek_to_move(self, index: int) -> None:
        """Pause playback and show the position at `index`, without animation."""
        self.is_playing, self.comparison = False, None
        self.replay_match.seek_to_move(index)
        self.table.view.process_updates()
        self.table.skip_animations()

    def step_move(self, direction: int) -> None:
        """Seek one move back if `direction` is negative; otherwise animate the next move."""
        replay_match = self.replay_match
        if direction < 0:
            self.seek_to_move(replay_match.find_previous_boundary(replay_match.move_boundaries))
        else:
            self.seek_to_move(replay_match.current_index)
            self._apply_next_move()

    def step_turn(self, direction: int) -> None:
        """Seek to the next (`direction` 1) or previous (-1) turn boundary."""
        replay_match = self.replay_match
        if direction > 0:
            self.seek_to_move(replay_match.find_next_boundary(replay_match.turn_boundaries))
        else:
            self.seek_to_move(replay_match.find_previous_boundary(replay_match.turn_boundaries))

    def _apply_next_move(self) -> None:
        self.replay_match.apply_next_move()
        self.table.view.process_updates()
        self._seconds_since_animation = 0

    def _toggle_playback(self) -> None:
        replay_match, was_playing = self.replay_match, self.is_playing
        if not was_playing and replay_match.current_index == replay_match.last_index:
            self.seek_to_move(replay_match.first_index)
        self.is_playing = not was_playing
        self.comparison = None
        self._seconds_since_animation = _MOVE_DELAY

    def _cycle_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    def _request_seek(self, index: int) -> None:
        """Seek to `index` in the next update, which coalesces one frame's mouse events."""
        self._pending_seek_index = index

    def open_review(self) -> None:
        """Pause playback and push the list of turns with the highest expert gain."""
        self.is_playing = False
        self.context.scenes.push_scene(
            ReviewScene(self.context, self.table, self.reviews, self.show_comparison)
        )

    def show_comparison(self, finding: Finding) -> None:
        """Seek to the turn of `finding`, and compare it with the expert's."""
        self.seek_to_move(finding.turn.start)
        self.comparison = TurnComparison(self.table, self.replay_match, finding)

    def show_results(self, rows: Sequence[ScoreRow]) -> None:
        def resume_at_move(index: int) -> None:
            self.context.scenes.pop_scene()
            self.seek_to_move(index)

        def resume_with_review() -> None:
            resume_at_move(0)
            self.open_review()

        self.context.scenes.push_scene(
            ResultsScene(
                self.context,
                self._frontend,
                self.replay_match,
                rows,
                resume_at_move,
                resume_with_review,
            )
        )

    def _show_final_results(self) -> None:
        self.seek_to_move(self.replay_match.last_index)
        self.show_results(self.table.list_score_rows())

    def _confirm_branch(self) -> None:
        self.is_playing = False
        text = _(
            "A new game starts from this position, with everyone at this screen. What is still "
            "to be drawn is shuffled again, and the result stays out of the solo records. The "
            "game that you are watching stays as it is."
        )
        if self._leave_warning:
            text += "\n" + _(self._leave_warning)
        confirm_button = DialogButton(
            _("Play on"),
            partial(self.context.navigator.start_match, self.replay_match.create_branch),
            "primary",
        )
        self.context.scenes.show_dialog(
            Dialog(_("Play on from here?"), text, (DialogButton(_("Cancel")), confirm_button))
        )

    def update(self, dt: float) -> bool:
        """Advance the table and playback by `dt` seconds; return whether a redraw is needed.

        During playback, the next move is applied after the current animations end.
        """
        replay_match, changed = self.replay_match, self._pending_seek_index is not None
        if self._pending_seek_index is not None:
            self.seek_to_move(self._pending_seek_index)
            self._pending_seek_index = None
        changed |= self.table.update(dt * self.speed)
        if self.is_playing and not self.table.view.animation_player.is_running:
            self._seconds_since_animation += (
                dt * self.speed * self.context.settings.current.animation_speed
            )
            if replay_match.current_index == replay_match.last_index:
                self.is_playing, changed = False, True
            elif self._seconds_since_animation >= _MOVE_DELAY:
                self._apply_next_move()
                changed = True
        if changed and not self.is_playing and not self.table.view.animation_player.is_running:
            self.table.skip_animations()  # so that no panel's redraw is deferred
        return changed

    def is_busy(self) -> bool:
        """Return whether playback is running."""
        return self.is_playing

    def skip_animations(self) -> bool:
        """Skip the table's animations, and return whether there were any."""
        return self.table.skip_animations()

    def get_help_action(self, key: ElementKey) -> Action | None:
        """Return the table's help action for the hotspot `key`."""
        return self.table.get_help_action(key)

    def handle_key(self, event: Event) -> bool:
        """Seek on Home and End, and step on Left and Right unless a control has keyboard focus.

        Returns whether `event` was handled.
        """
        chord, pointer = keys.format_chord(event), self.context.scenes.pointer
        if chord in ("home", "end"):
            self.seek_to_move(self.replay_match.last_index if chord == "end" else 0)
        elif chord in ("left", "right") and not (pointer.keyboard_mode and pointer.focused):
            self.step_move(1 if chord == "right" else -1)
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        """Draw the table, with the replay controls in place of its prompt bar."""
        table_canvas = Canvas(canvas.surface, canvas.scale, canvas.pointer, self._render_cache)
        self.table.draw(table_canvas)
        element_rects = self.table.view.element_rects
        canvas.hotspots += table_canvas.hotspots
        canvas.texts += table_canvas.texts
        prompt_rect = canvas.convert_to_unit_rect(element_rects[PROMPT_BAR_KEY])
        area = FRect(prompt_rect.x, 0, prompt_rect.w, BAR_HEIGHT).move_to(bottom=prompt_rect.bottom)
        element_rects[PROMPT_BAR_KEY] = canvas.convert_to_pixel_rect(area)
        with canvas.assign_zone("replay"):
            counter_text = format_move_counter(self.replay_match)
            draw_control_bar(
                canvas,
                area,
                self._list_playback_buttons(),
                self._list_action_buttons(),
                self._format_caption(),
                counter_text,
            )
            draw_timeline(canvas, area, self.replay_match, self._request_seek, self.step_move)
        if self.comparison:
            map_rect = canvas.convert_to_unit_rect(element_rects[MAP_VIEWPORT_KEY])
            on_close = partial(self.seek_to_move, self.replay_match.current_index)
            draw_comparison(canvas, map_rect, self.comparison, self.open_review, on_close)

    def _format_caption(self) -> RichText:
        view = self.table.view
        if view.is_over:
            return [_("The game is over.")]
        if not view.round_number:
            return [_("Setup")]
        round_text = _("Round {number}").format(number=view.round_number)
        return [round_text, "  ·  ", *view.format_seat_name(view.active_seat)]

    def _list_playback_buttons(self) -> list[ReplayButton]:
        replay_match = self.replay_match
        can_seek = {
            -1: replay_match.current_index > replay_match.first_index,
            1: replay_match.current_index < replay_match.last_index,
        }
        turn_actions = {
            direction: partial(self.step_turn, direction) if can_seek[direction] else None
            for direction in can_seek
        }
        move_actions = {
            direction: partial(self.step_move, direction) if can_seek[direction] else None
            for direction in can_seek
        }
        return [
            ReplayButton(
                "turn back",
                turn_actions[-1],
                Tooltip(_("Previous turn (Page Up)")),
                "turn_back",
                shortcut=("page up",),
            ),
            ReplayButton(
                "back", move_actions[-1], Tooltip(_("Previous move (Left arrow)")), "chevron_left"
            ),
            ReplayButton(
                "play",
                self._toggle_playback if any(can_seek.values()) else None,
                Tooltip(_("Pause (Space bar)") if self.is_playing else _("Play (Space bar)")),
                "pause" if self.is_playing else "play",
                shortcut=("space", "p"),
                style="primary",
            ),
            ReplayButton(
                "on", move_actions[1], Tooltip(_("Next move (Right arrow)")), "chevron_right"
            ),
            ReplayButton(
                "turn on",
                turn_actions[1],
                Tooltip(_("Next turn (Page Down)")),
                "turn_on",
                shortcut=("page down",),
            ),
            ReplayButton(
                "speed",
                self._cycle_speed,
                Tooltip(_("Speed (S)")),
                label="×½" if self.speed < 1 else f"×{self.speed}",
                shortcut=("s",),
            ),
        ]

    def _list_action_buttons(self) -> list[ReplayButton]:
        replay_match = self.replay_match
        review_tooltip = Tooltip(
            _("Review (V)"), [_("The turns in which the expert would have gained most.")]
        )
        if replay_match.state.is_over:
            continue_button = ReplayButton(
                "results", self._show_final_results, Tooltip(), label=_("Results")
            )
        else:
            tooltip = Tooltip(_("Play on from here"), [_("Start a new game from this position.")])
            continue_button = ReplayButton(
                "play on", self._confirm_branch, tooltip, label=_("Play on")
            )
        on_export = partial(export_log, self.context, self._frontend, replay_match)
        return [
            ReplayButton(
                "review", self.open_review, review_tooltip, label=_("Review"), shortcut=("v",)
            ),
            continue_button,
            ReplayButton("export", on_export, Tooltip(_("Export the log")), "export"),
            ReplayButton("leave", self.exit_replay, Tooltip(_("Leave the replay")), "close"),
        ]
