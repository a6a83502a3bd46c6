"""The files that survey platforms export: every response is a row, and the names are questions."""

import csv
import io

import pytest

ANSWERS = [
    (("Agree", "Disagree", "Neutral")[at % 3], ("Often", "Never")[at % 2]) for at in range(30)
]
QUESTIONS = ["Prices are fair", "How often do you visit?"]
IMPORT_IDS = [f'{{"ImportId":"QID{at}"}}' for at in range(5)]
CODES = ["StartDate", "EndDate", "ResponseId", "Q1", "Q2"]
OWN = ["Start Date", "End Date", "Response ID"]


def export(header, lead=lambda at: ()):
    text = io.StringIO()
    csv.writer(text).writerows([*header, *((*lead(at), *row) for at, row in enumerate(ANSWERS))])
    return text.getvalue()


def stamped(at):
    return f"2025-03-01 10:{at:02}:00", f"2025-03-01 11:{at:02}:00", f"R_{at}x"


@pytest.mark.parametrize(
    "header",
    [
        [CODES, OWN + QUESTIONS, IMPORT_IDS],
        [CODES, OWN + QUESTIONS],  # as a workbook
        [OWN + QUESTIONS, IMPORT_IDS],
        [["V1", "V2", "V3", "Q1", "Q2"], OWN + QUESTIONS],
    ],
)
def test_qualtrics(read, header):
    table = read(export(header, stamped))
    assert table.cells.columns == OWN + QUESTIONS
    assert table.cells.select(QUESTIONS).rows() == ANSWERS


GERMAN = ["Anfangsdatum", "Enddatum", "Antwort-ID"]
OWN_IDS = [f'{{"ImportId":"{code}"}}' for code in (*CODES[:3], "QID1", "QID2")]


@pytest.mark.parametrize(
    "header",
    [
        [CODES, GERMAN + QUESTIONS, OWN_IDS],
        [CODES, GERMAN + QUESTIONS],
        [GERMAN + QUESTIONS, OWN_IDS],
    ],
)
def test_qualtrics_in_another_language_is_named_by_its_codes(read, header):
    table = read(export(header, stamped))
    assert table.cells.columns == CODES[:3] + QUESTIONS
    assert table.column("EndDate").label == "Enddatum"
    assert table.default_columns() == tuple(QUESTIONS)


def test_surveymonkey_in_another_language(read):
    header = [
        ["Befragten-ID", "Alter", "Ort", "Wie gut?", ""],
        ["", "Antwort", "Antwort", "A", "B"],
    ]
    table = read(export(header, lambda at: (118_000_000_000 + at * 17, 20 + at % 7, "Ulm")))
    assert table.cells.columns[1:] == ["Alter", "Ort", "Wie gut? - A", "Wie gut? - B"]


def test_qualtrics_without_its_own_columns(read):
    assert read(export([["Q1", "Q2_1"], QUESTIONS])).cells.rows() == ANSWERS
    assert read(export([["Q1", "Q2_1"]])).cells.rows() == ANSWERS
    assert read(export([["Q1", "Q2"], ["Why?", "Why?"]])).cells.columns == ["Q1 Why?", "Q2 Why?"]


def test_surveymonkey(read):
    header = [
        ["Respondent ID", "Your age", "Rate these", ""],
        ["", "Open-Ended Response", "Prices", "Visits"],
    ]
    table = read(export(header, lambda at: (118_000_000_000 + at * 17, 20 + at * 7 % 40)))
    assert table.cells.columns[1:] == ["Your age", "Rate these - Prices", "Rate these - Visits"]
    assert table.column("Rate these - Visits").question == "Rate these"
    assert table.row_count == len(ANSWERS)


@pytest.mark.parametrize(
    ("own", "lead"),
    [
        (["Timestamp"], lambda at: [f"2025/03/01 1:{at:02}:07 PM GMT+9"]),
        (["타임스탬프"], lambda at: [f"2025. 3. 1 오후 1:{at:02}:07"]),
        (
            ["ID", "Start time", "Completion time", "Email", "Name"],
            lambda at: [at + 1, *stamped(at)[:2], "anonymous", ""],
        ),
        (["참여자", "참여일시"], lambda at: [f"참여자{at + 1}", f"2025.03.01. 13:{at:02}"]),
    ],
    ids=["Google", "Google in Korean", "Microsoft", "Naver"],
)
def test_forms_with_one_header_row(read, own, lead):
    table = read(export([own + QUESTIONS], lead))
    assert table.cells.select(QUESTIONS).rows() == ANSWERS
    assert table.default_columns() == tuple(QUESTIONS)
