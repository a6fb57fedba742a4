"""Keyboard focus: explicit navigation and automatic placement.

Both are derived from a screen's hotspots alone. For good results, give the main button
`style="primary"`, or any hotspot `focus_priority=1`, so that it gets the automatic focus. Keep each
element's key stable between frames.

At a table, pass `highlighted=True` or `highlighted=False` for every piece. Tab and the arrows then
visit only highlighted pieces and `debounce` buttons, and one of them is focused after each step.

Draw each panel in `Canvas.draw_layer` or `Canvas.assign_zone`, for the next-panel key.

Give a map `on_pan` and `on_wheel`, and clip its pieces to the same rectangle. It then pans by keys
and stick, and scrolls the focus into view. A `ScrollView` already does so.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from pygame import Rect

from nucleum_game.ui import focus_navigation
from nucleum_game.ui.hotspots import ElementKey, Hotspot
from nucleum_game.ui.pointer_input import InputDispatcher

_HISTORY_LIMIT = 12
_REVEAL_MARGIN = 30
"""Margin, in units, between the map's edge and a piece that is scrolled into view."""


@dataclass(slots=True)
class _ScreenFocus:
    """The focus state of one screen, retained while another screen covers it."""

    screen: object
    key: ElementKey | None = None
    rect: Rect | None = None
    choice_keys: frozenset[ElementKey] = frozenset()
    is_manual: bool = False
    """Whether the player is inspecting or adjusting a control, which suspends autofocus."""
    is_backtracking: bool = False
    history: list[ElementKey] = field(default_factory=list)
    """The recently activated choices, to which cancel and undo return the focus."""
    last_choice: ElementKey | None = None
    last_key_by_zone: dict[Hashable, ElementKey] = field(default_factory=dict)


class FocusManager:
    """The controller of `pointer.focused`. Autofocus requires `pointer.keyboard_mode`."""

    def __init__(self, dispatcher: InputDispatcher) -> None:
        self._dispatcher = dispatcher
        self._pointer = dispatcher.pointer
        self._screen_stack = [_ScreenFocus(None)]
        self._keep_in_view = False

    @property
    def _screen_focus(self) -> _ScreenFocus:
        return self._screen_stack[-1]

    @property
    def focused_hotspot(self) -> Hotspot | None:
        """The hotspot that has the focus."""
        return self._dispatcher.find_hotspot(self._pointer.focused)

    def update_focus(self, screens: Sequence[object]) -> bool:
        """Update the focus for a new frame of `screens[-1]`. Return whether autofocus moved it."""
        hotspots, previous_key = self._dispatcher.hotspots, self._pointer.focused
        screen_changed = self._screen_focus.screen is not screens[-1]
        if screen_changed:
            self._switch_screen(screens)
        screen_focus = self._screen_focus
        choice_keys = frozenset(hotspot.key for hotspot in focus_navigation.list_choices(hotspots))
        if self._pointer.keyboard_mode and self._should_autofocus(choice_keys):
            self._set_focus(self._find_autofocus_target(choice_keys))
        elif self._keep_in_view and self._pointer.keyboard_mode:
            self._scroll_focus_into_view()
        screen_focus.choice_keys = choice_keys
        screen_focus.is_backtracking = False
        self._keep_in_view = False
        self._record_focus()
        return self._pointer.keyboard_mode and (
            screen_changed or self._pointer.focused != previous_key
        )

    def _switch_screen(self, screens: Sequence[object]) -> None:
        focus_by_screen_id = {
            id(screen_focus.screen): screen_focus for screen_focus in self._screen_stack
        }
        self._screen_stack = [
            focus_by_screen_id.get(id(screen)) or _ScreenFocus(screen) for screen in screens
        ]
        hotspot = self._dispatcher.find_hotspot(self._screen_focus.key)
        if (
            self._pointer.keyboard_mode
            and not self.focused_hotspot
            and hotspot
            and hotspot.focusable
        ):
            self._dispatcher.set_focus(hotspot, select_text=False)

    def _record_focus(self) -> None:
        screen_focus, hotspot = self._screen_focus, self.focused_hotspot
        screen_focus.key = hotspot.key if hotspot else None
        if hotspot:
            screen_focus.rect = hotspot.unclipped_rect
            screen_focus.last_key_by_zone[hotspot.zone] = hotspot.key
            if hotspot.key in screen_focus.choice_keys:
                screen_focus.last_choice = hotspot.key

    def _should_autofocus(self, choice_keys: frozenset[ElementKey]) -> bool:
        screen_focus, hotspot = self._screen_focus, self.focused_hotspot
        if hotspot is None or hotspot.editor:
            return hotspot is None
        if (
            not focus_navigation.is_table_screen(self._dispatcher.hotspots)
            and hotspot.key not in screen_focus.choice_keys
        ):
            return bool(choice_keys and not screen_focus.choice_keys and not screen_focus.is_manual)
        if not choice_keys or choice_keys == screen_focus.choice_keys:
            return False
        return not (screen_focus.is_manual and screen_focus.choice_keys)

    def _find_autofocus_target(self, choice_keys: frozenset[ElementKey]) -> Hotspot | None:
        hotspots, screen_focus = self._dispatcher.hotspots, self._screen_focus
        is_table = focus_navigation.is_table_screen(hotspots)
        focus_was_removed = screen_focus.is_manual and screen_focus.key and not self.focused_hotspot
        if focus_was_removed and (choice_keys == screen_focus.choice_keys or not is_table):
            return self._find_nearest_hotspot(
                focus_navigation.list_focusable_hotspots(hotspots)
                if is_table
                else focus_navigation.list_controls(hotspots)
            )
        if screen_focus.is_backtracking:
            while screen_focus.history:
                if (key := screen_focus.history.pop()) in choice_keys:
                    return self._dispatcher.find_hotspot(key)
        if choice_keys:
            screen_focus.is_manual = False
            choices, hotspot = focus_navigation.list_choices(hotspots), self.focused_hotspot
            best = self._find_best_choice(choices)
            # A highlighted piece keeps the focus unless the best choice is new in this frame.
            keeps_focus = (
                hotspot and hotspot.highlighted and best and best.key in screen_focus.choice_keys
            )
            return hotspot if keeps_focus else best
        # During other players' moves nothing has the focus, so a key press only skips an animation.
        if is_table:
            return None
        # Exclude text fields, or Esc could not leave one.
        return self._find_nearest_hotspot(
            [hotspot for hotspot in focus_navigation.list_controls(hotspots) if not hotspot.editor]
        )

    def _find_nearest_hotspot(self, hotspots: Sequence[Hotspot]) -> Hotspot | None:
        return min(
            hotspots,
            key=lambda hotspot: focus_navigation.measure_distance(hotspot, self._screen_focus.rect),
            default=None,
        )

    def _find_best_choice(self, hotspots: Sequence[Hotspot]) -> Hotspot | None:
        """Return a hotspot of the highest priority: the focused one, or else the nearest.

        Hotspots that became choices in this frame take precedence over older ones.
        """
        max_priority = max((hotspot.focus_priority for hotspot in hotspots), default=0)
        hotspots = [hotspot for hotspot in hotspots if hotspot.focus_priority == max_priority]
        if any(hotspot.key == self._pointer.focused for hotspot in hotspots):
            return self.focused_hotspot
        return self._find_nearest_hotspot(
            [
                candidate
                for candidate in hotspots
                if candidate.key not in self._screen_focus.choice_keys
            ]
            or hotspots
        )

    def _set_focus(self, hotspot: Hotspot | None) -> None:
        if hotspot is not self.focused_hotspot:
            self._dispatcher.set_focus(hotspot)
            self._scroll_focus_into_view()
            self._record_focus()

    def _scroll_focus_into_view(self) -> None:
        hotspot = self.focused_hotspot
        scroll_region = focus_navigation.find_scroll_region(self._dispatcher.hotspots, hotspot)
        if (
            not (
                hotspot
                and scroll_region
                and scroll_region.on_pan
                and scroll_region.contains_hotspot(hotspot)
            )
            or hotspot.scroll_into_view
        ):
            return
        if not scroll_region.rect.contains(hotspot.unclipped_rect):
            inset = -2 * round(_REVEAL_MARGIN * scroll_region.scale)
            target_rect = hotspot.unclipped_rect.clamp(scroll_region.rect.inflate(inset, inset))
            dx = target_rect.x - hotspot.unclipped_rect.x
            dy = target_rect.y - hotspot.unclipped_rect.y
            self._dispatcher.call_handler(
                scroll_region.on_pan, dx / scroll_region.scale, dy / scroll_region.scale
            )

    def begin_navigation(self) -> Hotspot | None:
        """Enter keyboard mode and return the focused hotspot.

        If there is none, set the initial focus and return None.
        """
        self._pointer.keyboard_mode = True
        hotspots, current = self._dispatcher.hotspots, self.focused_hotspot
        if current is None:
            initial_hotspot = self._find_best_choice(
                focus_navigation.list_choices(hotspots)
            ) or self._find_nearest_hotspot(focus_navigation.list_controls(hotspots))
            self._set_focus(
                initial_hotspot
                or self._find_nearest_hotspot(focus_navigation.list_focusable_hotspots(hotspots))
            )
        self._screen_focus.is_manual = True
        self._dispatcher.update_hover()
        return current

    def cycle_choices(self, direction: int) -> None:
        """Focus the next (`direction` 1) or previous (-1) hotspot in the tab order."""
        if current := self.begin_navigation():
            self._set_focus(
                focus_navigation.find_next_in_tab_order(
                    self._dispatcher.hotspots, current, direction
                )
            )

    def move_focus(self, direction: tuple[int, int], include_all: bool) -> None:
        """Focus the neighbour in `direction`, unless the focused hotspot consumes the arrow."""
        if current := self.begin_navigation():
            if current.on_arrow and current.on_arrow(*direction):
                self._dispatcher.handler_called = True
            else:
                self._set_focus(
                    focus_navigation.find_neighbour(
                        self._dispatcher.hotspots, current, direction, include_all
                    )
                )

    def cycle_zones(self, direction: int) -> None:
        """Focus the next (`direction` 1) or previous (-1) zone.

        Within the zone, choices are preferred, and among them the last focused hotspot.
        """
        hotspots = self._dispatcher.hotspots
        if not (current := self.begin_navigation()):
            return
        zones = focus_navigation.group_by_zone(hotspots)
        zone = list(zones)[(list(zones).index(current.zone) + direction) % len(zones)]
        zone_hotspots = [
            hotspot for hotspot in focus_navigation.list_choices(hotspots) if hotspot.zone == zone
        ] or zones[zone]
        last_focused = [
            hotspot
            for hotspot in zone_hotspots
            if hotspot.key == self._screen_focus.last_key_by_zone.get(zone)
        ]
        self._set_focus(
            (
                last_focused
                or [hotspot for hotspot in zone_hotspots if hotspot.rect]
                or zone_hotspots
            )[0]
        )

    def return_to_choices(self) -> bool:
        """Focus a choice if the keyboard focus is in a table zone that has none.

        Returns whether the focus moved.
        """
        hotspots, hotspot = self._dispatcher.hotspots, self.focused_hotspot
        choices = (
            focus_navigation.list_choices(hotspots)
            if focus_navigation.is_table_screen(hotspots)
            else []
        )
        if not (hotspot and self._pointer.keyboard_mode and choices):
            return False
        if any(choice.zone == hotspot.zone for choice in choices):
            return False
        last_choices = [
            choice for choice in choices if choice.key == self._screen_focus.last_choice
        ]
        self._set_focus(self._find_best_choice(last_choices or choices))
        return True

    def pan_region(self, x_fraction: float, y_fraction: float) -> None:
        """Pan the scroll region right by `x_fraction` of its width and down by `y_fraction` of its
        height.
        """
        scroll_region = focus_navigation.find_scroll_region(
            self._dispatcher.hotspots, self.focused_hotspot
        )
        if scroll_region and scroll_region.on_pan:
            width = scroll_region.rect.w / scroll_region.scale
            height = scroll_region.rect.h / scroll_region.scale
            self._screen_focus.is_manual = True
            self._dispatcher.call_handler(
                scroll_region.on_pan, -x_fraction * width, -y_fraction * height
            )

    def record_activation(self, hotspot: Hotspot) -> bool:
        """Record that the focused `hotspot` is activated, and return whether it is a choice."""
        screen_focus = self._screen_focus
        is_choice = bool(hotspot.highlighted) or hotspot.key in screen_focus.choice_keys
        screen_focus.is_manual = not is_choice and hotspot.highlighted is None
        if is_choice:
            screen_focus.history = [*screen_focus.history[-_HISTORY_LIMIT:], hotspot.key]
        return is_choice

    def resume_autofocus(self, is_backtracking: bool) -> None:
        """Re-enable autofocus after a shortcut, and scroll the focus into view in the next frame.

        `is_backtracking` is whether the shortcut was Back or Undo.
        """
        self._screen_focus.is_manual = False
        self._screen_focus.is_backtracking = is_backtracking
        self._keep_in_view = True
