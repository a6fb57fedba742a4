"""Tests of the floating panels' caching and expansion."""

from pygame import FRect, Surface

from nucleum_game.table.floating_panel import draw_expandable_panel, draw_floating_panel
from nucleum_game.ui.canvas import Canvas, RenderCache
from nucleum_game.ui.hotspots import Pointer
from nucleum_game.ui.theme import PANEL

SUMMARY_RECT, EXPANDED_RECT = FRect(20, 100, 100, 60), FRect(20, 20, 100, 140)


def test_panel_is_not_redrawn_when_background_changes():
    surface, render_cache, content_rects = Surface((200, 200), 0, 32), RenderCache(), []
    for background in ((200, 0, 0), (0, 0, 200)):
        surface.fill(background)
        canvas = Canvas(surface, 1, render_cache=render_cache)
        draw_floating_panel(canvas, "test", SUMMARY_RECT, content_rects.append, None)
        assert surface.get_at(SUMMARY_RECT.center)[:3] == PANEL
        assert [hotspot.solid for hotspot in canvas.hotspots] == [True]
    assert len(content_rects) == 1
    red, _green, blue, _alpha = surface.get_at(SUMMARY_RECT.topleft)
    assert red == 0
    assert 0 < blue < 200, "the rounded corner shows the shaded background"


def test_panel_expands_while_hovered_focused_or_forced():
    surface, render_cache = Surface((200, 200), 0, 32), RenderCache()

    def draw_panel(pointer, force_expanded=False):
        canvas = Canvas(surface, 1, pointer, render_cache)
        draw_expandable_panel(
            canvas,
            "test",
            SUMMARY_RECT,
            EXPANDED_RECT,
            lambda _area, _is_expanded: None,
            None,
            force_expanded=force_expanded,
        )
        return canvas.hotspots[0].rect

    assert draw_panel(Pointer()) == SUMMARY_RECT
    assert draw_panel(Pointer(hovered=("panel", "test"))) == EXPANDED_RECT
    assert draw_panel(Pointer(hovered=("other",))) == SUMMARY_RECT
    assert draw_panel(Pointer(focused=("expand", "test"))) == EXPANDED_RECT
    assert draw_panel(Pointer(), force_expanded=True) == EXPANDED_RECT
