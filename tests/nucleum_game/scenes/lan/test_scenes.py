import socket
from copy import replace

import pygame
import pytest
from pygame import Vector2

from net.protocol.messages import ChatRequest
from net.transport import sockets
from nucleum_game.i18n import _
from nucleum_game.match.lan import errors, session_factory
from nucleum_game.match.lan.discovery import TableBrowser
from nucleum_game.scenes.lan import join
from nucleum_game.ui.window import Window
from tests.support.games import create_random_game, write_game_file
from tests.support.lan import (
    ANY_PORT,
    CODE,
    are_peers_synchronized,
    click_hotspot_when_enabled,
    get_address,
    open_table_window,
    play_first_legal_moves,
    probe_session,
    wait_for_text,
    wait_until,
)


def enter_address(driver, text):
    click_hotspot_when_enabled(driver, "join")
    driver.click(("address",))
    driver.type_text(text)
    driver.press_keys("return")


def test_no_socket_is_bound_before_hosting(cluster, monkeypatch):
    bound_addresses = []
    bind = socket.socket.bind
    monkeypatch.setattr(
        socket.socket,
        "bind",
        lambda sock, bind_address: bound_addresses.append(bind_address) or bind(sock, bind_address),
    )
    ada = cluster.open_window("Ada")
    for key in ("new", "start"):
        ada.click((key,))
    ada.advance_time(1)
    assert ada.app.navigator.match
    assert bound_addresses == []
    ada.app.navigator.show_title()
    ada.click(("host",))
    assert bound_addresses


def test_table_list_appends_newly_discovered_table(cluster):
    probe_result = probe_session(cluster.host_table(["human", "remote"]))
    ada, zoe = (
        replace(probe_result, table_info=replace(probe_result.table_info, host=name, table=name))
        for name in ("Ada", "Zoe")
    )
    table_list = TableBrowser("127.0.0.1")
    table_list.close()
    for tables in ([zoe], [ada, zoe]):
        table_list._on_tables_changed(tables)
    assert table_list.tables == [zoe, ada]


def test_kicked_guest_is_prompted_about_unsaved_moves(cluster, monkeypatch):
    host_match, match = cluster.start_game("Ben")
    driver = open_table_window(cluster, match)
    monkeypatch.setattr(match, "ensure_game_saved", lambda: False)
    cluster.join_table(host_match.session, "Ben")  # a second window takes the seat
    wait_for_text("The game was not saved", driver)
    driver.click(("dialog", 1))
    driver.advance_time(0.1)
    assert (driver.app.navigator.match, driver.app.dialogs) == (match, [])
    assert not driver.has_text("The game was not saved")


def test_host_and_guest_start_game_from_title(cluster):
    ada = cluster.open_window("Ada")
    ada.click(("host",))
    session = ada.app.scene.session
    ada.type_text("Ada")
    for key in (("remove", 3), ("kind", 2, "easy"), ("level", 2, "random"), ("shows_clocks",)):
        click_hotspot_when_enabled(ada, *key)
    click_hotspot_when_enabled(ada, "allows_hints")
    wait_for_text("Waiting for 1 more player.", ada)
    code = session.snapshot.lobby_state.code
    assert ada.has_text(" ".join(code))
    assert ada.has_text(get_address(session))
    assert ("start",) not in ada.get_clickable_keys()

    ben = cluster.open_window("Ben")
    ben.click(("join",))
    click_hotspot_when_enabled(ben, "table", session.table_id)
    ben.type_text("Błażej")
    ben.press_keys("return")
    ben.type_text("wrong")
    ben.press_keys("return")
    wait_for_text("That is not the table's code.", ben)
    ben.type_text(code.lower())
    ben.press_keys("return")
    wait_for_text("Waiting for the host to start.", ben)
    assert ("colour", 1, "red") not in ben.get_clickable_keys()
    click_hotspot_when_enabled(ben, "colour", 1, "blue")
    wait_until(lambda: session.snapshot.lobby_state.seating.assignments[1].colour == "blue")
    click_hotspot_when_enabled(ben, "ready")
    ben.click(("chat",))
    ben.type_text("hello")
    ben.press_keys("return")
    wait_for_text("Błażej hello", ada)
    wait_for_text("Ready", ada)
    assert ada.find_text_layout_errors() == ben.find_text_layout_errors() == []

    click_hotspot_when_enabled(ada, "start")
    wait_until(lambda: ada.app.navigator.match and ben.app.navigator.match, ada, ben)
    seats = {(seat.name, seat.colour) for seat in ben.app.navigator.match.seats if seat.is_human}
    assert seats == {("Ada", "red"), ("Błażej", "blue")}
    assert all(map(ben.has_text, ("this laptop", "connected, host", "0:0", "Błażej hello")))
    assert ben.app.settings.current.name == "Błażej"
    assert ben.get_hotspot(("hint",)).disabled_reason == "The host has turned hints off."


@pytest.mark.usefixtures("language")
def test_empty_table_list_shows_troubleshooting_advice(cluster, monkeypatch):
    monkeypatch.setattr(join.TableBrowser, "_on_tables_changed", lambda self, tables: None)
    ben = cluster.open_window("Ben")
    ben.click(("join",))
    ben.advance_time(3)
    assert all(ben.has_text(_(advice)) for advice in errors.TROUBLESHOOTING_TIPS)
    for keyword in ("same network", "firewall", "guest Wi-Fi", "Local Network"):
        assert any(keyword in advice for advice in errors.TROUBLESHOOTING_TIPS)
    assert ben.find_text_layout_errors() == []


def test_typed_address_shows_code_prompt_or_error(cluster):
    host = cluster.host_table(["human", "remote"])
    with sockets.create_listener("127.0.0.1", 0) as unused:
        unused_address = f"127.0.0.1:{unused.getsockname()[1]}"
    for typed_text, expected in (
        ("what?", "is not an address"),
        (unused_address, errors.format_no_response(unused_address)),
        (f" {get_address(host)} ", "The code on the host's screen"),
    ):
        ben = cluster.open_window("Ben")
        enter_address(ben, typed_text)
        wait_for_text(expected, ben)


def test_guest_adds_player_and_host_removes_guest(cluster):
    host = cluster.host_table(["human", "remote", "remote"])
    guest = cluster.join_table(host, "Ben")
    ada, ben = cluster.open_window("Ada"), cluster.open_window("Ben")
    ada.app.navigator.open_lobby(host)
    ben.app.navigator.open_lobby(guest)
    click_hotspot_when_enabled(ben, "sit", 2)
    wait_until(
        lambda: (
            host.snapshot.lobby_state.seating.list_owned_seats(guest.snapshot.public_key) == [1, 2]
        )
    )
    click_hotspot_when_enabled(ada, "send away", guest.snapshot.public_key, "1")
    wait_for_text("The host has removed you from the table.", ben)
    assert host.snapshot.lobby_state.code != CODE


@pytest.mark.parametrize("size", [(1280, 650), (1920, 1080)])
@pytest.mark.usefixtures("language")
def test_widest_names_and_chat_fit_lobby(cluster, size):
    host = cluster.host_table(["human", "remote", "remote", "easy"], "W" * 16)
    for number in range(7):
        cluster.join_table(host, "M" * 15 + str(number))
    ada = cluster.open_window("Ada", size)
    ada.app.navigator.open_lobby(host)
    host.commands.send_chat(ChatRequest("\u200b\0 😀 " + "W" * 190))
    wait_until(lambda: host.chat, ada)
    assert ada.find_text_layout_errors() == []


def test_local_turn_plays_sound_and_requests_attention(cluster):
    matches = cluster.start_game("Ben")
    waiting_match = next(match for match in matches if not match.is_local_turn)
    (deciding_match,) = set(matches) - {waiting_match}
    driver = open_table_window(cluster, waiting_match)
    assert not driver.app.flash_requested
    driver.app.scenes[0].delegate.open_menu()
    while not waiting_match.is_local_turn:
        deciding_match.play_moves(deciding_match.state.legal_moves()[:1])
        wait_until(lambda: are_peers_synchronized(*matches), deciding_match, driver)
    wait_until(lambda: ("your_turn", 0) in driver.app.sounds.requests, driver)
    assert driver.app.flash_requested


def test_ping_position_is_independent_of_window_size(cluster):
    ada, ben = cluster.start_game("Ben")
    small_driver, large_driver = open_table_window(cluster, ada), open_table_window(cluster, ben)
    large_driver.resize((1920, 1200))
    large_driver.get_texts()
    small_driver.press_keys("p")
    map_rect = small_driver.app.scene.view.element_rects["land",]
    small_driver.click(Vector2(map_rect.x + 0.3 * map_rect.w, map_rect.y + 0.6 * map_rect.h))
    map_rect = large_driver.app.scene.view.element_rects["land",]

    def find_label_rects():
        large_driver.get_texts()
        return [
            drawn_text.rect
            for drawn_text in large_driver.app.texts
            if drawn_text.text == "Ada" and map_rect.contains(drawn_text.rect)
        ]

    (rect,) = wait_until(find_label_rects, small_driver, large_driver)
    assert rect.centerx == pytest.approx(map_rect.x + 0.3 * map_rect.w, abs=4)
    assert 0 < map_rect.y + 0.6 * map_rect.h - rect.centery < 60
    large_driver.advance_time(5)
    assert not find_label_rects()


@pytest.mark.usefixtures("language")
def test_host_reassigns_absent_seat_to_newcomer_owner_and_bot(cluster):
    ada, ben = cluster.start_game("Ben")
    while not ben.is_local_turn:
        play_first_legal_moves([ada, ben], 1)
    driver = open_table_window(cluster, ada)
    eve = cluster.create_match(cluster.join_table(ada.session, "Eve"))
    ben.close()
    wait_for_text(_("Waiting for {name}, who is away.").format(name="Ben"), driver)
    for key in (("holdup", "act"), ("person", 1), ("dialog", 1)):
        click_hotspot_when_enabled(driver, *key)
    wait_until(lambda: eve.is_local_turn, eve)
    ben = cluster.create_match(cluster.join_table(ada.session, "Ben"))
    click_hotspot_when_enabled(driver, "back to", 1)
    wait_until(lambda: ben.is_local_turn and not eve.is_local_turn, ben, eve)
    assert driver.find_text_layout_errors() == []
    ben.close()
    move_count = len(ada.history)
    click_hotspot_when_enabled(driver, "bot", 1)
    wait_until(lambda: len(ada.history) > move_count, driver)


def test_host_takes_over_absent_seat_locally(cluster):
    ada, ben = cluster.start_game("Ben")
    while not ben.is_local_turn:
        play_first_legal_moves([ada, ben], 1)
    driver = open_table_window(cluster, ada)
    ben.close()
    for key in (("holdup", "act"), ("person", 1), ("dialog", 1), ("back",)):
        click_hotspot_when_enabled(driver, *key)
    wait_until(lambda: driver.app.scene.view.task, driver)


def test_guest_becomes_host_and_former_host_rejoins(cluster):
    ada, ben = cluster.start_game("Ben")
    driver = open_table_window(cluster, ben, "Ben")
    ada.close()
    wait_for_text("Looking for the host.", driver)
    assert not ben.is_local_turn
    click_hotspot_when_enabled(driver, "holdup", "act")
    wait_for_text("this laptop, host", driver)
    former_host_driver = cluster.open_window("Ada")
    former_host_driver.click(("continue",))
    wait_for_text("connected, host", former_host_driver, driver)
    assert former_host_driver.app.navigator.match.is_local_human(0)


def test_saved_game_is_hosted_from_save_list(cluster):
    ada, ben = cluster.start_game("Ben")
    for match in (ada, ben):
        match.close()
    driver = cluster.open_window("Ben")
    driver.click(("load",))
    driver.click(("host", ben.autosave_path))
    wait_for_text("The game goes on from the furthest save here", driver)
    assert driver.has_text("Waiting for 1 more player.")
    assert driver.find_text_layout_errors() == []
    cluster.join_table(driver.app.scene.session, "Ada")
    for key in (("start",), ("dialog", 1)):
        click_hotspot_when_enabled(driver, *key)
    wait_for_text("this laptop, host", driver)


@pytest.mark.parametrize(
    ("kinds", "substitute_bot"),
    [(["human"], None), (["human", "remote"], ""), (["human", "easy"], "easy")],
)
def test_seat_borrowed_in_lobby_returns_to_owner(cluster, kinds, substitute_bot):
    ada, ben = cluster.start_game("Ben")
    for match in (ada, ben):
        match.close()
    driver = cluster.open_window("Ben")
    driver.click(("load",))
    driver.click(("host", ben.autosave_path))
    session = driver.app.scene.session
    for kind in kinds:
        before = session.snapshot.lobby_state.seating
        click_hotspot_when_enabled(driver, "kind", 0, kind)
        wait_until(lambda before=before: session.snapshot.lobby_state.seating != before)
        driver.advance_time(0)
    assignment = session.snapshot.lobby_state.seating.assignments[0]
    if substitute_bot is not None:
        assert (assignment.name, assignment.owner, assignment.substitute_bot) == (
            "Ada",
            ada.snapshot.public_key,
            substitute_bot,
        )
        return
    click_hotspot_when_enabled(driver, "start")
    wait_until(lambda: driver.app.navigator.match, driver)
    cluster.select_peer("Ada")
    rejoined_match = cluster.create_match(
        cluster.register_resource(session_factory.rejoin_table(ada.autosave_path, ANY_PORT))
    )
    click_hotspot_when_enabled(driver, "people")
    click_hotspot_when_enabled(driver, "back to", 0)
    wait_until(lambda: rejoined_match.is_local_human(0), rejoined_match)


def test_late_spectator_sees_results_after_host_leaves(cluster, tmp_path):
    saved_game = create_random_game(10**6, seats="random,random")
    saved_game.game_log.truncate_moves(len(saved_game.game_log.steps) - 60)
    cluster.select_peer("Ada")
    host = session_factory.host_saved_game(
        write_game_file(saved_game, tmp_path / "late.nucleum"), (), "", CODE, ANY_PORT
    )
    session_factory.start_game(cluster.register_resource(host))
    ada = cluster.create_match(host)
    driver = open_table_window(
        cluster, cluster.create_match(cluster.join_table(host, "Fan", player_count=0))
    )
    assert driver.has_text("computer")
    wait_until(lambda: host.saved_game.game_log.state.is_over, ada)
    ada.close()
    wait_until(lambda: driver.app.navigator.match.state.is_over, driver)
    driver.app.scene.skip_animations()
    wait_for_text("Play again", driver)
    driver.click(("back",))
    assert driver.has_text("Game over")
    assert not driver.has_text("Looking for the host")


def test_window_flashes_only_when_unfocused(cluster, monkeypatch):
    flashes = []

    class FlashRecordingWindow(pygame.Window):
        def flash(self, operation):
            flashes.append(operation)

    monkeypatch.setattr(pygame, "Window", FlashRecordingWindow)
    app, window = cluster.open_window("Ada").app, Window("test", "app")
    window.run_frame(app)
    for app.has_window_focus in (True, False):
        app.flash_requested = True
        window.run_frame(app)
        window.run_frame(app)
    window.close()
    assert flashes == [pygame.FLASH_UNTIL_FOCUSED]


def test_replay_branch_warns_only_during_lan_match(cluster):
    ada, _ben = cluster.start_game("Ben")
    driver, saved_game = open_table_window(cluster, ada), ada.to_saved_game()
    for is_table_open in (True, False):
        driver.app.navigator.open_replay(saved_game)
        driver.click(("replay", "play on"))
        assert driver.has_text("You will leave the LAN table.") == is_table_open
        driver.app.navigator.show_title()
