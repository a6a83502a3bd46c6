"""Each job that AutoK is for, once. Some load word lists, maps or libraries of their own."""

import itertools
import random
import shutil
import zipfile

from builder.app import App, expect
from builder.tools import ROOT

_SAMPLES = ROOT / "resources" / "samples"
# The two languages share no word, so only the text model can see three subjects.
_SUBJECTS = (
    ("The hotel room on floor {} was very dirty", "호텔 {}층의 방이 매우 더러웠습니다"),
    ("The bank took {} dollars from my account", "은행이 내 계좌에서 {}달러를 가져갔습니다"),
    ("The teacher gave the students {} books", "선생님이 학생들에게 책 {}권을 주었습니다"),
)


def _sample(app: App, name: str) -> str:
    shutil.copy(_SAMPLES / name, app.folder)
    return name


def _parts(app: App, name: str) -> dict[str, bytes]:
    with zipfile.ZipFile(app.folder / name) as archive:
        return {part: archive.read(part) for part in archive.namelist()}


def _expect_start(app: App, name: str, start: bytes) -> None:
    expect(f"the start of {name}", (app.folder / name).read_bytes()[: len(start)], start)


def _orders_and_slides(app: App) -> None:
    outputs = ("--report", "발표.pptx", "--out", "고객.xlsx", "--sheet-per-group")
    pictures = ("--map", "지도.png", "--view", "neighbours", "--note", "1", "메모")
    found = app.cluster(_sample(app, "order_lines.csv"), "--language", "ko", *outputs, *pictures)
    expect("that order lines are rolled up", found["unit"]["count"] < found["rows"])
    expect("that other readings are offered", bool(found["readings"]))
    expect("that the slides have charts", "ppt/charts/" in "".join(_parts(app, "발표.pptx")))
    _expect_start(app, "지도.png", b"\x89PNG")


def _periods(app: App) -> None:
    found = app.cluster(_sample(app, "order_lines.csv"), "--split-at", "2025-03-31")
    expect("that it says who moved", bool(found["moves"]))


def _joined_segments_with_an_outcome(app: App) -> None:
    chance = random.Random(0)
    people = ("Mary Johnson", "Robert Miller", "Linda Garcia", "James Wilson")
    usage, leavers = [], []
    for key in (f"A{number}" for number in range(1000, 1400)):
        months, bill = chance.randint(1, 60), round(chance.uniform(20, 120), 2)
        usage.append((key, months, bill, chance.randint(0, 30), chance.choice(people)))
        leavers.append((key, "Yes" if chance.random() > months / 50 else "No"))
    found = app.cluster(
        app.write("usage.csv", ("Account", "Months", "Bill", "Calls", "Contact"), usage),
        *("--join", app.write("leavers.csv", ("Account", "Churned"), leavers)),
        *("--goal", "segments", "--report", "segments.pptx"),
    )
    expect("the goal and the outcome", (found["goal"], found["outcome"]), ("segments", "Churned"))
    expect("that the rates differ", len({group["outcome"] for group in found["groups"]}) > 1)
    slides = b"".join(_parts(app, "segments.pptx").values())
    expect("the people on the slides", [name for name in people if name.encode() in slides], [])


def _baskets(app: App) -> None:
    chance = random.Random(0)
    shelves = [[f"{kind} {letter}" for letter in "ABCDEFGH"] for kind in ("Tea", "Soap", "Nails")]
    lines = [
        (f"B{basket}", product)
        for basket in range(600)
        for product in chance.sample(shelves[basket % len(shelves)], 4)
    ]
    table = app.write("baskets.csv", ("Order", "Product"), lines)
    found = app.cluster(table, "--per", "Product", "--rows-as", "together")
    expect("the families of products", found["k"], len(shelves))


def _survey_and_typing_tool(app: App) -> None:
    found = app.cluster(_sample(app, "survey.csv"), "--typing-tool", "typing.xlsx")
    expect("that worded answers are ordered", "ordered" in {c["kind"] for c in found["columns"]})
    expect("that the typing tool is accurate", found["typing"]["accuracy"] > 0.7)
    expect("that the typing tool is a workbook", "xl/workbook.xml" in _parts(app, "typing.xlsx"))


def _lab_counts(app: App) -> None:
    chance = random.Random(0)
    samples = range(12)
    genes = []
    for gene in range(3000):
        usual = chance.lognormvariate(4, 1.5)
        levels = (usual, usual * (6 if gene % 5 == 0 else 1))
        counts = (round(levels[sample % 2] * chance.uniform(0.8, 1.2)) for sample in samples)
        genes.append((f"ENSG{gene:011}", *counts))
    table = app.write("counts.csv", ("Gene", *(f"S{sample + 1}" for sample in samples)), genes)
    found = app.cluster(table, "--swap", "--rows-as", "log-counts", "--heat-map", "열.pdf")
    expect("the groups of samples", [group["size"] for group in found["groups"]], [6, 6])
    _expect_start(app, "열.pdf", b"%PDF")


def _places(app: App) -> None:
    chance = random.Random(0)
    cities = ((37.6, 127.0), (35.2, 129.0), (35.7, 139.7))
    shops = [[round(chance.gauss(middle, 0.1), 4) for middle in city] for city in cities * 40]
    table = app.write("shops.csv", ("Latitude", "Longitude"), shops)
    found = app.cluster(table, "--map", "places.svg", "--view", "places")
    expect("the cities", found["k"], len(cities))
    _expect_start(app, "places.svg", b"<?xml")


def _themes(app: App) -> None:
    comments = [
        (wording.format(number),)
        for number in range(2, 22)
        for wording in itertools.chain(*_SUBJECTS)
    ]
    table = app.write("comments.csv", ("Comment",), comments)
    app.cluster(table, "--k", str(len(_SUBJECTS)), "--out", "themes.csv", "--save", "themes.autok")
    labels = app.labels("themes.csv")
    expect("that a translation is in the same theme", labels[::2] == labels[1::2])
    expect("the themes", len(set(labels[:6])), len(_SUBJECTS))
    app.start("autok-cli", "assign", "themes.autok", table, "--out", "themes-again.csv")
    expect("that comments are assigned as before", app.labels("themes-again.csv") == labels)


JOBS = (
    *(_orders_and_slides, _periods, _joined_segments_with_an_outcome, _baskets),
    *(_survey_and_typing_tool, _lab_counts, _places, _themes),
)
