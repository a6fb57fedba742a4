"""Tests of the costs that the table displays and the information that it hides."""

from nucleum_game.games.powergrid.map.cities import get_powered_houses
from nucleum_game.guide.entries import strip_icons
from rules import CHANCE, IllegalMove
from rules.powergrid import moves
from rules.powergrid.position_builder import build_state
from tests.support.powergrid_positions import HIGH_MARKET, buy_plant

RUHR = (("Essen", "Münster"), ("Düsseldorf", "Köln"))


def create_building_state(**fields):
    return build_state(
        "building", cities=RUHR, waiting=(0, 1), **{"offered": HIGH_MARKET, **fields}
    )


def test_city_shows_route_cost_and_plan_shows_total(open_powergrid_table):
    driver = open_powergrid_table(create_building_state(step=2))
    driver.hover(("city", "Köln"), tooltip=True)
    assert driver.has_text(
        "21[elektro] for Ada: 15[elektro] for the house and 6[elektro] to connect"
    )
    assert not driver.app.tooltip_rect.colliderect(driver.get_hotspot(("city", "Düsseldorf")).rect)
    driver.click(("city", "Köln"))
    driver.click(("city", "Düsseldorf"))
    assert driver.has_text("Build for 36[elektro]")
    driver.click(("city", "Aachen"))
    assert driver.has_text("You are 3 Elektro short.")
    driver.click(("build",))
    assert driver.match.state.players[0].money == 14
    driver.press_keys("ctrl+z")
    assert driver.match.state.players[0].money == 50


def test_build_plan_continues_after_plant_replacement_draw(open_powergrid_table):
    driver = open_powergrid_table(create_building_state(offered=(3, *HIGH_MARKET[1:])))
    driver.click(("city", "Duisburg"))
    driver.click(("city", "Dortmund"))
    driver.click(("build",))
    assert [step.seat for step in driver.match.history] == [0, CHANCE, 0]
    assert driver.match.state.players[0].money == 50 - 10 - 12


def test_rejected_first_build_cancels_plan(open_powergrid_table):
    driver = open_powergrid_table(create_building_state(offered=(3, *HIGH_MARKET[1:])))

    def reject_first_batch(_moves):
        del driver.match.play_moves
        raise IllegalMove("the host has declined it")

    driver.match.play_moves = reject_first_batch
    driver.click(("city", "Duisburg"))
    driver.click(("city", "Dortmund"))
    driver.click(("build",))
    assert driver.match.history == []


def test_planned_cities_reduce_bid_budget_and_persist_until_building(open_powergrid_table):
    driver = open_powergrid_table(build_state("auction", cities=RUHR, offered=HIGH_MARKET))
    driver.click(("city", "Dortmund"))
    driver.click(("plant", 30))
    assert driver.has_text("8[elektro] Left after the planned cities")
    driver.click(("pass",))
    while not (driver.view.is_deciding_in("building") and driver.view.viewer_seat == 0):
        driver.view.submit_moves(driver.match.state.legal_moves()[0])
    assert driver.has_text("Build for 12[elektro]")


def test_fuel_cost_is_shown_before_purchase(open_powergrid_table):
    driver = open_powergrid_table(build_state("resources", plants=[(8, 9)], waiting=(0,)))
    driver.click(("own", 8))
    assert driver.has_text("Buy for 3[elektro]")
    driver.click(("fill",))
    driver.click(("fuel", "coal"))
    assert driver.has_text("Buy for 8[elektro]")
    driver.right_click(("fuel", "coal"))
    driver.click(("fuel", "uranium"))
    assert driver.has_text("Your plants have no room for that.")
    driver.click(("buy",))
    player = driver.match.state.players[0]
    assert (player.fuel, player.money) == ((3, 1, 0, 0), 44)


def test_finishing_without_fuel_requires_confirmation(open_powergrid_table):
    driver = open_powergrid_table(build_state("resources", plants=[(8,)], waiting=(0,)))
    driver.click(("done",))
    assert driver.has_text("Buy no more fuel?")
    assert not driver.match.history


def test_best_plants_are_preselected_and_can_be_changed(open_powergrid_table):
    state = build_state(
        "bureaucracy", plants=[(7, 10, 15)], cities=[5], fuel=[(4, 3, 0, 0)], offered=HIGH_MARKET
    )
    driver = open_powergrid_table(state)
    assert driver.view.firing.plants == (10, 15)
    assert driver.has_text("Earn 64[elektro]")
    driver.click(("own", 10))
    assert driver.has_text("Other plants would earn 64[elektro].")
    driver.click(("own", 7))
    driver.click(("run",))
    player = driver.match.state.players[0]
    assert (player.fuel, player.money) == ((2, 0, 0, 0), 114)


def test_hybrid_plant_burns_selected_fuel_mix(open_powergrid_table):
    driver = open_powergrid_table(
        build_state("bureaucracy", plants=[(5,)], cities=[1], fuel=[(2, 2, 0, 0)])
    )
    mixes = set()
    for _ in range(3):
        driver.click(("mix",))
        mixes.add(last_mix := driver.view.firing.fuel)
    assert mixes == {(2, 0, 0, 0), (1, 1, 0, 0), (0, 2, 0, 0)}
    driver.click(("run",))
    assert driver.match.history[0].move.fuel == last_mix


def test_scrapping_shows_lost_fuel(open_powergrid_table):
    state = build_state("auction", plants=[(3, 4, 6)], fuel=[(0, 3, 0, 0)], offered=HIGH_MARKET)
    buy_plant(state, 30)
    state.apply(state.legal_moves()[0])
    driver = open_powergrid_table(state)
    driver.click(("own", 30))
    assert driver.has_text("must stay")
    driver.click(("own", 3))
    assert driver.has_text("3[oil] Fuel that no longer fits")
    driver.click(("scrap",))
    assert driver.match.history[0].move == moves.Scrap(3, oil=3)


def test_double_click_does_not_act_for_next_bidder(open_powergrid_table):
    driver = open_powergrid_table(build_state("auction", offered=HIGH_MARKET))
    driver.click(("plant", 30))
    driver.double_click(("bid",))
    driver.double_click(("drop",))
    assert [step.move for step in driver.match.history] == [moves.Offer(30, 30), moves.DROP_OUT]


def find_revealed_balances(driver):
    """Return the opponents' balances that appear in any text or tooltip."""
    texts = driver.get_texts()
    for hotspot in [hotspot for hotspot in driver.get_hotspots() if hotspot.tooltip]:
        tooltip = hotspot.tooltip() if callable(hotspot.tooltip) else hotspot.tooltip
        texts += map(strip_icons, tooltip.lines)
        texts.append(str(hotspot.disabled_reason))
    return {balance for balance in ("777", "888") if any(balance in text for text in texts)}


def test_opponent_money_is_shown_only_with_open_money(open_powergrid_table):
    for phase in ("auction", "resources", "building", "bureaucracy"):
        for kinds in (("human",) * 3, ("human", "easy", "easy")):
            fields = {"money": (66, 777, 888), "offered": HIGH_MARKET, "waiting": (0, 1, 2)}
            driver = open_powergrid_table(build_state(phase, **fields), kinds=kinds)
            assert driver.has_text("66[elektro]")
            assert find_revealed_balances(driver) == set()
    assert find_revealed_balances(
        open_powergrid_table(build_state(phase, open_money=True, **fields))
    ) == {"777", "888"}


def test_spectator_view_is_independent_of_money(open_powergrid_table):
    for phase in ("auction", "resources", "building", "bureaucracy"):
        screen_texts = []
        for money in ((777, 888, 888), (1, 1, 1)):
            driver = open_powergrid_table(
                build_state(phase, money=money, offered=HIGH_MARKET), kinds=["expert"] * 3
            )
            driver.hover(("city", "Köln"), tooltip=True)
            screen_texts.append(driver.get_texts())
        assert screen_texts[0] == screen_texts[1]


def test_powered_cities_are_highlighted_as_animation_progresses(open_powergrid_table):
    driver = open_powergrid_table(
        build_state("bureaucracy", plants=[(18,)], cities=[("Essen", "Münster", "Kassel")])
    )
    driver.click(("run",))
    assert len(get_powered_houses(driver.view)) < 2
    driver.wait_until_idle()
    assert len(get_powered_houses(driver.view)) == 2


def test_accepted_hint_plays_its_moves(open_powergrid_table):
    driver = open_powergrid_table(create_building_state(plants=[(18, 22)]))
    driver.click(("hint",))
    driver.wait_until_idle()
    assert driver.has_text("build in Duisburg")
    driver.click(("hint", "accept"))
    assert driver.match.state.players[0].city_count > 2
