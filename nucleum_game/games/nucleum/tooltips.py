"""Tooltips of table elements: an enlarged image and an explanation."""

from pygame import FRect

from nucleum_game.games.nucleum import baron_tooltips, sprites
from nucleum_game.games.nucleum.text import descriptions, phrases, quote_text
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import _, ngettext
from nucleum_game.table import standings
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.rich_text import RichText, format_rich_text, join_rich_text
from nucleum_game.ui.text import Content, Icon, Span
from nucleum_game.ui.theme import MUTED, WARNING
from rules.nucleum import fuel_supply, recharge, scoring
from rules.nucleum.advice import building, forecast, races
from rules.nucleum.advice.quotes import Quote
from rules.nucleum.component_index import Piece
from rules.nucleum.components import Reward
from rules.nucleum.map_index import City, CoalArea, Link, Site, Space
from rules.nucleum.position import Player
from rules.nucleum.railway import is_wild_railway

_TILE_RECT, _PIECE_RECT = FRect(0, 0, 168, 84), FRect(4, 4, 80, 80)


def format_muted(text: str) -> RichText:
    return [Span(text, MUTED)]


def build_tile_tooltip(
    view: NucleumViewModel,
    tile_id: str,
    *extra_lines: Content,
    wild: bool = False,
    swap_ends: bool = False,
) -> Tooltip:
    component_index = view.state.component_index
    tile = component_index.tile[tile_id]
    image = (
        _TILE_RECT.size,
        lambda canvas: sprites.draw_tile_face(
            canvas, component_index, tile_id, _TILE_RECT, wild, swap_ends
        ),
    )
    if not tile.colours:
        template = _("Any one main action, for {n}{thaler} less. It cannot become a railway.")
        return Tooltip(
            _("Special Directive"),
            [format_rich_text(template, n=component_index.costs.directive_discount), *extra_lines],
            image,
        )
    lines: list[Content] = []
    for use, colour in list(zip(tile.uses, tile.colours, strict=True))[:: -1 if swap_ends else 1]:
        colour_name = phrases.get_colour_name(colour) if colour and not wild else _("wild")
        lines += [
            [*descriptions.format_use(component_index, use), *format_muted(f"  ({colour_name})")],
            format_muted(descriptions.get_action_help(use.action)),
        ]
    return Tooltip("", [*lines, *extra_lines], image)


def format_effective_reward(view: NucleumViewModel, reward: Reward) -> RichText:
    """Format `reward` as the viewer would receive it, with the reason if that differs."""
    effective_reward = forecast.compute_effective_reward(view.state, view.player, reward)
    if effective_reward == reward:
        return phrases.format_rewards_short(reward)
    template = (
        _("{real} (no room for {gain})")
        if effective_reward.uranium < reward.uranium
        else _("{real} (no workers left)")
    )
    return format_rich_text(
        template, real=phrases.format_rewards_short(effective_reward), gain=[Icon("uranium")]
    )


def _list_piece_lines(view: NucleumViewModel, player: Player | None, piece: Piece) -> list[Content]:
    state = view.state
    baron_lines = (
        baron_tooltips.list_piece_lines(state, piece) if player and player.is_baron else []
    )
    if baron_lines and piece.ground != "urban":
        return baron_lines
    if piece.ground == "urban":
        lines: list[Content] = baron_lines or [
            format_rich_text(
                _("Needs {n}{power}, and gives {n}{achievement} when energized."), n=piece.power
            ),
            format_rich_text(_("Reward: {gain}."), gain=phrases.format_rewards(piece.reward)),
        ]
        if piece.vp_each:
            template = _(
                "At the end, if energized: {n}{vp} for each building of its kind in its network."
            )
            lines.append(format_rich_text(template, n=piece.vp_each))
        elif piece.vp:
            lines.append(format_rich_text(_("At the end, if energized: {n}{vp}."), n=piece.vp))
        return lines
    pair_reward_text = phrases.format_rewards(
        state.component_index.boards.industry.rows[piece.row].pair
    )
    lines = [
        format_rich_text(_("For building both halves of this pair: {gain}."), gain=pair_reward_text)
    ]
    if piece.ground == "mine":
        template = _(
            "Holds {n}{uranium}. Building it gives 1{uranium} for each mine you then have."
        )
        return [format_rich_text(template, n=piece.uranium_capacity), *lines]
    lines.insert(0, _("Lets its plant burn one more uranium."))
    if player and player.experiment:
        lines.insert(
            0,
            descriptions.format_turbine_effect(
                fuel_supply.get_turbine_effect(state, player, piece.row)
            ),
        )
    return lines


def build_piece_tooltip(
    view: NucleumViewModel,
    seat: int | None,
    piece: Piece,
    *extra_lines: Content,
    energized: bool = False,
) -> Tooltip:
    colour = sprites.NEUTRAL_COLOUR if seat is None else view.get_seat_colour(seat)
    player = None if seat is None else view.state.players[seat]
    image = (
        _PIECE_RECT.inflate(8, 8).size,
        lambda canvas: sprites.draw_piece(canvas, piece, _PIECE_RECT, colour, energized),
    )
    return Tooltip(
        phrases.format_piece_name(piece),
        [*_list_piece_lines(view, player, piece), *extra_lines],
        image,
    )


def build_site_tooltip(view: NucleumViewModel, site: Site, quote: Quote | None) -> Tooltip:
    state, selection = view.state, view.selection
    if state.rubble & site.bit:
        return Tooltip(_("Rubble"), [_("Nothing can be built here in this game.")])
    if placed_piece := state.pieces[site.index]:
        energized, extra_lines = bool(state.energized & site.bit), list[Content]()
        if placed_piece.owner is not None:
            owner = state.players[placed_piece.owner]
            extra_lines.append(
                format_rich_text(_("Owner: {who}."), who=view.format_seat_name(placed_piece.owner))
            )
            if site.ground == "urban":
                template = (
                    _("Energized: it scores {n}{vp}.")
                    if energized
                    else _("Here it would score {n}{vp}.")
                )
                extra_lines.append(
                    format_rich_text(
                        template,
                        n=scoring.compute_building_vp(state, owner, placed_piece.piece, site),
                    )
                )
            elif site.ground == "mine" and not owner.is_baron:
                extra_lines.append(
                    format_rich_text(
                        _("Holding {n}{uranium}."), n=owner.cubes[placed_piece.piece.row]
                    )
                )
        else:
            extra_lines.append(_("Energized.") if energized else _("Anyone may energize it."))
        return build_piece_tooltip(
            view, placed_piece.owner, placed_piece.piece, *extra_lines, energized=energized
        )

    kinds = join_rich_text(
        map(phrases.get_kind_name, site.icons or [site.ground][: site.ground != "urban"])
    )
    lines: list[Content] = [
        format_rich_text(_("Site for: {kinds}."), kinds=kinds or _("any building"))
    ]
    if site.red:
        lines.append(
            format_rich_text(
                _("Red site: {n}{thaler} more."), n=state.component_index.costs.red_fee
            )
        )
    if site.bonus:
        lines.append(format_rich_text(_("Gives {n}{uranium} more."), n=site.bonus))
    if selection.piece and quote:
        lines += quote_text.list_price_lines(quote)
        piece = state.component_index.piece[selection.piece]
        if piece.ground != "urban" and not quote.obstacle:
            if rewards := building.list_industry_rewards(
                state, selection.seat, piece, site, selection.use
            ):
                lines.append(
                    format_rich_text(_("Gives {gain}."), gain=phrases.format_rewards(*rewards))
                )
        elif not quote.obstacle:
            vp = scoring.compute_building_vp(state, view.player, piece, site)
            lines.append(format_rich_text(_("Here it would score {n}{vp}."), n=vp))
    return Tooltip(site.city.name, lines)


def build_city_tooltip(view: NucleumViewModel, city: City) -> Tooltip:
    baron_lines = baron_tooltips.list_city_lines(view.state, city)
    if city.colour:
        text = _("Matches {colour} tile ends.").format(colour=phrases.get_colour_name(city.colour))
        return Tooltip(city.name, [text, *baron_lines])
    text = _(
        "Matches every tile end, but counts as none of the colours for contracts. Buildings score "
        "×{n} here."
    )
    multiplier = view.state.component_index.boards.scoring.capital_multiplier
    return Tooltip(city.name, [text.format(n=multiplier), *baron_lines])


def build_plant_tooltip(view: NucleumViewModel, city: City) -> Tooltip:
    state, title = view.state, _("Power plant in {city}").format(city=city.name)
    power_rules = state.component_index.boards.power
    lines: list[Content] = [
        format_rich_text(_("Each {coal} gives {n}{power}."), n=power_rules.per_coal)
    ]
    if city.plant == "coal":
        lines.append(_("It never takes a Nucleum."))
    elif state.nucleums & city.bit:
        template = _(
            "Each {uranium} gives {n}{power}. It takes {base}, and one more for each turbine."
        )
        lines.append(
            format_rich_text(template, n=power_rules.per_uranium, base=power_rules.base_uranium)
        )
    else:
        bonus_text = phrases.format_rewards(
            state.component_index.boards.nucleum_bonus.plants[city.name]
        )
        lines.append(
            format_rich_text(
                _("It needs a Nucleum to burn uranium. Placing one gives {gain}."), gain=bonus_text
            )
        )
    return Tooltip(title, lines)


def build_coal_area_tooltip(view: NucleumViewModel, area: CoalArea) -> Tooltip:
    state = view.state
    prices = ", ".join(map(str, area.get_next_prices(state.coal_sold[area.index], 8)))
    cities = join_rich_text(city.name for city in state.map.cities if city.bit & area.cities)
    lines = [
        format_rich_text(_("Its coal arrives in {places}."), places=cities),
        format_rich_text(_("Next prices: {list}…"), list=prices),
    ]
    return Tooltip(phrases.translate_area_name(area.name), lines)


def _list_inauguration_lines(view: NucleumViewModel, link: Link) -> list[Content]:
    if not link.inauguration:
        return []
    template = _("Once finished, each owner gains {gain}.")
    if link.per_tile:
        template = _("Once finished, each tile gains its owner {gain}.")
    baron_lines = [_("The Baron takes it as VP.")] if view.state.solo.barons else []
    return [
        format_rich_text(template, gain=phrases.format_amount("vp_income", link.inauguration)),
        *baron_lines,
    ]


def build_space_tooltip(
    view: NucleumViewModel, space: Space, swap_ends: bool, is_opened: bool
) -> Tooltip:
    state, title = view.state, phrases.format_link_name(space.link)
    railway = state.railways[space.index]
    if railway is None:
        fee_lines = (
            [format_rich_text(_("Red space: {n}{thaler}."), n=state.component_index.costs.red_fee)]
            if space.red
            else []
        )
        return Tooltip(
            title,
            [
                _("Lay a tile here, with a worker, as a railway."),
                *fee_lines,
                *_list_inauguration_lines(view, space.link),
            ],
        )
    owner_line = format_rich_text(_("Owner: {who}."), who=view.format_seat_name(railway.owner))
    if is_opened:
        return Tooltip(title, [owner_line, _("A finished line carries everyone's fuel and power.")])
    wild = is_wild_railway(state, railway)
    tile_tooltip = build_tile_tooltip(
        view,
        railway.tile,
        owner_line,
        *_list_inauguration_lines(view, space.link),
        wild=wild,
        swap_ends=swap_ends,
    )
    return Tooltip(title, tile_tooltip.lines, tile_tooltip.image)


def build_contract_tooltip(
    view: NucleumViewModel, player: Player, contract_id: str, *extra_lines: Content
) -> Tooltip:
    component_index = view.state.component_index
    contract = component_index.contract[contract_id]
    progress = forecast.get_contract_progress(view.state, player, contract_id)
    template = _("{who} has {have} of {need}.")
    lines: list[Content] = [
        format_muted(descriptions.get_count_help(component_index, contract.count))
        if descriptions.get_count_help(component_index, contract.count)
        else "",
        format_rich_text(_("Reward: {gain}."), gain=phrases.format_rewards(contract.reward)),
        format_rich_text(
            template,
            who=view.format_seat_name(player.seat),
            have=progress.current,
            need=progress.required,
        ),
    ]
    if not progress.is_attainable:
        lines.append([Span(_("It can no longer be met."), WARNING)])
    if contract_id in view.state.purple:
        race = races.get_contract_standings(view.state, contract_id)
        lines += standings.list_standings_lines(view, race)
        lines.append(format_muted(_("Open to all: the first to fulfil it takes it.")))
    return Tooltip(
        phrases.format_contract_name(contract),
        [*lines, *baron_tooltips.list_contract_lines(view.state, contract_id), *extra_lines],
    )


def list_marker_lines(view: NucleumViewModel, space: int) -> list[Content]:
    state, player = view.state, view.player
    marker_forecast = forecast.forecast_marker(state, player, space)
    lines: list[Content] = [
        format_rich_text(_("Worth {n}{vp} at the end, as things stand."), n=marker_forecast.vp)
    ]
    if space:
        tier = state.component_index.boards.milestones.tiers[
            state.component_index.milestone[space].tier
        ]
        template = _("Uses up your ×{n} tier ({first}–{last}).")
        lines.append(template.format(n=tier.multiplier, first=tier.spaces[0], last=tier.spaces[-1]))
    if marker_forecast.rewards:
        lines.append(
            format_rich_text(
                _("Gives {gain}."), gain=phrases.format_rewards(*marker_forecast.rewards)
            )
        )
    if marker_forecast.nucleum:
        lines.append(format_rich_text(_("You place a {nucleum} Nucleum.")))
    if marker_forecast.kings_day:
        awards = [
            [*view.format_seat_name(seat), f" +{vp}"]
            for seat, vp in enumerate(marker_forecast.kings_day)
            if vp
        ]
        lines.append(
            format_rich_text(
                _("King's Day: {who}."), who=join_rich_text(awards) or _("nobody scores")
            )
        )
    return lines


def build_milestone_tooltip(view: NucleumViewModel, space: int) -> Tooltip:
    state, lines = view.state, list[Content]()
    if space:
        milestone = state.component_index.milestone[space]
        name = phrases.format_milestone_name(
            state.component_index.milestone_tile[state.milestone_tiles[milestone.segment]]
        )
        lines.append(format_rich_text(_("{n}{vp} {per}."), n=milestone.multiplier, per=name))
    if not state.is_over and not (
        space
        and state.component_index.milestone[space].tier
        in recharge.list_used_tiers(state, view.player)
    ):
        lines += list_marker_lines(view, space)
    marker_counts = [
        (player.seat, player.markers.count(space))
        for player in state.players
        if space in player.markers
    ]
    if owners := [
        [*view.format_seat_name(seat), f" ×{marker_count}" if marker_count > 1 else ""]
        for seat, marker_count in marker_counts
    ]:
        lines.append(format_rich_text(_("Markers here: {who}."), who=join_rich_text(owners)))
    return Tooltip(_("Milestone {n}").format(n=space), lines)


def list_score_rows(score: scoring.Score) -> list[tuple[str, str, int]]:
    """Return the label, icon and points of each category of `score`."""
    return [
        (_("Gained in play"), "vp", score.in_play),
        (_("Milestones"), "milestone", score.milestones),
        (_("Experiment's goal"), "goal", score.goal),
        (_("Leftover resources"), "thaler", score.leftovers),
        (_("Energized buildings"), "bulb", score.buildings),
        (_("Income tracks"), "any_income", score.income),
    ]


def build_seat_tooltip(view: NucleumViewModel, player: Player) -> Tooltip:
    score = scoring.forecast_score(view.forecast_state, view.forecast_state.players[player.seat])
    lines: list[Content] = [
        format_rich_text(f"{{{icon}}} {{label}}: {{n}}", label=label, n=points)
        for label, icon, points in list_score_rows(score)
    ]
    if not view.state.is_over:
        lines.insert(0, format_muted(_("If the game ended now, with the best free last marker:")))
    recharge_template = ngettext("{n} Recharge so far.", "{n} Recharges so far.", player.recharges)
    lines += [
        _("Total: {n}").format(n=score.total),
        format_muted(recharge_template.format(n=player.recharges)),
    ]
    return Tooltip(
        view.format_seat_name(player.seat), [*lines, format_muted(_("Click to see this board."))]
    )
