"""Hit-test regions, tooltips and pointer state."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from pygame import Event, FRect, Rect, Vector2
from pygame.typing import Point

from nucleum_game.ui.painter import Painter
from nucleum_game.ui.text import Content

type ElementKey = tuple[Hashable, ...]
type Action = Callable[[], object]


@dataclass(frozen=True, slots=True)
class Tooltip[P: Painter = Any]:
    """A tooltip's content. `image` is a size and a callback that draws at that size.

    If possible, the tooltip does not cover the related hotspots in `avoided_keys`.
    """

    title: Content = ""
    lines: Sequence[Content] = ()
    image: tuple[Point, Callable[[P], object]] | None = None
    avoided_keys: Sequence[ElementKey] = ()


type TooltipSource = Tooltip | Callable[[], Tooltip | None] | None


class InteractionState(NamedTuple):
    """The interaction state of a hotspot. Keyboard focus counts as hovering."""

    hovered: bool
    pressed: bool
    focused: bool


@dataclass(slots=True)
class Pointer:
    """The targets of the mouse and the keyboard. `position` is in window units."""

    position: Vector2 = field(default_factory=lambda: Vector2(-1, -1))
    hovered: ElementKey | None = None
    pressed: ElementKey | None = None
    focused: ElementKey | None = None
    dragging: ElementKey | None = None
    tooltip_source: ElementKey | None = None
    """The hotspot whose tooltip stays open while the mouse moves to its help button."""
    keyboard_mode: bool = False
    """Whether the keyboard or a gamepad has been used more recently than the mouse."""


class TextEditor(Protocol):
    """A widget that receives keyboard input while its hotspot has the focus."""

    def on_focus(self) -> None:
        """Handle receiving the focus."""

    def handle_click(self, x: float, click_count: int = 1, extend_selection: bool = False) -> None:
        """Handle a click or a drag `x` units from the hotspot's left edge."""

    def draw_focused_editor(self, painter: Painter, area: FRect, size: float) -> None:
        """Draw the editor in its focused state in `area`."""

    @property
    def is_at_start(self) -> bool:
        """Whether the next character would be inserted at index 0."""

    @property
    def caret_x(self) -> float:
        """The caret's offset from the hotspot's left edge, in units."""

    def handle_event(self, event: Event) -> bool:
        """Handle a key or text `event`, and return whether it was consumed."""


@dataclass(slots=True)
class Hotspot:
    """An input region; see `Canvas.add_hotspot`. Rectangles are in pixels."""

    key: ElementKey
    unclipped_rect: Rect
    """The rectangle before rotation and clipping."""
    rect: Rect
    """The bounding box of the visible part."""
    scale: float
    angle: float = 0
    on_click: Action | None = None
    tooltip: TooltipSource = None
    disabled_reason: Content | None = None
    on_drag: Action | None = None
    on_drop: Action | None = None
    on_wheel: Callable[[float], object] | None = None
    on_right_click: Action | None = None
    on_pan: Callable[[float, float], object] | None = None
    shortcuts: tuple[str, ...] = ()
    debounce: bool = False
    solid: bool = False
    editor: TextEditor | None = None
    scroll_into_view: Action | None = None
    """A callback that scrolls the hotspot into view."""
    highlighted: bool | None = None
    focus_priority: int = 0
    on_arrow: Callable[[int, int], bool] | None = None
    mouse_only: bool = False
    smooth_wheel: bool = False
    label: Content = ""
    zone: Hashable = None
    """The focus zone (panel) of the hotspot."""
    clip_rect: Rect | None = None
    """The clip rectangle at registration, which identifies the enclosing map or list."""
    in_scroll_region: bool = False
    """Whether the hotspot is in a map or list that can scroll it into view."""
    is_tutorial_target: bool = False
    """Whether the tutorial asks the player to click it, so that tooltips avoid it."""

    def contains_pixel(self, pixel: Point) -> bool:
        """Return whether `pixel` is inside the visible part of the hotspot."""
        if not self.rect.collidepoint(pixel):
            return False
        if not self.angle:
            return True
        centre = Vector2(self.unclipped_rect.center)
        return self.unclipped_rect.collidepoint(
            centre + (Vector2(pixel[0], pixel[1]) - centre).rotate(-self.angle)
        )

    @property
    def is_scroll_region(self) -> bool:
        """Whether the hotspot is a map or list that the keyboard can pan."""
        return bool(self.on_pan and self.on_wheel and self.rect and not self.on_click)

    def contains_hotspot(self, other: Hotspot) -> bool:
        """Return whether `other` is this scroll region or part of its content."""
        return other.clip_rect == self.rect or other is self

    @property
    def focusable(self) -> bool:
        """Whether the hotspot is visible or scrollable into view, has a handler or tooltip, and is
        neither `mouse_only` nor the backdrop.
        """
        is_interactive = (
            self.on_click or self.editor or self.on_arrow or self.tooltip or self.disabled_reason
        )
        is_reachable = self.unclipped_rect and (
            self.rect or self.scroll_into_view or self.in_scroll_region
        )
        return bool(
            is_interactive and is_reachable and not self.mouse_only and self.key != ("backdrop",)
        )
