"""The floating panel around the log and the LAN chat, which expands upwards."""

from collections.abc import Sequence

from pygame import FRect

from nucleum_game.i18n import _
from nucleum_game.table.extension import TableExtension
from nucleum_game.table.floating_panel import draw_floating_panel, get_content_rect
from nucleum_game.table.layout import TableLayout
from nucleum_game.table.log_panel import LogPanel
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui import bindings
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey, Tooltip
from nucleum_game.ui.widgets import draw_button

LOG_SUMMARY_KEY: ElementKey = ("summary",)
"""The element key of the collapsed panel's rectangle."""
LOG_ZONE = "log"
EXPAND_DELAY = 0.4
"""Seconds of hovering before the panel expands, so that crossing it covers no other panel."""
_TOGGLE_KEY: ElementKey = ("expand", "log")


class LogContainer:
    """The log's panel. It expands while pinned, hovered, focused or required by an extension."""

    def __init__(
        self, view: TableViewModel, log_panel: LogPanel, extensions: Sequence[TableExtension]
    ) -> None:
        self._view, self._log_panel, self._extensions = view, log_panel, extensions
        self._is_pinned = False
        self._hover_seconds = 0.0

    def _is_in_panel(self, key: ElementKey | None) -> bool:
        hotspot = self._view.context.scenes.input_dispatcher.find_hotspot(key)
        return hotspot is not None and hotspot.zone == LOG_ZONE

    @property
    def is_hover_pending(self) -> bool:
        return 0 < self._hover_seconds < EXPAND_DELAY

    @property
    def is_expanded(self) -> bool:
        return (
            self._is_pinned
            or self._hover_seconds >= EXPAND_DELAY
            or self._is_in_panel(self._view.context.scenes.pointer.focused)
            or any(extension.requires_log for extension in self._extensions)
        )

    def update(self, dt: float) -> bool:
        """Advance the hover timer by `dt` seconds, or reset it if the pointer has left.

        Return whether `is_expanded` changed.
        """
        scenes, was_expanded = self._view.context.scenes, self.is_expanded
        hotspot = scenes.input_dispatcher.find_hotspot(scenes.pointer.hovered)
        if scenes.pointer.keyboard_mode or not (hotspot and hotspot.zone == LOG_ZONE):
            if not self._is_in_panel(scenes.input_dispatcher.panning_key):
                self._hover_seconds = 0
        elif was_expanded or not hotspot.on_click or hotspot.key[0] == "log":
            # A button in the summary must not move away from under the pointer.
            self._hover_seconds += dt
        return self.is_expanded != was_expanded

    def _toggle_pin(self) -> None:
        self._is_pinned, self._hover_seconds = not self._is_pinned, 0

    def draw(self, canvas: Canvas, layout: TableLayout, deferred: bool) -> None:
        is_expanded = self.is_expanded
        rect = layout.expanded_log if is_expanded else layout.log
        self._view.element_rects[LOG_SUMMARY_KEY] = canvas.convert_to_pixel_rect(layout.log)
        with canvas.assign_zone(LOG_ZONE):
            draw_floating_panel(canvas, (LOG_ZONE, "background"), rect, lambda _area: None, None)
            log_rect: FRect | None = get_content_rect(rect).inflate(0, 6)
            for extension in reversed(self._extensions):
                if log_rect:
                    log_rect = extension.reserve_panel_space(canvas, log_rect, is_expanded)
            if log_rect:
                self._log_panel.draw(canvas, log_rect, deferred, is_expanded)
            draw_button(
                canvas,
                _TOGGLE_KEY,
                (rect.right - 28, rect.y + 6, 22, 20),
                on_click=self._toggle_pin,
                style="primary" if self._is_pinned else "quiet",
                icon="pin" if is_expanded else "chevron_up",
                tooltip=Tooltip(_("Keep the whole log open (L)")),
                shortcut=bindings.LOG.keys,
            )
