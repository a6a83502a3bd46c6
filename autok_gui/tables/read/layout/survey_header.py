"""The extra header rows that Qualtrics and SurveyMonkey write."""

import re
from collections import Counter
from dataclasses import dataclass, field

import polars as pl

from autok_gui.tables.read.grid import CellClass, classify, row_text

_IMPORT_ID = re.compile(r"""\{\s*["']ImportId["']""")
_QUALTRICS_OWN = {"StartDate", "EndDate", "RecordedDate", "ResponseId", "ResponseID", "V1"}
_QUESTION_CODE = re.compile(r"(?:Q|QID|V)\d[\w.#]*")
_NO_ITEM = {"Response", "Open-Ended Response", "응답", "주관식 응답"}  # under a single question
_RESPONDENT = re.compile(r"Respondent ?ID|응답자 ?ID", re.IGNORECASE)
_COMPARED_ROWS = 200


@dataclass(frozen=True)
class SurveyHeader:
    height: int
    names: list[str]
    stems: dict[int, str] = field(default_factory=dict)  # the question that a block shares


def survey_header(cells: pl.DataFrame, first_row: int) -> SurveyHeader | None:
    if first_row + 2 >= cells.height:
        return None
    first, second, third = (
        [" ".join(cell.split()) for cell in row_text(cells, first_row + down)] for down in range(3)
    )
    if _are_import_ids(second):
        return SurveyHeader(2, first)
    if _are_import_ids(third):
        return SurveyHeader(3, _question_texts(first, second))
    if first[0] and not second[0] and (_RESPONDENT.fullmatch(first[0]) or _NO_ITEM & {*second}):
        return _questions_and_items(first, second)
    if _are_codes(first) and _are_questions(cells.slice(first_row + 1, _COMPARED_ROWS)):
        return SurveyHeader(2, _question_texts(first, second))
    return None


def _are_import_ids(row: list[str]) -> bool:
    return sum(bool(_IMPORT_ID.match(cell)) for cell in row) > sum(map(bool, row)) / 2


def _are_codes(row: list[str]) -> bool:
    coded = sum(bool(_QUESTION_CODE.fullmatch(cell)) for cell in row)
    return len(_QUALTRICS_OWN & {*row}) > 2 or coded > max(len(row) / 2, 1)


def _are_questions(rows: pl.DataFrame) -> bool:
    """The first of `rows` is all words, which turn up again in no column whose answers repeat."""
    classes = classify(rows.head(1))[0]
    if (classes >= CellClass.NUMBER).any() or (classes == CellClass.TEXT).mean() < 0.9:
        return False
    closed = [column for column in rows if column.n_unique() < len(column) / 2]
    again = sum((column == column[0]).sum() > 1 for column in closed if column[0])
    numeric = (classify(rows.slice(1, 10)) >= CellClass.NUMBER).all(axis=0).any()
    return not again and bool(len(closed) > 1 or numeric)


def _question_texts(codes: list[str], texts: list[str]) -> list[str]:
    uses = Counter(texts)
    return [
        text if text and uses[text] == 1 else f"{code} {text}".strip()
        for code, text in zip(codes, texts, strict=True)
    ]


def _questions_and_items(questions: list[str], items: list[str]) -> SurveyHeader:
    """A question stands once, above the first of its items."""
    names, stems, stem = [], {}, ""
    for at, (question, item) in enumerate(zip(questions, items, strict=True)):
        stem = question or stem
        if item and item not in _NO_ITEM:
            stems[at] = stem
        names.append(f"{stem} - {item}" if at in stems else question)
    sizes = Counter(stems.values())
    return SurveyHeader(2, names, {at: stem for at, stem in stems.items() if sizes[stem] > 1})
