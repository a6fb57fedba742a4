"""Tests that a tutorial tip on one peer does not block the game."""

from nucleum_game.match.lan import session_factory
from nucleum_game.tutorial import course
from nucleum_game.tutorial.course import load_course
from tests.nucleum_game.scenes.lan.test_table_overlay import start_game_at_guest_turn
from tests.support.lan import open_table_window, play_first_legal_moves, wait_until


def test_game_continues_while_tip_is_shown(cluster):
    ada, ben = start_game_at_guest_turn(cluster)
    driver = open_table_window(cluster, ben)
    wait_until(lambda: driver.has_text("Tip: Your turn"), driver)
    assert driver.find_text_layout_errors() == []
    assert not driver.app.dialogs
    move_count = len(ben.history)
    while not ada.is_local_turn:
        play_first_legal_moves([ada, ben], 1)
    play_first_legal_moves([ada, ben], 1)
    wait_until(lambda: len(ben.history) == len(ada.history) > move_count, driver)
    assert driver.has_text("Tip:")


def test_tip_covers_no_seat_card_with_six_players(cluster, monkeypatch):
    monkeypatch.setattr(course, "_", lambda text: text + " więcej" * (len(text) // 20))
    host = cluster.host_table(["human", *["remote"] * 5], game="powergrid")
    sessions = [host, *(cluster.join_table(host, f"Guest {index}") for index in range(5))]
    session_factory.start_game(host)
    matches = [cluster.create_match(session) for session in sessions]
    driver = open_table_window(cluster, matches[0])
    for name, tip in load_course("powergrid").tips.items():
        driver.app.scene.extensions[0].tip = tip
        driver.app.request_redraw()
        panel_rect = driver.get_hotspot(("note",)).rect
        assert driver.app.surface.get_rect().contains(panel_rect)
        assert (
            panel_rect.collidelist([driver.get_hotspot(("seat", index)).rect for index in range(6)])
            < 0
        ), name
        assert driver.find_text_layout_errors() == [], name
