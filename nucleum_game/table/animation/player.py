"""The table's time-based animation player.

Panels draw the state after the displayed step. They omit the elements in `hidden_keys`, whose
animations have not ended, and the part of a counter's change that is still being animated.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from pygame import FRect, Rect
from pygame.math import clamp, lerp

from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey
from nucleum_game.ui.tween import Easing, Timeline, Tween, ease_linear

type DrawEffect = Callable[[Canvas, FRect, float], object]
"""A callback that draws an effect in a rectangle, at a progress from 0 to 1."""

MAP_VIEWPORT_KEY: ElementKey = ("map",)
"""The element key of the map's viewport."""
BOARD_KEY: ElementKey = ("land",)
"""The element key of the whole board, which may extend beyond the viewport."""
NAME_PLATE_KIND = "name_plate"
"""The element kind of the map's labels that effects must not cover."""

_MIN_FLASH_INTERVAL = 0.34
"""The minimum real time between two flashes in seconds, which permits three per second."""
_MAX_BACKLOG_SECONDS = 5
_COUNTER_START_PROGRESS = 0.55
"""The progress of a gain's animation at which its counter starts to change."""


class CounterDelta(NamedTuple):
    """A gain or a cost on one of a seat's counters."""

    seat: int
    resource: str
    amount: int


@dataclass(frozen=True, slots=True, eq=False)
class Animation:
    """An effect that moves from `source` to the first of `targets` that has been drawn."""

    effect: DrawEffect | None = None
    targets: tuple[ElementKey, ...] = ()
    source: Rect | None = None
    hidden_key: ElementKey | None = None
    counter_delta: CounterDelta | None = None
    visible_before_start: bool = False
    """Whether the effect is drawn at `source` before the animation starts."""
    sound: str = ""
    pitch: int = 0
    clip_to_map: bool = False
    """Whether the effect is part of the map: under its name plates and the panels."""
    is_flash: bool = False
    """Whether the effect is omitted if it starts within `_MIN_FLASH_INTERVAL` of another flash."""
    z_order: int = 0
    """The drawing order; higher values are drawn on top."""


class AnimationPlayer:
    """The player of a table's animations and their sounds."""

    def __init__(
        self, element_rects: dict[ElementKey, Rect], play_sound: Callable[[str, int], object]
    ) -> None:
        self._element_rects, self._play_sound = element_rects, play_sound
        self._main_timeline: Timeline[Animation] = Timeline(max_backlog=_MAX_BACKLOG_SECONDS)
        self._notice_timeline: Timeline[Animation] = Timeline(max_backlog=60)
        self._background_timeline: Timeline[Animation] = Timeline(max_backlog=_MAX_BACKLOG_SECONDS)
        self._pending_sounds: list[Animation] = []
        self._progress_by_animation: dict[Animation, float] = {}
        self._counter_animations: list[Animation] = []
        self._visibility_by_flash: dict[Animation, bool] = {}
        self._seconds_since_flash = math.inf
        self.hidden_keys: frozenset[ElementKey] = frozenset()

    @property
    def is_running(self) -> bool:
        return bool(self._main_timeline)

    @property
    def remaining_seconds(self) -> float:
        return self._main_timeline.remaining_seconds

    def add_animation(
        self, animation: Animation, delay: float, duration: float, easing: Easing = ease_linear
    ) -> Tween:
        """Queue `animation` for `duration` seconds after `delay` seconds, and return its tween."""
        self._track_animation(animation)
        return self._main_timeline.add_item(animation, duration, max(0, delay), easing)

    def show_notice(self, animation: Animation, delay: float, duration: float) -> None:
        """Replace the current notice with `animation`. Notices do not affect `is_running`."""
        self._pending_sounds = [
            queued
            for queued in self._pending_sounds
            if queued not in self._notice_timeline.pending_items
        ]
        self._notice_timeline.skip_to_end()
        self._notice_timeline.add_item(animation, duration, delay, ease_linear)
        self._track_animation(animation)

    def add_background_animation(self, animation: Animation, delay: float, duration: float) -> None:
        """Play `animation` without affecting `is_running`."""
        self._background_timeline.add_item(animation, duration, delay, ease_linear)
        self._track_animation(animation)

    def _track_animation(self, animation: Animation) -> None:
        if animation.sound:
            self._pending_sounds.append(animation)
        if animation.hidden_key:
            self.hidden_keys |= {animation.hidden_key}
        if animation.counter_delta:
            self._counter_animations.append(animation)

    def find_element_rect(self, *keys: ElementKey | None) -> Rect | None:
        """Return the pixel rectangle of the first of `keys` that has been drawn, or None."""
        return next(
            (self._element_rects[key] for key in keys if key and key in self._element_rects), None
        )

    def filter_hidden_keys(self, *kinds: str) -> frozenset[ElementKey]:
        """Return the `hidden_keys` whose first element is one of `kinds`."""
        return frozenset(key for key in self.hidden_keys if key[0] in kinds)

    def list_pending_deltas(self, seat: int, *resources: str) -> list[int]:
        """Return, for each of `resources`, the net change to the counter of `seat` not yet
        displayed.
        """
        pending_deltas = dict.fromkeys(resources, 0)
        for animation in self._counter_animations:
            delta = animation.counter_delta
            if delta and delta.seat == seat and delta.resource in pending_deltas:
                progress = self._progress_by_animation.get(animation, 0)
                start_progress = _COUNTER_START_PROGRESS if delta.amount > 0 else 0
                fraction = clamp((progress - start_progress) / (1 - _COUNTER_START_PROGRESS), 0, 1)
                pending_deltas[delta.resource] += delta.amount - int(delta.amount * fraction)
        return list(pending_deltas.values())

    def get_displayed_count(self, seat: int, resource: str, value: int) -> int:
        """Return the counter's `value` without the changes that are still being animated."""
        displayed_value = value - self.list_pending_deltas(seat, resource)[0]
        return max(0, displayed_value) if value >= 0 else displayed_value

    def update(self, dt: float, may_accelerate: bool = True) -> bool:
        """Advance by `dt` seconds, play due sounds, and return whether any animation was pending.

        If `may_accelerate`, playback speeds up when the backlog exceeds `_MAX_BACKLOG_SECONDS`.
        """
        self._main_timeline.max_backlog = _MAX_BACKLOG_SECONDS if may_accelerate else math.inf
        if (
            not self._main_timeline.update(dt)
            | self._notice_timeline.update(dt)
            | self._background_timeline.update(dt)
        ):
            return False
        self._sync_with_timelines()
        pending = {
            *self._main_timeline.pending_items,
            *self._notice_timeline.pending_items,
            *self._background_timeline.pending_items,
        }
        for animation in [
            animation
            for animation in self._pending_sounds
            if animation in self._progress_by_animation or animation not in pending
        ]:
            self._pending_sounds.remove(animation)
            self._play_sound(animation.sound, animation.pitch)
        return True

    def limit_flash_rate(self, real_dt: float) -> None:
        """Hide each new flash that starts within `_MIN_FLASH_INTERVAL` of the last visible one.

        `real_dt` is the elapsed time in seconds, without any speed factor.
        """
        self._seconds_since_flash += real_dt
        previous_visibility, self._visibility_by_flash = self._visibility_by_flash, {}
        for animation in self._progress_by_animation:
            if animation in previous_visibility:
                self._visibility_by_flash[animation] = previous_visibility[animation]
            elif animation.is_flash:
                is_visible = self._seconds_since_flash >= _MIN_FLASH_INTERVAL
                self._visibility_by_flash[animation] = is_visible
                if is_visible:
                    self._seconds_since_flash = 0

    def skip_all_animations(self) -> bool:
        skipped = (
            self._main_timeline.skip_to_end()
            | self._notice_timeline.skip_to_end()
            | self._background_timeline.skip_to_end()
        )
        self._pending_sounds.clear()
        self._sync_with_timelines()
        return skipped

    def _sync_with_timelines(self) -> None:
        pending = self._main_timeline.pending_items
        self._progress_by_animation = (
            dict(self._main_timeline)
            | dict(self._notice_timeline)
            | dict(self._background_timeline)
        )
        self._counter_animations = [animation for animation in pending if animation.counter_delta]
        self.hidden_keys = frozenset(
            animation.hidden_key for animation in pending if animation.hidden_key
        )

    def draw_map_effects(self, canvas: Canvas) -> None:
        """Draw the animations that have `clip_to_map` set.

        Those with a positive `z_order` appear above the name plates, and the others below.
        """
        animations = self._list_visible_animations(clip_to_map=True)
        lower_animations = [animation for animation in animations if animation.z_order <= 0]
        surface, surface_rect = canvas.surface, canvas.surface.get_rect()
        name_plates = [
            (surface.subsurface(visible_rect).copy(), visible_rect)
            for key, rect in (self._element_rects.items() if lower_animations else ())
            if key[0] == NAME_PLATE_KIND and (visible_rect := rect.clip(surface_rect))
        ]
        self._draw_animations(canvas, lower_animations)
        surface.fblits(name_plates)
        self._draw_animations(canvas, animations[len(lower_animations) :])

    def draw(self, canvas: Canvas) -> None:
        """Draw the visible animations without `clip_to_map`, which appear above the panels."""
        self._draw_animations(canvas, self._list_visible_animations(clip_to_map=False))

    def _list_visible_animations(self, clip_to_map: bool) -> list[Animation]:
        waiting_animations = [
            animation
            for animation in self._main_timeline.pending_items
            if animation.visible_before_start and animation not in self._progress_by_animation
        ]
        animations = [
            animation
            for animation in (*waiting_animations, *self._progress_by_animation)
            if animation.effect
            and animation.clip_to_map == clip_to_map
            and (not animation.is_flash or self._visibility_by_flash.get(animation))
        ]
        return sorted(animations, key=lambda animation: animation.z_order)

    def _draw_animations(self, canvas: Canvas, animations: list[Animation]) -> None:
        for animation in animations:
            target = self.find_element_rect(*animation.targets)
            if animation.effect is None or target is None:
                continue
            progress = self._progress_by_animation.get(animation, 0)
            rect = canvas.convert_to_unit_rect(target)
            if animation.source:
                source_rect = canvas.convert_to_unit_rect(animation.source)
                rect = FRect(
                    [lerp(a, b, progress, False) for a, b in zip(source_rect, rect, strict=True)]
                )
            animation.effect(canvas, rect, progress)
