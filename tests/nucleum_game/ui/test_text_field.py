from unittest.mock import Mock

import pygame
import pytest
from pygame import Vector2

from nucleum_game.ui.text_field import TextField
from tests.support.input_drivers import GamepadDriver, KeyboardDriver

FIELD_KEY = ("name",)


@pytest.fixture
def focused_field(driver_factory, calls):
    field = TextField("Ada", 12, on_submit=calls("submit"))

    def draw_scene(canvas):
        field.draw(canvas, FIELD_KEY, (100, 100, 200, 36))
        canvas.add_hotspot(
            ("z",), (400, 100, 50, 36), calls("shortcut"), shortcut=("z", "ctrl+z", "a")
        )

    driver = driver_factory(draw_scene)
    driver.click(FIELD_KEY)
    return driver, field


def test_altgr_text_replaces_selection_without_triggering_shortcuts(focused_field, calls):
    driver, field = focused_field
    driver.type_text("Błażej Żółć")
    driver.press_keys("ctrl+z", "ctrl+y")
    assert (field.text, driver.get_texts()) == ("Błażej Żółć", ["Błażej Żółć"])
    assert (calls, driver.app.scene.keys) == ([], [])
    driver.press_keys("return", "escape", "z")
    assert calls == ["submit", "shortcut"]


@pytest.mark.parametrize(
    ("keys", "expected_text"),
    [
        ("right backspace", "Ad|"),
        ("left delete", "|da"),
        ("home backspace", "|Ada"),
        ("end delete", "Ada|"),
        ("end left left", "A|da"),
        ("end shift+left shift+left", "A|"),
        ("home shift+end delete", "|"),
        ("end ctrl+a", "|"),
        ("ctrl+x ctrl+v ctrl+v", "AdaAda|"),
        ("ctrl+insert end shift+insert", "AdaAda|"),
        ("shift+delete ctrl+z end", "Ada|"),
        ("delete ctrl+z", "|"),
        ("delete ctrl+z ctrl+shift+z end", "|"),
    ],
)
def test_editing_keys_update_text_and_caret(focused_field, keys, expected_text):
    driver, field = focused_field
    driver.press_keys(*keys.split())
    driver.type_text("|")
    assert field.text == expected_text


def test_paste_is_flattened_and_truncated(focused_field):
    driver, field = focused_field
    pygame.scrap.put_text(" one\ntwo\x07\tthree four\n")
    driver.press_keys("end", "left", "ctrl+v")
    assert field.text == "Adone two ta"


@pytest.mark.parametrize(
    ("function_name", "chord", "expected"),
    [
        ("put_text", "ctrl+c", "The text could not be copied: locked"),
        ("put_text", "ctrl+x", "The text could not be copied: locked"),
        ("get_text", "ctrl+v", "The clipboard could not be read: locked"),
    ],
)
def test_clipboard_error_is_reported_and_preserves_text(
    focused_field, monkeypatch, function_name, chord, expected
):
    driver, field = focused_field
    monkeypatch.setattr(pygame.scrap, function_name, Mock(side_effect=pygame.error("locked")))
    driver.press_keys(chord)
    assert (field.text, driver.app.toasts.messages) == ("Ada", [expected])


def test_click_in_focused_field_moves_caret(focused_field):
    driver, field = focused_field
    driver.click(Vector2(105, 118))
    driver.type_text("x")
    assert field.text == "xAda"


def test_ime_composition_is_displayed_and_consumes_keys(focused_field, calls):
    driver, field = focused_field
    driver.press_keys("end")
    driver.send_event(pygame.TEXTEDITING, text="ni", start=0, length=2)
    driver.press_keys("backspace", "return")
    assert (field.text, driver.get_texts(), calls) == ("Ada", ["Adani"], [])
    driver.send_event(pygame.TEXTINPUT, text="ñ")
    assert driver.get_texts() == ["Adañ"]


@pytest.mark.parametrize(
    ("keys", "expected_text"),
    [
        ("ctrl+left", "Żal, ab |cd"),
        ("ctrl+left ctrl+left ctrl+left ctrl+left", "|Żal, ab cd"),
        ("home ctrl+right ctrl+right", "Żal, ab| cd"),
        ("alt+left alt+shift+left", "Żal, |cd"),
        ("ctrl+backspace", "Żal, ab |"),
        ("home ctrl+delete", "|, ab cd"),
        ("cmd+left", "|Żal, ab cd"),
        ("left cmd+backspace", "|d"),
        ("ctrl+z", "Żal, ab|"),
        ("ctrl+z ctrl+z ctrl+z end", "Ada|"),
    ],
)
def test_word_shortcuts_move_and_delete_by_word(focused_field, keys, expected_text):
    driver, field = focused_field
    driver.type_text("Żal, ab cd")
    driver.press_keys(*keys.split())
    driver.type_text("|")
    assert field.text == expected_text


def test_mouse_selects_by_drag_multi_click_and_shift_click(focused_field):
    driver, field = focused_field
    driver.type_text("one two six")
    driver.app.render_frame()
    start_position, middle_position = Vector2(102, 118), Vector2(100 + field.caret_x * 0.58, 118)

    def get_selected_text():
        return field.text[slice(*field.selection)]

    driver.double_click(middle_position)
    assert get_selected_text() == "two"
    driver.press_mouse_button()
    driver.release_mouse_button()
    assert get_selected_text() == "one two six"
    driver.drag(Vector2(280, 118), Vector2(20, 300))
    assert (get_selected_text(), field.caret) == ("one two six", 0)
    driver.click(start_position)
    driver.send_event(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=pygame.KMOD_LSHIFT, unicode="")
    driver.click(Vector2(280, 118))
    assert (get_selected_text(), field.caret) == ("one two six", 11)


def test_paste_strips_invisible_characters_and_ignores_empty_text(focused_field):
    driver, field = focused_field
    pygame.scrap.put_text("\n")
    driver.press_keys("ctrl+v")
    assert field.text == "Ada"
    pygame.scrap.put_text("\ufeffZ\u0307a\u200b\r\n\u202eb" + "c" * 1_000_000)
    driver.press_keys("ctrl+v")
    assert field.text == "Ża bcccccccc"


def test_ime_composition_is_displayed_instead_of_selection(focused_field):
    driver, field = focused_field
    driver.send_event(pygame.TEXTEDITING, text="ni", start=2, length=0)
    assert (field.text, driver.get_texts()) == ("Ada", ["ni"])
    driver.send_event(pygame.TEXTEDITING, text="", start=0, length=0)
    assert driver.get_texts() == ["Ada"]


def test_key_that_focuses_field_is_not_inserted(driver_factory):
    field = TextField("Ada")

    def draw_scene(canvas):
        canvas.add_hotspot(("add",), (0, 0, 50, 50), lambda: driver.app.request_focus(FIELD_KEY))
        field.draw(canvas, FIELD_KEY, (100, 100, 200, 36))

    driver = driver_factory(draw_scene)
    driver.press_keys("tab")
    driver.type_text(" ")
    assert (driver.focus, field.text) == (FIELD_KEY, "Ada")


def test_escape_unfocuses_field_before_closing_scene(driver_factory, calls):
    field = TextField()

    def draw_scene(canvas):
        field.draw(canvas, FIELD_KEY, (100, 100, 200, 36))
        canvas.add_hotspot(("back",), (0, 500, 50, 50), calls("back"), shortcut="escape")

    driver = driver_factory(draw_scene)
    KeyboardDriver(driver).hover(FIELD_KEY)
    driver.press_keys("escape", "escape")
    assert calls == ["back"]


def test_gamepad_opens_virtual_keyboard_and_physical_key_closes_it(driver_factory, calls):
    field = TextField("Ada", on_submit=calls("submit"))
    driver = driver_factory(lambda canvas: field.draw(canvas, FIELD_KEY, (100, 100, 200, 36)))
    gamepad_driver = GamepadDriver(driver)
    gamepad_driver.type_text(FIELD_KEY, "Żó k.9")
    assert (field.text, calls, driver.focus) == ("Żó k.9", ["submit"], FIELD_KEY)
    driver.press_buttons("a", "x", "x")
    assert driver.find_text_layout_errors() == []
    driver.type_text("!")
    assert (field.text, driver.focus, driver.app.key_dispatcher.virtual_keyboard) == (
        "Żó k!",
        FIELD_KEY,
        None,
    )
    driver.press_buttons("a", "b")
    assert (calls, driver.focus) == (["submit"], FIELD_KEY)


def test_field_discards_text_of_ctrl_chord_without_unicode(focused_field):
    driver, field = focused_field
    driver.send_event(pygame.KEYDOWN, key=pygame.K_a, mod=pygame.KMOD_LCTRL, unicode="")
    driver.send_event(pygame.TEXTINPUT, text="ф")
    driver.send_event(pygame.KEYUP, key=pygame.K_a, mod=pygame.KMOD_LCTRL)
    assert field.text == "Ada"
