"""The overlay for map pings: temporary markers displayed to every participant."""

from functools import partial

from pygame import FRect, Vector2
from pygame.math import clamp
from pygame.typing import Point

from net import MAP_UNITS, ChatMessage, ChatRequest
from nucleum_game.context import AppContext
from nucleum_game.i18n import _
from nucleum_game.match.lan.session import Session
from nucleum_game.scenes.lan.chat import get_sender_label
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.theme import BOLD, ELECTRIC, INK, Colour, replace_alpha
from nucleum_game.ui.widgets import draw_button

_PING_SECONDS = 4.0
_RADIUS = 18


class PingOverlay:
    """Map pings, at most one per player. The button or P makes the next click a ping."""

    def __init__(self, context: AppContext, session: Session) -> None:
        self._context, self._session = context, session
        self.is_armed = False
        self._active_pings: dict[tuple[str, str], tuple[ChatMessage, float]] = {}
        session.pings.clear()

    def update(self, dt: float) -> bool:
        """Age the pings by `dt` seconds, remove expired ones, and add received ones with a sound.

        Returns whether a redraw is needed.
        """
        had_pings = bool(self._active_pings)
        aged_pings = (
            (sender, message, age + dt) for sender, (message, age) in self._active_pings.items()
        )
        self._active_pings = {
            sender: (message, age) for sender, message, age in aged_pings if age < _PING_SECONDS
        }
        for message in self._session.pings:
            self._active_pings[message.name, message.colour] = message, 0.0
            self._context.scenes.sounds.play_effect("marker")
        self._session.pings.clear()
        return had_pings or bool(self._active_pings)

    def draw_button(self, canvas: Canvas, rect: FRect) -> None:
        """Draw the button that toggles ping mode."""
        draw_button(
            canvas,
            ("ping",),
            rect,
            on_click=partial(setattr, self, "is_armed", not self.is_armed),
            style="primary" if self.is_armed else "normal",
            icon="flag",
            tooltip=Tooltip(
                _("Point at the map (P)"), [_("Your next click marks a place for everyone.")]
            ),
            shortcut="p",
        )

    def draw(self, canvas: Canvas, map_rect: FRect, board_rect: FRect) -> None:
        """Draw the pings, clamped to `map_rect`, and the ping mode overlay."""
        if self.is_armed:
            send_ping = partial(self._send_ping, board_rect)
            canvas.add_hotspot(("ping", "map"), map_rect, send_ping, mouse_only=True)
            if canvas.pointer.keyboard_mode:
                self._register_keyboard_targets(canvas, map_rect, board_rect)
            disarm = partial(setattr, self, "is_armed", False)
            canvas.add_shortcut(("ping", "cancel"), "escape", disarm)
            canvas.draw_rect(map_rect, border=ELECTRIC, radius=0, width=3)
            _draw_label(
                canvas, map_rect, _("Click a place to show everyone"), ELECTRIC, map_rect.midbottom
            )
        for message, age in self._active_pings.values():
            map_x, map_y = Vector2(message.content.position or (0, 0)) / MAP_UNITS
            marker_rect = FRect(0, 0, 2 * _RADIUS, 2 * _RADIUS)
            marker_rect.center = (
                board_rect.x + map_x * board_rect.w,
                board_rect.y + map_y * board_rect.h,
            )
            position, (name, colour) = marker_rect.clamp(map_rect).center, get_sender_label(message)
            with canvas.clip_to_rect(map_rect):
                if not self._context.settings.current.reduced_motion:
                    phase = age % 1
                    ring_colour = replace_alpha(colour, 220 * (1 - phase))
                    canvas.draw_circle(
                        position, round(_RADIUS + 44 * phase), border=ring_colour, width=3
                    )
                canvas.draw_circle(position, _RADIUS + 2, border=INK, width=7)
                canvas.draw_circle(position, _RADIUS, border=colour, width=3)
            _draw_label(canvas, map_rect, name, colour, (position[0], position[1] - _RADIUS - 16))

    def _register_keyboard_targets(
        self, canvas: Canvas, map_rect: FRect, board_rect: FRect
    ) -> None:
        """Make each hotspot in `map_rect` a ping target, and remove the other pieces' hotspots."""
        area = canvas.convert_to_pixel_rect(map_rect)
        map_hotspots = [
            candidate
            for candidate in canvas.hotspots
            if candidate.clip_rect == area and candidate.highlighted is not None and candidate.rect
        ]
        canvas.hotspots[:] = [hotspot for hotspot in canvas.hotspots if hotspot.highlighted is None]
        for hotspot in map_hotspots:
            rect = canvas.convert_to_unit_rect(hotspot.rect)
            send_ping = partial(self._send_ping, board_rect, rect.center)
            canvas.add_hotspot(hotspot.key, rect, send_ping, highlighted=True, focus_priority=3)

    def _send_ping(self, board_rect: FRect, position: tuple[float, float] | None = None) -> None:
        x, y = position or self._context.scenes.pointer.position
        fractions = (x - board_rect.x) / board_rect.w, (y - board_rect.y) / board_rect.h
        map_x, map_y = (round(MAP_UNITS * clamp(fraction, 0, 1)) for fraction in fractions)
        self._session.commands.send_chat(ChatRequest(position=(map_x, map_y)))
        self.is_armed = False


def _draw_label(
    canvas: Canvas, map_rect: FRect, text: str, colour: Colour, position: Point
) -> None:
    label_rect = FRect(0, 0, canvas.measure_text(text, 12, BOLD).x + 18, 22).move_to(
        center=position
    )
    label_rect.clamp_ip(map_rect.inflate(-16, -16))
    canvas.draw_rect(label_rect, colour, INK, radius=11)
    canvas.draw_text(text, label_rect.center, 12, INK, BOLD, "center")
