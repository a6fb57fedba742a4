"""Per-frame tests that the effects of a rival's move are not displayed before their animation."""

from typing import NamedTuple

import pytest

from nucleum_game.bots import choose_bot_moves
from nucleum_game.games.powergrid.animation import effects as powergrid_effects
from nucleum_game.match import Match
from nucleum_game.match.lan import session_factory
from nucleum_game.table.animation import banners
from nucleum_game.table.prompt_bar import PROMPT_BAR_KEY
from rules.nucleum.moves import ConvertWorker
from rules.powergrid.moves import Finish
from rules.powergrid.position_builder import build_state
from tests.support.lan import are_peers_synchronized, wait_until
from tests.support.nucleum_table import create_seats
from tests.support.solo_positions import URBANIZE, SoloPositionBuilder

LOCAL_SEAT, RIVAL_SEAT = 0, 1
RIVAL_EFFECTS = {
    "nucleum": [(banners, "draw_caption")],
    "powergrid": [
        (powergrid_effects, name)
        for name in ("draw_bought_fuel", "draw_rising_house", "draw_powered_house")
    ],
}
"""The effects that show a player's action, by game."""


class Frame(NamedTuple):
    prompt: str
    texts: list
    drawn_keys: set
    clickable_keys: set
    log_texts: list


def capture_frame(driver):
    """Render `driver`, including deferred layers, and return a `Frame` of its prompt, texts,
    hotspot keys and log rows.
    """
    driver.app.scene.view.redraw_schedule.cancel_delays()
    driver.app.request_redraw()
    texts, hotspots = driver.get_texts(), driver.get_hotspots()

    def list_texts_in_rect(rect):
        return [drawn.text for drawn in driver.app.texts if rect.contains(drawn.rect)]

    log_row_rects = [hotspot.rect for hotspot in hotspots if hotspot.key[0] == "log"]
    return Frame(
        " ".join(list_texts_in_rect(driver.view.element_rects[PROMPT_BAR_KEY])),
        texts,
        {hotspot.key for hotspot in hotspots},
        set(driver.get_clickable_keys()),
        [text for rect in log_row_rects for text in list_texts_in_rect(rect.inflate(4, 4))],
    )


def choose_moves(match):
    return choose_bot_moves(match.game.NAME, "easy", match.state, 1, match.move_count)


@pytest.fixture(params=["bot", "lan"])
def iter_rival_turns(request, open_table, monkeypatch):
    """A factory of iterators over the animated rival turns of a two-player game.

    Each item pairs the frames that draw the action with the frame after all animations.
    """

    def open_lan_table(game):
        cluster = request.getfixturevalue("cluster")
        host = cluster.host_table(["human", "remote"], game=game)
        guest = cluster.join_table(host, "Jonas")
        session_factory.start_game(host)
        return open_table(cluster.create_match(host)), cluster.create_match(guest)

    def iter_rival_turns(game):
        effect_calls = []
        for module, name in RIVAL_EFFECTS[game]:
            monkeypatch.setattr(module, name, lambda *_arguments: effect_calls.append(1))
        if request.param == "lan":
            driver, guest = open_lan_table(game)
        else:
            seats = create_seats(2, kinds=("human", "easy"))
            driver, guest = open_table(Match.create_new_game(game, seats, {}, 1)), None
        match = driver.match
        driver.press_keys("l")
        while not match.state.is_over:
            driver.app.scene.skip_animations()
            if match.is_local_turn:
                driver.view.submit_moves(*choose_moves(match))
                continue
            # The table is not updated until the rival has moved, as after a delay in the network.
            while not (match.is_local_turn or match.state.is_over):
                if guest:
                    wait_until(lambda: are_peers_synchronized(match, guest), match, guest)
                    if guest.is_local_turn:
                        guest.play_moves(choose_moves(guest))
                else:
                    wait_until(lambda: match.is_local_turn, match)
            driver.advance_time(0)
            action_frames = []
            while driver.view.animation_player.is_running:
                effect_calls.clear()
                frame = capture_frame(driver)
                action_frames += [frame] * bool(effect_calls)
                driver.advance_time(0.1)
            if action_frames:
                yield action_frames, capture_frame(driver)

    return iter_rival_turns


def list_hand_seats(frame):
    return {key[1] for key in frame.drawn_keys if key[0] == "hand"}


def test_nucleum_prompt_hand_and_log_wait_for_rival(iter_rival_turns):
    turn_count = 0
    for action_frames, final_frame in iter_rival_turns("nucleum"):
        if "pick a tile from your hand" not in final_frame.prompt:
            continue
        assert list_hand_seats(final_frame) == {LOCAL_SEAT}
        assert final_frame.log_texts[-1] == "Ada to move"
        for frame in action_frames:
            assert "Jonas" in frame.prompt
            assert "Ada" not in frame.prompt
            assert list_hand_seats(frame) <= {RIVAL_SEAT}
            assert ("recharge",) not in frame.clickable_keys
            assert frame.log_texts[-1] != "Ada to move"
        if (turn_count := turn_count + 1) == 3:
            break
    assert turn_count == 3


def test_powergrid_prompt_decision_panel_and_log_wait_for_rival(iter_rival_turns):
    expected_statuses = {"buying fuel", "building", "running plants"}
    seen_statuses, has_incremental_log = set(), False
    for action_frames, final_frame in iter_rival_turns("powergrid"):
        assert "Ada, " in final_frame.prompt
        for frame in action_frames:
            assert "Jonas is " in frame.prompt
            assert not {("done",), ("pass",)} & frame.clickable_keys
            seen_statuses |= {status for status in expected_statuses if status in frame.prompt}
        has_incremental_log |= action_frames[0].log_texts != action_frames[-1].log_texts
        if seen_statuses == expected_statuses and has_incremental_log:
            break
    assert seen_statuses == expected_statuses
    assert has_incremental_log


def open_solo_table(open_nucleum_table):
    """Open a table at the end of the human's turn. The Baron then builds, and takes Thaler."""
    builder = SoloPositionBuilder().set_queue(URBANIZE).add_lines(1, "Dresden-Glashütte")
    state = builder.add_nucleums("Glashütte").add_railway(1, "Leipzig-Riesa 1")
    driver = open_nucleum_table(state.build_turn_end_state(), kinds=("human", "baron"))
    driver.press_keys("l")
    return driver


def list_texts_with_prefix(frame, prefix):
    return [text for text in frame.texts if text.startswith(prefix)]


def test_baron_turn_shows_no_final_value_early(open_nucleum_table):
    driver = open_solo_table(open_nucleum_table)
    first_frame, initial_pieces = capture_frame(driver), driver.view.state.pieces
    driver.click(("end_turn",))
    has_built = False
    while driver.view.animation_player.is_running:
        frame = capture_frame(driver)
        has_built |= "built" in frame.prompt
        assert "Ada" not in frame.prompt
        assert LOCAL_SEAT not in list_hand_seats(frame)
        assert "Ada to move" not in frame.log_texts
        assert any(text.startswith("built") for text in frame.log_texts) == has_built
        assert (driver.view.state.pieces != initial_pieces) == has_built
        for prefix in ("Round", "forecast"):
            expected_texts = list_texts_with_prefix(first_frame, prefix)
            assert list_texts_with_prefix(frame, prefix) == expected_texts
        driver.advance_time(0.1)
    final_frame = capture_frame(driver)
    assert has_built
    assert "Ada: pick a tile" in final_frame.prompt
    for prefix in ("Round", "forecast"):
        initial_texts = list_texts_with_prefix(first_frame, prefix)
        assert list_texts_with_prefix(final_frame, prefix) != initial_texts


def test_seek_display_replays_moves_without_changing_match(open_nucleum_table):
    driver = open_solo_table(open_nucleum_table)
    initial_digest = driver.match.state.digest()
    driver.click(("end_turn",))

    def collect_prompts():
        prompts = []
        while driver.view.animation_player.is_running:
            prompts.append(capture_frame(driver).prompt)
            driver.advance_time(0.2)
        return list(dict.fromkeys(prompts))

    expected_prompts = collect_prompts()
    expected_log, revision = capture_frame(driver).log_texts, driver.match.revision
    driver.view.seek_display(0)
    assert driver.view.state.digest() == initial_digest
    assert not driver.view.is_local_decision
    driver.advance_time(0)
    assert collect_prompts() == expected_prompts
    assert capture_frame(driver).log_texts == expected_log
    assert driver.match.revision == revision


@pytest.mark.parametrize("game", RIVAL_EFFECTS)
def test_click_that_skips_rival_turn_activates_no_control(open_table, game):
    driver = open_table(
        Match.create_new_game(game, create_seats(2, kinds=("human", "easy")), {}, 1)
    )
    match, view = driver.match, driver.view
    while view.is_local_decision or not match.is_local_turn:
        if match.is_local_turn:
            view.submit_moves(*choose_moves(match))
            assert view.is_local_decision == match.is_local_turn
            view.skip_animations()
        wait_until(lambda: match.is_local_turn, match)
        driver.advance_time(0)
    driver.hover(("menu",))
    assert not view.is_local_decision
    driver.click(("menu",))
    assert view.is_local_decision
    assert view.state is match.state
    assert len(driver.app.scenes) == 1
    driver.click(("menu",))
    assert driver.has_text("Rules guide")


def test_move_for_outdated_displayed_state_is_discarded(open_nucleum_table):
    driver = open_solo_table(open_nucleum_table)
    match, view = driver.match, driver.view
    driver.click(("end_turn",))
    move_count = len(match.history)
    assert view.state is not match.state
    assert ConvertWorker() in match.state.legal_moves()
    view.submit_moves(ConvertWorker())
    assert len(match.history) == move_count
    assert view.is_local_decision


def test_rival_money_is_hidden_until_game_end_is_displayed(open_powergrid_table):
    initial_state = build_state("building")
    cities = [city.name for city in initial_state.area.cities][: initial_state.terms.end_cities]
    state = build_state("building", cities=[cities], waiting=(0, 1), money=(66, 0, 0))
    driver = open_powergrid_table(state, kinds=("human", "easy", "easy"))
    match, view = driver.match, driver.view
    view.submit_moves(Finish())
    wait_until(lambda: match.has_ended, match)
    driver.advance_time(0)
    assert not view.state.is_over
    assert not view.is_money_visible(RIVAL_SEAT)
    view.skip_animations()
    assert view.is_money_visible(RIVAL_SEAT)
