"""Tests of prompts, disabled reasons, previews and dialogs in constructed states."""

from pygame import Vector2, image

from rules.nucleum.moves import Use
from tests.support.nucleum_positions import PositionBuilder, begin_action, play_moves


def get_hover_text(driver, key):
    driver.hover(key, tooltip=True)
    return " ".join(driver.get_texts())


def create_state_with_played_tile(tile, builder=None, **seat_fields):
    state = (
        (builder or PositionBuilder(3)).configure_seat(0, hand=[tile], **seat_fields).build_state()
    )
    play_moves(state, f"play {tile}")
    return state


def test_unavailable_site_shows_reason(open_nucleum_table):
    builder = PositionBuilder(3).add_piece(0, "mine 1", "Chemnitz mine 1")
    driver = open_nucleum_table(create_state_with_played_tile("T06", builder, thaler=2, workers=0))
    driver.click(("piece", 0, "residence 1"))
    assert "Not in your network." in get_hover_text(driver, ("site", "Leipzig 1"))
    assert "for another kind of building" in get_hover_text(driver, ("site", "Chemnitz 1"))
    assert "Needs 2 more Thaler." in get_hover_text(driver, ("site", "Chemnitz 3"))
    assert "Costs [thaler] 4 Thaler." in get_hover_text(driver, ("site", "Chemnitz 3"))


def test_required_conversion_is_offered_and_undone_with_move(open_nucleum_table):
    driver = open_nucleum_table(create_state_with_played_tile("T06", thaler=3, workers=2))
    driver.click(("piece", 0, "residence 1"))
    assert "Pay with [worker] 1 worker." in get_hover_text(driver, ("site", "Leipzig 3"))
    driver.click(("site", "Leipzig 3"))
    driver.click(("dialog", 0))
    assert not driver.match.history
    driver.click(("site", "Leipzig 3"))
    driver.click(("dialog", 1))
    player = driver.match.state.players[0]
    assert (player.thaler, player.workers, player.sites.bit_count()) == (0, 1, 1)
    driver.press_keys("ctrl+z")
    player = driver.match.state.players[0]
    assert (player.thaler, player.workers, player.sites) == (3, 2, 0)
    driver.press_keys("ctrl+y")
    assert driver.match.state.players[0].sites.bit_count() == 1


def test_site_can_be_selected_before_building(open_nucleum_table):
    driver = open_nucleum_table(create_state_with_played_tile("T06"))
    driver.click(("site", "Leipzig 2"))
    assert ("piece", 0, "residence 1") not in driver.get_clickable_keys()
    driver.click(("piece", 0, "factory 2"))
    assert [str(step.move) for step in driver.match.history][1:] == [
        "pick factory 2",
        "build on Leipzig 2",
    ]


def test_railway_preview_shows_matches_completed_line_and_last_tile(open_nucleum_table):
    builder = PositionBuilder(3).add_railway(1, "Aussig-Praha 2", "T16")
    driver = open_nucleum_table(builder.configure_seat(0, hand=["T17"]).build_state())
    driver.click(("hand", 0, "SA3"))
    driver.hover(("space", "Aussig-Praha 1"))
    assert driver.has_text("Ada: Urbanize")
    assert driver.has_text("Completes the line.")
    assert driver.has_text("Your last tile with Urbanize, Industrialize.")
    driver.press_keys("r")
    assert driver.has_text("No end matches.")
    driver.click(("hand", 0, "T17"))
    driver.hover(("space", "Aussig-Praha 1"))
    assert driver.has_text("Ada: Achievements, Contract")
    assert driver.has_text("Jonas: Achievements")
    assert not driver.has_text("Your last tile")


def test_off_turn_match_prompt_names_deciding_player(open_nucleum_table):
    state = (
        PositionBuilder(3)
        .add_railway(1, "Aussig-Praha 2", "T16")
        .configure_seat(0, hand=["T17"])
        .build_state()
    )
    play_moves(state, "make T17 a railway", "lay it on Aussig-Praha 1, turned", "end turn")
    driver = open_nucleum_table(state)
    assert driver.has_text("Jonas (off turn): use an action")
    assert ("use", Use("achievements", "T16", 0)) in driver.get_clickable_keys()


def create_energize_builder():
    builder = (
        PositionBuilder(3)
        .add_lines(0, "Brüx-Glashütte", "Dresden-Glashütte", "Riesa-Dresden")
        .add_nucleums("Glashütte")
    )
    builder.add_piece(0, "factory 2", "Dresden 4").add_piece(0, "mine 1", "Brüx mine 1", cubes=3)
    return builder.add_piece(1, "turbine 1", "Glashütte turbine 1").add_piece(
        2, "turbine 1", "Glashütte turbine 2"
    )


def test_planner_orders_plans_from_cheapest_to_least_uranium(open_nucleum_table):
    driver = open_nucleum_table(create_state_with_played_tile("T07", create_energize_builder()))
    driver.click(("site", "Dresden 4"))
    plans = [text for text in driver.get_texts() if " for " in text and "[thaler]" in text]
    assert plans == [
        "2[uranium] 1[coal] for 2[thaler]",
        "1[uranium] 3[coal] for 3[thaler]",
        "5[coal] for 5[thaler]",
    ]
    driver.click(("fuel", "turbine", 2, "more"))
    driver.click(("fuel", "coal", "Silesia", "less"))
    assert driver.has_text("Needs 1 more power.")
    driver.click(("coal", "Silesia"))
    driver.click(("energize",))
    assert [player.thaler for player in driver.match.state.players] == [2, 4, 5]


def test_waiting_player_can_plan_but_not_play(open_nucleum_table):
    driver = open_nucleum_table(create_energize_builder().build_state(turn=1))
    driver.click(("site", "Dresden 4"))
    assert driver.has_text("Waiting for Jonas. Ada is looking ahead.")
    assert ("energize",) not in driver.get_clickable_keys()
    driver.press_keys("escape")
    assert driver.has_text("Jonas: pick a tile")
    assert not driver.match.history


def test_default_uranium_storage_can_be_changed(open_nucleum_table):
    state = (
        PositionBuilder(3)
        .add_piece(0, "mine 2", "Brüx mine 1")
        .configure_seat(0, hand=["T04"])
        .build_state()
    )
    play_moves(begin_action(state, "T04", "industrialize"), "pick mine 1", "build on Brüx mine 2")
    driver = open_nucleum_table(state)
    driver.click(("site", "Brüx mine 1"))
    driver.click(("store", "confirm"))
    assert driver.match.state.players[0].cubes == (1, 1, 0, 0)


def test_end_turn_warns_of_unused_actions(open_nucleum_table):
    builder = PositionBuilder(3).configure_seat(0, contracts=["C07"], achievements=6)
    driver = open_nucleum_table(create_state_with_played_tile("T06", builder))
    driver.click(("end_turn",))
    assert driver.has_text("Urbanize")
    assert driver.has_text("fulfil “6 achievements held”")
    driver.press_keys("escape")
    assert driver.match.state.turn == 0


def test_double_click_on_end_turn_ends_one_turn(open_nucleum_table):
    state = (
        PositionBuilder(3)
        .add_railway(1, "Aussig-Praha 2", "T16")
        .configure_seat(0, hand=["T17"])
        .build_state()
    )
    play_moves(
        state, "make T17 a railway", "lay it on Aussig-Praha 1, turned", "achievements (T17b)"
    )
    play_moves(state, "contract (T17a)", "take C05 into slot 1")
    driver = open_nucleum_table(state)
    driver.double_click(("end_turn",))
    assert (driver.match.state.decider, driver.app.dialogs) == (1, [])


def test_draw_shows_warning_and_blocks_undo(open_nucleum_table):
    driver = open_nucleum_table(create_state_with_played_tile("T02"), warn_before_draw=True)
    driver.click(("offer", 0))
    driver.click(("held", 0, 0))
    assert driver.has_text("nothing before it can be undone")
    driver.click(("dialog", 1))
    assert not driver.app.settings.current.warn_before_draw
    assert "Something new was turned up" in get_hover_text(driver, ("undo",))
    driver.click(("convert", "worker"))
    driver.click(("undo",))
    assert driver.match.state.players[0].workers == 2


def test_milestone_tooltip_shows_all_rewards(open_nucleum_table):
    builder = PositionBuilder(2).configure_seat(0, achievements=8).configure_seat(1, markers=[3])
    builder.add_piece(0, "mine 1", "Brüx mine 2").set_side_board(
        milestone_tiles=["turbines", "mines", "railways", "buildings"]
    )
    driver = open_nucleum_table(builder.build_state())
    driver.click(("recharge",))
    hover_text = get_hover_text(driver, ("milestone", 7))
    for expected_text in (
        "Worth 3[vp]",
        "×3 tier (7–9)",
        "You place a [nucleum] Nucleum",
        "Ada +6, Jonas +2",
    ):
        assert expected_text in hover_text
    assert "Needs 1 more achievement." in get_hover_text(driver, ("milestone", 9))


def test_unfulfillable_contract_is_marked(open_nucleum_table):
    builder = (
        PositionBuilder(2)
        .add_rubble("Praha 1", "Praha 2", "Praha 3", "Praha 4")
        .configure_seat(0, contracts=["C13"])
    )
    assert "It can no longer be met." in get_hover_text(
        open_nucleum_table(builder.build_state()), ("held", 0, 0)
    )


def test_last_round_is_announced(open_nucleum_table):
    driver = open_nucleum_table(
        PositionBuilder(3).add_end_conditions("tiles", "vp").build_state(round=9, last_round=9)
    )
    assert driver.has_text("last round!")
    assert "Met by Ada." in get_hover_text(driver, ("condition", "vp"))


def test_log_entry_expands_and_highlights_map_element(open_nucleum_table):
    driver = open_nucleum_table(3)
    for name in "ABC":
        driver.click(("experiment", name))
    driver.click(("hand", 0, "SC1"))
    driver.click(("space", "Dresden-Bautzen 1"))
    driver.click(("end_turn",))
    driver.click(("dialog", 1))
    driver.press_keys("l")
    driver.wait_until_idle()
    assert driver.has_text("Ada laid a railway on Dresden–Bautzen")
    assert not driver.has_text("−1[worker]")
    driver.click(("log", 1))
    assert driver.has_text("−1[worker]")
    space_rect = driver.get_hotspot(("space", "Dresden-Bautzen 1")).rect.inflate(30, 30)
    highlighted_pixels = image.tobytes(driver.app.surface.subsurface(space_rect), "RGB")
    driver.hover(("log", 0))
    assert image.tobytes(driver.app.surface.subsurface(space_rect), "RGB") != highlighted_pixels


def test_seat_click_toggles_player_board(open_nucleum_table):
    driver = open_nucleum_table(PositionBuilder(3).build_state())
    driver.click(("seat", 2))
    assert driver.get_hotspot(("hand", 2, "SC1"))
    driver.click(("seat", 2))
    assert driver.get_hotspot(("hand", 0, "SA1"))


def test_zoom_is_anchored_at_mouse_and_hit_testing_follows_pan(open_nucleum_table):
    driver = open_nucleum_table(create_state_with_played_tile("T06"))
    before = driver.get_hotspot(("site", "Dresden 1")).rect
    driver.scroll_wheel(1, target=("site", "Dresden 1"))
    driver.scroll_wheel(1)
    after = driver.get_hotspot(("site", "Dresden 1")).rect
    assert after.w > before.w * 1.8
    assert Vector2(after.center).distance_to(before.center) < 3
    driver.drag(Vector2(600, 300), Vector2(540, 340))
    assert (
        Vector2(driver.get_hotspot(("site", "Dresden 1")).rect.center).distance_to(
            Vector2(after.center) + Vector2(-60, 40)
        )
        < 2
    )
    driver.click(("site", "Dresden 1"))
    assert driver.view.selection.site == "Dresden 1"


def test_selection_survives_resize_and_scaling(open_nucleum_table):
    driver = open_nucleum_table(create_state_with_played_tile("T06"))
    driver.click(("piece", 0, "residence 1"))
    for size, pixel_ratio in (
        ((1707, 960), 1.5),
        ((1280, 720), 2),
        ((1400, 1050), 1),
        ((2560, 1080), 1),
    ):
        driver.resize(size, pixel_ratio)
        assert driver.has_text("pick a site for Residence I")
        assert driver.find_text_layout_errors() == []
    driver.click(("site", "Praha 1"))
    assert str(driver.match.history[-1].move) == "build on Praha 1"


def test_player_name_is_not_parsed_as_markup(open_nucleum_table):
    driver = open_nucleum_table(
        PositionBuilder(2).build_state(), names=("{thaler} %s {0}", "Błażej Żółć")
    )
    assert driver.has_text("{thaler} %s {0}: pick a tile")
    assert driver.has_text("Błażej Żółć")


def test_undo_and_end_turn_buttons_have_fixed_positions(open_nucleum_table):
    driver = open_nucleum_table(create_state_with_played_tile("T46"))
    button_rects = [driver.get_hotspot((key,)).rect for key in ("undo", "end_turn")]
    driver.click(("end_turn",))
    driver.click(("dialog", 1))
    assert [driver.get_hotspot((key,)).rect for key in ("undo", "end_turn")] == button_rects
    assert ("end_turn",) not in driver.get_clickable_keys()


def test_unusable_technology_requires_confirmation(open_nucleum_table):
    builder = PositionBuilder(3, "DAB").configure_seat(
        0, contracts=["C06"], hand=["T01", "T02", "T03"]
    )
    state = builder.configure_seat(0, thaler=0, workers=0).build_state()
    play_moves(state, "play T01", "fulfil C06", "convert a worker")
    driver = open_nucleum_table(state)
    assert driver.has_text("unusable now")
    driver.click(("technology", "D3"))
    assert driver.has_text("that would be lost")
    driver.click(("dialog", 0))
    assert not driver.match.state.players[0].technologies


def test_off_turn_action_warns_when_bot_moves_next(open_nucleum_table):
    state = (
        PositionBuilder(3)
        .add_railway(2, "Aussig-Praha 2", "T16")
        .configure_seat(0, hand=["T17"])
        .build_state()
    )
    play_moves(state, "make T17 a railway", "lay it on Aussig-Praha 1, turned", "end turn")
    driver = open_nucleum_table(state, kinds=("human", "easy"), warn_before_draw=True)
    driver.click(("use", Use("achievements", "T16", 0)))
    assert driver.has_text("The next player moves at once")


def test_reward_preview_accounts_for_supply_limits(open_nucleum_table):
    state = PositionBuilder(2).configure_seat(0, achievements=3).build_state()
    play_moves(state, "recharge", "place a marker on 3")
    assert open_nucleum_table(state).has_text("Glashütte  +1[worker] (no room for [uranium])")
    driver = open_nucleum_table(PositionBuilder(2).configure_seat(0, workers=18).build_state())
    assert driver.has_text("A Recharge now pays 6[thaler] (no workers left).")


def test_prompt_offers_only_available_actions(open_nucleum_table):
    driver = open_nucleum_table(
        PositionBuilder(2).configure_seat(0, workers=0, thaler=0).build_state()
    )
    driver.click(("hand", 0, "SA3"))
    assert driver.has_text("a railway needs a worker")
    assert driver.has_text("Urbanize (no use now)")
    driver.click(("play",))
    assert driver.has_text("no action can be used, so end your turn")
    assert open_nucleum_table(
        PositionBuilder(3).add_end_conditions("tiles", "vp").build_state(round=9, last_round=9)
    ).has_text("Ada (last turn):")


def test_log_shows_discards_separately_and_kings_day_when_collapsed(open_nucleum_table):
    driver = open_nucleum_table(
        PositionBuilder(2)
        .configure_seat(0, achievements=3)
        .configure_seat(1, markers=[2])
        .build_state()
    )
    for key in ("recharge",), ("milestone", 3), ("plant", "Zittau"):
        driver.click(key)
    driver.wait_until_idle()
    driver.press_keys("l")
    assert driver.has_text("gave up 3[achievement]")
    driver.click(("end_turn",))
    driver.wait_until_idle()
    assert driver.has_text("King's Day, for the highest")


def test_prompt_identifies_energize_preview(open_nucleum_table):
    driver = open_nucleum_table(create_energize_builder().build_state())
    driver.click(("site", "Dresden 4"))
    assert driver.has_text("Ada: only a preview, until you have Energize")
