from itertools import groupby
from types import SimpleNamespace

import pytest
from pygame import Vector2

from nucleum_game.match import Match
from nucleum_game.scenes.score_animation import ScoreAnimation
from nucleum_game.seats import COLOURS, Seat
from nucleum_game.storage.saves import SavedGame
from nucleum_game.ui import confetti
from rules import NOBODY
from tests.support.scenes import StubTableScene, click_hotspots

ROWS = [("Play", "vp", (40, 31, 12)), ("Goals", "goal", (7, 16, 0)), ("Debts", "minus", (0, 0, -3))]


class StubStateMatch(Match):
    state = None


def show_stub_results(driver, rows=ROWS, winners=(0,), names=("Ada", "Jonas", "Mira"), kinds=None):
    """Show the results of a match whose state is a stub with only scores and winners."""
    scores = [sum(column) for column in zip(*(row[2] for row in rows), strict=True)]
    kinds = kinds or ["human"] * len(names)
    seats = [Seat(*seat) for seat in zip(names, COLOURS, kinds, strict=False)]
    match = StubStateMatch(SavedGame.create_new_game("nucleum", seats, {}, seed=1))
    match.state = SimpleNamespace(
        decider=NOBODY, is_over=True, scores=lambda: scores, winners=lambda: list(winners)
    )
    driver.app.navigator.show_match(match)
    driver.app.scenes[0].delegate.show_results(rows)


@pytest.mark.parametrize(
    ("rows", "winners", "headline"),
    [
        (ROWS[:1], [0], "[crown] Ada wins"),
        (ROWS, [1], "[crown] Jonas wins the tie-break"),
        (ROWS, [0, 1], "Ada and Jonas share the victory"),
    ],
)
def test_winner_is_announced_after_score_animation(start_app, rows, winners, headline):
    driver = start_app()
    show_stub_results(driver, rows, winners)
    assert driver.get_texts()[0] == "Final scoring"
    driver.wait_until_idle()
    assert driver.get_texts()[0] == headline


def test_categories_animate_in_order_and_click_skips_to_totals(start_app):
    driver = start_app()
    show_stub_results(driver)
    driver.advance_time(1.9)
    assert driver.get_texts()[0] == "[vp] Play"
    assert (driver.get_texts().count("40"), driver.get_texts().count("7")) == (2, 0)
    driver.click(Vector2(640, 325))
    assert "[seat_yellow] Mira 9 " in " ".join(driver.get_texts())
    assert driver.has_text("[seat_yellow] Mira 12 0 −3")
    assert driver.get_texts().count("47") == 2


def get_ranked_names(driver):
    """Return the names on the score bars, from top to bottom."""
    driver.app.render_frame()
    labels = [
        drawn_text for drawn_text in driver.app.texts if drawn_text.text.startswith("[seat_")
    ][:3]
    return [
        drawn_text.text.split()[1]
        for drawn_text in sorted(labels, key=lambda drawn_text: drawn_text.rect.y)
    ]


def test_leader_changes_and_pitch_rises_with_each_category(start_app):
    driver = start_app()
    show_stub_results(
        driver, [("A", "vp", (5, 1, 9)), ("B", "vp", (9, 2, 0)), ("C", "vp", (0, 11, 0))], [1]
    )
    leaders = []
    while driver.advance_time(0.2):
        leaders.append(get_ranked_names(driver)[0])
    assert [name for name, _run in groupby(leaders)] == ["Ada", "Mira", "Ada", "Jonas"]
    assert get_ranked_names(driver) == ["Jonas", "Ada", "Mira"]
    played_sounds = list(driver.app.sounds.requests)[-4:]
    assert played_sounds == [("tally", 0), ("tally", 1), ("tally", 2), ("victory", 0)]


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_skipping_and_waiting_render_same_frame(start_app, reduced_motion):
    frames = []
    for skip in (False, True):
        driver = start_app()
        driver.app.settings.apply_changes(reduced_motion=reduced_motion)
        show_stub_results(driver)
        if skip:
            driver.press_keys("x")
        else:
            driver.advance_time(driver.app.scene.score_animation.duration + 1)
            assert driver.advance_time(0.1) != reduced_motion
            driver.wait_until_idle()
        driver.app.render_frame()
        frames.append(driver.app.surface.get_buffer().raw)
    assert frames[0] == frames[1]


def test_tie_breaks_order_and_rank_non_winners():
    animation = ScoreAnimation([(9, 7, 7, 7)], [0], [(0, 3, 8, 3)])
    animation.time = animation.duration
    assert [animation.get_rank(seat) for seat in range(4)] == [1, 3, 2, 3]
    assert [animation.get_row_position(seat) for seat in range(4)] == [0, 2, 1, 3]


def test_results_buttons_open_table_title_and_rematch(start_app):
    driver = start_app()
    show_stub_results(driver)
    click_hotspots(driver, "back")
    assert isinstance(driver.app.scene, StubTableScene)
    show_stub_results(driver)
    click_hotspots(driver, "title")
    assert (driver.app.navigator.match, driver.get_clickable_keys()[0]) == (None, ("new",))
    show_stub_results(driver)
    click_hotspots(driver, "again", "start")
    assert sorted(seat.name for seat in driver.app.navigator.match.seats) == [
        "Ada",
        "Jonas",
        "Mira",
    ]


def test_first_game_option_is_off_after_finished_game(start_app):
    show_stub_results(start_app())
    driver = start_app()
    click_hotspots(driver, "new", "start")
    assert driver.app.navigator.match.options["first_game"] is False


@pytest.mark.parametrize(("winner", "expects_confetti"), [(0, True), (1, False)])
def test_confetti_is_drawn_only_for_human_winner(start_app, monkeypatch, winner, expects_confetti):
    draw_times = []
    monkeypatch.setattr(
        confetti, "draw_confetti", lambda _canvas, time, _colours: draw_times.append(time)
    )
    driver = start_app()
    show_stub_results(driver, winners=[winner], kinds=("human", "easy", "human"))
    driver.wait_until_idle()
    driver.app.render_frame()
    assert bool(draw_times) == expects_confetti
