"""Guide entries on building and buying actions, and on buildings, mines and turbines."""

from nucleum_game.games.nucleum.guide import illustrations
from nucleum_game.games.nucleum.text import descriptions, phrases
from nucleum_game.guide import figures
from nucleum_game.guide.entries import Block, Figure, GuideEntry, NumberedList, Table, parse_markup
from nucleum_game.i18n import _, pgettext
from nucleum_game.ui.rich_text import RichText, join_rich_text
from nucleum_game.ui.text import Content, Icon
from rules.nucleum.component_index import MAIN_ACTIONS, ComponentIndex, Piece
from rules.nucleum.components import Action, MainAction, Reward
from rules.nucleum.position import Position


def build_entries(state: Position) -> list[GuideEntry]:
    component_index = state.component_index
    urban_entries = [
        _build_urbanize_entry(state),
        _build_buildings_entry(component_index),
        _build_government_entry(component_index),
        _build_neutral_entry(component_index),
    ]
    return [
        *urban_entries,
        _build_industrialize_entry(component_index),
        _build_mines_entry(state),
        _build_turbines_entry(component_index),
        _build_develop_entry(component_index),
        _build_subsidize_entry(component_index),
    ]


def create_action_figure(component_index: ComponentIndex, action: MainAction) -> Figure:
    return illustrations.create_tiles_figure(
        component_index, illustrations.find_example_tiles(component_index, action)
    )


def _build_urbanize_entry(state: Position) -> GuideEntry:
    costs = join_rich_text(
        phrases.format_amount_short("thaler", cost)
        for cost in state.component_index.boards.buildings.cost
    )
    body: list[Block] = [
        parse_markup(
            _(
                "Put any [building](buildings) from your board on a free [site](sites) in your "
                "[networks](networks). By level, they cost {costs}. You need not go in order."
            ),
            costs=costs,
        ),
        parse_markup(
            _("A building gives no reward and no VP of its own until it is [energized](energize).")
        ),
    ]
    building = state.component_index.buildings[0]
    items = [
        illustrations.create_site_item(state, "urban", *building.icons),
        figures.create_label_item("→"),
        illustrations.create_piece_item(building),
    ]
    entry_figures = [
        create_action_figure(state.component_index, "urbanize"),
        figures.create_row_figure(items),
    ]
    title = descriptions.get_action_name("urbanize")
    return GuideEntry("urbanize", "urbanize", title, _("build, construct"), body, entry_figures)


def _format_end_vp(piece: Piece) -> RichText:
    return (
        parse_markup(_("{n}{vp} each"), n=piece.vp_each)
        if piece.vp_each
        else phrases.format_amount_short("vp", piece.vp)
    )


def _build_buildings_entry(component_index: ComponentIndex) -> GuideEntry:
    rows: list[list[Content]] = [
        [
            phrases.format_piece_name(piece),
            phrases.format_amount_short("thaler", piece.cost),
            [str(piece.power), Icon("power")],
            phrases.format_rewards_short(piece.reward),
            _format_end_vp(piece),
        ]
        for piece in component_index.buildings
    ]
    body: list[Block] = [
        parse_markup(
            _(
                "[Urbanize](urbanize) builds them, and [Energize](energize) earns their reward and "
                "their final VP. Level IV is also a [government building](government)."
            )
        ),
        Table(
            [pgettext("thing", "Building"), _("Cost"), _("Needs"), _("Reward"), _("At the end")],
            rows,
        ),
    ]
    first_building = component_index.buildings[0]
    entry_figures = [
        figures.create_row_figure(
            [illustrations.create_piece_item(piece) for piece in component_index.buildings],
            size=(56, 56),
        ),
        figures.create_row_figure(
            [
                illustrations.create_piece_item(first_building),
                illustrations.create_piece_item(first_building, True),
            ],
            _("Dark, and energized."),
        ),
    ]
    synonyms = _("residence, house, factory, laboratory, lab")
    return GuideEntry("buildings", "building", _("Buildings"), synonyms, body, entry_figures)


def _build_government_entry(component_index: ComponentIndex) -> GuideEntry:
    government_buildings = [
        piece for piece in component_index.buildings if "government" in piece.icons
    ]
    body: list[Block] = [
        parse_markup(
            _(
                "A level IV building fits [sites](sites) of its own kind and {government} sites. "
                "For contracts it is of both kinds, yet one building."
            )
        ),
        parse_markup(
            _(
                "If energized, it [scores](scoring) for every building of its kind in your "
                "[network](networks) there: itself, rivals' and neutral ones too, lit or dark."
            )
        ),
        Table(
            [],
            [
                [phrases.format_piece_name(piece), _format_end_vp(piece)]
                for piece in government_buildings
            ],
        ),
        parse_markup(
            _("[The capital](cities) multiplies this only if the building itself stands there.")
        ),
    ]
    figure = figures.create_row_figure(
        [illustrations.create_piece_item(piece, energized=True) for piece in government_buildings]
    )
    title, synonyms = _("Government buildings"), _("level 4, level IV")
    return GuideEntry("government", "government", title, synonyms, body, [figure])


def _build_neutral_entry(component_index: ComponentIndex) -> GuideEntry:
    rows: list[list[Content]] = [
        [
            phrases.get_kind_name(piece.kind),
            [str(piece.power), Icon("power")],
            phrases.format_rewards_short(piece.reward),
        ]
        for piece in component_index.neutral
    ]
    body: list[Block] = [
        parse_markup(
            _(
                "A few start on the map. The first to [energize](energize) one takes its reward "
                "and achievements. It never becomes yours: it gives no network and no final VP, "
                "and counts for no contract or milestone."
            )
        ),
        Table([pgettext("thing", "Building"), _("Needs"), _("Reward")], rows),
    ]
    figure = figures.create_row_figure(
        [illustrations.create_piece_item(piece) for piece in component_index.neutral[:4]]
    )
    return GuideEntry(
        "neutral", "residence", _("Neutral buildings"), _("grey, unowned"), body, [figure]
    )


def _build_industrialize_entry(component_index: ComponentIndex) -> GuideEntry:
    rows: list[list[Content]] = [
        [
            phrases.get_level_numeral(mine),
            phrases.format_amount_short("workers", row.workers),
            phrases.format_amount_short("uranium", row.mine_holds),
            phrases.format_rewards(row.pair),
        ]
        for mine, row in zip(
            component_index.mines, component_index.boards.industry.rows, strict=True
        )
    ]
    body: list[Block] = [
        parse_markup(
            _(
                "Pay workers to put any [mine](mines) or [turbine](turbines) from your board on a "
                "free [site](sites) in your [networks](networks). Building both pieces of a row "
                "earns its pair reward."
            )
        ),
        Table([_("Row"), _("Cost"), _("Mine holds"), _("Pair reward")], rows),
        parse_markup(_("Gains come in this order:")),
        NumberedList(
            [
                _("A new mine's uranium."),
                _("Your technologies."),
                _("The pair reward."),
                _("Uranium shown on the tile, even if you built a turbine."),
            ]
        ),
    ]
    pair_figure = figures.create_row_figure(
        [
            illustrations.create_piece_item(component_index.mines[0]),
            illustrations.create_piece_item(component_index.turbines[0]),
        ]
    )
    title, entry_figures = (
        descriptions.get_action_name("industrialize"),
        [create_action_figure(component_index, "industrialize"), pair_figure],
    )
    return GuideEntry(
        "industrialize", "industrialize", title, _("industry, pair"), body, entry_figures
    )


def _build_mines_entry(state: Position) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "[Building](industrialize) a mine gives one [uranium](uranium) for each mine you "
                "then have, plus any bonus on its site. Mines never refill by themselves."
            )
        ),
        parse_markup(
            _(
                "Uranium that you gain, from any source, goes on any mine of yours with room, "
                "connected or not. You may take a worker instead, and must if there is no room. "
                "Once stored, it cannot change mines."
            )
        ),
    ]
    mine, bonus = state.component_index.mines[0], max(site.bonus for site in state.map.sites)
    items = [
        illustrations.create_site_item(state, "mine", bonus=bonus),
        illustrations.create_piece_item(mine, cube_count=mine.uranium_capacity - 1),
    ]
    figure = figures.create_row_figure(
        items, _("A site with a bonus, and a mine with room for one more.")
    )
    return GuideEntry(
        "mines", "mine", _("Mines"), _("store, get uranium, gain uranium"), body, [figure]
    )


def _build_turbines_entry(component_index: ComponentIndex) -> GuideEntry:
    experiment_text = parse_markup(_("Set by your [Experiment](technologies)."))
    rows: list[list[Content]] = [
        [
            phrases.format_piece_name(piece),
            descriptions.format_turbine_effect(row.turbine) if row.turbine else experiment_text,
        ]
        for piece, row in zip(
            component_index.turbines, component_index.boards.industry.rows, strict=True
        )
    ]
    body: list[Block] = [
        parse_markup(
            _(
                "[Industrialize](industrialize) puts a turbine in a plant, which needs no Nucleum "
                "yet. It lets that plant burn one more [uranium](uranium)."
            )
        ),
        parse_markup(
            _("Each also has an effect on every [Energize](energize) of yours, at any plant:")
        ),
        Table([], rows),
    ]
    figure = figures.create_row_figure(
        [illustrations.create_piece_item(piece) for piece in component_index.turbines]
    )
    return GuideEntry("turbines", "turbine", _("Turbines"), _("generator"), body, [figure])


def _build_develop_entry(component_index: ComponentIndex) -> GuideEntry:
    market = component_index.boards.market
    body: list[Block] = [
        parse_markup(
            _(
                "Buy a [tile](tiles) from the market, and if you like a second for {n}{thaler} on "
                "top of its price. They join your hand at once."
            ),
            n=market.second_tile_fee,
        ),
        parse_markup(
            _(
                "The places cost {prices}. Only afterwards do the tiles slide to the cheap end, "
                "and the market refill."
            ),
            prices=join_rich_text(
                phrases.format_amount_short("thaler", price) for price in market.prices
            ),
        ),
        parse_markup(_("A free tile, as a reward, is any one in the market, with no second.")),
        parse_markup(_("Drawing the deck's last tile meets an [end condition](end).")),
    ]
    title, synonyms = descriptions.get_action_name("develop"), _("market, buy tiles, free tile")
    return GuideEntry(
        "develop",
        "develop",
        title,
        synonyms,
        body,
        [create_action_figure(component_index, "develop")],
    )


def _build_subsidize_entry(component_index: ComponentIndex) -> GuideEntry:
    amounts = component_index.boards.subsidize
    uses = (use for tile in component_index.tile.values() for use in tile.uses)
    actions: list[Action] = sorted({use.action for use in uses if use.action not in MAIN_ACTIONS})
    help_overrides = {
        "paid_income": parse_markup(
            _("Pay {n}{thaler} for a step of any income."), n=component_index.costs.paid_income
        ),
        "thaler_or_worker": parse_markup(
            _("Take {first} or {second}."),
            first=phrases.format_rewards(Reward(thaler=amounts.thaler)),
            second=phrases.format_rewards(Reward(workers=amounts.workers)),
        ),
    }
    rows: list[list[Content]] = [
        [
            [Icon(descriptions.get_action_icon(action)), " ", descriptions.get_action_name(action)],
            help_overrides.get(action) or descriptions.get_action_help(action),
        ]
        for action in actions
    ]
    body: list[Block] = [
        parse_markup(
            _(
                "These small actions give [resources](resources) or steps of [income](income). A "
                "number on the tile says how many."
            )
        ),
        Table([], rows),
    ]
    figure = illustrations.create_tiles_figure(
        component_index, illustrations.find_example_tiles(component_index, *actions)[:6]
    )
    return GuideEntry("subsidize", "any_income", _("Subsidize"), _("subsidy"), body, [figure])
