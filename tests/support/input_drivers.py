"""Keyboard and gamepad test drivers that use the application's focus navigation.

Both implement `click`, `hover` and `right_click` like `Driver`, so they can replace it in helpers
that play by mouse. They are independent of the game.
"""

from collections import deque

from nucleum_game.ui import bindings, focus_navigation

_FOCUS_BINDINGS = (bindings.NEXT, bindings.PREVIOUS, bindings.NEXT_PANEL)


class InputDriver:
    """Base class of drivers without a mouse. Screen queries are delegated to `driver`."""

    def __init__(self, driver):
        self.driver = driver
        self.press_count = 0

    def __getattr__(self, name):
        if name in (
            "app",
            "match",
            "view",
            "advance_time",
            "wait_until_idle",
            "get_clickable_keys",
            "has_text",
            "focus",
        ):
            return getattr(self.driver, name)
        raise AttributeError(f"attribute {name!r} is not available without a mouse")

    def press_binding(self, binding, direction=""):
        """Press the key or button of `binding`, in `direction` if it is directional."""
        self.press_count += 1
        # Focus moves do not advance the clock, which avoids drawing a tooltip at each hotspot.
        self._send_binding(binding, direction, pause=not (direction or binding in _FOCUS_BINDINGS))

    def hover(self, key):
        """Focus hotspot `key` by the shortest input sequence, replanning if the focus deviates.

        Raises `AssertionError` after 20 attempts.
        """
        for _ in range(20):
            if self.driver.focus == key and self.app.pointer.keyboard_mode:
                return
            for step, expected_key in self._find_route(key):
                self.press_binding(*step)
                if self.driver.focus != expected_key:
                    break
        raise AssertionError(f"hotspot {key} is not focused after 20 attempts")

    def _find_route(self, target_key):
        hotspots, start = (
            self.driver.get_hotspots(),
            self.app.input_dispatcher.find_hotspot(self.driver.focus),
        )
        if start is None or not self.app.pointer.keyboard_mode:
            return [((bindings.NEXT,), None)]
        end = self.app.input_dispatcher.find_hotspot(
            target_key
        )  # some are drawn only while unfocused
        is_choice = any(
            hotspot.key == target_key for hotspot in focus_navigation.list_choices(hotspots)
        )
        if not end or (end.zone != start.zone and not is_choice):
            return [((bindings.NEXT_PANEL,), None)]
        move_bindings = (
            (bindings.MOVE_FOCUS,) if is_choice else (bindings.MOVE_FOCUS, bindings.INSPECT)
        )
        for hotspot, route in iter_reachable_hotspots(
            hotspots, start, self._get_directions, move_bindings
        ):
            if hotspot.key == target_key:
                return route
        raise AssertionError(f"no focus route from {start.key} to {target_key}")

    def _get_directions(self, hotspot):
        return ("up", "down") if hotspot.on_arrow else bindings.ARROWS

    def click(self, key):
        self.hover(key)
        self.press_binding(bindings.ACTIVATE)

    def right_click(self, key):
        self.hover(key)
        self.press_binding(bindings.ROTATE)


def iter_reachable_hotspots(
    hotspots,
    start,
    get_directions=lambda hotspot: bindings.ARROWS,
    move_bindings=(bindings.MOVE_FOCUS, bindings.INSPECT),
):
    """Yield (hotspot, route) for each hotspot reachable from `start`, nearest first.

    A route lists each key press with the key of the hotspot that it focuses.
    """
    visited_keys, queue = {start.key}, deque([(start, [])])
    while queue:
        hotspot, route = queue.popleft()
        for neighbour, step in _iter_neighbours(
            hotspots, hotspot, get_directions(hotspot), move_bindings
        ):
            if neighbour.key not in visited_keys:
                visited_keys.add(neighbour.key)
                queue.append((neighbour, [*route, (step, neighbour.key)]))
                yield queue[-1]


def _iter_neighbours(hotspots, hotspot, directions, move_bindings):
    yield focus_navigation.find_next_in_tab_order(hotspots, hotspot, 1), (bindings.NEXT,)
    yield focus_navigation.find_next_in_tab_order(hotspots, hotspot, -1), (bindings.PREVIOUS,)
    for binding in move_bindings:
        for direction in directions:
            include_all = binding is bindings.INSPECT
            yield (
                focus_navigation.find_neighbour(
                    hotspots, hotspot, bindings.ARROWS[direction], include_all
                ),
                (binding, direction),
            )


class KeyboardDriver(InputDriver):
    def _send_binding(self, binding, direction, pause):
        self.driver.press_keys(
            next(key for key in binding.keys if key.endswith(direction)), pause=pause
        )

    def _get_directions(self, hotspot):
        return ("up", "down") if hotspot.editor else super()._get_directions(hotspot)

    def type_text(self, key, text):
        """Replace the text of field `key` with `text` and press Enter."""
        self.hover(key)
        self.driver.type_text(text)
        self.press_binding(bindings.ACTIVATE)


class GamepadDriver(InputDriver):
    def _send_binding(self, binding, direction, pause):
        self.driver.press_buttons(
            f"{binding.button}:{direction}" if direction else binding.button, pause=pause
        )

    def type_text(self, key, text):
        """Replace the text of field `key` using the virtual keyboard and press Done."""
        self.click(key)
        for index, character in enumerate(text):
            if character.isalpha() and character.isupper() != (index == 0):
                self.press_binding(bindings.NEXT_PANEL)
            self.click(("keypad", character.lower()))
        self.press_binding(bindings.MENU)
