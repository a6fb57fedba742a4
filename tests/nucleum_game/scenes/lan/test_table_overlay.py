"""Tests of open dialogs and selections when a remote peer changes the game."""

from dataclasses import replace
from random import Random

import pytest

from nucleum_game.games.nucleum.selection import Selection
from nucleum_game.match.lan import match as lan_match
from nucleum_game.match.lan import session_factory
from nucleum_game.scenes.lan.join import JoinScene
from nucleum_game.scenes.lan.lobby import LobbyScene
from nucleum_game.seats import Seat
from nucleum_game.ui.dialog import Dialog
from nucleum_game.ui.text import Icon
from rules import CHANCE
from rules.nucleum import tasks
from rules.nucleum.moves import END_TURN
from tests.support.games import create_random_game, write_game_file
from tests.support.lan import (
    ANY_PORT,
    CODE,
    are_peers_synchronized,
    click_hotspot_when_enabled,
    open_table_window,
    play_first_legal_moves,
    wait_for_text,
    wait_until,
)
from tests.support.nucleum_mouse import choose_move_batch
from tools.robustness.random_input import Monkey

SEATS = (Seat("Ada", "red", "human"), Seat("Ben", "blue", "human"))


@pytest.fixture
def resume_game(cluster, tmp_path):
    """A factory that hosts a game just before the last move that satisfies `predicate`.

    It returns the deciding peer's match, the other peer's match and that move.
    """

    def resume_game(predicate):
        saved_game = create_random_game(10**6, seats="random,random")
        steps = list(saved_game.game_log.steps)
        move_index = max(
            index
            for index in range(len(steps))
            if predicate(steps[index], steps[index + 1 : index + 3])
        )
        saved_game.game_log.truncate_moves(move_index)
        path = write_game_file(replace(saved_game, seats=SEATS), tmp_path / "game.nucleum")
        cluster.select_peer("Ada")
        host = cluster.register_resource(
            session_factory.host_saved_game(path, ("human", "remote"), "Ada", CODE, ANY_PORT)
        )
        guest = cluster.join_table(host, "Ben")
        session_factory.start_game(host)
        matches = [cluster.create_match(host), cluster.create_match(guest)]
        return (
            matches[steps[move_index].seat],
            matches[1 - steps[move_index].seat],
            steps[move_index].move,
        )

    return resume_game


def is_turn_handover(step, next_steps):
    return step.move == END_TURN and next_steps and next_steps[0].seat == 1 - step.seat


def is_last_move(step, next_steps):
    return not next_steps


def count_turn_sounds(driver):
    driver.advance_time(10)
    return driver.app.sounds.requests.count(("your_turn", 0))


def start_game_at_guest_turn(cluster):
    ada, ben = cluster.start_game("Ben")
    while not (ben.is_local_turn and isinstance(ben.state.tasks[-1], tasks.Turn)):
        play_first_legal_moves([ada, ben], 1)
    return ada, ben


def test_remote_undo_closes_state_dialog_and_shows_caption(cluster, resume_game):
    deciding_match, other_match, move = resume_game(is_turn_handover)
    driver = open_table_window(cluster, other_match)
    deciding_match.play_moves([move])
    wait_until(lambda: other_match.is_local_turn, driver)
    driver.app.scene.view.show_dialog(Dialog("About this position", ""))
    driver.app.show_dialog(unrelated := Dialog("About something else", ""))
    captions = []
    driver.app.scene.view.animator.show_caption = lambda _seat, text: captions.append(
        "".join(getattr(part, "text", part) for part in text if not isinstance(part, Icon)).strip()
    )
    deciding_match.undo_move_batch()
    wait_until(lambda: not other_match.is_local_turn, driver)
    assert driver.app.dialogs == [unrelated]
    assert captions[-1] == f"{deciding_match.deciding_seat.name} took a move back"


def test_passing_turn_to_remote_human_shows_no_warning(cluster):
    _ada, ben = cluster.start_game("Ben")
    driver = open_table_window(cluster, ben)
    driver.app.settings.apply_changes(warn_before_draw=True)
    driver.app.scene.view.submit_moves(ben.state.legal_moves()[0])
    assert (driver.app.dialogs, ben.is_local_turn, ben.undo_block_reason) == ([], False, None)


def test_waiting_for_host_draw_does_not_repeat_turn_sound(cluster, resume_game):
    deciding_match, _other, move = resume_game(
        lambda step, next_steps: [next_step.seat for next_step in next_steps] == [CHANCE, step.seat]
    )
    driver = open_table_window(cluster, deciding_match)
    deciding_match.play_moves([move])
    deciding_match.update = lambda bots_may_move: None  # simulate a response delayed past a frame
    driver.advance_time(0)
    del deciding_match.update
    wait_until(lambda: deciding_match.is_local_turn, driver)
    assert count_turn_sounds(driver) == 0


def test_seating_change_preserves_selection_and_dialog(cluster):
    ada, ben, cy = cluster.start_game("Ben", "Cy")
    while not (ben.is_local_turn and isinstance(ben.state.tasks[-1], tasks.Turn)):
        play_first_legal_moves([ada, ben, cy], 1)
    driver = open_table_window(cluster, ben)
    view = driver.app.scene.view
    selection = Selection(1, tile=view.player.hand[0], rotated_space=ben.state.map.spaces[0].id)
    view.set_selection(selection)
    view.show_dialog(dialog := Dialog("About this position", ""))
    cy.close()
    wait_until(lambda: not ada.snapshot.lobby_state.is_connected(cy.snapshot.public_key), ada)
    ada.session.commands.set_substitute_bot(2, "easy")
    wait_until(lambda: not ben.seats[2].is_human, driver)
    assert (view.selection, driver.app.dialogs) == (selection, [dialog])


def test_state_reset_clears_selection(cluster, monkeypatch):
    monkeypatch.setattr(lan_match, "_MAX_ANIMATED_MOVES", 0)
    ada, ben = start_game_at_guest_turn(cluster)
    driver = open_table_window(cluster, ada)
    view = driver.app.scene.view
    view.set_selection(Selection(0, piece=next(iter(ada.state.component_index.piece))))
    play_first_legal_moves([ada, ben], 1)
    driver.advance_time(0)
    assert not view.can_cancel


def test_table_follows_seat_reassignment(cluster):
    ada, ben = start_game_at_guest_turn(cluster)
    host_driver = open_table_window(cluster, ada)
    eve = cluster.create_match(cluster.join_table(ada.session, "Eve"))
    driver = open_table_window(cluster, eve)
    view = driver.app.scene.view
    ben.close()
    wait_until(
        lambda: not ada.snapshot.lobby_state.is_connected(ben.snapshot.public_key), host_driver
    )
    ada.session.commands.reassign_seat(1, eve.snapshot.public_key)
    wait_until(lambda: eve.is_local_turn, driver)
    assert count_turn_sounds(driver) == 1
    view.set_selection(Selection(1, tile=view.player.hand[0]))

    ben = cluster.create_match(cluster.join_table(ada.session, "Ben"))
    wait_for_text("Eve is playing your seat.", open_table_window(cluster, ben))
    wait_for_text("Ben is back.", host_driver)
    ada.session.commands.reassign_seat(1, ben.snapshot.public_key)
    wait_for_text("Watching", driver)
    assert not view.can_cancel


def test_host_dialog_does_not_block_bots(cluster):
    ada, _ben = cluster.start_game("Ben", bots=["random"])
    move_count = len(ada.history)
    assert ada.state.decider == 2
    driver = open_table_window(cluster, ada)
    driver.app.show_dialog(Dialog("Left open", ""))
    wait_until(lambda: len(ada.history) > move_count, driver)


def test_toast_does_not_cover_waiting_banner(cluster):
    ada, ben = cluster.start_game("Ben")
    driver = open_table_window(cluster, ada)
    ben.close()
    wait_for_text("Waiting for Ben", driver)
    driver.app.show_toast("This laptop hosts the table now.")
    assert driver.has_text("hosts the table now")
    assert not [
        error
        for error in driver.find_text_layout_errors()
        if "Waiting for" in error and "hosts" in error
    ]


def test_remote_undo_of_last_move_closes_results(cluster, resume_game):
    deciding_match, other_match, move = resume_game(is_last_move)
    driver = open_table_window(cluster, other_match)
    table = driver.app.scene
    deciding_match.play_moves([move])
    wait_for_text("Play again", driver)
    deciding_match.undo_move_batch()
    wait_until(lambda: not other_match.state.is_over, driver)
    assert driver.app.scenes == [table]


@pytest.mark.parametrize(("button_index", "scene_type"), [(1, LobbyScene), (2, JoinScene)])
def test_rematch_opens_lobby_or_join_scene(cluster, resume_game, button_index, scene_type):
    deciding_match, other_match, move = resume_game(is_last_move)
    driver = open_table_window(cluster, other_match)
    deciding_match.play_moves([move])
    click_hotspot_when_enabled(driver, "again")
    click_hotspot_when_enabled(driver, "dialog", button_index)
    assert (type(driver.app.scene), driver.app.navigator.match) == (scene_type, None)
    wait_until(
        lambda: (
            deciding_match.snapshot.role == "searching"
            or deciding_match.snapshot.lobby_state.unfilled_seat_count
        ),
        deciding_match,
    )


def test_table_handles_random_input_during_remote_moves_and_undos(cluster):
    ada, ben = cluster.start_game("Ben")
    monkey = Monkey(rng := Random(1), "en")
    app = cluster.register_resource(monkey.app)
    app.navigator.show_lan_match(ben)
    table = app.scene
    for _ in range(120):
        monkey.send_random_input()
        while app.scene is not table:
            app.pop_scene()
        for match in (ada, ben):
            if match is ada and not ada.undo_block_reason and rng.random() < 0.3:
                ada.undo_move_batch()
            elif match.is_local_turn and rng.random() < 0.5:
                match.play_moves(choose_move_batch(match.state, rng, randomness=0.1))
        wait_until(lambda: monkey.render_frame(0.05) or are_peers_synchronized(ada, ben), ada)
        assert monkey.list_clickable_hotspots()
