"""Tests of hosting by keyboard and joining by gamepad."""

from nucleum_game.ui import focus_navigation
from tests.support.input_drivers import GamepadDriver, KeyboardDriver
from tests.support.lan import wait_for_text, wait_until


def activate_hotspot_when_enabled(input_driver, *key):
    wait_until(lambda: key in input_driver.get_clickable_keys(), input_driver.driver)
    input_driver.click(key)


def test_keyboard_host_and_gamepad_guest_start_game_and_ping(cluster):
    ada = KeyboardDriver(cluster.open_window("Ada"))
    ada.click(("host",))
    session = ada.app.scene.session
    ada.type_text(("name", 0), "Ada")
    for seat in (3, 2):
        activate_hotspot_when_enabled(ada, "remove", seat)
    wait_for_text("Waiting for 1 more player.", ada.driver)

    ben = GamepadDriver(cluster.open_window("Ben"))
    ben.click(("join",))
    wait_until(lambda: ("table", session.table_id) in ben.get_clickable_keys(), ben.driver)
    assert ben.focus[0] == "table"
    ben.click(("table", session.table_id))
    ben.type_text(("name",), "Błażej")
    assert ben.focus == ("code",)
    ben.type_text(("code",), session.snapshot.lobby_state.code)
    wait_for_text("Waiting for the host to start.", ben.driver)
    activate_hotspot_when_enabled(ben, "ready")
    ben.type_text(("chat",), "Hi, all!")
    wait_for_text("Błażej Hi, all!", ada.driver)
    activate_hotspot_when_enabled(ada, "start")
    wait_until(lambda: ada.app.navigator.match and ben.app.navigator.match, ada.driver, ben.driver)

    activate_hotspot_when_enabled(ada, "choice_cards")  # the Experiment cards cover the map
    activate_hotspot_when_enabled(ben, "ping")
    ben.driver.press_buttons("rb")
    assert ben.focus in [
        hotspot.key for hotspot in focus_navigation.list_choices(ben.driver.get_hotspots())
    ]
    ben.click(("city", "Dresden"))
    city_rect = ada.driver.get_hotspot(("city", "Dresden")).rect.inflate(0, 100)

    def find_labels():
        return [drawn_text for drawn_text in ada.app.texts if drawn_text.text == "Błażej"]

    wait_until(
        lambda: (
            ada.driver.get_texts()
            and any(city_rect.colliderect(drawn_text.rect) for drawn_text in find_labels())
        ),
        ada.driver,
    )
