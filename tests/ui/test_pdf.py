import re
import shutil
import subprocess
import unicodedata

import pytest

from autok_gui.analysis.describing.cards import cards
from autok_gui.analysis.describing.verdict import headline
from autok_gui.analysis.settings import Settings
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.report.document import DataTable, Report, Section, cells
from autok_gui.ui.handing_over import write_report
from autok_gui.ui.pdf import as_pdf


@pytest.fixture(scope="module")
def analysis(analysed):
    return (
        analysed("penguins", Settings().with_fit(method="kmeans", k_min=8, k_max=8))
        .renamed(0, "a<b & c")
        .annotated(0, "Call \u202e12345")
    )


def test_pdf_is_written_from_a_worker(analysis, store, settle, tmp_path):
    target = tmp_path / "report.pdf"
    store.jobs.lane(store).run(lambda job: write_report(analysis, target, job), lambda _: None)
    settle(store)
    assert len(re.findall(rb"/Type /Page\b", target.read_bytes())) >= 4


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler to read the PDF")
def test_each_card_is_whole_on_one_page_and_nothing_is_printed_twice(analysis, qapp, tmp_path):
    write_report(analysis, tmp_path / "report.pdf", Progress())
    command = ["pdftotext", "-raw", "-enc", "UTF-8", tmp_path / "report.pdf", "-"]
    text = subprocess.run(command, capture_output=True, check=True).stdout.decode()
    text = unicodedata.normalize("NFKC", text)  # ligatures, as in "flipper"
    pages = ["".join(page.replace("•", "").split()) for page in text.split("\f")]
    wanted = ["".join(c.sentences) for c in cards(analysis)]
    assert all(any("".join(part.split()) in page for page in pages) for part in wanted)
    for part in [
        *(card.finding for card in cards(analysis)),
        "Call 12345",
        headline(analysis),
        "How the groups differ",
        "What was done to the data",
    ]:
        assert sum(page.count("".join(part.split())) for page in pages) == 1, part


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler to read the PDF")
def test_a_table_that_runs_over_a_page_repeats_its_head(qapp):
    table = DataTable(cells("Fruit", "Count"), [cells(f"apple{n}", "1") for n in range(70)])
    content = as_pdf(Report("Title", "", "", "en", [Section("Stock", [table])]), Progress())
    read = subprocess.run(["pdftotext", "-", "-"], input=content, capture_output=True, check=True)
    pages = read.stdout.decode().split("\f")[:-1]
    assert [page.count("Fruit") for page in pages] == [1] * len(pages) and len(pages) > 1
    assert re.findall(r"apple(\d+)", "".join(pages)) == [str(n) for n in range(70)]


def test_a_missing_folder_gets_a_message(analysis, qapp, tmp_path):
    with pytest.raises(UserError, match="does not exist"):
        write_report(analysis, tmp_path / "gone" / "report.pdf", Progress())
