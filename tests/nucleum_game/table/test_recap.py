"""Tests of the recap of the rivals' turns, its marks and its replay, in both games."""

import re
from random import Random

import pytest

from nucleum_game.games.nucleum.text.log_formatter import NucleumLogFormatter
from nucleum_game.games.nucleum.text.phrases import format_contract_name
from nucleum_game.games.powergrid.text.log_formatter import PowerGridLogFormatter
from nucleum_game.i18n import _
from nucleum_game.match import Match
from nucleum_game.seats import parse_seats
from nucleum_game.storage.saves import SavedGame
from nucleum_game.table import recap_panel
from nucleum_game.table.log_formatter import LogAction, LogEntry
from nucleum_game.table.recap import build_recap
from nucleum_game.ui.text import Icon
from rules import AppliedMove
from rules.nucleum import events, moves, tasks
from rules.powergrid import events as powergrid_events
from tests.nucleum_game.games.nucleum.test_prompts import play_moves_by_text
from tests.support.nucleum_positions import PositionBuilder
from tools.random_games import play_random_moves


def create_entry(seat, move_index, *acting_seats):
    actions = tuple(LogAction(actor, [f"{actor}@{move_index}"], []) for actor in acting_seats)
    return LogEntry(seat, [], actions=actions, move_index=move_index)


def test_recap_has_rival_actions_since_previous_turn_including_off_turn_ones():
    entries = [
        create_entry(None, 0),
        create_entry(2, 1, 2),
        create_entry(0, 2, 0, 2),
        create_entry(1, 3, 1, 0, 1),
        create_entry(2, 4, 2),
        create_entry(0, 5, 0),
    ]
    recap = build_recap(entries, 0)
    texts = {
        seat: [it.text[0] for it in actions] for seat, actions in recap.actions_by_seat.items()
    }
    assert (texts, recap.move_index) == ({2: ["2@2", "2@4"], 1: ["1@3", "1@3"]}, 2)
    assert build_recap([create_entry(None, 0), create_entry(0, 1, 0)], 0) is None


@pytest.fixture
def driver_after_rival_turn(open_nucleum_table):
    """A hot-seat table on which Ada has built a mine and taken a contract, and Jonas is to move."""
    state = PositionBuilder(2).build_state()
    tile = next(
        tile
        for tile in state.component_index.tile.values()
        if {use.action for use in tile.uses} == {"industrialize", "contract"}
    )
    uses = {use.action: str(use) for use in tile.uses}
    driver = open_nucleum_table(
        PositionBuilder(2).configure_seat(0, hand=[tile.id]).build_state(), (1366, 768)
    )
    play_moves_by_text(
        driver, f"play {tile.id}", uses["industrialize"], "pick mine 1", "build on Aussig mine 1"
    )
    play_moves_by_text(driver, uses["contract"], f"take {driver.match.state.offer[1]} into slot 2")
    driver.view.submit_moves(moves.END_TURN)
    driver.wait_until_idle()
    return driver


def test_recap_names_and_marks_every_action(driver_after_rival_turn, monkeypatch):
    driver, marks = driver_after_rival_turn, []
    state = driver.match.state
    contract_id = next(
        event.contract
        for move in driver.match.history
        for event in move.events
        if isinstance(event, events.ContractTaken)
    )
    name = format_contract_name(state.component_index.contract[contract_id])
    assert driver.has_text(f"Ada built Mine I in Aussig, took “{name}”")
    monkeypatch.setattr(
        recap_panel, "draw_marks", lambda *args: marks.extend(recap_panel.list_marks(*args))
    )
    driver.app.request_redraw()
    driver.app.render_frame()
    assert {it.key: seats for it, seats in marks} == {
        ("site", "Aussig mine 1"): [0],
        ("offer", 1): [0],
    }


@pytest.mark.parametrize("uses_key", [True, False])
def test_watch_again_replays_turn_without_changing_match(driver_after_rival_turn, uses_key):
    driver = driver_after_rival_turn
    revision, mine_counts = driver.match.revision, []
    driver.press_keys("w") if uses_key else driver.click(("watch again",))
    while not driver.view.is_local_decision:
        mine_counts.append(sum(map(bool, driver.view.state.players[0].mines)))
        driver.advance_time(0.1)
    assert (mine_counts[0], mine_counts[-1]) == (0, 1)
    assert mine_counts.count(1) > 3
    assert not driver.view.playback.is_replaying
    assert (driver.match.revision, driver.view.viewer_seat) == (revision, 1)


@pytest.mark.parametrize(("game", "seat_count"), [("nucleum", 4), ("powergrid", 6)])
@pytest.mark.usefixtures("language")
def test_recap_and_log_are_never_truncated(open_table, game, seat_count):
    saved_game = SavedGame.create_new_game(
        game, parse_seats(",".join(["human"] * seat_count)), {}, 1
    )
    rng = Random(1)
    for _sample in range(3):
        play_random_moves(saved_game, rng, 90)
        driver = open_table(Match(saved_game.copy()))
        for _state in ("recap", "log"):
            panel_rect = driver.get_hotspot(("panel", ("log", "background"))).rect
            texts = [text for text in driver.app.texts if panel_rect.contains(text.rect)]
            assert texts
            assert [text.text for text in texts if text.is_truncated or "…" in text.text] == []
            driver.press_keys("l")


def test_watch_again_is_labelled_until_escape_ends_it(driver_after_rival_turn):
    driver = driver_after_rival_turn
    driver.press_keys("w")
    driver.advance_time(0.1)
    assert driver.has_text("Watching again: Ada")
    driver.press_keys("escape")
    scenes = driver.view.context.scenes
    assert (scenes.scene.view, scenes.dialogs) == (driver.view, [])
    assert driver.view.is_local_decision
    assert not driver.has_text("Watching again")


def format_actions(formatter_type, state, *move_events):
    formatter = formatter_type(parse_seats("human,human"), [])
    formatter.format_new_moves(state, [AppliedMove(0, None, move_events)])
    return [action for entry in formatter.entries for action in entry.actions]


@pytest.mark.parametrize(("resource", "icon"), [("workers", "worker"), ("thaler", "thaler")])
def test_subsidy_icon_is_the_gained_resource(resource, icon):
    state = PositionBuilder(2).build_state()
    use = next(use for use in state.component_index.perks if use.action == "thaler_or_worker")
    (action,) = format_actions(
        NucleumLogFormatter, state, events.ActionBegan(0, use), events.Changed(0, resource, 1)
    )
    assert action.short_text == [Icon(icon), "+1"]


def test_build_icon_is_the_piece_kind():
    state = PositionBuilder(2).build_state()
    for piece_id, piece in state.component_index.piece.items():
        event = events.Built(0, piece_id, "Aussig mine 1")
        (action,) = format_actions(NucleumLogFormatter, state, event)
        assert action.short_text[0] == Icon(piece.kind)


def test_power_grid_short_texts_have_price_and_fuel_counts():
    actions = format_actions(
        PowerGridLogFormatter,
        None,
        powergrid_events.Offered(0, 7, 7),
        powergrid_events.PlantBought(0, 7, 9, ()),
        powergrid_events.Offered(1, 4, 4),
        *(powergrid_events.FuelBought(0, name, 3, 0) for name in ("coal", "oil", "coal")),
    )
    assert [action.short_text for action in actions] == [
        [Icon("plant"), "7: ", "9", Icon("elektro")],
        [Icon("gavel"), "4"],
        [Icon("coal"), "×2", " ", Icon("oil"), "×1"],
    ]


def test_refilled_contract_is_tagged_at_left_edge(driver_after_rival_turn):
    driver = driver_after_rival_turn
    card_rect = driver.get_hotspot(("offer", 1)).rect
    (tag,) = [text for text in driver.app.texts if text.text.startswith("[plus][seat_")]
    assert card_rect.top < tag.rect.centery < card_rect.bottom
    assert tag.rect.right == pytest.approx(card_rect.left, abs=5)
    assert driver.find_text_layout_errors() == []


def test_energize_action_names_the_building():
    saved_game = SavedGame.create_new_game("nucleum", parse_seats("human,human"), {}, 1)
    saved_game.apply_pending_draws()
    play_random_moves(saved_game, Random(1), 4)
    state = saved_game.game_log.state
    site = next(it for it in state.map.sites if it.bit & state.neutral_sites)
    event = events.Energized(0, site.id, "Riesa", tasks.Fuel((0, 0)), 1)
    (action,) = format_actions(NucleumLogFormatter, state, event)
    assert re.fullmatch(rf"energized \w+ \(neutral\) in {site.city.name}", action.text[0])


@pytest.mark.parametrize("size", [(1280, 650), (1366, 768)])
@pytest.mark.usefixtures("language")
def test_waiting_text_is_not_truncated(open_nucleum_table, size):
    driver = open_nucleum_table(PositionBuilder(2).build_state(), size)
    play_moves_by_text(driver, "recharge")
    while driver.match.state.turn == 0:
        legal_moves = driver.match.state.legal_moves()
        driver.view.submit_moves(
            moves.END_TURN if moves.END_TURN in legal_moves else legal_moves[0]
        )
    driver.wait_until_idle()
    driver.press_keys("w")
    driver.advance_time(0.3)
    expected = _("Click your tiles or pieces to try them. Nothing is played.")
    assert driver.has_text(expected)
    assert [text.is_truncated for text in driver.app.texts if text.text == expected] == [False]
