"""The overlay that compares a played turn with the expert bot's turn."""

from typing import NamedTuple

from pygame import FRect

from nucleum_game.i18n import _
from nucleum_game.replay.match import ReplayMatch
from nucleum_game.replay.review import Finding
from nucleum_game.table.scene import TableScene
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action, Tooltip
from nucleum_game.ui.theme import BOLD, BRASS, ELECTRIC, HOVER, MUTED, PAPER, RAISED
from nucleum_game.ui.widgets import draw_button, draw_panel

_WIDE_CARD_WIDTH, _NARROW_CARD_WIDTH, _MARGIN, _GAP, _FONT_SIZE = 720, 300, 12, 6, 12
_BUTTON_SIZE, _TOOLBAR_WIDTH = 24, 92


class TurnComparison:
    """Two `variants` of a turn: the played one, then the expert's.

    The one at `selected_index` is previewed on the table.
    """

    def __init__(self, table: TableScene, replay_match: ReplayMatch, finding: Finding) -> None:
        self.finding, self.hint = finding, table.hint
        with replay_match.visit_move_index(finding.turn.start):
            self.variants = (
                table.hint.describe_moves(finding.played_moves),
                table.hint.describe_moves(finding.expert_moves),
            )
        self.selected_index = 1
        self.is_collapsed = False
        self._game_history = replay_match.game_history

    @property
    def headline(self) -> str:
        """The turn's round and the expert's estimated gain, as text."""
        gain = self._game_history.format_gain(max(1, round(self.finding.gain)))
        text = _("Round {number}: the expert gains an estimated {gain}")
        return text.format(number=self.finding.round_number, gain=gain)

    def select_variant(self, variant_index: int) -> None:
        """Preview the variant at `variant_index` on the table."""
        self.selected_index = variant_index

    def toggle_collapsed(self) -> None:
        """Hide or show the variants' text, which covers part of the map."""
        self.is_collapsed = not self.is_collapsed


def get_variant_titles() -> tuple[str, str]:
    """Return the translated headings of `TurnComparison.variants`."""
    return _("What was played"), _("The expert's turn")


class _CardLayout(NamedTuple):
    """A layout of the comparison card: the heights of its header and of each variant."""

    width: float
    column_count: int
    header_height: float
    variant_heights: list[float]

    @classmethod
    def from_comparison(
        cls, canvas: Canvas, comparison: TurnComparison, width: float, column_count: int
    ) -> _CardLayout:
        inner_width = width - 2 * _MARGIN
        header_height = max(
            _BUTTON_SIZE,
            canvas.measure_paragraph(comparison.headline, inner_width - _TOOLBAR_WIDTH, 14, BOLD)
            + 4,
        )
        text_width = (inner_width + _GAP) / column_count - _GAP - 16
        variant_heights = [
            canvas.measure_paragraph(variant.step_summary, text_width, _FONT_SIZE) + 32
            for variant in comparison.variants
        ]
        variant_heights = [max(variant_heights)] * 2 if column_count > 1 else variant_heights
        return cls(
            width, column_count, header_height, [] if comparison.is_collapsed else variant_heights
        )

    @property
    def rect(self) -> FRect:
        body_height = sum(height + _GAP for height in self.variant_heights) / self.column_count
        return FRect(0, 0, self.width, self.header_height + body_height + 2 * _MARGIN)


def draw_comparison(
    canvas: Canvas, map_rect: FRect, comparison: TurnComparison, on_back: Action, on_close: Action
) -> None:
    """Draw the selected variant's previews, and the comparison card at the position in `map_rect`
    that overlaps the fewest previews.
    """
    preview_rects = comparison.hint.draw_previews(
        canvas, comparison.variants[comparison.selected_index]
    )
    available_rect = FRect(map_rect.x + 10, map_rect.y + 8, map_rect.w - 20, map_rect.h - 50)
    wide = _CardLayout.from_comparison(
        canvas, comparison, min(_WIDE_CARD_WIDTH, available_rect.w), 2
    )
    narrow = _CardLayout.from_comparison(canvas, comparison, _NARROW_CARD_WIDTH, 1)
    placements = [(wide, "midbottom"), (wide, "midtop")]
    if narrow.rect.h <= available_rect.h:
        corners = "bottomright", "bottomleft", "topright", "topleft", "midbottom", "midtop"
        placements += [(narrow, corner) for corner in corners]
    cards = [
        (candidate, candidate.rect.move_to(**{placement: getattr(available_rect, placement)}))
        for candidate, placement in placements
    ]
    layout, card = min(
        cards, key=lambda pair: len(pair[1].inflate(16, 16).collidelistall(preview_rects))
    )
    draw_panel(canvas, card)
    inner = card.inflate(-2 * _MARGIN, -2 * _MARGIN)
    canvas.draw_paragraph(
        comparison.headline, (inner.x + 4, inner.y + 2, inner.w - _TOOLBAR_WIDTH, 0), 14, font=BOLD
    )
    cell = FRect(
        inner.x,
        inner.y + layout.header_height + _GAP,
        (inner.w + _GAP) / layout.column_count - _GAP,
        0,
    )
    for variant_index, height in enumerate(layout.variant_heights):
        cell.h = height
        _draw_variant(canvas, cell, comparison, variant_index)
        cell = cell.move((cell.w + _GAP, 0) if layout.column_count > 1 else (0, height + _GAP))
    collapse_button = (
        ("plus", _("Show the words")) if comparison.is_collapsed else ("minus", _("Hide the words"))
    )
    tool_buttons = (
        ("list", on_back, "chevron_left", _("Back to the review")),
        ("fold", comparison.toggle_collapsed, *collapse_button),
        ("close", on_close, "close", _("Close")),
    )
    for index, (name, action, icon, tooltip_title) in enumerate(tool_buttons):
        button_rect = (
            inner.right - _BUTTON_SIZE - (2 - index) * (_BUTTON_SIZE + 4),
            inner.y,
            _BUTTON_SIZE,
            _BUTTON_SIZE,
        )
        shortcut = "escape" if name == "close" else None
        draw_button(
            canvas,
            ("compare", name),
            button_rect,
            "",
            action,
            icon=icon,
            tooltip=Tooltip(tooltip_title),
            shortcut=shortcut,
        )


def _draw_variant(
    canvas: Canvas, cell: FRect, comparison: TurnComparison, variant_index: int
) -> None:
    is_selected = variant_index == comparison.selected_index
    tooltip = None if is_selected else Tooltip(_("Show on the table"))
    interaction = canvas.add_hotspot(
        ("compare", variant_index),
        cell,
        lambda: comparison.select_variant(variant_index),
        tooltip=tooltip,
    )
    canvas.draw_rect(
        cell, HOVER if interaction.hovered else RAISED, ELECTRIC if is_selected else None, 8, 1.5
    )
    canvas.draw_text(
        get_variant_titles()[variant_index], (cell.x + 8, cell.y + 14), 12, BRASS, BOLD
    )
    canvas.draw_icon("eye", (cell.right - 16, cell.y + 14), 15, ELECTRIC if is_selected else MUTED)
    text_rect = (cell.x + 8, cell.y + 26, cell.w - 16, 0)
    canvas.draw_paragraph(
        comparison.variants[variant_index].step_summary,
        text_rect,
        _FONT_SIZE,
        PAPER if is_selected else MUTED,
    )
