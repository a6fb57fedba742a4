"""Tests with real X11 input: keyboard layouts, the clipboard, window closing and signals.

Synthetic pygame events do not reproduce these.
"""

import subprocess
from signal import Signals

import pytest

from nucleum_game.storage.saves import SAVE_SUFFIX
from tests.support.x11 import TIMEOUT_SECONDS, wait_until

KEYCODES = {
    name: first_keycode + index
    for first_keycode, row in (
        (10, "1234567890-="),
        (24, "qwertyuiop[]"),
        (38, "asdfghjkl;'"),
        (52, "zxcvbnm,./"),
    )
    for index, name in enumerate(row)
}
"""The X11 keycode of each physical key, by its name on the US layout."""
UNSAVED_DIALOG = "The game was not saved"

SHORTCUTS = ["e", "r", "i", "h", "q", "ctrl+z", "ctrl+y", "ctrl+y", "+", "-", "0"]
US_KEYS = "e r i h q ctrl+z ctrl+y ctrl+shift+z = - 0"
PHYSICAL_KEYS = {
    ("us", ""): US_KEYS,
    ("ru", ""): US_KEYS,
    ("gr", ""): US_KEYS,
    ("il", ""): US_KEYS,
    ("th", ""): US_KEYS,
    ("tr", ""): "e r i h q ctrl+z ctrl+y ctrl+shift+z shift+4 = 0",
    ("fr", ""): "e r i h a ctrl+w ctrl+y ctrl+shift+w = 6 shift+0",
    ("ch", ""): "e r i h q ctrl+y ctrl+z ctrl+shift+y shift+1 / 0",
    ("us", "dvorak"): "d o g j x ctrl+/ ctrl+t ctrl+shift+/ ] ' 0",
}
"""For each layout and variant, the physical keys of `SHORTCUTS`."""


def press_physical_keys(window, chords):
    parts = (chord.rpartition("+") for chord in chords.split())
    return window.press_keys(*(f"{held}{plus}{KEYCODES[name]}" for held, plus, name in parts))


def find_blocked_autosave(home):
    return next(path for path in home.rglob(f"*{SAVE_SUFFIX}") if path.is_dir())


def test_shortcuts_trigger_on_all_layouts_without_text_input(window):
    logs = {}
    for layout, chords in PHYSICAL_KEYS.items():
        window.set_layout(*layout)
        logs[layout] = press_physical_keys(window, chords)["log"]
    assert logs == dict.fromkeys(PHYSICAL_KEYS, SHORTCUTS)


def test_latin_layout_has_no_shortcuts_at_us_positions(window):
    window.set_layout("us", "dvorak")
    assert press_physical_keys(window, "e q ctrl+z")["log"] == ["text .", "text '"]


def test_field_takes_cyrillic_text_and_clipboard_shortcuts(window):
    window.set_layout("ru")
    window.press_keys("F3")
    assert press_physical_keys(window, "e ; ctrl+a ctrl+x ctrl+v ctrl+v")["text"] == "ужуж"


def test_pasting_invalid_utf8_shows_message_and_keeps_text(window):
    xclip = ["xclip", "-selection", "clipboard", "-target", "UTF8_STRING"]
    command = [*xclip, "-quiet"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=window.environment) as owner:
        try:
            owner.stdin.write(b"caf\xe9")
            owner.stdin.close()
            options = {"env": window.environment, "capture_output": True}
            wait_until(lambda: subprocess.run([*xclip, "-out"], check=False, **options).stdout)
            state = window.press_keys("F3", "ctrl+v")
        finally:
            owner.terminate()
    assert state["text"] == "Ada"
    assert state["toasts"] == ["The copied text cannot be pasted: it is not UTF-8."]


def test_dropping_file_whose_name_is_invalid_utf8_shows_message(window):
    window.press_keys("F4")
    expected = ["The dropped item cannot be opened: its name is not UTF-8."]
    assert window.get_state()["toasts"] == expected


def test_mouse_wheel_notch_is_one_step(window):
    window.run_command("xdotool", "click", 4, "click", 5)
    assert window.get_state()["log"] == [1, -1]


def test_close_button_never_discards_unsaved_moves(window, data_directory):
    for _ in range(2):
        window.send_delete_message()
        state = window.get_state()
        assert (state["running"], state["dialogs"]) == (True, [UNSAVED_DIALOG])
    autosave_path = find_blocked_autosave(data_directory)
    autosave_path.rmdir()
    window.send_delete_message()
    assert window.process.wait(TIMEOUT_SECONDS) == 0
    assert autosave_path.is_file()


@pytest.mark.parametrize(
    ("signal_name", "expected_status"), [("SIGINT", 130), ("SIGTERM", 0), ("SIGHUP", 0)]
)
def test_signal_asks_before_discarding_unsaved_moves(
    window, data_directory, signal_name, expected_status
):
    for _ in range(2):
        window.process.send_signal(Signals[signal_name])
        wait_until(lambda: window.get_state()["dialogs"] == [UNSAVED_DIALOG])
        assert window.get_state()["running"]
    autosave_path = find_blocked_autosave(data_directory)
    autosave_path.rmdir()
    window.process.send_signal(Signals[signal_name])
    assert window.process.wait(TIMEOUT_SECONDS) == expected_status
    assert autosave_path.is_file()
