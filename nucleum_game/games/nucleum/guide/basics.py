"""Guide entries on turns, tiles, resources, setup and icons."""

from nucleum_game.games.nucleum.guide import illustrations
from nucleum_game.games.nucleum.text import descriptions, phrases
from nucleum_game.guide import figures
from nucleum_game.guide.entries import Block, GuideEntry, Link, NumberedList, Table, parse_markup
from nucleum_game.i18n import _, ngettext, pgettext
from nucleum_game.ui.rich_text import RichText
from nucleum_game.ui.text import Content, Icon
from rules.nucleum.component_index import DIRECTIVE, MAIN_ACTIONS, ComponentIndex
from rules.nucleum.position import Position


def build_entries(state: Position) -> list[GuideEntry]:
    component_index = state.component_index
    return [
        _build_turn_entry(component_index),
        _build_play_entry(component_index),
        _build_tiles_entry(component_index),
        _build_directive_entry(component_index),
        _build_resources_entry(),
        _build_setup_entry(component_index),
        _build_icons_entry(),
    ]


def _build_turn_entry(component_index: ComponentIndex) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "The most victory points (VP) win. Most come from [energized buildings](energize), "
                "[contracts](fulfil) and [milestones](milestones). On your turn, do one thing:"
            )
        ),
        NumberedList(
            [
                parse_markup(_("[Play a tile](play) on your board, for both of its actions.")),
                parse_markup(_("[Lay a tile as a railway](railways), for the actions that match.")),
                parse_markup(
                    _("[Recharge](recharge), for income, a milestone and your played tiles.")
                ),
            ]
        ),
        parse_markup(
            _("You cannot pass, but you can always Recharge. Play goes on until [the end](end).")
        ),
        parse_markup(
            _(
                "You may skip any action. One that you begin is paid for first and finished before "
                "the next. A skipped action gives nothing, not even its bonus."
            )
        ),
    ]
    figure = figures.create_row_figure(
        [
            illustrations.create_tile_item(
                component_index, illustrations.find_two_colour_tile(component_index).id
            ),
            illustrations.create_track_item(illustrations.PLAYER_COLOUR),
            figures.create_icon_item("recharge"),
        ],
        _("Play, lay or Recharge."),
        (84, 42),
    )
    synonyms = _("pass, skip, round, order, overview, how to play")
    return GuideEntry("turn", "play", _("Your turn"), synonyms, body, [figure])


def _build_play_entry(component_index: ComponentIndex) -> GuideEntry:
    slot_count = component_index.boards.player_board.tile_slots
    body: list[Block] = [
        parse_markup(
            _(
                "Put a [tile](tiles) from your hand in your first free slot, and use its two "
                "actions in either order. It stays there until you [Recharge](recharge)."
            )
        ),
        parse_markup(
            _(
                "In this turn you may also [fulfil](fulfil) one contract: before, between or after "
                "the actions."
            )
        ),
        parse_markup(
            ngettext(
                "You have {n} slot. Each tile there opens more of your [income](income).",
                "You have {n} slots. Each tile there opens more of your [income](income).",
                slot_count,
            ),
            n=slot_count,
        ),
        parse_markup(_("With no free slot, you must lay a railway or Recharge.")),
    ]
    tile_items = [
        illustrations.create_tile_item(component_index, tile_id)
        for tile_id in list(component_index.tile)[:2]
    ]
    figure = figures.create_row_figure(
        [*tile_items, illustrations.draw_empty_space], _("Slots fill from the left."), (84, 42)
    )
    return GuideEntry("play", "tile", _("Playing a tile"), _("slot, player board"), body, [figure])


def _build_tiles_entry(component_index: ComponentIndex) -> GuideEntry:
    modifier_rows: list[list[Content]] = [
        ["−N", _("A discount: workers for Industrialize, otherwise Thaler.")],
        [parse_markup("{energize} +N"), _("More power.")],
        [parse_markup("{industrialize} +N"), _("Uranium, after you build.")],
        [parse_markup("{contract} ×2"), _("The slot's reward twice.")],
    ]
    body: list[Block] = [
        parse_markup(
            _(
                "Each end has a colour and an action: [Urbanize](urbanize), "
                "[Industrialize](industrialize), [Develop](develop), [Contract](contract), "
                "[Energize](energize) or a small [Subsidize](subsidize) action. Colour matters "
                "only for [matches](matches)."
            )
        ),
        Table([], modifier_rows),
        parse_markup(
            _(
                "A sign serves only its own end. Discounts add up and come off the whole price, "
                "fees included, down to nothing."
            )
        ),
    ]
    tile_ids = illustrations.find_example_tiles(component_index, "urbanize", "energize")[:3]
    tile_ids += [tile.id for tile in component_index.tile.values() if None in tile.colours][:1]
    figure = illustrations.create_tiles_figure(
        component_index, tile_ids, _("An end with all the colours is wild.")
    )
    synonyms = _("hand, pool, modifier, discount, bonus")
    return GuideEntry("tiles", "tile", _("Action tiles"), synonyms, body, [figure])


def _build_directive_entry(component_index: ComponentIndex) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "[Play it](play) for any one main action, at {n}{thaler} less. It cannot "
                "[Subsidize](subsidize), save a worker or become a railway."
            ),
            n=component_index.costs.directive_discount,
        ),
        parse_markup(
            _("Its discount can go on a red fee, on [coal](coal) or on a rival's turbine.")
        ),
        parse_markup(_("It counts as a tile for [income](income) and for contracts.")),
    ]
    figure = illustrations.create_tiles_figure(component_index, [DIRECTIVE])
    synonyms = _("black tile, joker")
    return GuideEntry("directive", "directive", _("Special Directive"), synonyms, body, [figure])


def _build_resources_entry() -> GuideEntry:
    rows = [
        ("thaler", _("Thaler pay for buildings, tiles, coal and fees.")),
        ("worker", _("Workers pay for mines and turbines, and mark your railways.")),
        ("uranium", _("Uranium is kept in your [mines](mines), as fuel.")),
        ("achievement", _("Achievements buy your next [milestone](milestones).")),
    ]
    body: list[Block] = [
        Table([], [[[Icon(icon)], parse_markup(text)] for icon, text in rows]),
        parse_markup(
            _(
                "At any decision of yours, even in a rival's turn, you may turn uranium into "
                "workers and workers into Thaler, one for one. There is no way back."
            )
        ),
        parse_markup(
            _(
                "Only workers are limited. Spent ones return to your reserve, but those on "
                "railways never do. A worker that the reserve lacks comes as a Thaler."
            )
        ),
        parse_markup(
            _("Within a reward, plain gains come first, then uranium, then a technology.")
        ),
    ]
    figure = figures.create_icon_figure(["uranium", "→", "worker", "→", "thaler"])
    synonyms = _("Thaler, money, coins, workers, meeples, convert, exchange, reserve")
    return GuideEntry("resources", "thaler", _("Resources"), synonyms, body, [figure])


def _build_setup_entry(component_index: ComponentIndex) -> GuideEntry:
    start, market = component_index.boards.start, component_index.boards.market
    rows = [
        [
            str(player_count),
            str(len(component_index.components.tiles.base) + market.advanced_tiles[player_count]),
            str(market.silver_contracts[player_count]),
            str(market.gold_contracts[player_count]),
        ]
        for player_count in sorted(component_index.maps)
    ]
    body: list[Block] = [
        parse_markup(
            _(
                "You start with {thalers}{thaler}, a [contract](contract-list) and {n}{worker} of "
                "your {all}, or {first}{worker} in a first game. From the last player to the "
                "first, each picks an [Experiment](technologies), which brings the starting "
                "tiles. A solo game adds [the Baron](baron)."
            ),
            thalers=start.thaler,
            n=start.workers,
            all=start.workers_in_all,
            first=start.workers_first_games,
        ),
        parse_markup(
            _(
                "Chance places [neutral buildings](neutral), one [Nucleum](nucleums), the "
                "[milestone tiles](milestone-tiles) and, with fewer players, [rubble](sites)."
            )
        ),
        Table([_("Players"), _("Tiles"), _("Silver contracts"), _("Gold contracts")], rows),
        parse_markup(_("These counts include what is first turned up. Nothing is reshuffled.")),
    ]
    items = [
        *map(illustrations.create_piece_item, component_index.neutral[:1]),
        illustrations.draw_nucleum,
        figures.create_icon_item("rubble"),
    ]
    synonyms = _("start, beginning, first player, deck size")
    return GuideEntry(
        "setup", "flag", _("Setup"), synonyms, body, [figures.create_row_figure(items)]
    )


def _build_icons_entry() -> GuideEntry:
    icon_links: list[tuple[str, str, str]] = [
        ("vp", _("Victory points"), "scoring"),
        ("thaler", _("Thaler"), "resources"),
        ("worker", _("Workers"), "resources"),
        ("achievement", _("Achievements"), "milestones"),
        ("uranium", _("Uranium"), "uranium"),
        ("coal", _("Coal"), "coal"),
        ("power", pgettext("thing", "Power"), "energize"),
        ("bulb", _("Energized buildings"), "buildings"),
        *((action, descriptions.get_action_name(action), action) for action in MAIN_ACTIONS),
        ("directive", _("Special Directive"), "directive"),
        ("tile", _("Action tiles"), "tiles"),
        ("railway", _("Railways"), "railways"),
        ("thaler_income", descriptions.get_action_name("thaler_income"), "income"),
        ("worker_income", descriptions.get_action_name("worker_income"), "income"),
        ("vp_income", descriptions.get_action_name("vp_income"), "income"),
        ("any_income", descriptions.get_action_name("any_income"), "income"),
        *(
            (kind, phrases.get_kind_name(kind), "buildings")
            for kind in ("residence", "factory", "laboratory")
        ),
        ("government", phrases.get_kind_name("government"), "government"),
        ("mine", phrases.get_kind_name("mine"), "mines"),
        ("turbine", phrases.get_kind_name("turbine"), "turbines"),
        ("plant", _("Power plant"), "nucleums"),
        ("nucleum", _("Nucleum"), "nucleums"),
        ("rubble", _("Rubble"), "sites"),
        ("network", _("Networks"), "networks"),
        ("connected", _("Connected"), "connected"),
        ("technology", _("Technologies"), "technologies"),
        ("goal", _("Experiment's goal"), "technologies"),
        ("recharge", _("Recharge"), "recharge"),
        ("milestone", _("Milestones"), "milestones"),
        ("crown", _("King's Day"), "kings-day"),
    ]
    cells: list[RichText] = [
        [Icon(icon), "  ", Link(name, topic)] for icon, name, topic in icon_links
    ]
    rows = list(zip(cells[0::3], cells[1::3], cells[2::3], strict=True))
    body: list[Block] = [
        Table([], rows),
        parse_markup(
            _("In a reward, {develop} is a free tile, and a number after {technology} a level.")
        ),
    ]
    return GuideEntry("icons", "help", _("Icons"), _("symbols, legend, key"), body)
