"""The base table scene: update loop, bot pacing and the layout shared by all games."""

import gc
from abc import ABC, abstractmethod

from pygame import FRect

from nucleum_game import guide
from nucleum_game.i18n import _
from nucleum_game.table import recap_panel
from nucleum_game.table.ambient import AmbientAnimation
from nucleum_game.table.delegate import ScoreRow, TableDelegate
from nucleum_game.table.extension import STATUS_STRIP_HEIGHT
from nucleum_game.table.floating_panel import draw_floating_panel
from nucleum_game.table.hint import HINT_BUTTON_KEY, HintOverlay
from nucleum_game.table.layout import TableLayout
from nucleum_game.table.log_container import LogContainer
from nucleum_game.table.log_panel import LogPanel
from nucleum_game.table.map_view import MapView
from nucleum_game.table.overview import OverviewPage, OverviewScene
from nucleum_game.table.redraw_schedule import RedrawDelay
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui import bindings
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action, ElementKey, Tooltip
from nucleum_game.ui.scene import Scene
from nucleum_game.ui.text import Content
from nucleum_game.ui.theme import BRASS, MUTED, TABLE_CANVAS_SIZE, TITLE
from nucleum_game.ui.widgets import draw_button

_BOT_MOVE_DELAY = 0.3
"""Seconds without animation before a bot's next move, so that players can follow it."""


class TableScene(Scene, ABC):
    """Base class of a game's table scene."""

    is_opaque = True
    reference_size = TABLE_CANVAS_SIZE
    toast_top = 88.0  # below the seat cards

    def __init__(
        self,
        view: TableViewModel,
        delegate: TableDelegate,
        hint: HintOverlay,
        map_view: MapView,
        ambient_animation: AmbientAnimation | None = None,
    ) -> None:
        self.view = view
        self.hint = hint
        self.map_view = map_view
        self._ambient_animation = ambient_animation
        self.context = view.context
        self.match = view.match
        self.delegate = delegate
        self._log_panel = LogPanel(view)
        self.extensions = delegate.create_extensions(view)
        self._log_container = LogContainer(view, self._log_panel, self.extensions)
        self._seat_status = next(
            filter(None, (extension.seat_status for extension in self.extensions)), None
        )
        self.updates_in_background = not all(
            extension.allows_pause for extension in self.extensions
        )
        self._seconds_since_animation = 0.0
        self._results_shown = False
        self._drawn_revision = view.revision
        self._has_drawn = self._is_heap_frozen = False

    @abstractmethod
    def _draw_panels(self, canvas: Canvas) -> None:
        """Call `_draw_map`, then draw the game's panels, then call `_draw_shared_panels`."""

    @abstractmethod
    def list_score_rows(self) -> list[ScoreRow]:
        """Return the score breakdown of every seat."""

    def list_overview_pages(self) -> list[OverviewPage]:
        """Return the overview's pages. The default, an empty list, hides the overview button."""
        return []

    def open_overview(self) -> None:
        self.context.scenes.push_scene(OverviewScene(self.view, self.list_overview_pages))

    def open_player_aid(self) -> None:
        """Open the player aid, which is the first page of the game's guide."""
        if provider := self.delegate.guide:
            guide.open_guide(self.context, provider, self.view.state)

    def get_help_action(self, key: ElementKey) -> Action | None:
        provider = self.delegate.guide
        return (
            guide.get_help_action(self.context, provider, self.view.state, key)
            if provider
            else None
        )

    def refresh_translations(self) -> None:
        self.view.refresh_translations()
        self.hint.refresh_translations()
        for extension in self.extensions:
            extension.refresh_translations()

    def close(self) -> None:
        gc.unfreeze()
        self.map_view.close()
        self.hint.close()

    def update(self, dt: float) -> bool:
        view, context, animation_player = self.view, self.context, self.view.animation_player
        if self._has_drawn and not self._is_heap_frozen:
            # After the first frame the previous table is garbage, and most other objects last for
            # the whole game. Freezing them keeps later collections from stalling a frame.
            self._is_heap_frozen = True
            gc.collect()
            gc.freeze()
        changed = self.map_view.update(dt)
        changed |= self._log_container.update(dt)
        if self._ambient_animation:
            changed |= self._ambient_animation.update(dt, self._seconds_since_animation)
        speed = self._get_animation_speed()
        was_animating = animation_player.is_running
        changed |= view.advance_animations(dt * speed)
        animation_player.limit_flash_rate(dt)
        is_idle = not (animation_player.is_running or view.playback.has_pending_steps)
        became_idle = was_animating and is_idle and not view.state.is_over
        if became_idle and gc.get_count()[2] > gc.get_threshold()[2] // 2:
            # in an idle frame, rather than in the expensive frame after a move
            gc.collect()
        self._seconds_since_animation = self._seconds_since_animation + dt * speed if is_idle else 0
        bots_paused = context.scenes.dialogs and not self.updates_in_background
        self.match.update(
            bots_may_move=self._seconds_since_animation >= _BOT_MOVE_DELAY and not bots_paused
        )
        if view.process_updates():
            changed, self._seconds_since_animation = True, 0
        changed |= view.redraw_schedule.advance_frame(
            self._drawn_revision != view.revision,
            # Autofocus reads the panels' hotspots in the frame after a move.
            animation_player.is_running and not context.scenes.pointer.keyboard_mode,
        )
        self._drawn_revision = self.view.revision
        changed |= self.hint.update()
        for error_message in self.match.drain_error_messages():
            context.scenes.show_toast(error_message)
        if not view.state.is_over:
            if self._results_shown:  # the last move was undone, possibly by another peer
                self._pop_covering_scenes()
            self._results_shown = False
        elif self.match.shows_results and not (self._results_shown or animation_player.is_running):
            self.show_results()
        for extension in self.extensions:
            changed |= extension.update(dt)
        return changed

    def _get_animation_speed(self) -> float:
        return self.context.settings.current.animation_speed

    def _pop_covering_scenes(self) -> None:
        while self.context.scenes.scene is not self:
            self.context.scenes.pop_scene()

    @property
    def _is_redraw_deferred(self) -> bool:
        return self.view.redraw_schedule.is_deferred(RedrawDelay.SIDE_PANELS)

    def is_busy(self) -> bool:
        is_working = self.hint.is_pending or self._log_container.is_hover_pending
        return is_working or not (self.view.is_local_decision or self._results_shown)

    def skip_animations(self) -> bool:
        was_deferred = self.view.redraw_schedule.cancel_delays()
        return self.view.skip_animations() | self.map_view.skip_camera_moves() | was_deferred

    def is_input_skip_only(self) -> bool:
        # Skipping to a local decision reveals controls that the player has not seen yet.
        reveals_decision = self.match.is_local_turn and not self.view.is_local_decision
        return reveals_decision or self.view.is_narrating or self.view.playback.is_replaying

    def show_results(self) -> None:
        self._results_shown = True
        self.delegate.show_results(self.list_score_rows())

    def draw(self, canvas: Canvas) -> None:
        self._drawn_revision = self.view.revision
        self.view.is_map_required = any(extension.requires_map for extension in self.extensions)
        # Added first, so that any control with the same key, such as Cancel, takes precedence.
        canvas.add_shortcut(("menu", "back"), bindings.BACK.keys, self.delegate.open_menu)
        self._draw_panels(canvas)
        recap_panel.draw_marks(canvas, self.view)
        self._log_panel.highlight_elements(canvas)
        self.view.animation_player.draw(canvas)
        if self.match.shows_hint_button:
            self.hint.draw(canvas)
        for extension in self.extensions:
            extension.draw(canvas)
        self._has_drawn = True

    def _draw_map(self, canvas: Canvas, layout: TableLayout) -> None:
        play_area = layout.play_area
        if self._seat_status:
            top = layout.seats.bottom + STATUS_STRIP_HEIGHT
            play_area = play_area.clip(layout.window.move(0, top))
        for extension in self.extensions:
            play_area = extension.reserve_play_area(play_area, layout.MIN_BOARD_WIDTH)
        self.map_view.draw(canvas, layout.window, play_area)
        # A changing magnification would rasterise the ambient sprites again in every frame.
        if self._ambient_animation and not self.view.animator.camera_focus.is_active:
            self._ambient_animation.draw(canvas)
        self.view.animation_player.draw_map_effects(canvas)
        with canvas.assign_zone("map"):
            self.map_view.draw_tool_buttons(canvas, play_area, layout.map_buttons)
        self.view.element_rects[HINT_BUTTON_KEY] = canvas.convert_to_pixel_rect(layout.hint_button)

    def _format_status(self) -> Content:
        """Return the text that follows the round in the status block."""
        return ""

    def _draw_status(self, canvas: Canvas, area: FRect) -> None:
        """Draw the game's part of the status block, in the row below the round."""

    def _draw_shared_panels(self, canvas: Canvas, layout: TableLayout) -> None:
        """Draw the status block and the log, which expands over the game's panels."""
        draw_floating_panel(
            canvas,
            "header",
            layout.status,
            lambda area: self._draw_status_block(canvas, area),
            self.view.cache_key,
        )
        self._log_container.draw(canvas, layout, self._is_redraw_deferred)

    def _draw_status_block(self, canvas: Canvas, area: FRect) -> None:
        header_rect = FRect(area.x, area.y - 4, area.w, 22)
        round_number = self.view.round_number
        title = _("Round {number}").format(number=round_number) if round_number else _("Setup")
        title_rect = canvas.draw_text(title, (area.x + 2, header_rect.centery), 15, BRASS, TITLE)
        buttons_left = self._draw_header_buttons(canvas, header_rect)
        left = title_rect.right + 8
        canvas.draw_text(
            self._format_status() if round_number else "",
            (left, header_rect.centery),
            12,
            MUTED,
            max_width=buttons_left - left,
        )
        self._draw_status(canvas, FRect(area.x, area.y + 19, area.w, area.h - 16))

    def _draw_header_buttons(self, canvas: Canvas, area: FRect) -> float:
        """Draw the menu button and any guide and overview buttons at the right of `area`.

        Return the x coordinate of their left boundary.
        """
        menu_rect = FRect(area.right - 24, area.centery - 12, 26, 24)
        overview_rect = menu_rect.move(-56 if self.delegate.guide else -28, 0)
        if self.list_overview_pages():
            draw_button(
                canvas,
                ("overview",),
                overview_rect,
                on_click=self.open_overview,
                icon="people",
                tooltip=Tooltip(_("Overview of all players (O)")),
                shortcut=bindings.OVERVIEW.keys,
            )
        if self.delegate.guide:
            draw_button(
                canvas,
                ("aid",),
                menu_rect.move(-28, 0),
                on_click=self.open_player_aid,
                style="quiet",
                icon="help",
                tooltip=Tooltip(_("Rules guide (H)"), [_("F1 explains whatever you point at.")]),
                shortcut=("f1", "h"),
            )
        draw_button(
            canvas,
            ("menu",),
            menu_rect,
            on_click=self.delegate.open_menu,
            style="quiet",
            icon="menu",
            tooltip=Tooltip(_("Menu (Esc)")),
            shortcut=bindings.MENU.keys,
        )
        return overview_rect.x - 2
