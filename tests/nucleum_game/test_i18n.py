"""Tests that the catalogues are complete. `python -m tools.generators.catalogue` updates them."""

import errno
import os
import shutil
from datetime import date

import pytest

from nucleum_game import i18n
from nucleum_game.game_registry import GAMES
from nucleum_game.i18n import NP_, _, describe_os_error, format_date, ngettext, pgettext
from tests.support.games import read_process_output, start_python
from tools.generators import catalogue

parametrize_languages = pytest.mark.parametrize("language_code", catalogue.TRANSLATED_LANGUAGES)


@pytest.fixture(scope="module")
def template():
    return catalogue.extract_messages()


@parametrize_languages
def test_catalogue_has_no_invalid_or_stale_translations(template, language_code):
    po_catalogue = catalogue.read_catalogue(
        language_code, catalogue.get_catalogue_path(language_code, ".po")
    )
    errors = catalogue.find_invalid_translations(
        catalogue.merge_catalogues(language_code, template, po_catalogue)
    )
    assert [(message.id, error) for message, error in errors] == []
    assert [
        message.id for message in catalogue.list_obsolete_messages(template, po_catalogue)
    ] == []


@parametrize_languages
def test_compiled_catalogue_is_current(language_code):
    po_catalogue = catalogue.read_catalogue(
        language_code, catalogue.get_catalogue_path(language_code, ".po")
    )
    is_current = catalogue.get_catalogue_path(
        language_code, ".mo"
    ).read_bytes() == catalogue.compile_catalogue(po_catalogue)
    assert is_current, "run: python -m tools.generators.catalogue"


def test_extraction_includes_constants_contexts_and_lessons(template):
    assert template.get("Settings")
    assert template.get("Slow")
    assert template.get("Normal", "speed")
    assert template.get("Host", "person")
    assert template.get("Play a tile and use both of its actions.")
    assert template.get(GAMES["powergrid"].TITLE)


@pytest.mark.parametrize(
    ("entry", "expected_error"),
    [
        ('msgid "Hi"\nmsgstr ""', "missing"),
        ('#, fuzzy\nmsgid "Hi"\nmsgstr "Hej"', "fuzzy"),
        ('msgid "{n} VP"\nmsgstr "{m} PZ"', "its placeholders differ"),
        ('msgid "{n} VP"\nmsgstr "PZ"', "its placeholders differ"),
        ('msgid "{n} VP"\nmsgstr "{n PZ"', "its braces are wrong"),
        ('msgid "[Coal](coal)"\nmsgstr "[Węgiel](wegiel)"', "its links differ"),
        ('msgid "[Coal](coal)"\nmsgstr "[Węgiel] (coal)"', "its links differ"),
        ('msgid "Coal"\nmsgstr "炭"', "has no '炭'"),
        (
            'msgid "{n} a"\nmsgid_plural "{n} b"\nmsgstr[0] "{n}"\nmsgstr[1] "{n}"\nmsgstr[2] ""',
            "missing",
        ),
        (
            'msgid "a"\nmsgid_plural "{n} b"\nmsgstr[0] "a"\nmsgstr[1] "{n} b"\nmsgstr[2] "c"',
            "its placeholders differ",
        ),
    ],
)
def test_invalid_translation_is_reported_and_not_compiled(tmp_path, entry, expected_error):
    (tmp_path / "a.po").write_text(entry + "\n", "utf-8")
    po_catalogue = catalogue.read_catalogue("pl", tmp_path / "a.po")
    [(_message, error)] = catalogue.find_invalid_translations(po_catalogue)
    assert expected_error in error
    (tmp_path / "none.po").write_text("")
    empty_catalogue = catalogue.read_catalogue("pl", tmp_path / "none.po")
    assert catalogue.compile_catalogue(po_catalogue) == catalogue.compile_catalogue(empty_catalogue)


def test_missing_entries_are_printed_and_can_be_added(tmp_path, monkeypatch, capsys):
    shutil.copytree(i18n.LOCALE_DIRECTORY, tmp_path / "locale")
    monkeypatch.setattr(i18n, "LOCALE_DIRECTORY", tmp_path / "locale")
    small_template = catalogue.Catalog()
    for text in ("Settings", "Dig in a mine"):
        small_template.add(text)
    monkeypatch.setattr(catalogue, "extract_messages", lambda: small_template)
    assert catalogue.main([]) == 1
    output = capsys.readouterr().out
    assert "# dropped: 'Music' = 'Muzyka'" in output
    additions_path = tmp_path / "todo.po"
    additions_path.write_text(output.replace('msgstr ""', 'msgstr "Kop w kopalni"'), "utf-8")
    assert catalogue.main(["--add", "pl", str(additions_path)]) == 0
    monkeypatch.setattr("gettext._translations", {})
    i18n.set_language("pl")
    assert (_("Settings"), _("Dig in a mine")) == ("Ustawienia", "Kop w\N{NO-BREAK SPACE}kopalni")


def test_common_os_error_is_translated():
    i18n.set_language("pl")
    assert (
        describe_os_error(OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)))
        == "brak miejsca na dysku"
    )
    assert describe_os_error(OSError(errno.EIO, "Settings")) == "Settings"


def test_os_error_without_errno_is_described_by_its_message():
    assert describe_os_error(OSError("device detached")) == "device detached"


def test_polish_has_three_plural_forms():
    i18n.set_language("pl")
    counts = (0, 1, 2, 4, 5, 12, 14, 21, 22, 112)
    texts = [ngettext("{n} Thaler", "{n} Thaler", n).format(n=n) for n in counts]
    assert ", ".join(texts) == (
        "0 talarów, 1 talar, 2 talary, 4 talary, 5 talarów, 12 talarów, 14 talarów, 21 talarów, "
        "22 talary, 112 talarów"
    )


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["Host", "Host", "Normal", "2027-03-04"]),
        ("pl", ["Załóż stół", "Gospodarz", "Normalnie", "04.03.2027"]),
    ],
    indirect=["language"],
)
def test_contexts_and_dates_are_localized(language, expected):
    texts = _("Host"), pgettext("person", "Host"), _(NP_("speed", "Normal"))
    assert [*texts, format_date(date(2027, 3, 4))] == expected


def test_catalogue_tool_omits_pygame_banner(monkeypatch):
    monkeypatch.delenv("PYGAME_HIDE_SUPPORT_PROMPT", raising=False)
    assert read_process_output(
        start_python("-m", "tools.generators.catalogue", "--help")
    ).startswith("usage:")
