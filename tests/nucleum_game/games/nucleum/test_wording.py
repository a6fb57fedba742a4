"""Tests that the log and hints state gains, costs and routes correctly."""

from nucleum_game.games.nucleum.text.hints import describe_moves
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.text import convert_to_plain_text, create_runs
from nucleum_game.ui.theme import BODY, PAPER
from rules.nucleum import moves
from tests.nucleum_game.games.nucleum.test_prompts import play_moves_by_text
from tests.support.nucleum_positions import PositionBuilder, begin_action, play_moves


def format_plain_text(text):
    return convert_to_plain_text(create_runs(text, PAPER, BODY))


def list_log_lines(view):
    formatter = view.log_formatter
    return [
        format_plain_text(formatter.format_line(entry, line))
        for entry in formatter.entries
        for line in entry.lines
    ]


def test_hint_states_slot_reward_as_gain():
    state = PositionBuilder(2).build_state()
    play_moves(state, "play SA2", "contract (SA2a)")
    (step,) = describe_moves(state, [moves.TakeContract(state.offer[0], 2)]).steps
    assert format_plain_text(step.text).endswith("” and gain 1[uranium]")


def test_log_separates_cost_from_gain_of_same_resource(open_nucleum_table):
    builder = PositionBuilder(2).configure_seat(0, hand=["T06"], tech=["A1"], workers=5)
    driver = open_nucleum_table(builder.build_state())
    play_moves_by_text(driver, "play T06", "industrialize (T06b)", "pick turbine 3")
    driver.view.submit_moves(driver.match.state.legal_moves()[0])
    (line,) = (line for line in list_log_lines(driver.view) if "Turbine III" in line)
    assert line.index("−2[worker]") < line.index("[worker]", line.index("+"))


def test_log_states_given_up_achievements_without_sign(open_nucleum_table):
    driver = open_nucleum_table(PositionBuilder(2).configure_seat(0, achievements=3).build_state())
    play_moves_by_text(driver, "recharge", "place a marker on 0")
    assert "gave up 3[achievement]" in list_log_lines(driver.view)


def test_hint_draws_energize_along_track(open_nucleum_table, monkeypatch):
    builder = PositionBuilder(3).configure_seat(0, hand=["T07"]).add_nucleums("Zittau")
    builder.add_lines(1, "Zittau-Aussig", "Görlitz-Zittau", "Bautzen-Görlitz")
    builder.add_piece(0, "mine 1", "Aussig mine 1", cubes=3)
    builder.add_piece(0, "turbine 1", "Zittau turbine 1")
    state = begin_action(
        builder.add_piece(0, "factory 1", "Bautzen 2").build_state(), "T07", "energize"
    )
    plan = [
        moves.ChooseTarget("Bautzen 2"),
        moves.ChoosePlant("Zittau"),
        *[moves.AddUranium(0)] * 2,
        moves.ENERGIZE,
    ]
    driver, polylines = open_nucleum_table(state), []
    driver.app.render_frame()
    hint = driver.app.scene.hint
    hint.plan = hint.describe_moves(plan)
    monkeypatch.setattr(
        Canvas, "draw_uncached_polyline", lambda _self, points, *_style: polylines.append(points)
    )
    monkeypatch.setattr(
        hint,
        "draw",
        lambda canvas, *_rects: (polylines.clear(), hint.draw_previews(canvas, hint.plan)),
    )
    driver.app.request_redraw()
    driver.app.render_frame()
    points = [point * driver.app.scale for point in polylines[-1]]
    for city in ("Zittau", "Görlitz", "Bautzen"):
        sites = (site for site in state.map.sites if site.city.name == city)
        first_rect, *other_rects = (driver.view.element_rects["site", site.id] for site in sites)
        city_rect = first_rect.unionall(other_rects).inflate(40, 40)
        assert any(map(city_rect.collidepoint, points)), city


def test_recharge_hint_outlines_button_and_not_collapsed_track(open_nucleum_table, monkeypatch):
    state = PositionBuilder(2).configure_seat(0, achievements=2).build_state()
    driver = open_nucleum_table(state, (1366, 768))
    hint, outlined_keys = driver.view.context.scenes.scene.hint, []
    next_state = state.copy()
    next_state.apply(moves.RECHARGE)
    plan = hint.describe_moves([moves.RECHARGE, next_state.legal_moves()[0]])
    assert [step.element_key[0] for step in plan.steps[:2]] == ["recharge", "milestone"]
    monkeypatch.setattr(hint, "draw", lambda canvas: hint.draw_previews(canvas, plan))
    monkeypatch.setattr(
        hint, "_draw_preview", lambda _canvas, step, _rect: outlined_keys.append(step.element_key)
    )
    driver.app.request_redraw()
    driver.app.render_frame()
    assert outlined_keys == [("recharge",)]
