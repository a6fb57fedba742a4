"""Translation of all user-facing GUI strings.

The language is English until the GUI selects another, so headless commands print English.
"""

import gettext
import os
import re
import sys
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Final

DOMAIN: Final = "nucleum"
LOCALE_DIRECTORY: Final = Path(__file__).parent / "assets/locale"
ENGLISH: Final = "en"
LANGUAGES: Final = {ENGLISH: "English", "pl": "Polski"}
"""Native language names by ISO 639 code. All but English are in `LOCALE_DIRECTORY`."""
_CONTEXT_SEPARATOR: Final = "\x04"

_language: str = ENGLISH
_catalogue = gettext.NullTranslations()


def get_language() -> str:
    """Return the code of the active language."""
    return _language


def set_language(code: str) -> None:
    """Activate the language `code`, which must be in `LANGUAGES`."""
    global _language, _catalogue  # noqa: PLW0603
    if code == ENGLISH:
        _catalogue = gettext.NullTranslations()
    else:
        _catalogue = gettext.translation(DOMAIN, LOCALE_DIRECTORY, [code])
    _language = code


def get_preferred_languages(sdl_languages: list[str]) -> list[str]:
    """Return the user's language codes in order of preference.

    `sdl_languages` is used on Windows and macOS. Elsewhere SDL ranks `LANG` above `LANGUAGE` and
    ignores `LC_ALL` and `LC_MESSAGES`, so gettext's precedence is used instead.
    """
    if sys.platform in ("win32", "darwin"):
        return sdl_languages
    getenv = os.environ.get
    message_locale = getenv("LC_ALL") or getenv("LC_MESSAGES") or getenv("LANG")
    locales = [*getenv("LANGUAGE", "").split(":"), message_locale]
    return [re.split(r"[_.@-]", locale)[0] for locale in locales if locale]


def select_language(preferred_codes: Iterable[str]) -> str:
    """Return the first of `preferred_codes` that is in `LANGUAGES`, or else English."""
    codes = (preferred_code.strip().lower() for preferred_code in preferred_codes)
    return next((code for code in codes if code in LANGUAGES), ENGLISH)


def _(message: str) -> str:
    """Translate `message` into the active language."""
    context, _separator, message_id = message.rpartition(_CONTEXT_SEPARATOR)
    return pgettext(context, message_id) if context else _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """Return the translated singular or plural form for `count`."""
    return _catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """Translate `message`, using `context` to distinguish identical English strings."""
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Mark `message` for extraction, deferring its translation to a later `_` call."""
    return message


def NP_(context: str, message: str) -> str:
    """Mark `message` for extraction like `N_`, with a `context` as in `pgettext`."""
    return context + _CONTEXT_SEPARATOR + message


def describe_os_error(error: OSError) -> str:
    """Return the `strerror` of `error` or else its message, translated if it is a common one."""
    translated_errors = (
        N_("Permission denied"),
        N_("No space left on device"),
        N_("Read-only file system"),
        N_("No such file or directory"),
        N_("Is a directory"),
        N_("Not a directory"),
    )
    reason = error.strerror or str(error)
    return _(reason) if reason in translated_errors else reason


def format_date(day: date) -> str:
    """Format `day` for the active language."""
    return _("{year}-{month:02}-{day:02}").format(year=day.year, month=day.month, day=day.day)
