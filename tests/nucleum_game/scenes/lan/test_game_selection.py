"""Tests of choosing the game and component set of a LAN table."""

import pygame
import pytest

from net.protocol import limits
from net.protocol.messages import ChatRequest, MoveEntry, PlayerRequest, SeatRequest
from nucleum_game import components
from nucleum_game.app.frontends import FRONTENDS
from nucleum_game.bots import choose_bot_moves
from nucleum_game.match.lan import session_factory
from nucleum_game.match.lan.session_factory import ListenAddress
from nucleum_game.scenes.lan import lobby
from nucleum_game.scenes.lan.join import JoinScene
from nucleum_game.storage import saves
from rules import IllegalMove
from tests.support.component_files import edit_component_file, export_high_thaler_set
from tests.support.lan import (
    ANY_PORT,
    CODE,
    are_peers_synchronized,
    click_hotspot_when_enabled,
    probe_session,
    wait_for_text,
    wait_until,
)
from tests.support.scenes import StubTableScene

GUESTS = ("Ben", "Cy", "Dee", "Eli", "Fay")


def play_easy_bot_moves(matches, batch_count):
    """Play up to `batch_count` easy-bot move batches, waiting after each until `matches` are
    synchronized.
    """
    for _ in range(batch_count):
        if matches[0].state.is_over:
            return
        deciding_match = wait_until(
            lambda: next((candidate for candidate in matches if candidate.is_local_turn), None),
            *matches,
        )
        deciding_match.play_moves(
            choose_bot_moves(
                "powergrid", "easy", deciding_match.state, 1, len(deciding_match.history)
            )
        )
        wait_until(lambda: are_peers_synchronized(*matches), *matches)


def test_six_peers_finish_powergrid_despite_rejoin_and_failover(cluster):
    options = {"map": "usa", "open_money": True}
    host = cluster.host_table(["human", *["remote"] * 5], game="powergrid", options=options)
    sessions = [host, *(cluster.join_table(host, name) for name in GUESTS)]
    session_factory.start_game(host)
    matches = [cluster.create_match(session) for session in sessions]
    assert [[seat for seat in range(6) if item.is_local_human(seat)] for item in matches] == [
        [seat] for seat in range(6)
    ]
    play_easy_bot_moves(matches, 30)
    spectator = cluster.create_match(cluster.join_table(host, "Gus", player_count=0))

    def rejoin_seat(seat, name):
        cluster.select_peer(name)
        session = cluster.register_resource(
            session_factory.rejoin_table(saves.find_latest_unfinished_save().path, ListenAddress())
        )
        matches[seat] = cluster.create_match(session)
        assert matches[seat].is_local_human(seat)

    matches[5].close()
    rejoin_seat(5, "Fay")
    play_easy_bot_moves([*matches, spectator], 30)
    matches[0].close()
    remaining = [*matches[1:], spectator]
    wait_until(
        lambda: (
            any(item.snapshot.role == "host" for item in remaining)
            and are_peers_synchronized(*remaining)
        ),
        *remaining,
    )
    rejoin_seat(0, "Ada")
    assert matches[0].snapshot.role == "guest"
    all_matches = [*matches, spectator]
    play_easy_bot_moves(all_matches, 5000)
    assert not any(map(spectator.is_local_human, range(6)))
    for match in all_matches:
        match.close()
    final_states = [
        saves.load_save(match.autosave_path).saved_game.game_log.state for match in all_matches
    ]
    assert {(item.is_over, item.map.id, item.open_money) for item in final_states} == {
        (True, "usa", True)
    }
    assert (
        len({item.digest() for item in [*final_states, *(match.state for match in all_matches)]})
        == 1
    )


def test_guest_receives_host_component_set(cluster, tmp_path):
    data = components.load(export_high_thaler_set(tmp_path / "set"), "nucleum")
    host = cluster.host_table(["human", "remote"], components=data)
    guest = cluster.join_table(host, "Ben")
    driver = cluster.open_window("Ben")
    driver.app.navigator.open_lobby(guest)
    wait_for_text("The host's own component set", driver)
    session_factory.start_game(host)
    match = cluster.create_match(guest)
    assert [player.thaler for player in match.state.players] == [9, 9]
    assert match.options == {"players": 2}


@pytest.fixture
def host_driver(cluster, monkeypatch):
    for frontend in FRONTENDS.values():
        monkeypatch.setattr(frontend, "create_table", StubTableScene)
    driver = cluster.open_window("Ada")
    lobby.host_new_game(driver.app.context, FRONTENDS, code=CODE, listen_address=ANY_PORT)
    return driver


def wait_for_seat_count(driver, seat_count):
    wait_until(lambda: ("kind", seat_count - 1, "human") in driver.get_clickable_keys(), driver)
    assert ("kind", seat_count, "human") not in driver.get_clickable_keys()


def test_host_selects_game_and_options_for_six_seats(cluster, host_driver):
    click_hotspot_when_enabled(host_driver, "kind", 1, "easy")
    wait_until(lambda: ("level", 1, "easy") in host_driver.get_clickable_keys(), host_driver)
    assert ("add",) not in host_driver.get_clickable_keys()
    click_hotspot_when_enabled(host_driver, "game", "powergrid")
    for count in (5, 6):
        click_hotspot_when_enabled(host_driver, "add")
        wait_for_seat_count(host_driver, count)
    click_hotspot_when_enabled(host_driver, "map", "usa")
    click_hotspot_when_enabled(host_driver, "open_money")
    session = host_driver.app.scene.session
    assert probe_session(session).table_info.game == "powergrid"
    guest = cluster.open_window("Ben")
    guest.app.navigator.open_lobby(cluster.join_table(session, "Ben", player_count=4))
    wait_for_text("Map: USA", guest, host_driver)
    wait_until(lambda: ("start",) in host_driver.get_clickable_keys(), host_driver)
    assert guest.has_text("Power Grid")
    assert host_driver.find_text_layout_errors() == guest.find_text_layout_errors() == []
    for key in host_driver.get_clickable_keys():
        host_driver.find_hit_position(key)
    cluster.select_peer("Ada")
    click_hotspot_when_enabled(host_driver, "start")
    click_hotspot_when_enabled(host_driver, "dialog", 1)
    match = wait_until(lambda: host_driver.app.navigator.match, host_driver)
    assert match.options == {"players": 6, "map": "usa", "open_money": True}
    assert sorted(seat.kind for seat in match.seats) == ["easy", *["human"] * 5]
    lobby.host_new_game(host_driver.app.context, FRONTENDS, listen_address=ANY_PORT)
    assert host_driver.app.scene.session.snapshot.lobby_state.options == {
        "map": "usa",
        "open_money": True,
    }


def test_game_change_preserves_guest_seats_and_chat(cluster, host_driver):
    session = host_driver.app.scene.session
    session.commands.send_chat(ChatRequest("Before Ben came"))
    stale_probe = probe_session(session)
    guest = cluster.open_window("Ben")
    guest.app.navigator.open_lobby(ben := cluster.join_table(session, "Ben"))
    click_hotspot_when_enabled(guest, "ready")
    wait_until(
        lambda: session.snapshot.lobby_state.get_member(ben.snapshot.public_key).is_ready,
        host_driver,
    )
    cluster.select_peer("Ada")
    click_hotspot_when_enabled(host_driver, "game", "powergrid")
    wait_for_text("The host has changed the game to Power Grid.", guest, host_driver)
    wait_until(
        lambda: not session.snapshot.lobby_state.get_member(ben.snapshot.public_key).is_ready,
        host_driver,
    )
    assert guest.has_text("Map: Germany")
    assert guest.has_text("Before Ben came")
    cluster.select_peer("Cy")
    cy = cluster.register_resource(
        session_factory.join_table(
            stale_probe, CODE, SeatRequest("Cy", (PlayerRequest("Cy"),) * 2), ListenAddress()
        )
    )
    cluster.select_peer("Ada")
    click_hotspot_when_enabled(host_driver, "start")
    click_hotspot_when_enabled(host_driver, "dialog", 1)
    match = wait_until(lambda: guest.app.navigator.match, guest, host_driver)
    assert match.game.NAME == cluster.create_match(cy).game.NAME == "powergrid"
    assert [seat.name for seat in match.seats if match.is_local_human(match.seats.index(seat))] == [
        "Ben"
    ]


def test_smaller_game_drops_open_seats_and_bots_before_humans(cluster):
    kinds = ["human", "easy", "remote", "easy", "remote", "remote"]
    host = cluster.host_table(kinds, game="powergrid")
    guests = [cluster.join_table(host, name) for name in ("Ben", "Cy")]
    session_factory.configure_lobby(host, {}, None, "nucleum")
    wait_until(lambda: guests[1].game.NAME == "nucleum")
    assignments = guests[1].snapshot.lobby_state.seating.assignments
    assert [assignment.name or assignment.kind for assignment in assignments] == [
        "Ada",
        "easy",
        "Ben",
        "Cy",
    ]
    assert [assignment.colour for assignment in assignments] == ["red", "teal", "yellow", "blue"]


def test_guest_without_every_game_is_refused_in_handshake(cluster, monkeypatch):
    host = cluster.host_table(["human", "remote"])
    monkeypatch.setattr(session_factory, "GAMES", {"nucleum": host.game})
    guest = cluster.join_table(host, "Ben")
    assert (guest.snapshot.close_reason, guest.snapshot.lobby_state) == ("version", None)


def test_lobby_reloads_component_set_on_start(host_driver, tmp_path):
    directory = export_high_thaler_set(tmp_path / "set")
    host_driver.send_event(pygame.DROPFILE, file=str(directory))
    click_hotspot_when_enabled(host_driver, "back")
    for seat in (1, 2, 3):
        click_hotspot_when_enabled(host_driver, "kind", seat, "human")
    edit_component_file(directory, "boards", "thaler = 9", "taler = 7")
    click_hotspot_when_enabled(host_driver, "start")
    assert host_driver.has_text('Did you mean "thaler"?')
    edit_component_file(directory, "boards", "taler", "thaler")
    click_hotspot_when_enabled(host_driver, "back")
    click_hotspot_when_enabled(host_driver, "start")
    match = wait_until(lambda: host_driver.app.navigator.match, host_driver)
    assert {player.thaler for player in match.state.players} == {7}


def test_table_list_shows_game_title(cluster):
    host = cluster.host_table(["human", "remote"], game="powergrid")
    driver = cluster.open_window("Ben")
    scene = JoinScene(driver.app.context, "127.0.0.1")
    driver.app.push_scene(scene)
    scene._browser.close()
    scene._browser.tables = [probe_session(host)]
    wait_for_text("Power Grid", driver)


def test_oversized_batch_is_split_or_rejected_whole(cluster, monkeypatch):
    host = cluster.host_table(["human", "remote"], game="powergrid")
    sessions = [host, cluster.join_table(host, "Ben")]
    session_factory.start_game(host)
    matches = [cluster.create_match(session) for session in sessions]
    monkeypatch.setattr(limits, "MAX_MOVES_PER_PROPOSAL", 1)
    while True:
        deciding_match = wait_until(
            lambda: next((item for item in matches if item.is_local_turn), None), *matches
        )
        moves = choose_bot_moves(
            "powergrid", "easy", deciding_match.state, 1, move_count := len(deciding_match.history)
        )
        if len(moves) > 1:
            break
        play_easy_bot_moves(matches, 1)
    with pytest.raises(IllegalMove):
        deciding_match.play_moves([*moves, deciding_match.history[0].move])
    assert len(deciding_match.history) == move_count
    play_easy_bot_moves(matches, 1)
    assert [step.move for step in matches[1].history[move_count:]][: len(moves)] == list(moves)
    move_entries = [item for item in host.snapshot.entries if isinstance(item, MoveEntry)]
    assert {len(item.moves) for item in move_entries} == {1}
