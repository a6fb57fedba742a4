import pygame
import pytest

from nucleum_game.ui import font_fallback, text
from nucleum_game.ui.theme import ASSET_DIRECTORY, BOLD, PAPER, TITLE


def clear_font_caches():
    for cache in (
        font_fallback._load_installed_fonts,
        font_fallback.find_fallback_font,
        text._measure_run,
    ):
        cache.cache_clear()


@pytest.fixture
def system_fonts(monkeypatch, tmp_path):
    """System fonts consisting of a corrupt file and Inter, which has glyphs that Besley lacks."""
    (tmp_path / "broken.ttf").write_bytes(b"not a font")
    paths = [str(tmp_path / "broken.ttf"), str(ASSET_DIRECTORY / "fonts" / BOLD.value)]
    monkeypatch.setattr(font_fallback, "_iter_font_paths", lambda: iter(paths))
    clear_font_caches()
    yield
    clear_font_caches()


def render_text(content, font):
    return text._render_runs((text.Run(content, PAPER, font),), 20)


def test_missing_glyphs_use_system_font(system_fonts):
    assert not text.has_glyphs("Жук", TITLE)
    fallback_surface, inter_surface = render_text("Жук", TITLE), render_text("Жук", BOLD)
    assert pygame.image.tobytes(fallback_surface, "RGBA") == pygame.image.tobytes(
        inter_surface, "RGBA"
    )
    assert render_text("A Жук!", TITLE).width == sum(
        surface.width
        for surface in (render_text("A ", TITLE), inter_surface, render_text("!", TITLE))
    )


def test_unsupported_glyph_is_detected_and_has_width(system_fonts):
    assert text.can_draw_text("Żółć\u200d\ufe0f")
    assert not text.can_draw_text("Li 李")
    assert render_text("Li 李", BOLD).width > render_text("Li ", BOLD).width
