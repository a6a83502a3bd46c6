import datetime as dt

import numpy as np
import polars as pl
import pytest

from autok_gui.tables.columns.edits import read_like
from autok_gui.tables.kind import Kind


@pytest.fixture
def column_of(read):
    """column_of(name, cells) gives a table whose middle column repeats those cells."""

    def run(name, cells, repeats=12):
        cells = list(cells) * repeats
        others = np.random.default_rng(1).normal(50, 9, (2, len(cells))).round(1)
        frame = pl.DataFrame({"p": others[0], name: cells, "q": others[1]})
        return read(frame.write_csv(), header_rows=1)

    return run


NONE = np.nan
# The column's name, each cell with its number, and the notice if one is due.
READINGS = [
    ("v", {"12.3 p": 12.3, "11": 11, "12.1 ep": 12.1, ": c": NONE, "9 s": 9}, "flags_dropped"),
    ("v", {"54.1*": 54.1, "60.2": 60.2, "1,204**": 1204, "48[a]": 48, "51¹": 51}, "flags_dropped"),
    ("v", {"5.1 ± 0.3": 5.1, "7.2±0.4": 7.2, "~6": 6, "8.25 (p)": 8.25}, "flags_dropped"),
    ("v", {"12.5E": 12.5, "31.4": 31.4, "17.1p)": 17.1, "약 30": 30}, "flags_dropped"),
    ("v", {"<0.01": 0.01, "0.196": 0.196, "> 5": 5, "≤0.02": 0.02, "0.3": 0.3}, "limits_used"),
    ("v", {"1": 1, "2": 2, "3": 3, "4 or more": 4}, "limits_used"),
    ("v", {"500+": 500, "120": 120, "37": 37}, "limits_used"),
    ("v", {"0.5 미만": 0.5, "1.2": 1.2, "3.4": 3.4, "10 이상": 10}, "limits_used"),
    ("v", {"<5 mg/L": 5, "7.5 mg/L": 7.5, "12 mg/L": 12}, "limits_used"),
    ("v", {"8.2K": 8200, "2.4M": 2_400_000, "324": 324, "1.1B": 1.1e9, "10k": 1e4}, None),
    ("v", {"$1.2m": 1.2e6, "$3bn": 3e9, "$450k": 450e3, "$2 million": 2e6}, None),
    ("v", {"1.2M views": 1.2e6, "830K views": 830e3, "912 views": 912}, None),
    ("v", {"4억 6,000만원": 46e7, "9,500만원": 95e6, "12억원": 12e8, "3천5백만원": 35e6}, None),
    ("v", {"4억 6,000": 46e7, "1억 5천": 15e7, "7억": 7e8}, None),
    ("v", {"1.2만명": 12_000, "3천명": 3000, "850명": 850, "1조 2,000억명": 1.2e12}, None),
    ("v", {"300만원": 300, "1,250만원": 1250, "90만원": 90}, None),
    ("v", {"△320": -320, "477": 477, "△1,204": -1204, "▲5": -5}, "triangle_minus"),
    ("v", {"1,204.50 CR": -1204.5, "95.00": 95, "12.40": 12.4}, None),
    ("v", {"40.25 Cr": -40.25, "95.00 Dr": 95, "1,200.00 Dr": 1200}, None),
    ("v", {"1.2 Cr": 12e6, "45 Lakh": 45e5, "2.5 Cr": 25e6}, None),
    ("v", {"Rs. 1,24,500/-": 124_500, "Rs. 950/-": 950, "Rs. 70/-": 70}, None),
    ("v", {"▲3.5": 3.5, "▼1.5": -1.5, "0": 0}, None),
    ("v", {"95 mg/dL": 95, "178 mg/dL": 178, "101mg/dl": 101}, None),
    ("v", {"72 bpm": 72, "88 bpm": 88, "64 bpm": 64}, None),
    ("v", {"1 star": 1, "4 stars": 4, "5 stars": 5}, None),
    ("v", {"84.5㎡": 84.5, "59㎡": 59, "114.2m²": 114.2}, None),
    ("v", {"1.5 m": 1.5, "2.25 m": 2.25, "3 m": 3}, None),
    ("v", {"7": 7, "7-8": 7.5, "6 hours": 6, "6 to 9 hours": 7.5, "5.5": 5.5}, "ranges_used"),
    ("v", {"$10": 10, "$10-$15": 12.5, "$14": 14, "$30": 30}, "ranges_used"),
    ("v", {"2.3 x 10^5": 2.3e5, "4×10⁻³": 4e-3, "1.5*10^(12)": 1.5e12, "70": 70}, None),
    ("v", {"<1.0 x 10^1": 10, "2.3 x 10^2": 230, "4.1 x 10^3": 4100}, "limits_used"),
    ("v", {"17:1": 17, "12.5:1": 12.5, "9 : 1": 9}, None),
    ("v", {"1:40": 40, "1:160": 160, "1:1280": 1280}, None),
    ("v", {"7년 6개월": 90, "11개월": 11, "2년": 24, "1년 1개월": 13}, "units_converted"),
    ("v", {"3 lb 4 oz": 52, "7 lbs 1 oz": 113, "9 oz": 9}, "units_converted"),
    ("v", {"7 kg": 7, "6.5 kg": 6.5, "300 g": 0.3}, "units_converted"),
    ("v", {"5'11\"": 71, "6' 2\"": 74, "5'4\"": 64}, "units_converted"),
    ("v", {"17 / 20": 17, "6/20": 6, "12.5 / 20": 12.5}, None),
    ("v", {"4 out of 5": 4, "2 out of 5": 2, "5 out of 5": 5}, None),
    ("v", {"1:31:07": 5467, "41:20": 2480, "2:02:00": 7320}, "durations"),
    ("v", {"26:05:00": 93_900, "-1:30:00": -5400, "09:30:00": 34_200}, "durations"),
    ("v", {"1:02.5": 62.5, "59.8": 59.8, "1:10.25": 70.25}, "durations"),
    ("Call duration", {"12:05": 725, "08:30": 510, "17:00": 1020}, "durations"),
    ("Hours worked", {"7:30": 27_000, "8:15": 29_700, "8": 28_800}, "durations"),
    ("v", {"1h 30m": 5400, "45 min": 2700, "20": 1200}, "durations"),
    ("v", {"2 hours": 7200, "PT1H5M": 3900}, "durations"),
    ("v", {"2.9 m/s": 2.9, "8.6 m/s": 8.6}, None),
    ("소요시간", {"1시간 30분": 5400, "3분 20초": 200, "45초": 45}, "durations"),
    ("v", {"0 days 01:00:05": 3605, "2 days 00:10:00": 173_400}, "durations"),
    ("Pace", {"5:30 /km": 330, "4:58 /km": 298}, "durations"),
    ("v", {"3 months": 3, "1 year": 12, "18 months": 18}, "units_converted"),
    ("v", {"2 bed": 2, "3 bed": 3, "1 bed": 1}, None),
    ("v", {"12.5": 12.5, ": c": NONE, "(D)": NONE, "7.5": 7.5}, None),
    ("v", {"45 min": 45, "30 min": 30, "90 min": 90}, None),
    ("v", {"30%": 0.3, "28.5": 0.285, "41%": 0.41, "35": 0.35}, "bare_percent"),
    ("v", {"30%": 0.3, "0.285": 0.285, "41%": 0.41}, None),
    ("v", {"1 - Not at all": 1, "2": 2, "3": 3, "4": 4, "5 - Very much": 5}, None),
]  # fmt: skip


@pytest.mark.parametrize(("name", "cells", "notice"), READINGS)
def test_cells_are_read_as_a_person_reads_them(column_of, name, cells, notice):
    table = column_of(name, cells)
    assert table.default_columns() == ("p", name, "q")
    np.testing.assert_allclose(table.numbers(name)[: len(cells)], list(cells.values()), rtol=1e-12)
    codes = {each.code for each in table.notices} - {"cells_not_numbers"}
    assert codes == ({notice} if notice else set())


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("v", ["09:30", "14:05", "17:45"]),
        ("Start time", ["5:30:00", "4:15:00", "6:00:10"]),
        ("v", ["1:30 PM", "2:15 PM", "3:00 AM"]),
        ("v", ["205/55", "225/45", "195/65"]),
        ("v", ["<=50K", ">50K"]),
        ("v", ["12 A", "3 B", "7 C", "14 D"]),
        ("v", ["12B", "14B", "3B"]),
        ("v", ["12 Main St", "14 Main St", "200 Main St"]),
        ("v", ["4th", "5th", "6th"]),
        ("v", ["2호선", "3호선", "7호선"]),
        ("v", ["3M", "Acme", "Globex", "Initech"]),
        ("v", ["1234AB", "5678AB", "9012AB"]),
    ],
)
def test_labels_that_hold_digits_are_no_numbers(column_of, name, cells):
    assert column_of(name, cells).column(name).kind != Kind.NUMBER


def test_a_notation_that_the_sample_missed_is_still_read(read):
    cells = [f"{row * 37 % 101}.5" for row in range(20_000)]
    cells[7_001], cells[9_003] = "<0.5", "12.5 p"
    table = read("a,b\n" + "".join(f"{cell},{row % 17}\n" for row, cell in enumerate(cells)))
    assert table.numbers("a")[[7_001, 9_003]].tolist() == [0.5, 12.5]


def test_the_decimal_mark_is_settled_through_a_notation(read):
    table = read("name;a\n" + "x;1,5K\ny;2,25M\nz;1.200\n" * 5)
    assert table.numbers("a")[:3].tolist() == [1500, 2_250_000, 1200]


def test_percentages_beside_amounts_are_set_aside(column_of):
    column = column_of("v", ["10%", "5000", "15%", "3000"]).column("v")
    assert column.set_aside.code == "mixed_percent"


def test_both_numbers_of_a_blood_pressure_count(column_of):
    table = column_of("v", ["120/80", "148/95", "110 / 70 mmHg"])
    assert table.default_columns() == ("p", "v", "q", "v (diastolic)")
    assert table.numbers("v")[:3].tolist() == [120, 148, 110]
    assert table.numbers("v (diastolic)")[:3].tolist() == [80, 95, 70]


def test_stored_durations_are_seconds(read, tmp_path):
    waits = [dt.timedelta(minutes=minutes) for minutes in (90, -5, 7, 31)]
    pl.DataFrame({"wait": waits}).write_parquet(tmp_path / "waits.parquet")
    assert read(tmp_path / "waits.parquet").numbers("wait").tolist() == [5400, -300, 420, 1860]


def test_new_amounts_are_read_in_the_originals_unit(column_of):
    original = column_of("v", ["300만원", "9,500만원"])
    new = read_like(column_of("v", ["300만원", "1억 2,000만원"]), "v", original, "v")
    assert new.numbers("v")[:2].tolist() == [300, 12_000]


def test_brackets_stay_steps_of_a_scale(column_of):
    table = column_of("v", ["0", "1", "2", "1", "3-5", "6-10"])
    assert table.column("v").kind is Kind.ORDERED


@pytest.mark.parametrize(("name", "is_named"), [("Size", True), ("Room code", False)])
def test_a_measurement_that_cannot_be_read_is_named(column_of, name, is_named):
    table = column_of(name, [f"{width} by {width % 7}" for width in range(10, 80)], repeats=2)
    assert ("near_numbers" in [notice.code for notice in table.notices]) is is_named
