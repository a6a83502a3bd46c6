import pytest

from autok_gui.tables.headers import in_words


@pytest.mark.parametrize(
    ("header", "words"),
    [
        ("NumCatalogPurchases", "Number of catalog purchases"),
        ("bill_length_mm", "Bill length (mm)"),
        ("MntMeatProducts", "Meat products amount"),
        ("CREDIT_LIMIT", "Credit limit"),
        ("PAY_AMT1", "Pay amount 1"),
        ("Sepal.Length", "Sepal length"),
        ("GDPperCapita", "GDP per capita"),
        ("StreamingTV", "Streaming TV"),
        ("PaperlessBilling", "Paperless billing"),
        ("sugarpercent", "Sugar percent"),
        ("cost_per_kg", "Cost per kg"),
        ("illiteracyFemale", "Female illiteracy"),
        ("PriceMM", "Price MM"),
        ("월_평균_지출", "월 평균 지출"),
    ],
)
def test_a_header_becomes_words(header, words):
    assert in_words(header) == words


@pytest.mark.parametrize(
    "header", ["Q5_1", "HOXA10", "EBITDA", "iPhone", "YouTube", "pH", "Total Fat", "age", "___"]
)
def test_codes_names_and_words_stay_as_they_are(header):
    assert in_words(header) == header
