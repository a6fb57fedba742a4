import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from net.protocol.sanitize import sanitize_name
from nucleum_game.seats import MAX_NAME_LENGTH, Seat, SeatError, parse_seats, validate_seats


@pytest.mark.parametrize("text", ["human,easy", " Human , EASY ", "human easy", "human,easy,\r\n"])
def test_parse_seats_ignores_case_and_separator_style(text):
    assert parse_seats(text) == (
        Seat("Player 1", "red", "human"),
        Seat("Easy bot 2", "teal", "easy"),
    )


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("", "2 to 4 seats, not 0"),
        ("human", "2 to 4 seats, not 1"),
        ("easy," * 5, "2 to 4 seats, not 5"),
        ("human,barron", "no 'barron' seat. Choose from: human, random, easy"),
        *[
            (text, "one player or bot first, then one or two Barons")
            for text in ("baron", "baron,baron", "baron,human", "human,easy,baron")
        ],
        ("human,baron,baron,baron", "then one or two Barons"),
    ],
)
def test_parse_seats_reports_invalid_seats(text, expected_message):
    with pytest.raises(SeatError, match=expected_message):
        parse_seats(text, "nucleum")


@pytest.mark.parametrize("colour", ["red", "mauve"])
def test_seat_colours_must_be_known_and_distinct(colour):
    with pytest.raises(SeatError, match="colour of its own"):
        validate_seats([Seat("A", "red", "human"), Seat("B", colour, "human")])


def test_seat_names_are_sanitized_and_defaulted():
    seats = validate_seats([Seat(" Ada ", "blue", "human"), Seat("\u200b", "red", "human")])
    assert [seat.name for seat in seats] == ["Ada", "Player 2"]


@pytest.mark.parametrize(
    ("typed_text", "expected"),
    [
        ("Błażej Żółć", "Błażej Żółć"),
        ("Z\u0307o\u0301łc\u0301", "Żółć"),
        ("  Ada\t\n\u00a0King ", "Ada King"),
        ("A\x00d\ud800a\u202e", "Ada"),
        ("\ufe0f \u200d\u00ad", ""),
        ("Fifteen letters and more", "Fifteen letters"),
        ("{name} %s <b>", "{name} %s <b>"),
    ],
)
def test_name_sanitization_returns_expected_name(typed_text, expected):
    assert sanitize_name(typed_text) == expected


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters()))
def test_sanitized_name_is_short_single_line_and_idempotent(text):
    name = sanitize_name(text)
    assert len(name) <= MAX_NAME_LENGTH
    assert len(name.splitlines()) <= 1
    assert sanitize_name(name.encode().decode()) == name
