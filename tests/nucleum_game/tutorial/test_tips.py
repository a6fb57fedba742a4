"""Tests of tutorial tips in a normal game."""

from fnmatch import fnmatchcase

import pytest

from nucleum_game.app import attract
from nucleum_game.bots import choose_bot_moves
from nucleum_game.match import Match
from nucleum_game.scenes.settings import SettingsScene
from nucleum_game.seats import parse_seats
from nucleum_game.storage import settings
from nucleum_game.tutorial.course import load_course

COURSE = load_course("nucleum")


def start_match(driver, seats="human,baron", seed=1, game="nucleum"):
    driver.app.navigator.show_match(Match.create_new_game(game, parse_seats(seats), {}, seed))
    driver.wait_for_rivals()
    return driver.app.navigator.match


def play_move(driver, chosen_move=None):
    match = driver.app.navigator.match
    match.play_moves([chosen_move or match.state.legal_moves()[0]])
    driver.wait_for_rivals()


def test_tip_appears_once_and_does_not_block_input(tutorial_driver):
    start_match(tutorial_driver)
    assert tutorial_driver.has_text("Tip: Experiments")
    assert not tutorial_driver.app.dialogs
    assert ("experiment", "A") in tutorial_driver.get_clickable_keys()
    tutorial_driver.click(("tip", "dismiss"))
    tutorial_driver.wait_for_rivals()
    assert not tutorial_driver.has_text("Tip:")
    assert settings.load_settings()[0].tips_seen == ("nucleum/experiment",)
    start_match(tutorial_driver)
    assert not tutorial_driver.has_text("Tip:")
    play_move(tutorial_driver)
    assert tutorial_driver.has_text("Tip: Your turn")


def test_tip_stays_visible_until_replaced(tutorial_driver):
    start_match(tutorial_driver)
    tutorial_driver.advance_time(60)
    assert tutorial_driver.has_text("Tip: Experiments")
    play_move(tutorial_driver)
    assert tutorial_driver.has_text("Tip: Your turn")
    play_move(tutorial_driver)
    assert tutorial_driver.has_text("Tip: Your turn")


def test_tips_setting_disables_and_resets_tips(tutorial_driver):
    start_match(tutorial_driver)
    tutorial_driver.click(("tip", "stop"))
    tutorial_driver.wait_for_rivals()
    assert not tutorial_driver.has_text("Tip:")
    assert not settings.load_settings()[0].tips
    tutorial_driver.app.push_scene(SettingsScene(tutorial_driver.app.context))
    tutorial_driver.click(("tips",))
    tutorial_driver.click(("back",))
    tutorial_driver.wait_for_rivals()
    assert tutorial_driver.has_text("Tip: Experiments")


def test_spectator_replay_and_attract_mode_show_no_tips(tutorial_driver):
    app = tutorial_driver.app
    path = start_match(tutorial_driver).autosave_path
    app.close()
    app.settings.apply_changes(tips_seen=())
    app.navigator.show_match(Match.from_save_at_move(path))
    tutorial_driver.advance_time(1)
    assert not tutorial_driver.has_text("Tip:")
    app.navigator.open_replay(app.navigator.match.to_saved_game())
    tutorial_driver.advance_time(1)
    assert not tutorial_driver.has_text("Tip:")
    app.navigator.show_title()
    tutorial_driver.advance_time(attract.IDLE_TIMEOUT)
    demo = app.scene.demo_app
    demo.navigator.show_match(app.scene.match)
    tutorial_driver.advance_time(1)
    assert not tutorial_driver.has_text("Tip:")
    assert app.settings.current.tips_seen == demo.navigator.context.settings.current.tips_seen == ()


@pytest.mark.parametrize("tip_name", COURSE.tips)
@pytest.mark.usefixtures("language")
def test_every_nucleum_tip_fits_with_four_players(tutorial_driver, tip_name):
    start_match(tutorial_driver, "human,human,human,human")
    tutorial_driver.controller.tip = COURSE.tips[tip_name]
    tutorial_driver.app.request_redraw()
    assert tutorial_driver.find_text_layout_errors() == []
    tip_rect = tutorial_driver.get_hotspot(("note",)).rect
    assert tip_rect.top > tutorial_driver.get_hotspot(("seat", 3)).rect.bottom
    assert not [
        hotspot.key
        for hotspot in tutorial_driver.get_hotspots()
        if (hotspot.highlighted or hotspot.key[0] in ("convert", "end_turn"))
        and hotspot.rect.colliderect(tip_rect)
    ]


@pytest.mark.usefixtures("language")
def test_every_power_grid_tip_fits_with_six_players(tutorial_driver):
    start_match(tutorial_driver, ",".join(["human"] * 6), game="powergrid")
    for tip_name, tip in load_course("powergrid").tips.items():
        tutorial_driver.controller.tip = tip
        tutorial_driver.app.request_redraw()
        assert tutorial_driver.find_text_layout_errors() == [], tip_name
        assert (
            tutorial_driver.get_hotspot(("note",)).rect.top
            > tutorial_driver.get_hotspot(("seat", 5)).rect.bottom
        ), tip_name


@pytest.mark.parametrize(
    ("game", "seat_lists"),
    [("nucleum", ("human,baron", "human,human,human")), ("powergrid", ("human,human,human",))],
)
def test_every_tip_topic_occurs_in_game(tutorial_driver, game, seat_lists):
    topics = set()
    for seats in seat_lists:
        match = start_match(tutorial_driver, seats, game=game)
        while not match.state.is_over:
            for chosen_move in choose_bot_moves(game, "easy", match.state, 1, len(match.history)):
                topics.update(tutorial_driver.controller.iter_topics())
                match.play_moves([chosen_move])
            match.update(bots_may_move=False)
    unmatched_tips = [
        name
        for name, tip in load_course(game).tips.items()
        if not any(fnmatchcase(topic, tip.when) for topic in topics)
    ]
    assert unmatched_tips == []


def test_focus_skips_disable_tips_button_during_rival_turns(tutorial_driver):
    match = start_match(tutorial_driver, "human,easy,easy", seed=0, game="powergrid")
    tutorial_driver.press_keys("tab")
    tutorial_driver.app.request_focus(("region", "south"))
    tutorial_driver.press_keys("return")
    tutorial_driver.advance_time(0)
    assert not match.is_local_turn
    assert tutorial_driver.focus == ("tip", "dismiss")


def test_end_tip_appears_after_trigger_has_passed(tutorial_driver):
    tutorial_driver.app.settings.apply_changes(tips=False)
    match = start_match(tutorial_driver, "human,human")
    while match.state.round != match.state.last_round:
        match.play_moves(choose_bot_moves("nucleum", "easy", match.state, 1, len(match.history)))
        match.update(bots_may_move=False)
    play_move(tutorial_driver)
    tutorial_driver.app.settings.apply_changes(tips=True)
    tutorial_driver.wait_for_rivals()
    assert tutorial_driver.has_text("Tip: The end is near")
