"""Guide entries on Recharge, income, milestones and King's Day."""

from nucleum_game.games.nucleum.guide import illustrations
from nucleum_game.games.nucleum.guide.illustrations import PLAYER_COLOUR, RIVAL_COLOUR
from nucleum_game.games.nucleum.text import descriptions, phrases
from nucleum_game.guide import figures
from nucleum_game.guide.entries import Block, GuideEntry, NumberedList, Table, parse_markup
from nucleum_game.i18n import _
from nucleum_game.ui.rich_text import format_signed, join_rich_text
from nucleum_game.ui.text import Content, Icon
from rules.nucleum.component_index import TRACKS, ComponentIndex
from rules.nucleum.components import Reward
from rules.nucleum.position import Position


def build_entries(state: Position) -> list[GuideEntry]:
    return [
        build_entry(state.component_index)
        for build_entry in (
            _build_recharge_entry,
            _build_income_entry,
            _build_milestones_entry,
            _build_milestone_tiles_entry,
            _build_kings_day_entry,
        )
    ]


def _build_recharge_entry(_component_index: ComponentIndex) -> GuideEntry:
    steps = [
        parse_markup(_("Take your [income](income).")),
        parse_markup(_("Place a [milestone marker](milestones), and take any reward.")),
        parse_markup(_("If [King's Day](kings-day) is due, it is scored.")),
        parse_markup(_("Lose all your achievements, even those that the marker did not need.")),
        parse_markup(_("Take back the tiles on your board. Railways stay on the map.")),
    ]
    body: list[Block] = [
        parse_markup(_("It takes your whole turn, and is allowed even with no tile played.")),
        NumberedList(steps),
    ]
    figure = figures.create_icon_figure(["any_income", "→", "milestone", "→", "tile"])
    synonyms = _("rest, refresh, retrieve, get tiles back")
    return GuideEntry("recharge", "recharge", _("Recharge"), synonyms, body, [figure])


def _build_income_entry(component_index: ComponentIndex) -> GuideEntry:
    income = component_index.boards.income
    header: list[Content] = [_("Tiles played"), *([Icon(track)] for track in TRACKS)]
    rows: list[list[Content]] = [
        [
            str(played_count),
            *(
                phrases.format_rewards_short(
                    Reward(
                        income_track.vp[max_index],
                        *(
                            values[max_index] if values else 0
                            for values in (income_track.thaler, income_track.workers)
                        ),
                    )
                )
                or "0"
                for income_track in component_index.tracks
            ),
        ]
        for played_count, max_index in enumerate(income.reach)
    ]
    body: list[Block] = [
        parse_markup(
            _(
                "At a [Recharge](recharge) each track pays its best value that your marker has "
                "passed and that lies under a [played tile](play). This is the most it can be:"
            )
        ),
        Table(header, rows),
        parse_markup(
            _(
                "Steps of any income may be split between tracks. A step past a track's end is one "
                "VP. At [the end](scoring), a marker on the last spaces scores {points}{vp}."
            ),
            points="/".join(str(vp) for _space, vp in sorted(income.end_vp.items())),
        ),
    ]
    figure = figures.create_icon_figure(
        TRACKS, join_rich_text(map(descriptions.get_action_name, TRACKS))
    )
    return GuideEntry(
        "income", "any_income", _("Income"), _("track, step, advance"), body, [figure]
    )


def _build_milestones_entry(component_index: ComponentIndex) -> GuideEntry:
    track = component_index.boards.milestones
    reward_rows: list[list[Content]] = [
        [
            f"{segment.first}–{segment.last}",
            join_rich_text(
                filter(
                    None,
                    [
                        parse_markup(_("The first marker places a [Nucleum](nucleums)."))
                        * segment.nucleum,
                        phrases.format_rewards(segment.reward),
                    ],
                ),
                " ",
            ),
        ]
        for segment in track.segments
    ]
    top_space_text = parse_markup(
        _("Also {gain}."), gain=phrases.format_rewards(track.top_space) or _("nothing")
    )
    zero_space_text = parse_markup(
        _("{gain}, but {n}{vp} at the end. Always open, any number of times."),
        gain=phrases.format_rewards(track.zero_space.reward) or _("nothing"),
        n=format_signed(track.zero_space.end_vp),
    )
    body: list[Block] = [
        parse_markup(
            _(
                "Each [Recharge](recharge) must place a marker, on a space no higher than your "
                "achievements, which come mostly from [Energize](energize). The spaces with one "
                "multiplier are a tier, and you may have only one marker in each. Rivals' markers "
                "never block you."
            )
        ),
        Table(
            [_("Spaces"), _("Reward")],
            [
                ["0", zero_space_text],
                *reward_rows,
                [str(max(component_index.milestone)), top_space_text],
            ],
        ),
        parse_markup(
            _(
                "Markers never move or run out. They score their row's "
                "[milestone tile](milestone-tiles), and count for [King's Day](kings-day)."
            )
        ),
    ]
    markers = {tier.spaces[-1]: PLAYER_COLOUR for tier in track.tiers[1:4:2]}
    figure = illustrations.create_milestone_figure(
        component_index, markers, _("Tiers and rows have different borders.")
    )
    synonyms = _("achievements, stars, marker, tier, zero, bailout")
    return GuideEntry("milestones", "milestone", _("Milestones"), synonyms, body, [figure])


def _build_milestone_tiles_entry(component_index: ComponentIndex) -> GuideEntry:
    rows: list[list[Content]] = [
        [
            phrases.format_milestone_name(tile),
            descriptions.get_count_help(component_index, tile.count),
        ]
        for tile in component_index.boards.milestones.tiles
    ]
    body: list[Block] = [
        parse_markup(
            _(
                "Each row of the [track](milestones) is dealt one of these. At "
                "[the end](scoring), each marker of yours scores its multiplier for every full "
                "time that you meet its row's tile. Only your own pieces count."
            )
        ),
        Table([], rows),
    ]
    milestone = list(component_index.milestone.values())[len(component_index.milestone) // 2]
    caption = parse_markup(
        _("Meet this row's tile three times, and the marker scores {n}{vp}."),
        n=3 * milestone.multiplier,
    )
    figure = illustrations.create_milestone_figure(
        component_index, {milestone.space: PLAYER_COLOUR}, caption
    )
    synonyms = _("multiplier, segment")
    return GuideEntry("milestone-tiles", "goal", _("Milestone tiles"), synonyms, body, [figure])


def _build_kings_day_entry(component_index: ComponentIndex) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "It comes once everyone has made a first [Recharge](recharge), again once all "
                "have made a second, and so on up to {n}{recharge}."
            ),
            n=component_index.boards.ending.recharges,
        ),
        parse_markup(
            _(
                "The highest spaces with [markers](milestones) score {points}, from the top down. "
                "Old markers count, but none on 0. Everyone on a space gets its full prize, and "
                "you can win more than one."
            ),
            points=join_rich_text(
                phrases.format_amount_short("vp", vp)
                for vp in component_index.boards.milestones.kings_day
            ),
        ),
    ]
    markers = dict(
        zip(
            list(component_index.milestone)[8::-3],
            (PLAYER_COLOUR, RIVAL_COLOUR, PLAYER_COLOUR),
            strict=False,
        )
    )
    figure = illustrations.create_milestone_figure(
        component_index, markers, _("Teal is first, and red second.")
    )
    return GuideEntry("kings-day", "crown", _("King's Day"), _("king, majority"), body, [figure])
