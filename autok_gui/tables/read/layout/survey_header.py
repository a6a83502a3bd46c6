"""The extra header rows that Qualtrics and SurveyMonkey write."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

import polars as pl

from autok_gui import lexicon
from autok_gui.tables.read.grid import CellClass, classify, row_text

_IMPORT_ID = re.compile(r"""\{\s*["']ImportId["']\s*:\s*["']_?(\w*)""")
_QUESTION_CODE = re.compile(r"(?:Q|QID|V)\d[\w.#]*")
_COMPARED_ROWS = 200
_OWN_COLUMNS = 20  # the platform's come first


@dataclass(frozen=True)
class SurveyHeader:
    height: int
    names: list[str]
    facts: dict[int, dict[str, str]]  # fields of Column


def survey_header(cells: pl.DataFrame, first_row: int) -> SurveyHeader | None:
    if first_row + 2 >= cells.height:
        return None
    first, second, third = (
        [" ".join(cell.split()) for cell in row_text(cells, first_row + down)] for down in range(3)
    )
    if codes := _import_ids(second):
        return _qualtrics(2, codes, first)
    if _import_ids(third):
        return _qualtrics(3, first, second)
    is_respondent = {"respondent", "identifier"} <= lexicon.concepts(first[0])
    if first[0] and not second[0] and (is_respondent or _no_items(first, second)):
        return _questions_and_items(first, second)
    if _are_codes(first) and _are_questions(cells.slice(first_row + 1, _COMPARED_ROWS)):
        return _qualtrics(2, first, second)
    return None


def _import_ids(row: list[str]) -> list[str]:
    codes = [found[1] if (found := _IMPORT_ID.match(cell)) else "" for cell in row]
    return codes if sum(map(bool, codes)) > sum(map(bool, row)) / 2 else []


def _is_own(name: str) -> bool:
    """Whether it names a column that the platform adds."""
    return lexicon.says(name, "platform", "platform_usual")


def _are_codes(row: list[str]) -> bool:
    coded = sum(bool(_QUESTION_CODE.fullmatch(cell)) for cell in row)
    own = [cell for cell in row[:_OWN_COLUMNS] if cell.isalnum() and _is_own(cell)]
    is_export = len(own) > 2 and any(lexicon.says(cell, "platform") for cell in own)
    return is_export or coded > max(len(row) / 2, 1)


def _are_questions(rows: pl.DataFrame) -> bool:
    """The first of `rows` is all words, which turn up again in no column whose answers repeat."""
    classes = classify(rows.head(1))[0]
    if (classes >= CellClass.NUMBER).any() or (classes == CellClass.TEXT).mean() < 0.9:
        return False
    closed = [column for column in rows if column.n_unique() < len(column) / 2]
    again = sum((column == column[0]).sum() > 1 for column in closed if column[0])
    numeric = (classify(rows.slice(1, 10)) >= CellClass.NUMBER).all(axis=0).any()
    return not again and bool(len(closed) > 1 or numeric)


def _qualtrics(height: int, codes: list[str], texts: list[str]) -> SurveyHeader:
    """The codes of its own columns are English in every language, so those can name them."""
    uses = Counter(texts)
    names, facts = [], {}
    own = len(list(takewhile(lambda code: not _QUESTION_CODE.match(code), codes[:_OWN_COLUMNS])))
    for at, (code, text) in enumerate(zip(codes, texts, strict=True)):
        if at < own and _is_own(code) and not _is_own(text):
            names.append(code)
            facts[at] = {"label": text}
        else:
            names.append(text if text and uses[text] == 1 else f"{code} {text}".strip())
    return SurveyHeader(height, names, facts)


def _no_items(questions: list[str], items: list[str]) -> set[str]:
    """What stands under a question with a single column, such as “Response”, in any language."""
    ends = [*questions[1:], "end"]
    single = Counter(i for q, i, end in zip(questions, items, ends, strict=True) if q and i and end)
    has_blocks = any(item and not question for question, item in zip(questions, items, strict=True))
    repeated = {item for item, count in single.items() if count > 1 and item.istitle()}
    return {
        item
        for item in items
        if lexicon.means(item, "no_item") or (has_blocks and item in repeated)
    }


def _questions_and_items(questions: list[str], items: list[str]) -> SurveyHeader:
    """A question stands once, above the first of its items."""
    names, stems, stem, no_items = [], {}, "", _no_items(questions, items)
    for at, (question, item) in enumerate(zip(questions, items, strict=True)):
        stem = question or stem
        if item and item not in no_items:
            stems[at] = stem
        names.append(f"{stem} - {item}" if at in stems else question)
    sizes = Counter(stems.values())
    return SurveyHeader(2, names, {at: {"question": s} for at, s in stems.items() if sizes[s] > 1})
