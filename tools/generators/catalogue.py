"""Update the translation catalogues: extract messages, list invalid entries, and compile.

Usage: `python -m tools.generators.catalogue [--add pl new.po]`
"""

import argparse
import io
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from string import Formatter

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # stdout is parsed as a catalogue

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import rules
from nucleum_game import i18n
from nucleum_game.guide.entries import Link, parse_markup
from nucleum_game.tutorial import course
from nucleum_game.ui.text import has_glyphs
from nucleum_game.ui.theme import Font

PACKAGE_DIRECTORY = Path(i18n.__file__).parent
TRANSLATED_LANGUAGES = [
    language_code for language_code in i18n.LANGUAGES if language_code != i18n.ENGLISH
]
_CATALOGUE_DATE = datetime(2027, 1, 1, tzinfo=UTC)
"""A constant timestamp, so that the output is reproducible."""
_HEADER = "# Nucleum's window. The translation is model-made. See docs/translating.md."
_SINGLE_LETTER_PATTERNS = {"pl": re.compile(r"(?<![^\s(\[„])([aiouwzAIOUWZ]) (?=\S)")}
"""By language: one-letter words that are followed by a no-break space when compiled."""


def get_catalogue_path(language_code: str, suffix: str) -> Path:
    """Return the path of the catalogue of `language_code`; `suffix` is ".po" or ".mo"."""
    return i18n.LOCALE_DIRECTORY / language_code / "LC_MESSAGES" / f"{i18n.DOMAIN}{suffix}"


def extract_messages() -> Catalog:
    """Return a template of the messages in the source code and lessons, with their locations."""
    template = Catalog()
    keywords = {**DEFAULT_KEYWORDS, "NP_": DEFAULT_KEYWORDS["pgettext"]}
    for prefix, directory in (("", PACKAGE_DIRECTORY), ("rules", Path(rules.__file__).parent)):
        for file_name, _line, text, _comments, context in extract_from_dir(
            directory, keywords=keywords
        ):
            template.add(text, locations=[(Path(prefix, file_name).as_posix(), 0)], context=context)
    for lesson_path, text in course.iter_messages():
        template.add(text, locations=[(lesson_path.relative_to(PACKAGE_DIRECTORY).as_posix(), 0)])
    return template


def _create_empty_catalogue(language_code: str) -> Catalog:
    return Catalog(
        language_code,
        header_comment=_HEADER,
        project="Nucleum",
        version="window",
        msgid_bugs_address="none",
        creation_date=_CATALOGUE_DATE,
        revision_date=_CATALOGUE_DATE,
        last_translator="a language model",
        language_team="none",
        fuzzy=False,
    )


def read_catalogue(language_code: str, path: Path) -> Catalog:
    """Parse the `.po` file at `path`. Its header is optional."""
    return read_po(io.StringIO(path.read_text("utf-8-sig")), language_code, abort_invalid=True)


def _list_plural_forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or [""])


def _find_message(catalogue: Catalog, message: Message) -> Message | None:
    match = catalogue.get(message.id, message.context)
    return (
        match if match and _list_plural_forms(match.id) == _list_plural_forms(message.id) else None
    )


def merge_catalogues(language_code: str, template: Catalog, *sources: Catalog) -> Catalog:
    """Return a `language_code` catalogue of the messages in `template`, each with its first
    non-empty translation in `sources`.
    """
    catalogue = _create_empty_catalogue(language_code)
    for message in filter(lambda candidate: candidate.id, template):
        candidates = (
            candidate for source in sources if (candidate := _find_message(source, message))
        )
        translation = next(
            (candidate for candidate in candidates if any(_list_plural_forms(candidate.string))),
            None,
        )
        empty_string = ("",) * catalogue.num_plurals if message.pluralizable else ""
        merged_message = catalogue.add(
            message.id,
            translation.string if translation else empty_string,
            message.locations,
            user_comments=translation.user_comments if translation else (),
            context=message.context,
        )
        merged_message.flags = {"fuzzy"} if translation and translation.fuzzy else set()
    return catalogue


def list_obsolete_messages(template: Catalog, catalogue: Catalog) -> list[Message]:
    """Return the messages of `catalogue` that are not in `template`."""
    return [message for message in catalogue if message.id and not _find_message(template, message)]


def _parse_placeholders(text: str) -> set[str]:
    return {
        field for _text, field, _spec, _conversion in Formatter().parse(text) if field is not None
    }


def _count_links(text: str) -> Counter[str]:
    return Counter(part.topic for part in parse_markup(text) if isinstance(part, Link))


def _validate_translation(catalogue: Catalog, message: Message) -> str | None:
    source_forms, forms = _list_plural_forms(message.id), _list_plural_forms(message.string)
    if not all(forms) or len(forms) != (catalogue.num_plurals if message.pluralizable else 1):
        return "missing"
    if message.fuzzy:
        return "fuzzy"
    for index, form in enumerate(forms):
        # Only the singular form may omit the count placeholder, and only if English does.
        reference_forms = source_forms if index == 0 else source_forms[-1:]
        try:
            if _parse_placeholders(form) not in map(_parse_placeholders, reference_forms):
                return "its placeholders differ"
            if _count_links(form) != _count_links(source_forms[-1]):
                return "its links differ"
        except ValueError as error:
            return f"its braces are wrong: {error}"
        for character in sorted(set(form) - set("".join(source_forms))):
            if unsupported_fonts := [
                font.value for font in Font if not has_glyphs(character, font)
            ]:
                return f"{unsupported_fonts[0]} has no {character!r}"
    return None


def find_invalid_translations(catalogue: Catalog) -> Iterator[tuple[Message, str]]:
    """Yield each missing or invalid translation in `catalogue`, with its error message."""
    for message in catalogue:
        if message.id and (error_message := _validate_translation(catalogue, message)):
            yield message, error_message


def compile_catalogue(catalogue: Catalog) -> bytes:
    """Return `catalogue` in `.mo` format. Invalid messages are omitted and fall back to English."""
    language_code = str(catalogue.locale)
    valid_catalogue = _create_empty_catalogue(language_code)
    single_letter_pattern = _SINGLE_LETTER_PATTERNS.get(language_code)
    for message in catalogue:
        if message.id and not _validate_translation(catalogue, message):
            forms = _list_plural_forms(message.string)
            compiled_forms = (
                [single_letter_pattern.sub("\\1\N{NO-BREAK SPACE}", form) for form in forms]
                if single_letter_pattern
                else forms
            )
            valid_catalogue.add(
                message.id,
                compiled_forms if message.pluralizable else compiled_forms[0],
                context=message.context,
            )
    buffer = io.BytesIO()
    write_mo(buffer, valid_catalogue)
    return buffer.getvalue()


def _serialize_po(catalogue: Catalog, include_header: bool = True) -> bytes:
    buffer = io.BytesIO()
    write_po(
        buffer,
        catalogue,
        width=0,
        omit_header=not include_header,
        sort_output=True,  # so that moving code does not reorder the file
        include_lineno=False,
    )
    return buffer.getvalue()


def update_catalogue(language_code: str, template: Catalog, *additions: Catalog) -> bool:
    """Rewrite the `.po` and `.mo` files of `language_code` from `template`, `additions` and the
    existing translations.

    Print missing, invalid and obsolete entries, and return whether every translation is present and
    valid.
    """
    po_path = get_catalogue_path(language_code, ".po")
    previous_catalogue = (
        read_catalogue(language_code, po_path)
        if po_path.exists()
        else _create_empty_catalogue(language_code)
    )
    catalogue = merge_catalogues(language_code, template, *additions, previous_catalogue)
    po_path.parent.mkdir(parents=True, exist_ok=True)
    po_path.write_bytes(_serialize_po(catalogue))
    get_catalogue_path(language_code, ".mo").write_bytes(compile_catalogue(catalogue))
    invalid_messages = _create_empty_catalogue(language_code)
    for message, error_message in find_invalid_translations(catalogue):
        invalid_messages.add(
            message.id,
            message.string,
            message.locations,
            auto_comments=[error_message],
            context=message.context,
        ).flags.clear()
    print(_serialize_po(invalid_messages, include_header=False).decode(), end="")
    # Printed last, because a comment above an entry would be parsed as part of that entry.
    for message in (
        obsolete_message
        for source in (previous_catalogue, *additions)
        for obsolete_message in list_obsolete_messages(template, source)
    ):
        print(f"# dropped: {message.id!r} = {message.string!r}")
    print(f"# {language_code}: {len(catalogue)} messages, {len(invalid_messages)} to do")
    return not len(invalid_messages)


def main(argv: list[str] | None = None) -> int:
    """Update every catalogue. Return 1 if any translation is missing or invalid, else 0."""
    parser = argparse.ArgumentParser(description="Renew the translations.")
    parser.add_argument(
        "--add", nargs=2, metavar=("LANGUAGE", "FILE"), help="first take in a file of .po entries"
    )
    language, file_name = parser.parse_args(argv).add or (None, None)
    if language and language not in TRANSLATED_LANGUAGES:
        parser.error(
            f"there is no language {language!r}; choose from: {', '.join(TRANSLATED_LANGUAGES)}"
        )
    if file_name and not Path(file_name).is_file():
        parser.error(f"there is no file {file_name}")
    template = extract_messages()
    valid_flags = [
        update_catalogue(
            language_code,
            template,
            *(
                [read_catalogue(language_code, Path(file_name))]
                if file_name and language_code == language
                else []
            ),
        )
        for language_code in TRANSLATED_LANGUAGES
    ]
    return 0 if all(valid_flags) else 1


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # the output is a .po file
    sys.exit(main())
