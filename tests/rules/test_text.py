import pytest

from rules.text import fold_text, replace_unprintable


@pytest.mark.parametrize(
    ("name", "ascii_name"),
    [("Błażej", "blazej"), ("SØREN", "soren"), ("Đorđe", "dorde"), ("Straße", "strasse")],
)
def test_folding_ignores_case_and_diacritics(name, ascii_name):
    assert fold_text(name) == fold_text(ascii_name) == ascii_name


def test_control_characters_are_replaced():
    assert replace_unprintable("Zoë\n\x1b[0m") == "Zoë??[0m"
