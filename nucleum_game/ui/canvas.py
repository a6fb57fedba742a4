"""A `Painter` that also registers hotspots and caches sprites and layers."""

import copy
import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from pygame import FRect, Rect, Surface
from pygame.typing import Point, RectLike

from nucleum_game.ui import raster
from nucleum_game.ui.cache import MEGABYTE, LruCache, count_surface_bytes
from nucleum_game.ui.hotspots import (
    Action,
    ElementKey,
    Hotspot,
    InteractionState,
    Pointer,
    TextEditor,
    TooltipSource,
)
from nucleum_game.ui.painter import DrawnText, Painter
from nucleum_game.ui.text import Content

type DrawCallback = Callable[[Canvas], object]


@dataclass(slots=True)
class _Layer:
    cache_key: tuple[object, Rect, float, tuple[int, int]]
    surface: Surface
    hotspots: list[Hotspot]
    texts: list[DrawnText]
    hotspot_keys: frozenset[ElementKey]
    interaction_state: object


class RenderCache:
    """The sprites and layers that are cached between frames."""

    def __init__(self) -> None:
        self.sprites: LruCache[Surface] = LruCache(16 * MEGABYTE, count_surface_bytes)
        self.layers: LruCache[_Layer] = LruCache(
            64 * MEGABYTE, lambda layer: count_surface_bytes(layer.surface)
        )
        self._scratch_surface: Surface | None = None

    def clear(self) -> None:
        """Free all surfaces now, although hotspots' handlers may still reference this cache."""
        self.sprites.clear()
        self.layers.clear()
        self._scratch_surface = None

    def get_scratch_surface(self, size: tuple[int, int]) -> Surface:
        """Return a reusable surface of `size` with an alpha channel and undefined content."""
        if not self._scratch_surface or self._scratch_surface.size != size:
            self._scratch_surface = raster.create_transparent_surface(size)
        return self._scratch_surface


class Canvas(Painter):
    """The drawing surface of one frame. `rect` is its extent in units."""

    def __init__(
        self,
        surface: Surface,
        scale: float,
        pointer: Pointer | None = None,
        render_cache: RenderCache | None = None,
    ) -> None:
        super().__init__(surface, scale)
        self.pointer = pointer or Pointer()
        self.hotspots: list[Hotspot] = []
        self._render_cache = render_cache or RenderCache()

    def add_hotspot(
        self,
        key: ElementKey,
        rect: RectLike,
        on_click: Action | None = None,
        *,
        tooltip: TooltipSource = None,
        disabled_reason: Content | None = None,
        on_drag: Action | None = None,
        on_drop: Action | None = None,
        on_wheel: Callable[[float], object] | None = None,
        on_right_click: Action | None = None,
        on_pan: Callable[[float, float], object] | None = None,
        shortcut: str | Sequence[str] | None = None,
        debounce: bool = False,
        angle: float = 0,
        solid: bool = False,
        editor: TextEditor | None = None,
        highlighted: bool | None = None,
        focus_priority: int = 0,
        on_arrow: Callable[[int, int], bool] | None = None,
        mouse_only: bool = False,
        smooth_wheel: bool = False,
        label: Content = "",
    ) -> InteractionState:
        """Register a hotspot above all earlier ones, and return its interaction state.

        - Without `on_click` it is disabled: its tooltip and a click show `disabled_reason`.
        - `on_drag()` is called when a drag starts on it, and `on_drop()` when one ends on it.
        - `on_wheel(steps)` is positive upwards; `steps` is an integer unless `smooth_wheel`.
        - `on_pan(dx, dy)` receives this canvas's units.
        - Wheel, pan, right-click and drop events propagate to the topmost hotspot with a handler
          for them, but stop at a `solid` one, such as a panel over the map.
        - `shortcut` is one or more chords, such as "r", "escape", "f1" or "ctrl+shift+z".
        - The second click of a double click is ignored if it hits a different `key`. With
          `debounce` it is also ignored on the same `key`, for a control whose action changes.
        - `angle` rotates `rect` about its centre.
        - `editor` receives key and text events while the hotspot has the focus.

        For keyboards and gamepads (see also `focus` and `bindings`):

        - `highlighted` is whether a game piece is a legal choice. It is None for other controls.
        - Autofocus selects the highest `focus_priority`. Above 0, any control counts as a choice.
        - `on_arrow(dx, dy)` returns whether it consumed an arrow key, which then moves no focus.
        - `mouse_only` makes it unfocusable, for when another hotspot handles the keyboard.
        - `label`, or else the tooltip's title, describes `shortcut` in the shortcut reference.
        """
        unclipped_rect = bounds = self.convert_to_pixel_rect(rect)
        clip_rect = self.surface.get_clip()
        if angle:
            cos, sin = abs(math.cos(math.radians(angle))), abs(math.sin(math.radians(angle)))
            width, height = unclipped_rect.size
            bounds = Rect(0, 0, width * cos + height * sin, width * sin + height * cos).move_to(
                center=unclipped_rect.center
            )
        self.hotspots.append(
            Hotspot(
                key,
                unclipped_rect,
                bounds.clip(clip_rect),
                self.scale,
                angle,
                on_click,
                tooltip,
                None if on_click else disabled_reason,
                on_drag,
                on_drop,
                on_wheel,
                on_right_click,
                on_pan,
                (shortcut,) if isinstance(shortcut, str) else tuple(shortcut or ()),
                debounce,
                solid,
                editor,
                highlighted=highlighted,
                focus_priority=focus_priority,
                on_arrow=on_arrow,
                mouse_only=mouse_only,
                smooth_wheel=smooth_wheel,
                label=label,
                clip_rect=clip_rect,
            )
        )
        pointer = self.pointer
        return InteractionState(
            pointer.hovered == key, pointer.pressed == key, pointer.focused == key
        )

    def add_shortcut(self, key: ElementKey, keys: str | Sequence[str], action: Action) -> None:
        """Bind `keys` to `action` without a visible control."""
        self.add_hotspot(key, (0, 0, 0, 0), action, shortcut=keys)

    def begin_modal(self, on_click: Action | None = None, dim_fraction: float = 0.6) -> None:
        """Dim everything drawn so far and remove its hotspots. Do not call it in a layer.

        `on_click` handles clicks on the backdrop; a `solid` hotspot blocks them over a panel.
        """
        self.hotspots.clear()
        self.texts.clear()
        if dim_fraction:
            self.darken_rect(self.rect, dim_fraction)
        if on_click:
            self.add_hotspot(("backdrop",), self.rect, on_click)

    def occlude_texts(self, rect: RectLike) -> None:
        """Mark the `texts` that overlap the opaque `rect` as hidden, by setting their rectangles to
        empty.
        """
        area = self.convert_to_pixel_rect(rect).inflate(-4, -4)
        for index in area.collidelistall([text.rect for text in self.texts]):
            self.texts[index] = self.texts[index]._replace(rect=Rect())

    def discard_covered_hotspots(self, rect: RectLike) -> None:
        """Discard the hotspots whose centre is in `rect`, except scroll regions.

        Must not be called inside a layer.
        """
        area = self.convert_to_pixel_rect(rect)
        self.hotspots[:] = [
            hotspot
            for hotspot in self.hotspots
            if hotspot.is_scroll_region or not area.collidepoint(hotspot.rect.center)
        ]

    @contextmanager
    def assign_zone(self, name: Hashable) -> Iterator[None]:
        """Assign the hotspots added in this context to the focus zone `name`.

        The next-panel key cycles through zones. A layer is a zone, shared by layers whose keys have
        the same first element. The outermost zone takes precedence.
        """
        first_index = len(self.hotspots)
        yield
        for hotspot in self.hotspots[first_index:]:
            hotspot.zone = name

    @contextmanager
    def open_viewport(
        self, clip_rect: RectLike, offset: Point, zoom: float = 1
    ) -> Iterator[Canvas]:
        """Yield a clipped canvas whose point `p` maps to `offset + p * zoom` on this one.

        Its `rect` is the visible area. It keeps this canvas's minimum text size at any `zoom`.
        """
        viewport = copy.copy(self)
        x, y = self.convert_to_pixels(offset)
        viewport._origin = (round(x), round(y))
        viewport.scale = self.scale * zoom
        area = FRect(clip_rect)
        left, top = (area.x - offset[0]) / zoom, (area.y - offset[1]) / zoom
        viewport.rect = FRect(left, top, area.w / zoom, area.h / zoom)
        with self.clip_to_rect(area):
            yield viewport

    def draw_sprite(
        self,
        key: Hashable,
        size: Point,
        draw_content: DrawCallback,
        centre: Point,
        angle: float = 0,
        alpha: float = 255,
        zoom: float = 1,
        height_scale: float = 1,
    ) -> None:
        """Draw a cached sprite of `size` at `centre`, rotated, scaled and faded.

        On a cache miss, `draw_content` draws it on a transparent canvas, whose hotspots are
        discarded. `key` must include everything that the image depends on. `height_scale`
        compresses it vertically, as in a flip animation.
        """
        pixel_size = self._compute_pixel_length(size[0]), self._compute_pixel_length(size[1])
        angle, zoom = round(angle % 360, 1), round(zoom, 2)
        if alpha <= 0 or zoom <= 0:
            return
        key = key, self.scale

        def get_sprite_surface(supersampling: int) -> Surface:
            def render_sprite() -> Surface:
                surface = raster.create_transparent_surface(
                    (pixel_size[0] * supersampling, pixel_size[1] * supersampling)
                )
                sprite_canvas = Canvas(
                    surface, self.scale * supersampling, render_cache=self._render_cache
                )
                sprite_canvas._min_font_size = self._min_font_size * supersampling
                draw_content(sprite_canvas)
                return surface

            return self._render_cache.sprites.get_or_create_value(
                (key, pixel_size, supersampling), render_sprite
            )

        diagonal = math.ceil(math.hypot(*pixel_size) * zoom)
        bounds = Rect(0, 0, diagonal, diagonal).move_to(center=self.convert_to_pixels(centre))
        if not bounds.colliderect(self.surface.get_clip()):
            return
        if angle or zoom != 1 or height_scale != 1:
            sprite_surface = self._render_cache.sprites.get_or_create_value(
                (key, pixel_size, angle, zoom, height_scale),
                lambda: raster.transform_supersampled_surface(
                    get_sprite_surface(2), angle, zoom, height_scale
                ),
            )
        else:
            sprite_surface = get_sprite_surface(1)
        raster.blit_premultiplied_surface(
            self.surface, sprite_surface, self._compute_blit_position(sprite_surface, centre), alpha
        )

    def draw_layer(
        self,
        key: Hashable,
        cache_key: object,
        rect: RectLike,
        draw_content: DrawCallback,
        deferred: bool = False,
    ) -> Surface | None:
        """Call `draw_content(self)` clipped to `rect`, or reuse its cached pixels and hotspots.

        The layer is redrawn when `cache_key` (compared with `==`, so do not mutate it), its
        geometry or the interaction state of one of its hotspots changes. The background and the
        handlers are cached too, so `cache_key` must cover whatever the handlers captured. Layers
        may nest. A `deferred` layer ignores `cache_key`, which postpones its redraw to the next
        frame.

        Returns the cached surface, valid until the next redraw, or None if `rect` is clipped away.
        """
        area = self.convert_to_pixel_rect(rect).clip(self.surface.get_clip())
        if not area:
            return None
        if layer := self._reuse_layer(key, cache_key, area, deferred):
            self.surface.blit(layer.surface, area)
            return layer.surface
        return self._render_layer(key, cache_key, area, draw_content).surface

    def draw_transparent_layer(
        self,
        key: Hashable,
        cache_key: object,
        rect: RectLike,
        draw_content: DrawCallback,
        deferred: bool = False,
    ) -> None:
        """Draw a cached layer as `draw_layer` does, but on a transparent surface, so that
        background changes do not invalidate it.
        """
        target = self.surface
        area = self.convert_to_pixel_rect(rect).clip(target.get_clip())
        if not area:
            return
        if not (layer := self._reuse_layer(key, cache_key, area, deferred)):
            # The scratch surface has the target's size, so pixel rectangles stay valid.
            scratch_surface = self._render_cache.get_scratch_surface(target.size)
            is_nested = scratch_surface is target
            self.surface = (
                raster.create_transparent_surface(target.size) if is_nested else scratch_surface
            )
            self.surface.fill((0, 0, 0, 0), area)
            try:
                layer = self._render_layer(key, cache_key, area, draw_content)
            finally:
                self.surface = target
        raster.blit_premultiplied_surface(target, layer.surface, area.topleft)

    def discard_layers(self, *keys: Hashable) -> None:
        """Invalidate the cached layers of `keys`, so that each is redrawn on its next use."""
        for key in keys:
            if layer := self._render_cache.layers.get_value(key):
                layer.interaction_state = None

    def is_layer_active(self, key: Hashable) -> bool:
        """Return whether a hotspot of the layer `key` is hovered, pressed or focused.

        `pointer.tooltip_source`, if set, counts as the hovered hotspot.
        """
        layer, pointer = self._render_cache.layers.get_value(key), self.pointer
        return layer is not None and not layer.hotspot_keys.isdisjoint(
            (pointer.tooltip_source or pointer.hovered, pointer.pressed, pointer.focused)
        )

    def _reuse_layer(
        self, key: Hashable, cache_key: object, area: Rect, deferred: bool
    ) -> _Layer | None:
        """Return the cached layer `key` after registering its hotspots and texts, or None if it is
        missing or stale.
        """
        layer = self._render_cache.layers.get_value(key)
        # A stale hotspot's tooltip could describe an element that no longer exists.
        deferred = deferred and not self.is_layer_active(key)
        if not (
            layer
            and layer.cache_key[1:] == (area, self.scale, self._origin)
            and (deferred or layer.cache_key[0] == cache_key)
            and layer.interaction_state == self._list_interacting_keys(layer.hotspot_keys)
        ):
            return None
        self.hotspots += layer.hotspots
        self.texts += layer.texts
        return layer

    def _render_layer(
        self, key: Hashable, cache_key: object, area: Rect, draw_content: DrawCallback
    ) -> _Layer:
        first_hotspot, first_text = len(self.hotspots), len(self.texts)
        zone = key[0] if isinstance(key, tuple) else key
        with self.clip_to_rect(self.convert_to_unit_rect(area)), self.assign_zone(zone):
            draw_content(self)
        hotspots, texts = self.hotspots[first_hotspot:], self.texts[first_text:]
        hotspot_keys = frozenset(hotspot.key for hotspot in hotspots)
        stale_layer = self._render_cache.layers.get_value(key)
        has_alpha = self.surface.get_masks()[3]
        if stale_layer and stale_layer.surface.size == area.size and not has_alpha:
            layer_surface = stale_layer.surface
            layer_surface.blit(self.surface, (0, 0), area)
        else:
            layer_surface = self.surface.subsurface(area).copy()
        layer = _Layer(
            (cache_key, area, self.scale, self._origin),
            layer_surface,
            hotspots,
            texts,
            hotspot_keys,
            self._list_interacting_keys(hotspot_keys),
        )
        self._render_cache.layers.store_value(key, layer)
        return layer

    def _list_interacting_keys(self, keys: frozenset[ElementKey]) -> list[ElementKey | None]:
        pointer = self.pointer
        pointer_keys = (pointer.hovered, pointer.pressed, pointer.focused, pointer.dragging)
        return [key if key in keys else None for key in pointer_keys]
