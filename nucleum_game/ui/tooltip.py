"""Tooltip timing, placement and drawing, and the help button that opens the guide."""

from collections.abc import Callable, Sequence

from pygame import FRect, Vector2

from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action, ElementKey, Hotspot, Tooltip
from nucleum_game.ui.pointer_input import InputDispatcher
from nucleum_game.ui.text import Content, Icon
from nucleum_game.ui.theme import (
    BLACK,
    BODY,
    BOLD,
    BRASS,
    ELECTRIC,
    INK,
    PAPER,
    RAISED,
    TITLE,
    WARNING,
    Colour,
    Font,
    replace_alpha,
)

HELP_BUTTON_KEY: ElementKey = ("tooltip",)
INSTRUCTION_PANEL_KEY: ElementKey = ("note",)
"""The hotspot key of the instruction panel, which tooltips avoid covering."""

_PADDING = 11
_GAP = 8
_MAX_WIDTHS = (290, 420, 640)
_HELP_BUTTON_SIZE = Vector2(44, 18)
_GROUP_DISTANCE = 14
"""Maximum gap between hotspots of one kind that form a group, such as a hand."""
_APPROACH_TOLERANCE = 8
"""Distance that the mouse may move away from the help button while approaching it."""


def _compute_overlap_area(covering_rect: FRect, rects: Sequence[FRect]) -> int:
    return round(
        sum(intersection.w * intersection.h for intersection in map(covering_rect.clip, rects))
    )


def _find_group_rects(canvas: Canvas, hotspot: Hotspot) -> list[FRect]:
    """Return the rectangles of `hotspot` and of transitively adjacent hotspots with the same
    `key[0]`.
    """
    group = [canvas.convert_to_unit_rect(hotspot.rect)]
    remaining_rects = [
        canvas.convert_to_unit_rect(other.rect)
        for other in canvas.hotspots
        if other.key[0] == hotspot.key[0] and other.rect and other is not hotspot
    ]
    for member in group:
        search_rect = member.inflate(2 * _GROUP_DISTANCE, 2 * _GROUP_DISTANCE)
        group += [rect for rect in remaining_rects if search_rect.colliderect(rect)]
        remaining_rects = [rect for rect in remaining_rects if not search_rect.colliderect(rect)]
    return group


def compute_tooltip_rect(
    size: Vector2,
    group: Sequence[FRect],
    window: FRect,
    avoided_rects: Sequence[FRect],
    gap: float,
    protected_rects: Sequence[FRect] = (),
) -> FRect:
    """Return a rectangle of `size` next to `group[0]` that minimises overlap.

    In order of priority it avoids `group[0]`, the rest of `group` together with `protected_rects`,
    and `avoided_rects`.
    """
    rect, anchor_rect = FRect((0, 0), size), group[0]
    candidates = [
        candidate.clamp(window.inflate(-8, -gap * 1.5))
        for adjacent_rect in (anchor_rect, anchor_rect.unionall(list(group)))
        for candidate in (
            rect.move_to(midleft=(adjacent_rect.right + _GAP, anchor_rect.centery)),
            rect.move_to(midright=(adjacent_rect.left - _GAP, anchor_rect.centery)),
            rect.move_to(midbottom=(anchor_rect.centerx, adjacent_rect.top - gap)),
            rect.move_to(midtop=(anchor_rect.centerx, adjacent_rect.bottom + gap)),
            *(
                [rect.move_to(bottomleft=(anchor_rect.left, adjacent_rect.top - gap))]
                if protected_rects
                else []
            ),
        )
    ]

    def compute_cost(index: int) -> tuple[int, ...]:
        candidate, is_far = candidates[index], index >= len(candidates) / 2
        protected_overlap = _compute_overlap_area(candidate, [*group, *protected_rects])
        return (
            _compute_overlap_area(candidate, [anchor_rect]),
            protected_overlap,
            is_far,
            _compute_overlap_area(candidate, avoided_rects),
        )

    return candidates[min(range(len(candidates)), key=compute_cost)]


def _list_clickable_rects(canvas: Canvas) -> list[FRect]:
    return [
        canvas.convert_to_unit_rect(other_hotspot.rect)
        for other_hotspot in canvas.hotspots
        if other_hotspot.on_click or other_hotspot.on_drop or other_hotspot.on_drag
    ]


def _compute_help_button_rect(canvas: Canvas, tooltip_rect: FRect, hotspot: Hotspot) -> FRect:
    """Return the help button's rectangle on the top or bottom edge of `tooltip_rect`.

    It minimises overlap with clickable hotspots, then the distance to `hotspot`.
    """
    anchor_rect, help_rect = (
        canvas.convert_to_unit_rect(hotspot.rect),
        FRect((0, 0), _HELP_BUTTON_SIZE),
    )
    search_rect = tooltip_rect.inflate(_HELP_BUTTON_SIZE * 2)
    avoided_rects = [
        rect
        for rect in (anchor_rect, *_list_clickable_rects(canvas))
        if rect.colliderect(search_rect)
    ]
    x_range = max(0, tooltip_rect.w - help_rect.w - 16)
    candidates = [
        help_rect.move_to(x=tooltip_rect.x + 8 + x_range * step / 12, centery=y)
        for y in (tooltip_rect.top - 2, tooltip_rect.bottom + 2)
        for step in range(13)
    ]
    return min(
        candidates,
        key=lambda candidate: (
            _compute_overlap_area(candidate, avoided_rects),
            Vector2(candidate.center).distance_to(anchor_rect.center),
        ),
    )


def draw_tooltip(canvas: Canvas, hotspot: Hotspot, gap: float = _GAP) -> FRect | None:
    """Draw the tooltip of `hotspot` and return its rectangle, or None if it is empty."""
    tooltip = (hotspot.tooltip() if callable(hotspot.tooltip) else hotspot.tooltip) or Tooltip()
    blocks: list[tuple[Content, float, Colour, Font]] = [
        (tooltip.title, 14, BRASS, TITLE),
        *((line, 12.5, PAPER, BODY) for line in tooltip.lines),
        (hotspot.disabled_reason or "", 12.5, WARNING, BOLD),
    ]
    blocks = [block for block in blocks if block[0]]
    if not blocks and not tooltip.image:
        return None
    image_size = Vector2(FRect((0, 0), tooltip.image[0]).size) if tooltip.image else Vector2()
    text_offset = image_size.y + _GAP if tooltip.image and blocks else image_size.y
    unwrapped_width = max(
        (canvas.measure_text(text, size, font).x for text, size, _colour, font in blocks), default=0
    )
    for limit in _MAX_WIDTHS:
        width = max(image_size.x, min(unwrapped_width + 1, limit))
        heights = [
            canvas.measure_paragraph(text, width, size, font)
            for text, size, _colour, font in blocks
        ]
        height = text_offset + sum(heights) + 3 * max(0, len(blocks) - 1)
        if height < canvas.rect.h * 0.7:
            break
    extent = Vector2(width + 2 * _PADDING, height + 2 * _PADDING - 4)
    related_rects = [
        canvas.convert_to_unit_rect(other.rect)
        for other in canvas.hotspots
        if other.key in tooltip.avoided_keys and other.rect
    ]
    group = (
        [canvas.convert_to_unit_rect(hotspot.rect), *related_rects]
        if related_rects
        else _find_group_rects(canvas, hotspot)
    )
    solid_rects = [
        canvas.convert_to_unit_rect(other.rect) for other in canvas.hotspots if other.solid
    ]
    other_panels = [solid_rect for solid_rect in solid_rects if not solid_rect.contains(group[0])]
    protected_rects = [
        canvas.convert_to_unit_rect(other.rect)
        for other in canvas.hotspots
        if other.key == INSTRUCTION_PANEL_KEY or other.is_tutorial_target
    ]
    rect = compute_tooltip_rect(
        extent,
        group,
        canvas.rect,
        [*_list_clickable_rects(canvas), *other_panels],
        gap,
        protected_rects,
    )
    canvas.draw_rect(rect.move(0, 3).inflate(4, 2), replace_alpha(BLACK, 90), radius=10)
    canvas.draw_rect(rect, INK, replace_alpha(BRASS, 170), radius=8)
    y = rect.y + _PADDING - 2
    if tooltip.image:
        frame = FRect((rect.centerx - image_size.x / 2, y + 1), image_size)
        with canvas.open_viewport(frame, frame.topleft) as viewport:
            tooltip.image[1](viewport)
    y += text_offset
    for text, size, colour, font in blocks:
        y += canvas.draw_paragraph(text, (rect.x + _PADDING, y, width, 0), size, colour, font) + 3
    return rect


class TooltipManager:
    """The state of the visible tooltip. Only its help button receives clicks.

    After the hover ends, it remains visible only while the mouse moves towards the help button.
    After a click, tooltips are suppressed until the mouse moves, as they would cover the result.
    """

    def __init__(
        self, dispatcher: InputDispatcher, clock: Callable[[], float], delay: float
    ) -> None:
        self._dispatcher, self._clock, self._delay = dispatcher, clock, delay
        self._hover: tuple[ElementKey | None, float] = (None, 0)
        self._help_button: tuple[ElementKey, FRect] | None = None
        """The key of the hotspot whose tooltip has a help button, and the button's rectangle."""
        self._approach = (0.0, 0.0)
        """The mouse's minimum distance to the help button in this approach, and its time."""

    def find_active_hotspot(self) -> Hotspot | None:
        """Return the hotspot whose tooltip should be visible, or None."""
        pointer, now = self._dispatcher.pointer, self._clock()
        is_idle_after_click = (
            self._dispatcher.click_position is not None and not pointer.keyboard_mode
        )
        if self._hover[0] != pointer.hovered or pointer.pressed or is_idle_after_click:
            self._hover = (pointer.hovered, now)
        if self._help_button and (
            is_idle_after_click or not self._should_stay_open(*self._help_button)
        ):
            self._help_button = None
        pointer.tooltip_source = self._help_button[0] if self._help_button else None
        if self._help_button:
            return self._dispatcher.find_hotspot(self._help_button[0])
        hotspot = (
            self._dispatcher.find_hotspot(pointer.hovered)
            if now - self._hover[1] >= self._delay
            else None
        )
        return (
            hotspot
            if hotspot and hotspot.rect and (hotspot.tooltip or hotspot.disabled_reason)
            else None
        )

    def _should_stay_open(self, key: ElementKey, help_rect: FRect) -> bool:
        pointer, now = self._dispatcher.pointer, self._clock()
        if (
            pointer.keyboard_mode
            or pointer.dragging
            or pointer.pressed not in (None, HELP_BUTTON_KEY)
        ):
            return False
        distance = pointer.position.distance_to(help_rect.center)
        min_distance, approach_time = self._approach
        if (
            pointer.hovered == key
            or help_rect.collidepoint(pointer.position)
            or distance < min_distance
        ):
            self._approach = (distance, now)
            return True
        return distance < min_distance + _APPROACH_TOLERANCE and now - approach_time < self._delay

    def draw(
        self, canvas: Canvas, get_help_action: Callable[[ElementKey], Action | None], label: str
    ) -> FRect | None:
        """Draw the active tooltip, and return its rectangle, or None if there is none.

        If `get_help_action` returns an action, also draws a help button with the key name `label`.
        """
        hotspot = self.find_active_hotspot()
        on_click = get_help_action(hotspot.key) if hotspot else None
        rect = (
            draw_tooltip(canvas, hotspot, _HELP_BUTTON_SIZE.y if on_click else _GAP)
            if hotspot
            else None
        )
        is_new_approach, self._help_button = self._help_button is None, None
        if not (hotspot and rect and on_click):
            return rect
        help_rect = _compute_help_button_rect(canvas, rect, hotspot)
        if not (canvas.pointer.keyboard_mode or canvas.pointer.dragging):
            canvas.add_hotspot(HELP_BUTTON_KEY, help_rect, on_click, mouse_only=True)
            self._dispatcher.set_hotspots(list(canvas.hotspots), canvas.scale)
            self._help_button = hotspot.key, help_rect
            if is_new_approach:
                self._approach = (
                    canvas.pointer.position.distance_to(help_rect.center),
                    self._clock(),
                )
        hovered = canvas.pointer.hovered == HELP_BUTTON_KEY
        canvas.draw_rect(help_rect, ELECTRIC if hovered else RAISED, BRASS, radius=help_rect.h / 2)
        button_content: Content = [Icon("help"), " ", label]
        canvas.draw_text(
            button_content, help_rect.center, 11, INK if hovered else PAPER, BOLD, "center"
        )
        return rect
