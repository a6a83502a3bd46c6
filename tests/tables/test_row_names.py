def test_rows_of_one_name_are_told_apart_by_the_label_before_it(read):
    towns = [f"{first}{second}ton" for first in "ABCD" for second in "aeiou"]
    rows = [*zip(["North", "South"] * 10, towns, strict=True), ("North", "Ay"), ("South", "Ay")]
    lines = (f"{region},{town},{at * 7 % 11}.5\n" for at, (region, town) in enumerate(rows))
    table = read("Region,Name,Size\n" + "".join(lines))
    assert [table.row_name(row) for row in (0, 20, 21)] == ["Aaton", "Ay (North)", "Ay (South)"]
