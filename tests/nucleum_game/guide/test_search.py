import pytest

from nucleum_game.app.frontends import FRONTENDS
from nucleum_game.guide.entries import GuideEntry, Table, parse_markup
from nucleum_game.guide.search import SearchIndex

GAMES_WITH_GUIDE = [game for game, frontend in FRONTENDS.items() if frontend.guide]


def search_topics(index, query):
    return [entry.topic for entry in index.search_entries(query)]


def get_entries(game):
    return FRONTENDS[game].guide.build_guide(None).entries.values()


@pytest.fixture(scope="module")
def indexes():
    return {game: SearchIndex(get_entries(game)) for game in GAMES_WITH_GUIDE}


POLISH_INDEX = SearchIndex(
    [
        GuideEntry(
            "body",
            "help",
            "Zasilanie",
            "",
            [parse_markup("Spal [węgiel](title) {coal} w elektrowni.")],
        ),
        GuideEntry("synonym", "help", "Wagony", "paliwo, węgiel", []),
        GuideEntry("title", "help", "Węgiel", "", [Table([], [["Złoty kontrakt", "Łódź"]])]),
    ]
)


@pytest.mark.parametrize("query", ["węgiel", "WEGIEL", "  Węg ", "we\u0328giel", "węgiel?"])
def test_search_ranks_title_then_synonym_then_body(query):
    assert search_topics(POLISH_INDEX, query) == ["title", "synonym", "body"]


@pytest.mark.parametrize("query", ["zloty", "ZŁOTY", "lodz", "łódź", "kontrakty"])
def test_search_ignores_diacritics_and_suffixes(query):
    assert search_topics(POLISH_INDEX, query) == ["title"]


@pytest.mark.parametrize("query", ["", "  ", "([*\\", "{coal}", "title", "xyzzy", "\x00\ud800"])
def test_markup_and_invalid_queries_return_no_results(query):
    assert search_topics(POLISH_INDEX, query) == []


@pytest.mark.parametrize("game", GAMES_WITH_GUIDE)
def test_title_query_ranks_own_entry_first(indexes, game):
    for entry in get_entries(game):
        assert search_topics(indexes[game], entry.title)[0] == entry.topic


EXPECTED_TOPICS = {
    "nucleum": [
        ("kings day", "kings-day"),
        ("inauguration", "lines"),
        ("electricity", "energize"),
        ("fulfill", "fulfil"),
        ("c7", "experiment-C"),
        ("C14", "contract-list"),
        ("glashutte", "nucleums"),
        ("nucleum", "nucleums"),
        ("praha", "cities"),
        ("tie", "scoring"),
        ("mine", "mines"),
        ("stopblock", "baron-recharge"),
        ("can I pass?", "turn"),
        ("how do I get uranium", "mines"),
        ("what does a red site cost", "sites"),
        ("when does the game end", "end"),
    ],
    "powergrid": [
        ("bureaucracy", "power"),
        ("can I pass?", "auction"),
        ("fourth plant", "scrapping"),
        ("how many plants", "scrapping"),
        ("resources", "fuel"),
        ("sell fuel", "storage"),
        ("first city", "building"),
        ("connection", "paths"),
        ("regions", "setup"),
        ("tie", "end"),
        ("when does the game end", "end"),
    ],
}


@pytest.mark.parametrize(
    ("game", "query", "topic"),
    [(game, *case) for game, cases in EXPECTED_TOPICS.items() for case in cases],
)
def test_common_query_ranks_expected_topic_first(indexes, game, query, topic):
    assert search_topics(indexes[game], query)[0] == topic
