"""Guide entries on the map: railways, matches, lines, networks, cities and sites."""

from nucleum_game.games.nucleum.guide import illustrations
from nucleum_game.games.nucleum.guide.illustrations import PLAYER_COLOUR, RIVAL_COLOUR
from nucleum_game.guide import figures
from nucleum_game.guide.entries import Block, GuideEntry, NumberedList, parse_markup
from nucleum_game.i18n import _
from nucleum_game.ui.rich_text import join_rich_text
from nucleum_game.ui.theme import FAINT
from rules.nucleum.position import Position


def build_entries(state: Position) -> list[GuideEntry]:
    builders = (
        _build_railways_entry,
        _build_matches_entry,
        _build_lines_entry,
        _build_networks_entry,
        _build_connected_entry,
        _build_cities_entry,
        _build_sites_entry,
    )
    return [build_entry(state) for build_entry in builders]


def _build_railways_entry(state: Position) -> GuideEntry:
    tile = illustrations.find_two_colour_tile(state.component_index)
    body: list[Block] = [
        parse_markup(
            _(
                "A tile from your hand and one of your workers go on the map for good. Use any "
                "empty space next to a city or a railway, in your network or not."
            )
        ),
        NumberedList(
            [
                parse_markup(
                    _("Pay {n}{thaler} if the space is red."), n=state.component_index.costs.red_fee
                ),
                parse_markup(
                    _("Lay the tile either way round. Your [network](networks) grows at once.")
                ),
                parse_markup(
                    _("Take your [matches](matches): the new tile's first, then your older ones.")
                ),
                parse_markup(_("Rivals take theirs, in turn order after you.")),
                parse_markup(_("If the link is now full, the [line](lines) pays its owners.")),
            ]
        ),
        parse_markup(
            _(
                "Nothing has to match. You cannot lay the [Directive](directive), and a railway "
                "turn lets you fulfil no contract."
            )
        ),
    ]
    figure = illustrations.create_link_figure(
        illustrations.create_city_item(state, tile.colours[0]),
        [
            illustrations.create_railway_item(state.component_index, tile.id, PLAYER_COLOUR),
            illustrations.draw_empty_space,
        ],
        illustrations.create_city_item(state, tile.colours[1]),
        _("A link is the row of spaces between two cities."),
    )
    synonyms = _("rail, track, lay, place, link, red space")
    return GuideEntry("railways", "railway", _("Railways"), synonyms, body, [figure])


def _build_matches_entry(state: Position) -> GuideEntry:
    component_index, tile = (
        state.component_index,
        illustrations.find_two_colour_tile(state.component_index),
    )
    left_city, right_city = (
        illustrations.create_city_item(state, colour) for colour in tile.colours
    )
    own_railway, rival_railway = (
        illustrations.create_railway_item(component_index, tile.id, PLAYER_COLOUR),
        illustrations.create_railway_item(component_index, tile.id, RIVAL_COLOUR, True),
    )
    body: list[Block] = [
        parse_markup(
            _(
                "An end of a new [railway](railways) gives its action if it touches a city or a "
                "tile end of its colour. Wild ends and [the capital](cities) match every colour. "
                "An empty space matches nothing."
            )
        ),
        parse_markup(
            _(
                "When two tiles match, both touching ends act, each for its owner and with its own "
                "signs. The older tile's far end does not."
            )
        ),
        parse_markup(
            _("Matches are fixed when the tile lands. One that is not used at once is lost.")
        ),
    ]
    entry_figures = [
        illustrations.create_link_figure(
            left_city, [own_railway], right_city, _("Both ends match: two actions."), (0, 1)
        ),
        illustrations.create_link_figure(
            left_city,
            [own_railway, rival_railway],
            right_city,
            _("You lay the left tile: two actions for you, and one for your rival."),
            (0, 1),
        ),
    ]
    synonyms = _("colour, color, wild, wildcard, domino")
    return GuideEntry("matches", "colour_wild", _("Matches"), synonyms, body, entry_figures)


def _build_lines_entry(state: Position) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "A link with a railway on every space is a line. It [connects](connected) its "
                "cities as soon as the last tile lands, and all who have a railway in it own it."
            )
        ),
        parse_markup(
            _(
                "After the matches, a line of two or more spaces gives each owner steps of "
                "[VP income](income), not VP. A {vp_income} number on every space is paid for each "
                "tile. A number on only one is paid once to each owner."
            )
        ),
    ]
    figure = illustrations.create_link_figure(
        illustrations.create_city_item(state, "white"),
        [
            illustrations.create_track_item(PLAYER_COLOUR),
            illustrations.create_track_item(RIVAL_COLOUR),
        ],
        illustrations.create_city_item(state, "green"),
        _("A finished line with two owners."),
    )
    synonyms = _("inauguration, complete, rail line")
    return GuideEntry("lines", "train", _("Finished lines"), synonyms, body, [figure])


def _build_networks_entry(state: Position) -> GuideEntry:
    body: list[Block] = [
        parse_markup(_("You may build only in your networks. Any of these puts a city in one:")),
        NumberedList(
            [
                _("It holds a building, mine or turbine of yours."),
                _("It touches your railway, or a rival's that lies next to yours."),
                parse_markup(_("It ends a [line](lines) in which you have a railway.")),
            ]
        ),
        parse_markup(_("While you have nothing on the map, you may build anywhere.")),
        parse_markup(
            _(
                "Cities form one network only through lines in which you have a railway. That "
                "matters to some contracts and to [government buildings](government). Fuel and "
                "power need no network, only a [connection](connected)."
            )
        ),
    ]
    left_city, right_city = (
        illustrations.create_city_item(state, "white"),
        illustrations.create_city_item(state, "green"),
    )
    railway_item = illustrations.create_railway_item(
        state.component_index,
        illustrations.find_two_colour_tile(state.component_index).id,
        PLAYER_COLOUR,
    )
    entry_figures = [
        illustrations.create_link_figure(
            left_city,
            [railway_item, illustrations.draw_empty_space],
            right_city,
            _("Only the left city is yours."),
        ),
        illustrations.create_link_figure(
            left_city,
            [
                illustrations.create_track_item(PLAYER_COLOUR),
                illustrations.create_track_item(RIVAL_COLOUR),
            ],
            right_city,
            _("Both cities are one network, for each of you."),
        ),
    ]
    synonyms = _("where to build, presence, reach")
    return GuideEntry("networks", "network", _("Networks"), synonyms, body, entry_figures)


def _build_connected_entry(state: Position) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "Things are connected if they share a city, or if [finished lines](lines) join "
                "their cities. Anyone's lines will do, free of charge and over any distance."
            )
        ),
        parse_markup(
            _(
                "[Energize](energize) needs a connection. Building needs a [network](networks), "
                "which a rival's line does not give you."
            )
        ),
        parse_markup(
            _("The dashed long-distance rails bring [coal](coal), but connect no cities.")
        ),
    ]
    figure = illustrations.create_link_figure(
        illustrations.create_city_item(state, "purple", illustrations.draw_nucleum),
        [illustrations.create_track_item(RIVAL_COLOUR)],
        illustrations.create_city_item(
            state,
            "green",
            illustrations.create_piece_item(state.component_index.buildings[0], energized=True),
        ),
        _("A rival's line carries your power."),
    )
    synonyms = _("connection, transport, route")
    return GuideEntry("connected", "connected", _("Connected"), synonyms, body, [figure])


def _build_cities_entry(state: Position) -> GuideEntry:
    capitals = join_rich_text(city.name for city in state.map.cities if city.colour is None)
    body: list[Block] = [
        parse_markup(
            _(
                "A city's colour counts for [matches](matches) and for some "
                "[contracts](contract-list). It may have [sites](sites) and a [plant](nucleums)."
            )
        ),
        parse_markup(
            _(
                "The capital ({name}) matches every colour, but has none for contracts. Energized "
                "buildings there [score](scoring) ×{n}."
            ),
            name=capitals or "–",
            n=state.component_index.boards.scoring.capital_multiplier,
        ),
    ]
    city_items = [
        illustrations.create_city_item(state, colour)
        for colour in ("white", "purple", "green", "orange", None)
    ]
    figure = figures.create_row_figure(city_items, size=(124, 78))
    return GuideEntry(
        "cities", "city", _("Cities"), _("capital, Praha, Prague, town"), body, [figure]
    )


def _build_sites_entry(state: Position) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "A site holds one piece: a [mine](mines) if it shows a pickaxe, a "
                "[turbine](turbines) if it shows a wheel, and otherwise a [building](buildings). "
                "Rubble closes it for the whole game."
            )
        ),
        parse_markup(
            _(
                "A building needs its icon on a black site. It may not take a site with two icons "
                "while that city has a free black one with one icon that fits it."
            )
        ),
        parse_markup(
            _(
                "A red site costs {n}{thaler} more. A red building site takes any building, even "
                "while black ones are free."
            ),
            n=state.component_index.costs.red_fee,
        ),
    ]
    urban_items = [
        illustrations.create_site_item(state, "urban", "residence"),
        illustrations.create_site_item(state, "urban", "residence", "factory"),
        illustrations.create_site_item(state, "urban", red=True),
    ]
    other_items = [
        illustrations.create_site_item(state, "mine"),
        illustrations.create_site_item(state, "turbine"),
        figures.create_icon_item("rubble", FAINT),
    ]
    entry_figures = [
        figures.create_row_figure(urban_items, _("One icon, two icons, red."), (66, 50)),
        figures.create_row_figure(other_items, _("Mine, turbine, rubble."), (66, 50)),
    ]
    synonyms = _("red site, red fee, rubble, blocked, friendly placement")
    return GuideEntry("sites", "building", _("Sites"), synonyms, body, entry_figures)
