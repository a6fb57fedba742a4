import pytest

from nucleum_game.storage.settings import Settings
from tests.support.scenes import click_hotspots


def test_settings_persist_across_restart(start_app):
    driver = start_app()
    click_hotspots(driver, "settings", "fullscreen", "warn_before_draw", "follow_active_board")
    click_hotspots(driver, ("animation_speed", 2.0), "reduced_motion", ("interface_scale", 0.85))
    click_hotspots(driver, ("effects_volume", 3), ("music_volume", 0))
    assert start_app().app.settings.current == Settings(
        fullscreen=True,
        animation_speed=2,
        reduced_motion=True,
        interface_scale=0.85,
        effects_volume=0.3,
        music_volume=0,
        warn_before_draw=False,
        follow_active_board=False,
    )


def test_volume_follows_drag_and_wheel_within_bounds(start_app):
    driver = start_app()
    click_hotspots(driver, "settings")
    driver.drag(("music_volume", 2), ("music_volume", 9))
    assert driver.app.settings.current.music_volume == 0.9
    for _ in range(3):
        driver.scroll_wheel(1)
    assert driver.app.settings.current.music_volume == 1
    driver.drag(("music_volume", 5), ("back",))
    assert driver.app.settings.current.music_volume == 0
    assert driver.has_text("Music Off")


def test_fractional_wheel_deltas_change_volume_by_one_step(start_app):
    driver = start_app()
    click_hotspots(driver, "settings", ("music_volume", 5))
    for _ in range(10):
        driver.scroll_wheel(-0.1)
    assert driver.app.settings.current.music_volume == 0.4


@pytest.mark.parametrize(
    ("size", "pixel_ratio", "expected_scale"),
    [((1280, 650), 1, 1), ((1440, 900), 1, 1), ((1440, 900), 2, 2), ((2560, 1440), 1, 1.7)],
)
def test_interface_scale_is_clamped_to_minimum_text_size(
    start_app, size, pixel_ratio, expected_scale
):
    driver = start_app(size, pixel_ratio)
    click_hotspots(driver, "settings", ("interface_scale", 0.85))
    assert driver.app.scale == pytest.approx(expected_scale)
    assert driver.has_text("all three sizes are the same") == (size == (1280, 650))
    assert driver.find_text_layout_errors() == []
    click_hotspots(driver, ("interface_scale", 1.0), "back")


@pytest.mark.parametrize(
    "data",
    [b"", b'{"fullscreen": tr', b"\xff\xfe", b"[]", b'{"animation_speed": 0}', b'{"a":' * 9000],
    ids=["empty", "cut", "binary", "list", "out of range", "deep"],
)
def test_corrupt_settings_use_defaults_and_are_reported_and_backed_up(
    start_app, data_directory, data
):
    (data_directory / "settings-damaged-1.json").write_text("earlier")
    (data_directory / "settings.json").write_bytes(data)
    app = start_app().app
    assert app.settings.current == Settings()
    assert ["settings-damaged-2.json" in message for message in app.toasts.messages] == [True]
    assert (data_directory / "settings-damaged-2.json").read_bytes() == data
    assert (data_directory / "settings-damaged-1.json").read_text() == "earlier"
    assert start_app().app.toasts.messages == []


@pytest.mark.parametrize("value", ['"0.5"', "null", "50", "[]"])
def test_invalid_value_is_reported_and_other_settings_preserved(start_app, data_directory, value):
    text = f'{{"name": "Ada", "music_volume": {value}, "lessons_done": ["a"], "later": 1}}'
    (data_directory / "settings.json").write_text(text)
    first, second = start_app().app, start_app().app
    assert (
        first.settings.current
        == second.settings.current
        == Settings(name="Ada", lessons_done=("a",))
    )
    assert ["defaults: music_volume." in message for message in first.toasts.messages] == [True]
    assert second.toasts.messages == []
    assert (data_directory / "settings-damaged-1.json").read_text() == text
    assert '"later": 1' in (data_directory / "settings.json").read_text()


def test_json_syntax_error_is_reported(start_app, data_directory):
    (data_directory / "settings.json").write_text('{"tips": false,}')
    assert "trailing comma" in start_app().app.toasts.messages[0]


def test_manually_edited_settings_preserve_valid_fields(start_app, data_directory):
    (data_directory / "settings.json").write_text(
        '{"animation_speed": 2, "later": 1,'
        ' "last_table": [{"name": "A", "colour": "pink", "kind": "ghost"}]}',
        encoding="utf-8-sig",
    )
    driver = start_app()
    assert (driver.app.settings.current.animation_speed, driver.app.toasts.messages) == (2, [])
    click_hotspots(driver, "new", "start")
    assert len(driver.app.navigator.match.seats) == 2


def test_settings_apply_when_write_fails(start_app, data_directory):
    driver = start_app()
    (data_directory / "settings.json").mkdir()
    click_hotspots(driver, "settings", "fullscreen")
    assert driver.app.settings.current.fullscreen
    assert driver.has_text("could not be saved")
