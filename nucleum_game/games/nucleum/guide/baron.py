"""Guide entries on the solo game. In a solo game, values include the active challenges."""

from functools import partial

from nucleum_game.games.nucleum import baron_sprites as sprites
from nucleum_game.games.nucleum.guide import illustrations
from nucleum_game.games.nucleum.guide.illustrations import RIVAL_COLOUR
from nucleum_game.games.nucleum.solo import challenges
from nucleum_game.games.nucleum.text import descriptions, phrases
from nucleum_game.guide import figures
from nucleum_game.guide.entries import (
    Block,
    Figure,
    GuideEntry,
    Heading,
    NumberedList,
    Table,
    parse_markup,
)
from nucleum_game.i18n import _, ngettext
from nucleum_game.ui.rich_text import join_rich_text
from nucleum_game.ui.text import Content, Icon
from nucleum_game.ui.theme import SEAT_COLOURS
from rules.nucleum.baron_components import BaronRules
from rules.nucleum.component_index import MAIN_ACTIONS, ComponentIndex
from rules.nucleum.position import Position


def build_entries(state: Position) -> list[GuideEntry]:
    builders = (
        _build_overview_entry,
        _build_turn_entry,
        _build_building_entry,
        _build_market_entry,
        _build_energize_entry,
        _build_recharge_entry,
        _build_end_entry,
    )
    overview_entry, turn_entry, *other_entries = (
        build_entry(state.component_index, state.solo.rules) for build_entry in builders
    )
    return [
        overview_entry,
        turn_entry,
        _build_railways_entry(state),
        *other_entries,
        _build_challenges_entry(state),
    ]


def _create_logic_card_figure(component_index: ComponentIndex) -> Figure:
    draw_card = partial(
        sprites.draw_logic_card, card=component_index.components.baron.logic_cards[0]
    )
    return figures.create_row_figure([draw_card], size=(262, 96))


def _build_overview_entry(_component_index: ComponentIndex, rules: BaronRules) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "He is your opponent in the solo game, and [his turns](baron-turn) follow fixed "
                "rules. You play as usual, and go first. Two Barons are each other's rivals too."
            )
        ),
        parse_markup(
            _(
                "He starts with {t}{thaler}, {w}{worker}, {b}{building} on the map and a marker on "
                "{space}. He has no income, uranium, achievements or technologies."
            ),
            t=rules.start_thaler,
            w=rules.start_workers,
            b=rules.start_buildings,
            space=rules.start_marker,
        ),
        parse_markup(
            _(
                "If you [match](matches) his tile, he takes its action. If you use his turbine, "
                "your fee goes to the supply and he scores {n}{vp}. [Lines](lines) pay him VP "
                "instead of income."
            ),
            n=rules.vp_per_piece,
        ),
        parse_markup(_("[Challenges](challenges) make him stronger.")),
    ]
    figure = figures.create_row_figure(
        [partial(sprites.draw_portrait, colour=SEAT_COLOURS[RIVAL_COLOUR])], size=(130, 140)
    )
    synonyms = _("solo, automa, single player")
    return GuideEntry("baron", "baron", _("The Baron"), synonyms, body, [figure])


def _build_turn_entry(component_index: ComponentIndex, rules: BaronRules) -> GuideEntry:
    steps = [
        parse_markup(
            _(
                "He [recharges](baron-recharge) if the stopblock is first in his queue, or if he "
                "has neither Thaler nor workers."
            )
        ),
        parse_markup(
            _("Otherwise the die picks a tile, at most the last one before the stopblock.")
        ),
        parse_markup(_("He lays it as a [railway](baron-railways) if a space suits him.")),
        parse_markup(
            _(
                "If not, he takes its actions and it goes to the back. If he can take neither, he "
                "starts again."
            )
        ),
    ]
    body: list[Block] = [
        NumberedList(steps),
        parse_markup(
            _(
                "His order is {actions}, Subsidize. He ignores tiles' signs and red fees. "
                "[Building](baron-building) and [Energize](baron-energize) cost him {n}{thaler}, "
                "and are lost if he cannot pay. Any Subsidize gives him {gain}{thaler}."
            ),
            actions=join_rich_text(map(descriptions.get_action_name, MAIN_ACTIONS)),
            n=rules.action_cost,
            gain=component_index.components.baron.subsidize.thaler,
        ),
        parse_markup(
            _("One Logic card serves the whole turn. It breaks ties by the cities' numbers.")
        ),
    ]
    dice_figure = figures.create_row_figure(
        [partial(sprites.draw_die, roll=roll) for roll in rules.die], size=(36, 36)
    )
    title, synonyms = _("The Baron's turn"), _("queue, die, dice, Logic card, forfeit")
    return GuideEntry(
        "baron-turn",
        "dice",
        title,
        synonyms,
        body,
        [dice_figure, _create_logic_card_figure(component_index)],
    )


def _build_railways_entry(state: Position) -> GuideEntry:
    tile = illustrations.find_two_colour_tile(state.component_index)
    body: list[Block] = [
        parse_markup(
            _(
                "He needs a worker, and never lays his only tile with a main action. He looks for "
                "these spaces, in order:"
            )
        ),
        NumberedList(
            [
                _("One that finishes a link of two or more spaces, with a match."),
                _("One that is a whole link, with both ends matched."),
                _("One that starts a link out of a network where he has built, with a match."),
            ]
        ),
        parse_markup(
            _(
                "Among equals he prefers two [matches](matches), then the city that the "
                "[Logic card](baron-turn) picks, then its first link clockwise from the top."
            )
        ),
        parse_markup(
            _(
                "He turns the tile for the most matches, then for the earliest action that he can "
                "pay for, then to match his own tile, a city, or last of all yours."
            )
        ),
    ]
    figure = illustrations.create_link_figure(
        illustrations.create_city_item(state, tile.colours[0]),
        [illustrations.create_railway_item(state.component_index, tile.id, RIVAL_COLOUR)],
        illustrations.create_city_item(state, tile.colours[1]),
        "",
        (0, 1),
    )
    return GuideEntry("baron-railways", "railway", _("The Baron's railways"), "", body, [figure])


def _build_building_entry(component_index: ComponentIndex, rules: BaronRules) -> GuideEntry:
    stack = [component_index.buildings[level - 1] for level in rules.stack_order]
    body: list[Block] = [
        Heading(descriptions.get_action_name("urbanize")),
        parse_markup(
            _(
                "He builds the first kind on the [Logic card](baron-turn) that fits in his "
                "networks, by level in the order {levels}."
            ),
            levels=join_rich_text(map(phrases.get_level_numeral, stack)),
        ),
        parse_markup(
            _(
                "He prefers a city connected to a plant, then to a Nucleum, then the capital, then "
                "one with no building of his. There he takes one icon before two, and red last."
            )
        ),
        Heading(descriptions.get_action_name("industrialize")),
        parse_markup(
            _(
                "He builds what the card shows, or else the other piece. “Fewest built” means a "
                "turbine on a tie. He prefers a city in your network, then a Nucleum for a turbine "
                "or the highest bonus for a mine, then a black site."
            )
        ),
    ]
    entry_figures = [
        figures.create_row_figure(
            [illustrations.create_piece_item(piece, seat_colour=RIVAL_COLOUR) for piece in stack]
        ),
        _create_logic_card_figure(component_index),
    ]
    return GuideEntry(
        "baron-building", "urbanize", _("The Baron builds"), _("stack"), body, entry_figures
    )


def _build_market_entry(component_index: ComponentIndex, rules: BaronRules) -> GuideEntry:
    body: list[Block] = [
        Heading(descriptions.get_action_name("develop")),
        parse_markup(
            _(
                "He takes up to {n}{tile}, free, to the front of his queue. He tries each step "
                "once, for the cheapest tile that fits:"
            ),
            n=rules.develop_tiles,
        ),
        NumberedList(
            [
                _("A main action that is on just one of his tiles."),
                _("A main action that is on just one tile of the market."),
                _("Any tile."),
            ]
        ),
        Heading(descriptions.get_action_name("contract")),
        parse_markup(
            _(
                "He takes only silver contracts until he has made {n}{recharge}, and then only "
                "gold. He picks the most VP plus technology level, and scores that sum at once. "
                "Ties go to the higher level, then the top one."
            ),
            n=rules.gold_after_recharges,
        ),
        parse_markup(
            _("With {limit}{contract} since his last Recharge, he takes {n}{thaler} instead."),
            limit=rules.contract_limit,
            n=rules.contract_limit_thaler,
        ),
    ]
    decks = component_index.components.contracts
    figure = illustrations.create_contracts_figure(
        component_index, [decks.silver[0], decks.gold[0]]
    )
    title = _("The Baron's tiles and contracts")
    return GuideEntry("baron-market", "contract", title, "", body, [figure])


def _build_energize_entry(component_index: ComponentIndex, rules: BaronRules) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "He needs a dark building [connected](connected) to a plant that coal or a mine of "
                "his can reach. He picks his government building, else his own that needs least "
                "power, else a neutral one. He prefers a plant in his network."
            )
        ),
        parse_markup(
            _(
                "If he can, he takes as much [coal](coal) as the building's level, or one for a "
                "neutral building. He takes the cheapest, and pays nothing."
            )
        ),
        parse_markup(
            _(
                "He takes no reward, but scores {n}{vp} for each turbine of his connected to the "
                "plant and, if it has a Nucleum, for each such mine."
            ),
            n=rules.vp_per_piece,
        ),
    ]
    energized_item = illustrations.create_piece_item(
        component_index.buildings[0], True, seat_colour=RIVAL_COLOUR
    )
    figure = figures.create_row_figure(
        [
            illustrations.create_piece_item(component_index.turbines[0], seat_colour=RIVAL_COLOUR),
            illustrations.draw_nucleum,
            energized_item,
        ]
    )
    return GuideEntry("baron-energize", "energize", _("The Baron energizes"), "", body, [figure])


def _build_recharge_entry(component_index: ComponentIndex, rules: BaronRules) -> GuideEntry:
    steps = [
        parse_markup(
            _("He gains {t}{thaler} and {w}{worker}."),
            t=rules.recharge_thaler,
            w=rules.recharge_workers,
        ),
        parse_markup(
            ngettext(
                "He places a marker {n} space above his last.",
                "He places a marker {n} spaces above his last.",
                rules.milestone_step,
            ),
            n=rules.milestone_step,
        ),
        parse_markup(_("It gives no reward or Nucleum, but counts for [King's Day](kings-day).")),
        parse_markup(
            _("He discards [his contracts](baron-market), and the stopblock goes to the back.")
        ),
    ]
    queue_items = [
        sprites.draw_stopblock,
        *(
            illustrations.create_tile_item(component_index, tile_id)
            for tile_id in list(component_index.tile)[:2]
        ),
    ]
    figure = figures.create_row_figure(
        queue_items, _("The stopblock is first, so he recharges."), (84, 42)
    )
    title = _("The Baron recharges")
    return GuideEntry(
        "baron-recharge", "recharge", title, _("stopblock"), [NumberedList(steps)], [figure]
    )


def _build_end_entry(component_index: ComponentIndex, rules: BaronRules) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "The end is triggered by {n} of the [conditions](end), or at once when every Baron "
                "has made {recharges}{recharge}. Recharges are not a condition here, and he can "
                "meet only those for tiles and contracts."
            ),
            n=rules.end_conditions,
            recharges=component_index.boards.ending.recharges,
        ),
        parse_markup(
            ngettext(
                "His last turn is {n} free Energize action.",
                "His last turn is {n} free Energize actions.",
                rules.last_energizes,
            ),
            n=rules.last_energizes,
        ),
        parse_markup(
            _(
                "He then scores his energized [buildings](buildings), one VP for each Thaler and "
                "worker, and every [milestone tile](milestone-tiles), ×{list} from the bottom row "
                "up, wherever his markers are."
            ),
            list="/".join(map(str, rules.milestone_multipliers)),
        ),
        parse_markup(_("You win only with more VP than every Baron.")),
    ]
    figure = figures.create_icon_figure(["bulb", "thaler", "worker", "milestone"])
    return GuideEntry(
        "baron-end", "flag", _("Beating the Baron"), _("Baron's score, solo end"), body, [figure]
    )


def _build_challenges_entry(state: Position) -> GuideEntry:
    rows: list[list[Content]] = [
        [
            [Icon("check")] if name in state.solo.challenges else "",
            challenges.get_challenge_name(name),
            challenges.describe_challenge(state.component_index, name),
        ]
        for name in state.component_index.challenges
    ]
    body: list[Block] = [
        parse_markup(_("These are our own, and combine freely. A {check} marks those in play.")),
        Table([], rows),
    ]
    return GuideEntry("challenges", "crown", _("Challenges"), _("difficulty, harder"), body)
