"""Sequential scheduling of the animations for game events."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from pygame import FRect, Rect, Vector2

from nucleum_game.context import AppContext
from nucleum_game.i18n import _
from nucleum_game.seats import Seat
from nucleum_game.table import seat_labels
from nucleum_game.table.animation import banners, particle_effects, token_effects
from nucleum_game.table.animation.camera_focus import CameraFocus
from nucleum_game.table.animation.paths import Polyline, compute_screen_point
from nucleum_game.table.animation.player import (
    BOARD_KEY,
    MAP_VIEWPORT_KEY,
    Animation,
    AnimationPlayer,
    CounterDelta,
    DrawEffect,
)
from nucleum_game.table.display_step import DisplayStep
from nucleum_game.ui.hotspots import ElementKey
from nucleum_game.ui.rich_text import format_rich_text
from nucleum_game.ui.text import Content
from nucleum_game.ui.theme import SEAT_COLOURS, Colour
from nucleum_game.ui.tween import Tween, ease_in_out
from rules import AppliedMove, State

TRANSFER_SECONDS = 0.45
_EFFECT_SECONDS, _ANNOUNCEMENT_SECONDS = 0.45, 1.6
_MIN_CAPTION_SECONDS = 1.0


def create_banner_animation(effect: DrawEffect, sound: str = "") -> Animation:
    """Return an animation of `effect` in the map's viewport, above all other animations."""
    return Animation(effect, (MAP_VIEWPORT_KEY,), sound=sound, z_order=4)


class EventAnimator[S: State, E](ABC):
    """Base class of a game's mapping from events to animations and sounds.

    `next_start` is the next animation's delay, and `source_key` is the origin of the next gain.
    """

    MAP_ELEMENT_KINDS: ClassVar[tuple[str, ...]] = ("map", "land")
    """The element kinds whose effects are drawn as part of the map."""

    def __init__(
        self, context: AppContext, animation_player: AnimationPlayer, seats: Sequence[Seat]
    ) -> None:
        self._context, self.animation_player, self.seats = context, animation_player, seats
        self.next_start = 0.0
        self.source_key: ElementKey = MAP_VIEWPORT_KEY
        self.camera_focus = CameraFocus()

    @abstractmethod
    def animate_step(self, step: DisplayStep[S, E], is_captioned: bool) -> None:
        """Queue the animations for `step`, with a caption that describes it if `is_captioned`."""

    def resume_after_history(self, history: Sequence[AppliedMove]) -> None:  # noqa: B027
        """Reset the animator's state to continue from `history` after a seek."""

    def _get_turn_template(self, state: S, seat: int) -> str:
        """Return the template for `announce_turn`, with a `who` field for the seat's name."""
        return _("{who}, your turn")

    def announce_turn(self, state: S, seat: int) -> None:
        """Show a banner announcing the pending decision of the local `seat`."""
        text = format_rich_text(
            self._get_turn_template(state, seat), who=self.format_seat_name(seat)
        )
        effect = partial(banners.draw_banner, text, self.get_seat_colour(seat))
        animation = create_banner_animation(effect, "your_turn")
        delay = self.animation_player.remaining_seconds
        self.animation_player.show_notice(animation, min(delay, 5), 1.4)

    def show_caption(self, seat: int, text: Content) -> None:
        """Show `text` immediately as a caption in the colour of `seat`."""
        effect = partial(banners.draw_caption, text, self.get_seat_colour(seat))
        self.animation_player.show_notice(create_banner_animation(effect), 0, 1.3)

    def _add_move_caption(self, seat: int, text: Content, start: float) -> None:
        """Queue `text` as a caption in the colour of `seat`, from `start` until `next_start`.

        Extends `next_start` so that the caption lasts at least `_MIN_CAPTION_SECONDS`.
        """
        self.next_start = max(self.next_start, start + _MIN_CAPTION_SECONDS)
        effect = partial(banners.draw_caption, text, self.get_seat_colour(seat))
        self.animation_player.add_animation(
            create_banner_animation(effect), start, self.next_start - start
        )

    @property
    def reduced_motion(self) -> bool:
        return self._context.settings.current.reduced_motion

    def get_seat_colour(self, seat: int) -> Colour:
        return SEAT_COLOURS[self.seats[seat].colour]

    def format_seat_name(self, seat: int) -> Content:
        return seat_labels.format_seat_name(self.seats[seat])

    def _add_pause(self, seconds: float) -> None:
        self.animation_player.add_animation(Animation(), self.next_start, seconds)
        self.next_start += seconds

    def reserve_scheduled_time(self) -> Tween | None:
        """Queue an empty animation of `next_start` seconds; return its tween, or None if 0."""
        if not self.next_start:
            return None
        return self.animation_player.add_animation(Animation(), 0, self.next_start)

    def begin_sequence(self) -> None:
        """Set `next_start` to `_EFFECT_SECONDS / 2` before the current animations end,
        at least 0.
        """
        self.next_start = max(0, self.animation_player.remaining_seconds - _EFFECT_SECONDS / 2)

    def animate_counter_delta(
        self,
        delta: CounterDelta,
        icon: str,
        colour: Colour,
        source: Rect | None,
        targets: tuple[ElementKey, ...],
        sound: str,
        start: float,
    ) -> None:
        """Queue `delta` as a stream of tokens from `source` to the first drawn of `targets`.

        `start` is the delay in seconds; if it equals `next_start`, `next_start` advances by 0.12.
        Does nothing if `source` is None.
        """
        if source:
            effect = partial(token_effects.draw_token_stream, icon, delta.amount, colour, source)
            duration = 0.55 + 0.04 * min(abs(delta.amount), 12)
            animation = Animation(effect, targets, counter_delta=delta, sound=sound, z_order=2)
            self.animation_player.add_animation(animation, start, duration)
            self.next_start += 0.12 * (start == self.next_start)

    def animate_transfer(
        self,
        effect: DrawEffect,
        source: Rect | None,
        targets: tuple[ElementKey, ...],
        sound: str = "",
        time_step: float = TRANSFER_SECONDS,
    ) -> None:
        """Queue `effect` moving from `source` to `targets`, hiding `targets[0]` until it ends.

        Advances `next_start` by `time_step` seconds, and sets `source_key` to `targets[0]`.
        """
        # A seat card only stands in for an element that is not drawn, so nothing waits on it.
        find_rect = self.animation_player.find_element_rect
        seat_rects = [find_rect(("seat", seat)) for seat in range(len(self.seats))]
        animation = Animation(
            effect,
            targets,
            source,
            targets[0],
            visible_before_start=source is not None and source not in seat_rects,
            sound=sound,
            z_order=2,
        )
        self.animation_player.add_animation(
            animation, self.next_start, TRANSFER_SECONDS, ease_in_out
        )
        self.next_start += time_step
        self.source_key = targets[0]

    def add_effect(
        self,
        effect: DrawEffect,
        element_key: ElementKey,
        sound: str = "",
        duration: float = _EFFECT_SECONDS,
        pitch: int = 0,
    ) -> None:
        """Queue `effect` on `element_key` for `duration` seconds; `next_start` is unchanged."""
        clip_to_map = element_key[0] in self.MAP_ELEMENT_KINDS
        self.animation_player.add_animation(
            Animation(effect, (element_key,), sound=sound, pitch=pitch, clip_to_map=clip_to_map),
            self.next_start,
            duration,
        )

    def add_announcement(
        self, icon: str, title: Content, text: Content, colour: Colour, sound: str
    ) -> None:
        effect = partial(banners.draw_announcement, icon, title, text, colour)
        self.animation_player.add_animation(
            Animation(effect, (MAP_VIEWPORT_KEY,), sound=sound, z_order=3),
            self.next_start,
            _ANNOUNCEMENT_SECONDS,
        )
        self.next_start += _ANNOUNCEMENT_SECONDS * 0.9
        self.source_key = MAP_VIEWPORT_KEY

    def add_flash(self, effect: DrawEffect, element_key: ElementKey, duration: float) -> None:
        """Queue `effect` at `element_key` as a rate-limited flash of `duration` seconds, unless
        `reduced_motion` is set.
        """
        if not self.reduced_motion:
            animation = Animation(effect, (element_key,), clip_to_map=True, is_flash=True)
            self.animation_player.add_animation(animation, self.next_start, duration)

    def predict_board_zoom(self, board_size: Vector2, magnification: float) -> float:
        """Return the window units per board unit at `magnification`, or 1 if the board has no
        rectangle.

        `magnification` is ignored if `reduced_motion` is set.
        """
        if not (board_rect := self.animation_player.find_element_rect(BOARD_KEY)):
            return 1
        width = board_rect.w / self._context.scenes.scale / self.camera_focus.magnification
        return width / board_size.x * (1 if self.reduced_motion else magnification)

    def focus_camera(
        self,
        board_size: Vector2,
        path: Polyline,
        magnification: float,
        start: float,
        duration: float,
    ) -> None:
        """Queue a camera move along `path`, in board units, that begins after `start` seconds and
        lasts `duration` seconds.
        """

        def get_point(rect: FRect, progress: float) -> Vector2:
            return compute_screen_point(board_size, rect, path.get_point_at(progress))

        animation = self.camera_focus.create_animation(
            get_point=get_point, magnification=magnification
        )
        self.animation_player.add_animation(animation, start, duration)

    def dim_map(self, start: float, duration: float) -> None:
        """Queue a dimming of the map, below its effects, that begins after `start` seconds and
        lasts `duration` seconds.
        """
        animation = Animation(
            particle_effects.dim_canvas, (MAP_VIEWPORT_KEY,), clip_to_map=True, z_order=-1
        )
        self.animation_player.add_animation(animation, start, duration)

    def shake_map(self, amplitude: float) -> None:
        if not self.reduced_motion:
            effect = partial(particle_effects.shake_canvas, amplitude)
            animation = Animation(effect, (MAP_VIEWPORT_KEY,), clip_to_map=True, z_order=1)
            self.animation_player.add_animation(animation, self.next_start, 0.4)

    def hide_element(self, key: ElementKey) -> None:
        self.animation_player.add_animation(Animation(hidden_key=key), 0, self.next_start)
